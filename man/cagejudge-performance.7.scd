cagejudge-performance(7)

# NAME

cagejudge-performance - how fast it is, and how that was measured

# METHOD

```
make bench ISOLATE=/path/to/isolate MOJTOOLS_SRC=/path/to/mojtools
```

This installs to a throw-away folder and times it as an unprivileged account.
Inputs come from a fresh seed, each timed source is new, and each verdict is
checked. cagejudge and its peer take turns. *ARGS=--help* lists the cases.
Some need *TESTLIB_H*, *TEST_SYSROOT* (a root with gcc and make), *TEST_CONTEST*
(a folder of ICPC packages) or *TEST_VERIFYPROBLEM* (problemtools' command).

The figures are medians of 3 or 5 rounds; a peer that takes over 10 s runs once.
The host is an idle virtual machine with 2 cores of an AMD EPYC and 24 GiB:
Debian 12, Linux 7.3, cgroup v1, GCC 16.2. The peers are isolate 2.7,
problemtools 1.20260305, and mojtools 5b58d58 with _/opt/gcc_ added to its mounts.
The rows for a caller's root and for *verify* compile with Debian's GCC 12.
Times move from host to host, so compare the ratios.

# ONE RUN

An empty static program, on one lane. isolate is timed on *--run* alone, with its
box already made and without a cgroup.

[[ *Runner*
:] *ms per run*
|  fork and exec, no isolation
:  0.52
|  cagejudge, sustained
:  1.47
|  isolate
:  3.22
|  bwrap
:  3.38
|  cagejudge box, started for one run
:  6.85

The next sandbox is built while a run goes on, so a run costs the whole machine
2.3 ms of CPU time. The first run of a process also pays for its lane's network
namespace and mounts.

The CPU time reported for programs of 0.4, 5 and 82 ms is within 0.24 ms of the
uncaged figure; isolate's is within 0.58 ms. A peak of 201 MB is reported within
0.01 MB.

# BESIDE MOJTOOLS

Submissions go through _build-and-test.sh_, with compilation, the work folder and
_report.html_.

[[ *Work*
:] *cagejudge, s*
:] *mojtools, s*
:] *Ratio*
|  C, 1 test
:  0.11
:  0.41
:  3.7
|  C, 100 tests
:  0.26
:  10.7
:  42
|  C, 1,000 tests
:  1.6
:  103
:  63
|  C++ with bits/stdc++.h, 20 tests
:  0.83
:  5.06
:  6.1
|  The same, with an empty cache
:  2.39
:  5.21
:  2.1
|  Python, 20 tests
:  0.50
:  3.24
:  6.3
|  Java, 20 tests
:  1.41
:  4.43
:  3.1
|  Go, 20 tests
:  0.98
:  3.33
:  3.4
|  Nine other languages, 20 tests
:  0.06-0.53
:  2.4-2.8
:  5.4-40
|  10 outputs of 20 MB
:  0.35
:  1.94
:  6.3
|  A testlib checker, 200 tests
:  0.81
:  24.9
:  31
|  A bash compare.sh, 200 tests
:  0.99
:  21.0
:  21
|  A root of the caller's, 100 tests
:  0.31
:  13.4
:  43
|  Eight submissions at once, 20 tests
:  0.84
:  14.9
:  18
|  cagejudge run, C, 20 tests
:  0.15
:  2.60
:  17
|  Interactive, 100,000 exchanges
:  1.38
:  1.70
:  1.2
|  An input of 500 MB
:  0.54
:  0.72
:  1.3
|  Calibrating 3 solutions on 20 tests
:  0.49
:  11.8
:  24
|  The checksum of 500 MB
:  0.42
:  2.21
:  5.4

An interactive problem's two programs share plain pipes, and 100,000 round trips
on such pipes take 1.1 s with no judge at all.

A run reads a sealed copy of its input, which shows it nothing of the host's file
and is not charged to its memory. For 500 MB, making and freeing that copy takes
over half of the time.

# GROWTH

[[ *Work*
:] *Time, s*
:] *Orchestrator's memory, MB*
|  1,000 tests
:  1.9
:  6.6
|  10,000 tests
:  17.2
:  18.3
|  2 outputs of 20 MB
:  0.15
:  4.8
|  2 outputs of 200 MB
:  0.33
:  5.2

# CHECKERS

On 100 MB of decimal numbers, counting all of *cagejudge run*'s time but the
submission's. Each needs under 5 MB, but for *regex*, which maps the output.

[[ *Checker*
:] *MB/s*
|  exact, trim
:  770, 880
|  lines
:  670
|  token
:  400
|  range
:  340
|  fields
:  240
|  regex
:  235
|  unordered_lines
:  215
|  float
:  200

# OTHER COMMANDS

*verify*
	The 73 solutions of KTH Challenge 2014 take 100 s with an empty cache, and
	problemtools takes 215 s on the same cores. With nothing changed it takes 0.25 s.

*grade*
	300 students with 4 C programs and 5 tests for each take 41 s, which is 1.26
	times the CPU time of "gcc FILE -lm" divided by the cores. Each program costs six
	sandboxes, and flags that shorten the link win some of that back.
	With nothing changed it takes 0.11 s.

*match*
	A move takes 27 µs with its transcript.
	A round trip on bare pipes takes 11 µs.

*serve*
	20 C submissions of 20 tests take 1.7 s, against 2.9 s for *cagejudge run* in a
	loop. With 200 clients polling and all lanes busy, 99% of status requests take
	under 9 ms.

*worker*
	Server, database and broker carry 660 jobs a second when there is nothing to
	run. *cagejudge-worker*(1) turns that into a number of workers.

# SEE ALSO

*cagejudge*(1), *cagejudge-limits*(7), *cagejudge-internals*(7)
