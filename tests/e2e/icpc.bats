#!/usr/bin/env bats
# Judging ICPC packages; see cagejudge-icpc(5).
# shellcheck disable=SC2016

load helper
load icpc

RAN='[.tests[] | select(.verdict != "Skipped") | .name] | join(" ")'

subtasks() {
	icpc_sums sample/1:1 secret/easy/1:2 secret/easy/2:3 secret/hard/1:4 secret/hard/2:5
}

@test "tests run in the order of their names, and the first failure ends a pass-fail problem" {
	icpc_sums secret/10:4 secret/1-b:3 secret/1:2 secret/2:5 sample/z:1
	solution right.sh
	wrong_on wrong.sh 3
	for version in legacy current; do
		"$version"
		judge right.sh
		assert_result Accepted
		assert_json "$RAN" 'sample/z secret/1 secret/1-b secret/10 secret/2'
		judge wrong.sh
		assert_status 1
		assert_result 'Wrong Answer'
		assert_json "$RAN" 'sample/z secret/1 secret/1-b'
	done
}

@test "the default validator follows its flags" {
	while IFS='|' read -r flags answer printed verdict; do
		legacy "validator_flags: $flags"
		icpc_case secret/1 '' "$answer"
		put a.sh "echo '$printed'"
		judge a.sh
		[[ $(jq -r .verdict <<<"$output") == "$verdict" ]] || fail "'$flags': '$printed' for '$answer'"
	done <<-'EOF'
		|Yes 1 2|yES   1 2|Accepted
		|1 2|12|Wrong Answer
		|1 2|1 2 3|Wrong Answer
		|1|1.0|Wrong Answer
		case_sensitive|Yes|yes|Wrong Answer
		space_change_sensitive|1 2|1 2|Accepted
		space_change_sensitive|1 2|1  2|Wrong Answer
		float_absolute_tolerance 0.1|100|100.05|Accepted
		float_absolute_tolerance 0.1|100|101|Wrong Answer
		float_relative_tolerance 0.1|100|1.09e2|Accepted
		float_relative_tolerance 0.1|0.01|0.02|Wrong Answer
		float_tolerance 0.1|0.01 100|0.02 109|Accepted
		float_tolerance 0.1|1|nan|Wrong Answer
		float_tolerance 0.1|inf|INF|Accepted
	EOF
}

@test "validator arguments come from the nearest folder or test that sets them" {
	current
	icpc_case secret/g/1 '' 1
	icpc_case secret/g/2 '' 1
	put p/data/secret/test_group.yaml 'output_validator_args: [float_tolerance, 0.5]'
	put p/data/secret/g/2.yaml 'output_validator_args: [float_tolerance, 0.1]'
	put a.sh 'echo 1.2'
	judge a.sh
	assert_json '[.tests[].verdict] | join(",")' 'Accepted,Wrong Answer'
}

@test "legacy subtasks are folded by the default grader" {
	legacy 'type: scoring'
	subtasks
	put p/data/testdata.yaml 'on_reject: continue' 'range: 0 100' 'grader_flags: ignore_sample'
	put p/data/secret/testdata.yaml 'grader_flags: first_error accept_if_any_accepted'
	put p/data/secret/easy/testdata.yaml 'on_reject: break' 'grader_flags: min' 'accept_score: 30'
	put p/data/secret/hard/testdata.yaml 'on_reject: break' 'grader_flags: min' 'accept_score: 70'
	wrong_on a.sh 1
	judge a.sh
	assert_result Accepted 100
	assert_json .score_max 100
	wrong_on a.sh 2
	judge a.sh
	assert_json .score 70
	assert_json "$RAN" 'sample/1 secret/easy/1 secret/hard/1 secret/hard/2'
	wrong_on a.sh 3 5
	judge a.sh
	assert_result 'Wrong Answer' 0
}

