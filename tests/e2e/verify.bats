#!/usr/bin/env bats
# shellcheck disable=SC2016

load helper
load icpc
load browser

SPIN='while :; do :; done'
STATUSES='[.problems[0].solutions[] | "\(.name) \(.status)"] | join(", ")'
RUNS='[.problems[0].solutions[].runs] | join(" ")'

setup() {
	common_setup
	legacy 'limits: {time_limit: 0.3}'
	icpc_sums sample/1:1 secret/1:2 secret/2:3
	solution p/submissions/accepted/a.sh
	tool p/input_validators/check 'exit 42'
}

verify() {
	run --separate-stderr cagejudge verify p --json "$@"
}

# burn TICKS: Bash that uses that many hundredths of a second of CPU time.
burn() {
	echo "while read -ra stat </proc/self/stat; ((stat[13] + stat[14] < $1)); do :; done"
}

every_label() {
	wrong_on p/submissions/wrong_answer/w.sh 2
	solution p/submissions/run_time_error/r.sh '((a < 3)) || exit 1'
	solution p/submissions/time_limit_exceeded/t.sh "((a < 3)) || $SPIN"
}

@test "the matrix has a row for each solution, and the room between fast and slow" {
	every_label
	run --separate-stderr cagejudge verify p -j2
	assert_status 0
	assert_equal "${lines[0]}" 'p: 3 tests, time limit 300 ms'
	assert_matches "${lines[1]}" '^ok +accepted/a.sh +AC .* \.\|\.\.$'
	assert_matches "${lines[2]}" '^ok +run_time_error/r.sh +RE .* \.\|\.R$'
	assert_matches "${lines[3]}" '^ok +time_limit_exceeded/t.sh +TLE .* \.\|\.T$'
	assert_matches "${lines[4]}" '^ok +wrong_answer/w.sh +WA .* \.\|W$'
	assert_matches "$output" 'Fastest that must be slow: time_limit_exceeded/t.sh, over [0-9]'
	assert_contains "$output" 'Room between them: over'
	assert_equal "${lines[-1]}" '4 solutions of 1 problem: 0 failed, 0 warned'
	refute_contains "$output$stderr" $'\e'
}

@test "on a terminal the matrix is drawn again as tests end" {
	need script
	solution p/submissions/accepted/b.sh 'sleep 0.2'
	run env TERM=xterm NO_COLOR=1 script -qec 'cagejudge verify p' /dev/null
	assert_status 0
	assert_contains "$output" '...  accepted/b.sh'
	assert_contains "$output" $'\e[3A'
	refute_contains "$output" $'\e[0m'
}

@test "a solution that misses its folder's verdict is exit code 1, with the cause" {
	wrong_on p/submissions/accepted/b.sh 3
	put p/submissions/accepted/c.c '#error unfinished'
	solution p/submissions/wrong_answer/w.sh
	verify
	assert_status 1
	assert_json .ok false
	assert_json "$STATUSES" 'accepted/a.sh PASS, accepted/b.sh FAIL, accepted/c.c FAIL, wrong_answer/w.sh FAIL'
	assert_contains "$output" 'expected Accepted, but got Wrong Answer on secret/2'
	assert_matches "$output" 'does not compile: c.c:1:.*unfinished'
	assert_contains "$output" 'expected Wrong Answer, but got Accepted'
}

@test "an unknown language is a warning, which --strict makes a failure" {
	put p/submissions/accepted/b.cob 'DISPLAY 4.'
	verify
	assert_status 0
	assert_json "$STATUSES" 'accepted/a.sh PASS, accepted/b.cob SKIP'
	verify --strict
	assert_status 1
}

@test "a package needs a right solution, even if it has a limit" {
	rm -r p/submissions/accepted
	wrong_on p/submissions/wrong_answer/w.sh 2
	verify
	assert_status 1
	assert_contains "$output" 'there is no right solution'
}

@test "a problem that does not load is exit code 2, and the others are still verified" {
	put broken/problem.yaml 'colour: red'
	run --separate-stderr cagejudge verify broken p --json
	assert_status 2
	assert_json '[.problems[].ok] | join(" ")' 'false true'
	assert_contains "$(jq -r '.problems[0].error' <<<"$output")" problem.yaml:1
}

@test "the current format holds every test to the label, and the legacy one the verdict" {
	solution p/submissions/wrong_answer/w.sh '((a == 2)) && b=0; ((a < 3)) || exit 1'
	verify
	assert_status 0
	current 'limits: {time_limit: 1}'
	verify
	assert_status 1
	assert_contains "$output" 'expected Accepted or Wrong Answer, but got Runtime Error on secret/2'
}

