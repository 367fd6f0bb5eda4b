#!/bin/bash
# Compares token by token, on hosts that run mojtools. cagejudge passes over this file while conf sets CHECKER.
export LC_ALL=C
[[ -r $1 && -r $2 ]] || exit 7

tokens() {
	tr -s '[:space:]' '\n' <"$1" | grep -a .
}

cmp -s <(tokens "$1") <(tokens "$2") && exit 4
exit 6
