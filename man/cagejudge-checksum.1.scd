cagejudge-checksum(1)

# NAME

cagejudge-checksum - print a MOJ package's digest

# SYNOPSIS

*cagejudge checksum* [*--all-sols*] [*--json*] _package_

*tl-checksum.sh* [*--all-sols*] _package_

# DESCRIPTION

Prints 16 hex digits that change whenever something that can move a time limit
does. MOJ's server stores each limit with this digest, which is the same as
mojtools'.

It is the start of a SHA-256 over the names and bytes of _conf_, _tests/input_,
_tests/output_, _tests/score_, _sols/good_ and _scripts_, with the modes of the
scripts. It leaves out empty expected outputs, links inside those folders,
_scripts/validator.cpp_, and the lines of _conf_ that set *SAMPLE*,
*FUNCTION_LANGS* or *TLMETHOD*.

# OPTIONS

*--all-sols*
	Count the validator too, and _sols/pass_, _slow_, _wrong_ and _upcoming_. This
	is the package's version.

*--json*
	Print an object with the key *checksum*.

# EXIT STATUS

0, or 2 if _package_ is not a MOJ package. The shim takes any folder, and exits
with 1 on failure.

# SEE ALSO

*cagejudge*(1), *cagejudge-calibrate*(1), *cagejudge-package*(5)