@test "submissions.yaml narrows what a solution must get" {
	current 'type: scoring' 'limits: {time_limit: 1}'
	tool p/output_validator/run 'cmp -s - "$2" && exit 42' 'echo too small >"$3judgemessage.txt"; exit 43'
	wrong_on p/submissions/half/h.sh 3
	while IFS='|' read -r rule expected; do
		put p/submissions/submissions.yaml "'half/{g,h}.*': $rule"
		verify
		assert_json '.problems[0].solutions[1] | .detail // .status' "$expected"
	done <<-'EOF'
		{score: 50, message: small, secret/1: {permitted: [AC]}, secret/2: {required: [WA]}}|PASS
		{score: [60, 70]}|expected a score from 60 to 70, but got 50
		{message: large}|expected the validator to say 'large'
		{sample: {required: [WA]}}|expected Wrong Answer on some test of sample, but got it on none
	EOF
	put p/submissions/submissions.yaml 'half:' '  permitted: [OK]'
	assert_refused submissions.yaml:2 'AC WA TLE RTE'
}

@test "a partial solution with the best score gets a warning" {
	legacy 'type: scoring' 'limits: {time_limit: 1}'
	solution p/submissions/partially_accepted/full.sh
	verify
	assert_status 0
	assert_contains "$output" 'gets the best score'
}

@test "a missing limit is a multiple of the slowest right solution, rounded up" {
	solution p/submissions/accepted/b.sh "((a < 3)) || $(burn 20)"
	legacy 'limits: {time_multiplier: 7}'
	verify
	assert_json '.problems[0] | [.inferred, .lower_bound.solution, .lower_bound.test] | join(" ")' \
		'true accepted/b.sh secret/2'
	assert_json '.problems[0] | .limit_ms == (.lower_bound.time_ms * 7 / 1000 | ceil) * 1000' true
	assert_json "$RUNS" '3 3'
	current 'limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 3}}'
	mv p/submissions/accepted/b.sh b.sh
	put p/submissions/run_time_error/b.sh "$(<b.sh)" 'exit 1'
	verify
	assert_json '.problems[0].lower_bound.solution' run_time_error/b.sh
	assert_json '.problems[0] | .limit_ms == (.lower_bound.time_ms * 3 / 250 | ceil) * 250' true
	put p/submissions/submissions.yaml 'run_time_error/b.sh: {use_for_time_limit: false}'
	verify
	assert_json '.problems[0].lower_bound.solution' accepted/a.sh
}

@test "a limit too near to either side fails the current format, and warns in the legacy one" {
	solution p/submissions/accepted/b.sh "((a < 3)) || $(burn 6)"
	solution p/submissions/time_limit_exceeded/t.sh "((a < 3)) || $(burn 32)"
	legacy 'limits: {time_limit: 0.3, time_multiplier: 10, time_safety_margin: 4}'
	verify
	assert_status 0
	assert_json '[.problems[0].checks[] | select(.id == "time_limit") | .status] | join(" ")' 'WARN WARN'
	current 'limits: {time_limit: 0.3, time_multipliers: {ac_to_time_limit: 10, time_limit_to_tle: 4}}'
	verify
	assert_status 1
	assert_contains "$output" 'raise time_limit'
	assert_contains "$output" 'add a larger test'
}

@test "each input validator gets every input and its own arguments" {
	current 'limits: {time_limit: 1}'
	tool p/input_validators/check 'read -r a b; ((a <= $1)) && exit 42' 'echo "$a is above $1"; exit 43'
	put p/input_validators/grammar.ctd 'INT(1, 3)'
	put p/data/test_group.yaml 'input_validator_args: {check: ["3"]}'
	verify
	assert_status 0
	assert_contains "$output" 'check accepts all 3 inputs'
	assert_contains "$output" 'grammar.ctd was not run'
	put p/data/secret/test_group.yaml 'input_validator_args: ["2"]'
	verify
	assert_status 1
	assert_contains "$output" 'check rejects secret/2: 3 is above 2'
}

@test "the validators are tried on the package's invalid and valid specimens" {
	current 'limits: {time_limit: 1}'
	tool p/input_validators/check 'grep -q x && exit 43; exit 42'
	put p/data/invalid_input/1.in x
	icpc_sums valid_output/1:1 invalid_output/1:1
	put p/data/valid_output/1.out ' 2'
	put p/data/invalid_output/1.out 3
	verify
	assert_status 0
	assert_json '.problems[0].solutions[0].tests | length' 3
	put p/data/invalid_input/1.in '1 1'
	put p/data/valid_output/1.out 3
	put p/data/invalid_output/1.out 2
	verify
	assert_json '[.problems[0].checks[] | select(.status == "FAIL") | .detail] | join("; ")' \
		"none rejects invalid_input/1; $(printf '%s' 'valid_output/1.out must be accepted, but it gets Wrong Answer; ' \
			'invalid_output/1.out must be rejected, but it gets Accepted')"
}

@test "a second run redoes only what changed" {
	solution p/submissions/accepted/b.sh
	solution p/submissions/time_limit_exceeded/t.sh "((a < 3)) || $SPIN"
	verify -j1
	assert_json "$RUNS" '3 3 3'
	verify
	assert_status 0
	assert_json "$RUNS" '0 0 0'
	solution p/submissions/accepted/b.sh '# edited'
	verify
	assert_json "$RUNS" '0 3 0'
	icpc_sums secret/1:0
	verify
	assert_json "$RUNS" '1 1 1'
	legacy 'limits: {time_limit: 0.7}'
	verify
	assert_json "$RUNS" '0 0 1'
	verify --fresh -s a.sh
	assert_json "$RUNS" 3
}

