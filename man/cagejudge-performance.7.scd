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
Debian 12, Linux 7.3, cgroup v1. The peers are isolate 2.6, mojtools 5b58d58 and
problemtools 1.20260305. Times move from host to host, so compare the ratios.

# ONE RUN

An empty static program, on one lane. isolate is timed on *--run* alone, with its
box already made and without a cgroup.

[[ *Runner*
:] *ms per run*
|  fork and exec, no isolation
:  0.57
|  cagejudge, sustained
:  1.54
|  isolate
:  3.68
|  bwrap
:  4.13
|  cagejudge box, started for one run
:  8.43

The next sandbox is built while a run goes on, so a run costs the whole machine
2.4 ms of CPU time. The first run of a process also pays for its lane's network
namespace and mounts.

The CPU time reported for programs of 0.4, 5 and 82 ms is within 0.11 ms of the
uncaged figure; isolate's is within 1.14 ms. A peak of 201 MB is reported within
0.01 MB.

# BESIDE MOJTOOLS

Submissions go through _build-and-test.sh_, with compilation, the work folder and
_report.html_.

[[ *Work*
:] *cagejudge, s*
:] *mojtools, s*
:] *Ratio*
|  C, 1 test
:  0.095
:  0.42
:  4.4
|  C, 100 tests
:  0.25
:  10.9
:  44
|  C, 1,000 tests
:  1.7
:  127
:  75
|  C++ with bits/stdc++.h, 20 tests
:  0.58
:  4.75
:  8.2
|  The same, with an empty cache
:  2.26
:  4.64
:  2.0
|  Python, 20 tests
:  0.51
:  3.1
:  6.1
|  Java, 20 tests
:  1.26
:  3.57
:  2.8
|  Go, 20 tests
:  1.07
:  3.63
:  3.4
|  Nine other languages, 20 tests
:  0.07-0.57
:  2.7-3.6
:  5.2-38
|  10 outputs of 20 MB
:  0.21
:  1.46
:  6.8
|  A testlib checker, 200 tests
:  0.76
:  23.2
:  30
|  A bash compare.sh, 200 tests
:  0.95
:  20.9
:  22
|  A root of the caller's, 100 tests
:  0.31
:  13.4
:  43
|  Eight submissions at once, 20 tests
:  0.66
:  13.5
:  21
|  cagejudge run, C, 20 tests
:  0.13
:  2.51
:  19
|  Interactive, 100,000 exchanges
:  1.35
:  1.72
:  1.3
|  An input of 500 MB
:  0.60
:  0.81
:  1.4
|  Calibrating 3 solutions on 20 tests
:  0.39
:  11
:  28
|  The checksum of 500 MB
:  0.40
:  2.06
:  5.2

An interactive problem's two programs share plain pipes, and 100,000 round trips
on such pipes take 1.1 s with no judge at all.

A run reads a sealed copy of its input, which shows it nothing of the host's file
and is not charged to its memory. For 500 MB, making and freeing that copy is about
0.35 s of the 0.60.

# GROWTH

[[ *Work*
:] *Time, s*
:] *Orchestrator's memory, MB*
|  1,000 tests
:  1.9
:  6.7
|  10,000 tests
:  15.1
:  17.9
|  2 outputs of 20 MB
:  0.13
:  4.9
|  2 outputs of 200 MB
:  0.34
:  4.7

# CHECKERS

On 100 MB of decimal numbers, counting all of *cagejudge run*'s time but the
submission's. Each needs under 5 MB, but for *regex*, which maps the output.

[[ *Checker*
:] *MB/s*
|  exact, trim
:  880
|  lines
:  690
|  token
:  380
|  range
:  360
|  unordered_lines
:  260
|  regex
:  240
|  fields
:  230
|  float
:  200

# OTHER COMMANDS

*verify*
	The 73 solutions of KTH Challenge 2014 take 100 s with an empty cache, and
	problemtools takes 215 s on the same cores. With nothing changed it takes 0.25 s.

*grade*
	300 students with 4 C programs and 5 tests for each take 42 s, which is 1.5
	times gcc's own CPU time divided by the cores. Most of the difference is the six
	sandboxes of each program. With nothing changed it takes 0.11 s.

*match*
	A move takes 27 µs with its transcript.
	A round trip on bare pipes takes 11 µs.

*serve*
	20 C submissions of 20 tests take 1.7 s, against 2.8 s for *cagejudge run* in a
	loop. With 200 clients polling and all lanes busy, 99% of status requests take
	under 13 ms.

*worker*
	Server, database and broker carry 510 jobs a second when there is nothing to
	run. *cagejudge-worker*(1) turns that into a number of workers.

# SEE ALSO

*cagejudge*(1), *cagejudge-limits*(7), *cagejudge-internals*(7)