@test "the default grader sums, averages, and takes the least or the most" {
	legacy 'type: scoring'
	icpc_sums secret/1:1 secret/2:2 secret/3:3 secret/4:4
	wrong_on a.sh 2
	for row in sum:26 avg:6.5 min:2 max:8 'max min:2'; do
		put p/data/testdata.yaml 'on_reject: continue' "grader_flags: always_accept ${row%:*}" \
			'accept_score: 8' 'reject_score: 2'
		judge a.sh
		assert_json .score "${row#*:}"
	done
}

@test "the worst error wins, unless the first is asked for" {
	legacy
	icpc_sums secret/1:1 secret/2:2
	solution a.sh '((a == 1)) && b=0 || exit 1'
	put p/data/testdata.yaml 'on_reject: continue'
	judge a.sh
	assert_result 'Runtime Error'
	put p/data/testdata.yaml 'on_reject: continue' 'grader_flags: first_error'
	judge a.sh
	assert_result 'Wrong Answer'
}

@test "a custom grader gets its flags and a line for each member, and its faults are judge errors" {
	legacy 'type: scoring'
	icpc_sums secret/1:1 secret/2:2
	put p/data/secret/testdata.yaml 'on_reject: continue' 'grading: custom' 'grader_flags: 42' 'accept_score: 5' \
		'range: 0 50'
	wrong_on a.sh 2
	tool p/graders/grade '[[ $(tr "\n" ,) == "AC 5,WA 0," ]] && echo "AC $1"'
	judge a.sh
	assert_json .score 42
	for fault in 'echo AC 51' 'echo fine' 'echo AC 1; exit 1'; do
		tool p/graders/grade "$fault"
		judge a.sh
		assert_status 3
		assert_result 'Judge Error'
	done
}

@test "current groups are all or nothing, summed or least, and may need another" {
	current 'type: scoring'
	subtasks
	icpc_sums secret/last/1:6
	put p/data/secret/easy/test_group.yaml 'max_score: 20'
	put p/data/secret/hard/test_group.yaml 'max_score: 50' 'score_aggregation: sum'
	put p/data/secret/last/test_group.yaml 'max_score: 30' 'score_aggregation: min' 'require_pass: secret/easy'
	for row in 1:100 4:75 6:70 3:50; do
		wrong_on a.sh "${row%:*}"
		judge a.sh
		assert_json '"\(.score) of \(.score_max)"' "${row#*:} of 100"
	done
	refute_contains "$(jq -r "$RAN" <<<"$output")" last
}

@test "a folder without test_group.yaml is no group" {
	current 'type: scoring'
	subtasks
	wrong_on a.sh 5
	judge a.sh
	assert_json .score 75
}

@test "a validator gets the input, the answer, a feedback folder, its arguments and the output" {
	legacy 'validation: custom' 'validator_flags: one'
	icpc_sums secret/1:2
	put p/data/secret/testdata.yaml 'output_validator_flags: two'
	tool p/output_validators/check '[[ $3 == */ && -z $(ls "$3") ]] || exit 1' \
		'echo "$(<"$1");$(<"$2");${*:4};$(cat)" >"$3judgemessage.txt"; exit 43'
	put p/submissions/accepted/a.sh 'echo printed'
	run cagejudge verify p
	assert_contains "$output" 'Wrong Answer on secret/1: 2 2;4;one two;printed'
}

@test "the team's message and the judges' are kept apart" {
	current
	icpc_sums secret/1:2
	tool p/output_validator/run 'echo classified >"$3judgemessage.txt"; echo warmer >"$3teammessage.txt"; exit 43'
	solution a.sh
	judge a.sh
	assert_json '.tests[0] | .feedback + .message' $'warmer\nclassified'
}

@test "any end of a validator but 42 and 43 is a judge error" {
	legacy 'validation: custom'
	icpc_sums secret/1:1
	solution a.sh
	for end in 'exit 0' 'exit 1' 'kill -SEGV $$'; do
		tool p/output_validators/check "$end"
		judge a.sh
		assert_status 3
	done
	rm p/output_validators/check
	put p/output_validators/check.c 'not C'
	judge a.sh
	assert_result 'Judge Error'
}