@test "nothing is remembered past a change of the answer, the flags, the validator or the included files" {
	put p/submissions/accepted/a.sh '[[ ! -f extra.sh ]] || exit 1' 'read -r a b' 'echo "  $((a + b))"'
	cp -R p clean
	for change in 'put p/data/secret/2.ans 7' 'legacy "validator_flags: space_change_sensitive"' \
		'put p/include/bash/extra.sh :; put p/include/bash/main.sh "exit 1"'; do
		verify
		assert_status 0
		eval "$change"
		verify
		assert_status 1
		rm -r p && cp -R clean p
	done
	legacy 'validation: custom'
	for code in 42 43; do
		tool p/output_validators/check/run "exit $code"
		verify
		assert_status $((code - 42))
	done
}

@test "a cache that is damaged or cannot be written changes no verdict" {
	wrong_on p/submissions/wrong_answer/w.sh 2
	verify
	for file in "$XDG_CACHE_HOME"/cagejudge/verify/*; do
		truncate -s 100 "$file"
	done
	verify
	assert_status 0
	XDG_CACHE_HOME=/proc/none verify
	assert_status 0
}

@test "a test that subtasks share through links runs once" {
	mkdir p/data/secret/more
	ln -s ../1.in ../1.ans p/data/secret/more
	verify
	assert_json '.problems[0].solutions[0] | "\(.runs) of \(.tests | length)"' '3 of 4'
}

@test "solutions and tests can be picked, and --all goes on after a failure" {
	every_label
	verify -s 'wrong_answer' --all
	assert_json '.problems[0].solutions[] | [.name, .tests[].verdict] | join(",")' \
		'wrong_answer/w.sh,Accepted,Wrong Answer,Accepted'
	verify --only 'sample/*'
	assert_status 0
	assert_json "$RUNS" '1 1 1 0'
	verify -s nobody
	assert_status 1
}

@test "--sanitize shows the faulty line of a solution that passes by luck" {
	legacy 'limits: {time_limit: 2}'
	put p/submissions/accepted/lucky.c '#include <stdio.h>' '#include <stdlib.h>' 'int main(void) {' \
		'volatile int *n = malloc(4); int a, b; if (scanf("%d %d", &a, &b) != 2) return 1;' 'n[1] = a + b;' \
		'printf("%d\n", n[1]); free((void *)n); }'
	put_sum p/submissions/accepted/sound.c
	verify
	assert_status 0
	for runs in first remembered; do
		verify --sanitize -j1
		assert_status 1
		assert_json '[.problems[0].solutions[] | select(.status == "FAIL") | .name] | join(",")' \
			'accepted/lucky.c (sanitized)'
		assert_matches "$runs $output" 'lucky.c:5: .*5 \| n\[1\] = a \+ b;'
	done
	run --separate-stderr cagejudge run p p/submissions/accepted/lucky.c --sanitize
	assert_contains "$output" lucky.c:5
}

@test "the page holds the matrix and the plot, keeps markup as text, and fits a phone" {
	every_label
	legacy 'validation: custom' 'limits: {time_limit: 0.3}'
	tool p/output_validators/check 'cmp -s - "$2" && exit 42' 'echo "<img id=planted src=x>" >"$3judgemessage.txt"' \
		'exit 43'
	wrong_on p/submissions/accepted/b.sh 3
	run cagejudge verify p --html page.html
	assert_status 1
	browse page.html --width 380 'document.querySelectorAll("img, script").length' \
		'document.querySelector(".hero strong").textContent' \
		'[...document.querySelectorAll(".matrix tbody tr")].map(row => row.cells[0].textContent + ":" +
			[...row.querySelectorAll("b")].map(cell => cell.textContent || "-").join("")).join(" ")' \
		'document.querySelectorAll(".track i").length' 'document.documentElement.scrollWidth' \
		'document.querySelector(".note.bad").textContent'
	assert_equal "${lines[*]:0:5}" '0 0 of 1 problems verified ok:--- FAIL:--W ok:--R ok:--T ok:-W- 14 380'
	assert_contains "${lines[5]}" '<img id=planted src=x>'
}

@test "the manual's examples work, on a MOJ package too" {
	copy_example pairs
	mkdir contest && mv p contest/
	mapfile -t examples < <(sed -n '/^# EXAMPLES/,/^# /{/^cagejudge /p}' "$SOURCE_DIR/man/cagejudge-verify.1.scd")
	((${#examples[@]} > 1))
	for example in "${examples[@]}"; do
		run bash -c "$example"
		assert_status 0
	done
	sed -n '/^# EXAMPLES/,/^# SEE/p' "$SOURCE_DIR/man/cagejudge-icpc.5.scd" | sed -n '/^```/,/^```/{/^```/!p}' >build.sh
	run bash -e build.sh
	assert_status 0
	assert_matches "$output" 'wrong_answer/small.sh +WA +30 '
}
