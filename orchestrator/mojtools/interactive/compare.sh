#!/bin/bash
# compare.sh RESULT: reads a referee's result for an author's own compare.sh, which cannot call the judge from its cage.
result=$(grep -a '[^[:space:]]' -- "${1:?usage: compare.sh RESULT}" | tail -n 1)
case $result in
'')
	echo 'the referee gave no result'
	exit 13
	;;
WRONG*)
	printf '%s\n' "$result"
	exit 6
	;;
esac
printf 'SCORE=%s\n' "${result%$'\r'}"
exit 4