@test "every legacy validator must accept, be it a source folder or a build script" {
	legacy 'validation: custom'
	icpc_sums secret/1:1
	put p/output_validators/first/codes.h '#define ACCEPT 42'
	put p/output_validators/first/check.c '#include "codes.h"' 'int main(void) { return ACCEPT; }'
	put p/output_validators/second/build '#!/bin/sh' 'cp template run'
	put p/output_validators/second/template '#!/bin/sh' 'cmp -s - "$2" && exit 42' 'exit 43'
	solution a.sh
	judge a.sh
	assert_result Accepted
	wrong_on a.sh 1
	judge a.sh
	assert_result 'Wrong Answer'
}

@test "a legacy validator's scores are summed, and one that is missing is a judge error" {
	legacy 'type: scoring' 'validation: custom score'
	icpc_sums secret/1:1 secret/2:2
	solution a.sh
	tool p/output_validators/check 'echo "$(cat).25" >"$3score.txt"; exit 42'
	judge a.sh
	assert_result Accepted 6.5
	tool p/output_validators/check 'exit 42'
	judge a.sh
	assert_result 'Judge Error'
}

@test "a current validator scales or replaces a test's worth, within the rules" {
	current 'type: scoring'
	icpc_sums secret/1:1 secret/2:2
	solution a.sh
	while IFS='|' read -r commands expected; do
		tool p/output_validator/run 'cd "$3"' "$commands" 'exit 42'
		judge a.sh
		assert_json 'if .verdict == "Judge Error" then "error" else .score end' "$expected"
	done <<-'EOF'
		:|100
		echo 0.5 >score_multiplier.txt|50
		echo 10 >score.txt|20
		echo 51 >score.txt|error
		echo -1 >score.txt|error
		echo many >score.txt|error
		echo 1.5 >score_multiplier.txt|error
		echo 1 >score.txt; echo 1 >score_multiplier.txt|error
		echo 1 >score.txt; exit 43|error
	EOF
}

@test "an interactive validator's rejection counts if it comes first, and the input stays hidden" {
	icpc_case secret/1 21 ''
	tool p/output_validator/run 'cat "$1"; read -r reply; [[ $reply == 42 ]] && exit 42; exit 43'
	current 'type: interactive'
	while IFS='|' read -r commands verdict; do
		put a.sh 'read -r n' "$commands"
		judge a.sh
		assert_result "$verdict"
	done <<-'EOF'
		[[ -e /tmp/input.txt ]] && exit; echo $((2 * n))|Accepted
		echo 42; sleep 0.1; echo more|Accepted
		echo 0; while :; do :; done|Wrong Answer
		exit 0|Wrong Answer
		exit 1|Runtime Error
		echo 42; exit 1|Runtime Error
	EOF
	mkdir p/output_validators && mv p/output_validator p/output_validators
	legacy 'validation: custom interactive'
	put a.sh 'read -r n' 'echo 42'
	judge a.sh
	assert_result Accepted
}

@test "each pass gets the input that the validator left, which keeps its notes, up to the limit of passes" {
	icpc_case secret/1 1 3
	tool p/output_validator/run 'read -r n; echo >>"$3passes"' '((n == $(wc -l <"$3passes") + 1)) || exit 43' \
		'((n == $(<"$2"))) || echo "$n" >"$3nextpass.in"' 'exit 42'
	put a.sh 'read -r n' 'echo $((n + 1))'
	put stuck.sh 'echo 2'
	current 'type: multi-pass'
	judge a.sh
	assert_result Accepted
	judge stuck.sh
	assert_result 'Wrong Answer'
	icpc_case secret/1 1 4
	judge a.sh
	assert_result 'Judge Error'
	current 'type: [multi-pass, interactive]' 'limits: {validation_passes: 3}'
	sed -i '1a cat "$1"' p/output_validator/run
	judge a.sh
	assert_result Accepted
}

