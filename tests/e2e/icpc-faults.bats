#!/usr/bin/env bats
# ICPC packages that are broken, or saved in odd ways.
# shellcheck disable=SC2016

load helper
load icpc

setup() {
	common_setup
	legacy
	icpc_sums sample/1:1 secret/1:2
	solution p/submissions/accepted/a.sh
}

@test "a fault in problem.yaml is told with its line and its remedy" {
	while IFS='|' read -r version text where remedy; do
		"$version" "$(printf '%b' "$text")"
		assert_refused "p/problem.yaml:$where" "$remedy"
	done <<-'EOF'
		legacy|colour: red|2: colour|unknown key; remove it
		legacy|limits:\n  memory: 2GB|3: memory|whole number
		legacy|limits:\n\tmemory: 1|3|use plain spaces
		legacy|name: Again|2|given twice
		legacy|source: caf\xe9|2|save the file as UTF-8
		legacy|validation: interactive|2|put 'custom' before
		legacy|validator_flags: float_tolerance|2|with a number
		legacy|validator_flags: lenient|2|it takes case_sensitive
		legacy|problem_format_version: 2099-01|2|2025-09
		current|validation: custom|4: validation|unknown key
		current|type: submit-answer|4|not supported
		current|type: [pass-fail, scoring]|4|keep only one
		current|limits: {time_limit: -1}|4|must be a number
	EOF
}

@test "a fault in a group's file is told with its line and its remedy" {
	while IFS='|' read -r version file text remedy; do
		"$version" 'type: scoring'
		put "p/data/$file" '# Settings' "$text"
		assert_refused "p/data/$file:2: " "$remedy"
		rm "p/data/$file"
	done <<-'EOF'
		legacy|testdata.yaml|on_reject: stop|break continue
		legacy|secret/testdata.yaml|range: 5|such as 0 100
		legacy|secret/testdata.yaml|grader_flags: median|set 'grading: custom'
		legacy|secret/testdata.yaml|grading: custom|graders/ must hold one program
		current|secret/test_group.yaml|require_pass: secret/later|earlier pass-fail group
		current|sample/test_group.yaml|max_score: 5|move it there
		current|secret/a/b/test_group.yaml|max_score: 5|move it there
		current|secret/1.yaml|output_validator_args: [float_tolerance, 1, float_tolerance, 2]|keep one
	EOF
}

@test "groups that do not add up are refused" {
	current 'type: scoring'
	icpc_sums secret/g/1:3
	put p/data/secret/g/test_group.yaml 'max_score: 120'
	assert_refused 'both tests and groups'
	rm p/data/secret/1.*
	assert_refused "set 'max_score: 120'"
	put p/data/secret/g/test_group.yaml ''
	assert_refused secret/g/test_group.yaml 'what the group is worth'
	legacy
	assert_refused secret/g/test_group.yaml 'rename it testdata.yaml'
}

@test "a missing file makes the package incomplete" {
	mv p/data/secret/1.ans .
	assert_refused 'secret/1.ans is missing' incomplete
	mv 1.ans p/data/secret/ && rm p/data/secret/1.in
	assert_refused 'secret/1.in is missing'
	ln -s gone.in p/data/secret/1.in
	assert_refused 'secret/1.in is a link to no file'
	rm p/data/secret/1.*
	assert_refused 'secret holds no test'
}

@test "a validator that is missing, unused or static is refused by name" {
	legacy 'validation: custom'
	assert_refused 'put one in output_validators/'
	legacy
	tool p/output_validators/check 'exit 42'
	assert_refused 'output_validators/check is not in use'
	current
	mkdir p/static_validator
	assert_refused 'static validators are not supported'
}

@test "a link that leaves the package is refused, and nothing of its target is shown" {
	put outside/canary.sh 'echo canary-text'
	for link in data/secret/2.in data/secret/testdata.yaml submissions/accepted/b.sh include/bash/b.sh \
		input_validators/b.sh output_validators/b.sh graders/b.sh problem.yaml; do
		mkdir -p "$(dirname "p/$link")"
		ln -sfr outside/canary.sh "p/$link"
		assert_refused "p/$link leads out of the package"
		refute_contains "$output$stderr" canary-text
		rm "p/$link"
	done
	ln -s "$PWD/outside" p/data/secret/group
	assert_refused 'secret/group leads out of the package'
}

@test "a ring of links is refused" {
	ln -s . p/data/secret/again
	assert_refused 'a link that leads back up'
}

@test "YAML that would explode is refused" {
	legacy 'a0: &a0 [x, x, x, x, x, x, x, x, x, x]'
	for n in {1..9}; do
		echo "a$n: &a$n [$(printf "*a$((n - 1)), %.0s" {1..9})*a$((n - 1))]"
	done >>p/problem.yaml
	assert_refused 'aliases included'
	legacy "source: $(printf '[%.0s' {1..5000})"
	assert_refused 'levels deep'
}

@test "files with a byte-order mark, CRLF or no final newline mean the same" {
	legacy 'type: scoring' 'validation: custom score' 'grading:' '  show_test_data_groups: Yes'
	put p/data/testdata.yaml 'grader_flags: ignore_sample' 'range: 0 7'
	put p/output_validators/check.py 'import sys' 'open(sys.argv[3] + "score.txt", "w").write("7\r\n")' 'sys.exit(42)'
	tool p/input_validators/accept 'exit 42'
	put p/input_validators/folder/build '#!/bin/sh' 'cp template run'
	put p/input_validators/folder/template '#!/bin/sh' 'exit 42'
	for file in p/problem.yaml p/data/testdata.yaml p/output_validators/check.py p/input_validators/{accept,folder/build} \
		p/submissions/accepted/a.sh; do
		text=$(<"$file")
		printf '\xef\xbb\xbf%s' "${text//$'\n'/$'\r\n'}" >"$file"
	done
	chmod -x p/input_validators/accept
	run --separate-stderr cagejudge verify p --strict --json
	assert_status 0
	assert_json '.problems[0].solutions[0].score' 7
}

@test "what the format does not name is passed over with a warning, and litter in silence" {
	icpc_sums 'secret/with space:3'
	put p/data/secret/UPPER.IN '1 1'
	solution p/submissions/runtime_error/a.sh
	printf '\177ELF\0\0' >p/submissions/accepted/a.out
	put p/data/secret/.DS_Store litter
	put p/submissions/accepted/.a.sh.swp litter
	run --separate-stderr cagejudge verify p --json
	assert_status 0
	assert_json '[.problems[0].solutions[] | .name, .tests[].name] | join(" ")' 'accepted/a.sh sample/1 secret/1'
	assert_json '[.problems[0].checks[] | select(.id == "package")] | length' 3
	assert_contains "$output" 'with space.in: passed over; rename it'
}
