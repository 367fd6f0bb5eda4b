cagejudge-calibrate(1)

# NAME

cagejudge-calibrate - measure a problem's time limits

# SYNOPSIS

*cagejudge calibrate* [_option_...] _problem_

*calibreitor.sh* _package_

# DESCRIPTION

Times each right solution, one test at a time, and derives the limits from the
slowest accepted test by the problem's formula. A MOJ package gets one limit for
each language that passes, by both of the methods in *cagejudge-package*(5). An
author's fixed limits play no part.

The other labelled solutions are then judged on every test under the new limits.
A slow or wrong solution that passes is named, since the tests or the limit are
then too weak. So is a right one that fails, and each input that a MOJ package's
_scripts/validator.cpp_ refuses.

If no right solution passes, the old limits stay. The times of a read-only
package, or of a problem in another format, go to the user's cache, where
*cagejudge-run*(1) finds them if the problem has no limit of its own.

# OPTIONS

*-g*, *--only-good*
	Stop once the limits are stored.

*-j*, *--lanes* _n_
	Judge at most _n_ solutions at once, from 1 to 1024. By default, one for each
	CPU.

*--root* _dir_
	Take compilers and libraries from this tree, where the problem names none.

*--json*
	Print an object with *limits* (seconds, by language), *saved* (whether the
	package holds them), *solutions* (the rows below) and *ok*.

# FILES

Each is replaced at once, so judging may go on meanwhile.

_tl_, _tl.HOST_
	The limits.

_.calib-reports/CATEGORY-FILE.html_
	The report of each solution.

_.calib-sols.json_
	A row for each solution: *file*, *lang*, *category*, *verdict*, *method*,
	*etl* (the seconds for which a slow run may go on), *warning* (if the verdict
	does not fit the category) and *tests*. A test has *name*, *code*, *time* and
	*tl*; from the shim, *code_alt* and *tl_alt* by the other method, except for
	right solutions; and *wall* if it passed the wall limit behind a CPU limit.
	Unless only the right solutions ran, the first row is the input validator's.

# THE SHIM

*calibreitor.sh* does the same for MOJ's agent, with mojtools' log. It lets a
slow run go on, for up to 30 s, until its verdict by both methods is known. It exits
with 0 even when solutions fail, and if none passes it publishes
*CALIBRATIONTL* as the default limit. It exits with 1 if the limits cannot be
stored, or if the host could not judge.

*CALIBRATE_ONLY_GOOD*
	If not empty, as *--only-good*.

*MOJ_CPU_GROUPS*
	CPU lists joined by a vertical bar. Each judges a different solution. Without
	it, solutions take turns.

*MOJ_CALIB_LANES*
	If 0, only the first list is used.

# EXIT STATUS

0 if every solution fits its category; 1 if one does not, or an input is refused; 2 for bad usage, a
problem that does not load, or no passing solution; 3 for a fault of the host.

# SEE ALSO

*cagejudge*(1), *cagejudge-run*(1), *cagejudge-package*(5)
