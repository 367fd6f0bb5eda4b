#!/bin/bash
# compare.sh OUTPUT EXPECTED: words must be equal, and numbers within one of these tolerances.
ABSOLUTE=1e-3
RELATIVE=0

[[ -r $1 && -r $2 ]] || exit 7
words() {
	tr -s '[:space:]' '\n' <"$1" | grep -a .
}

LC_ALL=C awk -v absolute="$ABSOLUTE" -v relative="$RELATIVE" -v answer=<(words "$2") '
	function size(x) { return x < 0 ? -x : x }
	function is_number(word) { return word ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ }
	function near(a, b) { return size(a - b) <= absolute + 0 || size(a - b) <= relative * size(b) }
	(getline expected <answer) <= 0 { why = "the output is too long"; exit }
	$0 "" != expected "" && !(is_number($0) && is_number(expected) && near($0, expected)) {
		why = "word " NR " should be " expected
		exit
	}
	END {
		if (why == "" && (getline expected <answer) > 0) why = "the output is too short"
		if (why != "") print why
		exit why == "" ? 4 : 6
	}' <(words "$1")
