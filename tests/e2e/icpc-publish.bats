#!/usr/bin/env bats
# validate and render on ICPC packages.
# shellcheck disable=SC2016

load helper
load icpc

NOT_PASSED='[.checks[] | select(.status != "PASS") | "\(.status) \(.id): \(.detail)"] | join("\n")'

setup() {
	common_setup
	need pandoc
	current 'constants: {most: 1000}'
	icpc_sums sample/1:111 secret/1:7654
	solution p/submissions/accepted/a.sh
	put p/statement/problem.en.md 'Add two numbers up to {{most}}.' '' '{{nextsample}}'
	tool p/input_validators/check 'grep -qxE "[0-9]+ [0-9]+" && exit 42' 'echo not two numbers; exit 43'
}

@test "validate passes a sound package, and fails one with a bad input or no statement" {
	run --separate-stderr cagejudge validate p --json
	assert_status 0
	assert_json "$NOT_PASSED" ''
	rm -r p/statement
	icpc_case secret/2 '-1 1' 0
	run --separate-stderr cagejudge validate p --json
	assert_status 1
	assert_contains "$(jq -r "$NOT_PASSED" <<<"$output")" 'FAIL has_statement'
	assert_contains "$output" 'check rejects secret/2: not two numbers'
	run --separate-stderr cagejudge validate p --no-run
	refute_contains "$output" input_validator
}

@test "validate feeds the validators junk" {
	tool p/input_validators/check 'grep -q . && exit 42; exit 43'
	tool p/output_validator/run 'read -r reply || exit 1' 'exit 42'
	run --separate-stderr cagejudge validate p
	assert_status 1
	assert_matches "$output" 'WARN +input_validator +none rejects huge numbers'
	assert_matches "$output" 'WARN +output_validator +it accepts huge numbers'
	assert_matches "$output" 'FAIL +output_validator [^:]*an empty file: the validator was ended by exit code 1'
	refute_contains "$output" 'none rejects an empty file'
}

@test "a Markdown page has the constants and the samples as they are to be shown, and no secret test" {
	icpc_sums sample/2:333
	put p/data/sample/2.in.statement 'shown input'
	put p/data/sample/2.ans.statement 'shown answer'
	run cagejudge render p
	assert_status 0
	for part in '>Sum</h1>' 'up to 1000.' '111 111' 222 'shown input' 'shown answer'; do
		assert_contains "$output" "$part"
	done
	for part in 7654 333 nextsample; do
		refute_contains "$output" "$part"
	done
}

@test "a LaTeX page has the format's commands" {
	rm -r p/statement
	put p/statement/problem.en.tex '\problemname{From \LaTeX}' '\illustration{.3}{dot}{A caption}' \
		'\begin{Input}Up to \constant{most}, $\frac{{most}}{2}$.\end{Input}'
	put p/statement/dot.svg '<svg xmlns="http://www.w3.org/2000/svg"/>'
	run cagejudge render p
	assert_status 0
	for part in 'data:image/svg+xml' 'A caption' '>Input</h1>' 'Up to 1000,' '{{most}}'; do
		assert_contains "$output" "$part"
	done
	put p/problem.yaml ''
	put p/statement/problem.en.tex '\problemname{Only Here}'
	run cagejudge render p
	assert_contains "$output" '>Only Here</h1>'
}

@test "an interactive problem's page shows the interaction, and not the validator's files" {
	current 'type: interactive'
	tool p/output_validator/run 'exit 42'
	put p/data/sample/2.interaction '<question' '>reply'
	run cagejudge render p
	assert_contains "$output" $'&lt;question\n&gt;reply'
	refute_contains "$output" 111
}
