cagejudge-verify(1)

# NAME

cagejudge-verify - check that labelled solutions get their verdicts

# SYNOPSIS

*cagejudge verify* [_option_...] _problem_...

# DESCRIPTION

Judges every labelled solution of each MOJ or ICPC package, and runs its input
validators on every input. A problem with no time limit first gets one from its
right solutions. The folders and what each promises are in
*cagejudge-package*(5) and *cagejudge-icpc*(5).

Each problem gets a matrix, which a terminal shows as it fills:

```
sum: 3 tests, time limit 1 s (inferred)
ok   accepted/a.c             AC   2.8 ms  .|..
ok   time_limit_exceeded/t.c  TLE  2.00 s  .|.T
FAIL wrong_answer/w.c         AC   3.2 ms  .|..
```

A row starts with *ok*, *FAIL*, or *SKIP* if this host lacks the language. Then
come the verdict, the score if the problem has one, the slowest test, and a
column for each test: a dot if accepted, a blank if not run, or else the first
letter of Wrong, Time, Memory, Output, Runtime, Partial or Judge. A bar parts
groups. Where the tests do not fit, a column shows the worst of several.

Beneath it, a plot puts each solution's slowest test against the limit: *o* for
one that must be fast, *x* for one that must be slow, and *>* for one that was
stopped. A solution that must be slow may run past the limit, by the package's
margin or else to twice the limit. The room between the slowest *o* and the
fastest *x* follows, and then the cause of each failure and warning.

## What is remembered

A test runs again only if its data, its checker, its limits, the solution or the
compiler has changed. A new time limit redoes only the runs that it could decide
otherwise. A judge error is never remembered, nor is a time limit that fails a
solution's label, since a busy host may be to blame.

# OPTIONS

*-a*, *--all*
	Go on after a failed test, where that cannot change the score.

*-s*, *--solution* _glob_
	Try only solutions whose folder, name, or both, match. Those that a missing
	limit is measured on still run. It may be repeated.

*--only* _glob_
	Run only tests whose names match. Scores, margins and verdicts that a label
	requires are then not checked, and a missing limit is still measured on all.

*--sanitize*
	Also try C and C++ with sanitizers, in rows of their own, and show the faulty
	line. A finding fails a right solution, and is a warning for the others.
	Solutions that must be slow are left out.

*--fresh*
	Run again what has not changed.

*--strict*
	Fail on warnings and skipped solutions too.

*--html* _file_
	Also write the matrices, and a plot of every test's time, as one page.

*-j*, *--lanes* _n_; *--root* _dir_
	As in *cagejudge-calibrate*(1). All problems share the lanes.

*--json*
	Print an object with *ok* and *problems*. A problem has *path*, *ok*, *error*,
	*checks* (as in *cagejudge-validate*(1)) and *solutions*; if it loads, also
	*name*, *limit_ms*, *inferred*, *lower_bound* and *upper_bound*. A bound is
	null, or has *solution*, *test*, *time_ms*, *limit_ms* and *cut_off*. A solution
	has *name*, *language*, *sanitized*, *status* (*PASS*, *FAIL* or *SKIP*),
	*verdict*, *score*, *score_max*, *detail*, *warning*, *limit_ms*, *runs* (how
	many were not remembered) and *tests*, each with *name*, *verdict* and
	*time_ms*.

# EXIT STATUS

0 if all is as labelled; 1 if a solution or a check fails; 2 for bad usage or a
problem that does not load; 3 for a fault of the host. The highest counts, and
no problem keeps the others from being verified.

# ENVIRONMENT

*CAGE_ROOT*, *NO_COLOR*, *XDG_CACHE_HOME*
	See *cagejudge*(1).

# FILES

_$XDG_CACHE_HOME/cagejudge/verify_
	The remembered results. It may be deleted.

_tl_, _tl.HOST_
	Written into a MOJ package that had no limits, as by *cagejudge-calibrate*(1).

# EXAMPLES

One problem; one solution, with sanitizers; and a contest, with a page:

```
cagejudge verify pairs
cagejudge verify pairs --solution count.c --sanitize
cagejudge verify contest/*/ --html contest.html
```

# SEE ALSO

*cagejudge*(1), *cagejudge-validate*(1), *cagejudge-icpc*(5),
*cagejudge-package*(5)
