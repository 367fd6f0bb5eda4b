#!/bin/bash
# MOJ's default comparison: lines must match, but for blanks, empty lines and the case of ASCII letters.
export LC_ALL=C
[[ -r $1 && -r $2 ]] || exit 7

lines() {
	tr -d ' \t\r\v\f' | tr '[:upper:]' '[:lower:]' | grep -a .
}

cmp -s "$1" "$2" && exit 4
(($(tr -dc '\0' <"$2" | wc -c) == 0)) || exit 6
cmp -s <(lines <"$1") <(sed '1s/^\xef\xbb\xbf//' "$2" | lines) && exit 5
exit 6
