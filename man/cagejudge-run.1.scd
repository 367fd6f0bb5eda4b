cagejudge-run(1)

# NAME

cagejudge-run - judge one submission

# SYNOPSIS

*cagejudge run* [_option_...] _problem_ _source_

# DESCRIPTION

Builds _source_, a file or a folder, runs it on the tests of _problem_, and
prints the verdict, the score and what went wrong. Tests run in parallel; the
result is that of running them one by one.

A problem with no time limit yet is calibrated first, on its right solutions. A
MOJ package receives the limits as _tl_ and _tl.HOST_. For a read-only package
or another format, the measured times are kept in the user's cache until a file
of the problem changes. If no right solution passes, nothing is judged.

# OPTIONS

*-l*, *--lang* _id_
	The language, by id or alias. By default the extension decides.

*-a*, *--all*
	Go on after a test fails, where the problem allows it.

*--only* _glob_
	Run only the tests whose names match. It may be repeated. A glob that
	matches no test is an error.

*-o*, *--out* _dir_
	Keep _report.html_, each test's output and the logs in _dir_, which is made
	if need be. The files of an earlier result there are replaced; other files
	stay. See *cagejudge-report*(5).

*-t*, *--time* _seconds_
	Use this time limit for every test, and do not calibrate.

*-j*, *--lanes* _n_
	Run at most _n_ tests at once. By default, as many as the CPUs and the
	problem allow.

*--root* _dir_
	Take compilers and libraries from this tree, where the problem names none.

*--sanitize*
	Build C and C++ with the address and undefined-behaviour sanitizers, and
	show the faulty line.

*--as-submitter*
	Show only what the problem lets a submitter see. With *--out*, only
	_report.html_ is written.

*--json*
	Print one object; see *cagejudge-report*(5).

# EXIT STATUS

0 for Accepted; 1 for any other verdict on the submission; 2 for bad usage or a
problem that does not load; 3 for Judge Error.

# LIMITS

See *cagejudge-limits*(7). The host's policy may set lower ceilings; see
*cage*(8).

# EXAMPLES

```
cagejudge run pairs solution.c --all --out result
cagejudge run pairs solution.cpp --only 'sample*' --sanitize
cagejudge run pairs solution.py --json | jq -r .verdict
```

# SEE ALSO

*cagejudge*(1), *cagejudge-calibrate*(1), *cagejudge-lang*(5)
