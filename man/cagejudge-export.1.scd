cagejudge-export(1)

# NAME

cagejudge-export - turn a MOJ package into an ICPC one

# SYNOPSIS

*cagejudge export* [_option_...] _package_ _target_

*kattis/export.sh* _package_ _id_ _target_

*kattis/sidecar.sh* _package_ _id_ [_repo_]

# DESCRIPTION

Writes the package in the ICPC (Kattis) format, version 2025-09, and lists what that
format could not carry. The target is a new or empty folder; or an archive, which
is replaced, if its name ends in _.zip_, _.kpp_, _.tar.gz_ or _.tgz_.

Tests
	Their bytes are kept. Examples go to _data/sample_, and no other test does. Each
	line of _tests/score_ is a group in _data/secret_, where examples then count too.

Checkers
	*token*, *float* and *exact* become arguments of the default validator. MOJ's
	default comparison, a _compare.sh_, a testlib checker and a referee are wrapped
	in _output_validator_, which needs bash, and g++ for C++ sources.
	_scripts/validator.cpp_ becomes an input validator.

Solutions
	_good_ and _pass_ go to _accepted_, _slow_ to _time_limit_exceeded_, and _wrong_, which
	may fail in any way, to _rejected_.

Limits
	The time limit is the largest that a labelled solution gets, and becomes CPU
	time. A package that was never calibrated states none. The stack may take all
	of the memory.

A submission that fails in several ways gets the first failure under ICPC's rules,
and the worst under MOJ's.

Not carried are the scripts of single languages, _summary.sh_, the other built-in
checkers, limits by language, and a few keys of _conf_. They travel in a hidden
folder, from which *cagejudge-import*(1) restores the package with every verdict and
score.

# OPTIONS

*--id* _repo_#_name_
	The problem's id on MOJ, which gives its *uuid* and *source*. By default it is
	made of the names of the package's parent folder and its own.

*--strict*
	Exit with 1 if anything is not carried. The target is written all the same.

*--json*
	Print an object with *path* and *not_carried*, a list of texts.

# THE SHIMS

*export.sh* exits with 0 or 1. *sidecar.sh* writes only _problem.yaml_ and _.kattis.json_,
into the MOJ package itself, and exits with 0 even if it cannot.

# EXIT STATUS

0 if the target was written; 1 under *--strict*; 2 for bad usage, a broken package or
a folder that is taken; 3 for a fault of the host.

# ENVIRONMENT

*MOJ_STATEMENT_LANG*
	The statement's language. By default it is *en* if there is a heading Input, and
	otherwise *pt-BR*.

*KT_LICENSE*
	The license (*unknown*).

# FILES

_.kattis.json_
	The *uuid*, which is kept once it exists; *per_language_tl*, *calibrafactor* and
	*tlmod*, as mojtools has them; and the tests' names on MOJ.

_.moj_
	The original _conf_, _tl_, _scripts_, _tests/score_, _samples_ and notes. Other judges
	pass over it.

# EXAMPLES

```
cagejudge new sum
cagejudge export sum sum-icpc
cagejudge verify sum-icpc
cagejudge export --id course#sum sum sum.kpp
```

# SEE ALSO

*cagejudge*(1), *cagejudge-import*(1), *cagejudge-icpc*(5), *cagejudge-package*(5)
