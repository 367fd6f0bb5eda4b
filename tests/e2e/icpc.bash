# shellcheck shell=bash
# For tests of ICPC packages (`load icpc`, after `load helper`). Each package is named p, and asks for a sum.

# icpc_case NAME INPUT ANSWER
icpc_case() {
	put "p/data/$1.in" "$2"
	put "p/data/$1.ans" "$3"
}

# icpc_sums NAME:N...: each test holds "N N".
icpc_sums() {
	local pair
	for pair; do
		icpc_case "${pair%:*}" "${pair#*:} ${pair#*:}" "$((2 * ${pair#*:}))"
	done
}

# legacy [LINE...] and current [LINE...]: problem.yaml.
legacy() {
	put p/problem.yaml 'name: Sum' "$@"
}

current() {
	put p/problem.yaml 'problem_format_version: 2025-09' 'name: Sum' 'uuid: 5b0e7a52-6c1d-4f0a-9d57-1c2f3a4b5c6d' "$@"
}

# solution FILE [COMMANDS]: Bash that reads a and b, runs the commands, and prints the sum.
solution() {
	put "$1" 'read -r a b' "${2-}" "echo \$((a + b))"
}

# wrong_on FILE N...: right but for those tests.
wrong_on() {
	local file=$1 IFS='|'
	shift
	solution "$file" "case \$a in $*) b=-1 ;; esac"
}

# tool FILE COMMANDS...: a validator or a grader.
tool() {
	put_script "$1" '#!/bin/bash' "${@:2}"
}

# judge SOURCE [OPTION...]
judge() {
	run --separate-stderr cagejudge run p "$@" --time 2 --json
}

# assert_result VERDICT [SCORE]
assert_result() {
	assert_json .verdict "$1"
	[[ -z ${2-} ]] || assert_json .score "$2"
}

# assert_refused PART...: the package does not load, for a reason that holds each part.
# shellcheck disable=SC2154
assert_refused() {
	local part
	run --separate-stderr cagejudge verify p
	assert_status 2
	for part; do
		assert_contains "$stderr" "$part"
	done
}