@test "included files win over the submission's, the language's over the default ones, and may be the entry" {
	current
	icpc_sums secret/1:2
	put p/include/default/factor.py 'FACTOR = 7'
	put p/include/default/offset.py 'OFFSET = 0'
	put p/include/python3/factor.py 'FACTOR = 1'
	put p/include/python3/main.py 'import add, factor, offset' \
		'print(factor.FACTOR * add.add(*map(int, input().split())) + offset.OFFSET)'
	put mine/add.py 'def add(a, b): return a + b'
	put mine/offset.py 'OFFSET = 5'
	judge mine
	assert_result Accepted
}

@test "a folder is one solution, whose entry submissions.yaml may name" {
	current 'limits: {time_limit: 5}'
	icpc_sums secret/1:2
	put p/submissions/accepted/parts/add.c 'long add(long a, long b) { return a + b; }'
	put_c p/submissions/accepted/parts/start.c 'long add(long, long); printf("%ld\n", add(a, b));'
	put p/submissions/accepted/named/main.sh 'echo 0'
	solution p/submissions/accepted/named/other.sh
	put p/submissions/submissions.yaml 'accepted/named: {entrypoint: other.sh}'
	run --separate-stderr cagejudge verify p --json
	assert_json '[.problems[0].solutions[] | .name, .status] | join(" ")' 'accepted/named PASS accepted/parts PASS'
}

@test "a test's files and arguments reach the submission, and constants reach all but the data" {
	current 'constants: {word: hello, size: {value: 1000, short: 1e3}}' 'limits: {time_limit: 5}'
	icpc_case secret/1 '{{word}}' '1e3 from-file hello 8'
	put p/data/secret/1.files/note from-file
	put p/data/secret/test_group.yaml 'args: ["{{size.short}}"]'
	put p/submissions/accepted/a.sh 'read -r line' 'echo "$1 $(<note) {{word}} ${#line}"'
	run cagejudge verify p
	assert_status 0
}

@test "memory, output and code have the package's limits, and languages its list" {
	current 'limits: {memory: 32, output: 1, code: 1}' 'languages: [bash, c]'
	icpc_sums secret/1:1
	put_c memory.c 'volatile char *p = malloc(64 << 20); for (a = 0; a < 64 << 20; a += 4096) p[a] = 1;'
	judge memory.c
	assert_result 'Memory Limit Exceeded'
	solution a.sh 'printf "%2000000s" ""'
	judge a.sh
	assert_result 'Output Limit Exceeded'
	solution a.sh "# $(printf '%2000s' '')"
	judge a.sh
	assert_result 'Compilation Error'
	put a.py 'print(2)'
	judge a.py
	assert_contains "$output" 'does not take py'
}

@test "run measures a missing limit once, whatever the package's other folders link to" {
	legacy 'limits: {time_multiplier: 2}'
	icpc_sums secret/1:1
	solution p/submissions/accepted/a.sh
	mkdir p/generators
	ln -s nowhere p/generators/gone
	ln -s ../.. p/generators/outside
	run --separate-stderr cagejudge run p p/submissions/accepted/a.sh
	assert_status 0
	assert_contains "$stderr" measuring
	touch changed
	run --separate-stderr cagejudge run p p/submissions/accepted/a.sh
	assert_status 0
	assert_equal "$stderr" ''
}

@test "OCaml and C# have the libraries that ICPC solutions count on" {
	need ocamlopt mcs
	legacy
	icpc_case secret/1 '' 2
	put a.ml 'print_int (List.length (Str.split (Str.regexp ",") "a,b"))'
	put a.cs 'class A { static void Main() { System.Console.Write(new System.Numerics.BigInteger(2)); } }'
	for source in a.ml a.cs; do
		judge "$source"
		assert_result Accepted
	done
}

@test "a ZIP is judged like its folder" {
	legacy
	icpc_sums secret/1:1
	solution p/submissions/accepted/a.sh
	python3 -m zipfile -c sum.kpp p
	run cagejudge verify sum.kpp
	assert_status 0
	assert_contains "$output" 'ok   accepted/a.sh'
}
