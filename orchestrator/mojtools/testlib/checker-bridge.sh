#!/bin/bash
# checker-bridge.sh [--pkg DIR] OUTPUT EXPECTED INPUT: runs a package's testlib checker, with MOJ's exit codes.
package=.
if [[ ${1-} == --pkg ]] && (($# > 1)); then
	package=$2
	shift 2
fi
if (($# < 3)); then
	echo 'usage: checker-bridge.sh [--pkg DIR] OUTPUT EXPECTED INPUT' >&2
	exit 7
fi
# An author's compare.sh is in a cage already, where the judge has put the built checker.
if [[ ${CAGEJUDGE_CHECKER-} ]]; then
	"$CAGEJUDGE_CHECKER" "$3" "$1" "$2"
else
	@BINDIR@/cagejudge mojtools run-checker "$package" "$3" "$1" "$2"
fi
case $? in
0) exit 4 ;;
1 | 2 | 4 | 8) exit 6 ;;
*) exit 7 ;;
esac
