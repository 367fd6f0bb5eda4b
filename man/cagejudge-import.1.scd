cagejudge-import(1)

# NAME

cagejudge-import - turn an ICPC package into a MOJ one

# SYNOPSIS

*cagejudge import* [*--strict*] [*--json*] _package_ _folder_

*kattis/import.sh* _package_ _folder_

*kattis/normalize.sh* _package_ _folder_

# DESCRIPTION

Writes an ICPC (Kattis) package, legacy or current, in MOJ's format, and lists what
that format could not carry. The package is a folder or one of
*cagejudge-archives*(7); _folder_ must be new or empty. This is for publishing on MOJ:
every other command takes an ICPC package as it is.

A package that *cagejudge-export*(1) wrote gets back its own settings, scripts, groups
and test names, unless its YAML files, its validator or its list of tests have
changed since. Any other is converted:

Tests
	Samples are named *sample1* and so on, and the others are numbered in order.

Scores
	A group that earns all of its points or none is a line of _tests/score_, and holds
	the tests of the groups that it requires too. In a group that sums, each test is
	a line. Graders and a validator's own scores are not carried, and points are
	whole. MOJ never calls part of the points Accepted.

Validators
	Output validators, interactive and multi-pass ones too, and included code go to
	_scripts_, and run as they did. The MOJ hosts must run cagejudge for that. Under
	mojtools a custom validator, or one with arguments, gives an error in place of a
	wrong verdict. Input validators are not carried.

Solutions
	_accepted_ goes to _good_, or to _pass_ if it sets no time limit; _time_limit_exceeded_
	to _slow_; the rest to _wrong_. One of several files is not carried.

Limits
	A stated time limit is kept. Otherwise calibration finds one by the package's own
	multiplier, for all languages.

# CONF

An imported package uses these keys, beyond those of *cagejudge-package*(5):

*ICPC_VALIDATION*
	*default*, *custom* or *"custom interactive"*. It replaces _scripts/compare.sh_ and
	*CHECKER*. A custom validator is in _scripts/output_validators_, and included code
	in _scripts/include_.

*ICPC_VALIDATOR_ARGS*, *ICPC_PASSES*
	The validator's arguments, quoted as in a shell; the most runs that it may ask for.

*ICPC_VERDICT_RULE*
	With *first*, as *MOJ_VERDICT_RULE*: the first failure gives the verdict.

# OPTIONS

*--strict*, *--json*
	As in *cagejudge-export*(1).

# THE SHIMS

Both exit with 0 or 1. *normalize.sh* makes the tests hard links where it can, so that
a view of a large package takes little room.

# EXIT STATUS

0 if the folder was written; 1 under *--strict*; 2 for bad usage, a broken package or
a folder that is taken; 3 for a fault of the host.

# ENVIRONMENT

*MOJ_STATEMENT_LANG*
	The language of the statement to keep. Without one in it (*pt-BR*), English is
	taken, or else any.

# FILES

_problem.yaml_, _.kattis.json_
	The package's own settings, and its *uuid*, *source* and *license* for a later export.

_.moj-meta.json_
	The title, and the languages allowed.

# EXAMPLES

```
cagejudge new --format icpc sum-icpc
cagejudge import sum-icpc sum
cagejudge verify sum
```

# SEE ALSO

*cagejudge*(1), *cagejudge-export*(1), *cagejudge-icpc*(5), *cagejudge-package*(5)
