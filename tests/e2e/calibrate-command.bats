#!/usr/bin/env bats
# cagejudge calibrate, calibreitor.sh, and the calibration that run does first.

load helper

setup() {
	common_setup
	export HOSTNAME=judge1
	make_package p 2
	rm p/tl
	# Every limit is 3.02 s, whatever the load on this machine.
	put p/conf 'TLMOD[calibrafactor]="3+0"'
	put p/sols/good/sum.sh 'read -r a b; echo $((a + b))'
}

teardown() {
	chmod -R u+w "$BATS_TEST_TMPDIR"
}

calibreitor() {
	run bash "$MOJTOOLS_DIR/calibreitor.sh" "$@"
}

@test "calibrate publishes both methods' limits, the rows and the pages" {
	put p/sols/wrong/zero.sh 'echo 0'
	put p/.calib-reports/old.html old
	run --separate-stderr -0 cagejudge calibrate --json p
	assert_json '[.ok, .saved, .limits.sh, .limits.default] | join(" ")' 'true true 3.02 3.02'
	cmp p/tl p/tl.judge1
	grep -q '^TLKATTIS\[sh\]=' p/tl
	assert_equal "$(cd p/.calib-reports && echo *)" 'good-sum.sh.html wrong-zero.sh.html'
	calibreitor p
	run jq -c '.[] | select(.category == "wrong")' p/.calib-sols.json
	assert_json '[.file, .lang, .verdict, .method] | join(" ")' 'zero.sh sh Wrong Answer,0p moj'
	assert_json '.tests[1] | [.name, .code, .tl, .code_alt] | join(" ")' 't2 WA 3.02 WA'
	assert_equal "$(ls -A "$TMPDIR")" ''
}

@test "a slow or wrong solution that passes is named" {
	mkdir p/sols/{slow,wrong}
	cp p/sols/good/sum.sh p/sols/slow/
	cp p/sols/good/sum.sh p/sols/wrong/
	run -1 cagejudge calibrate p
	assert_contains "$output" 'slow/sum.sh should be too slow, but passes'
	assert_contains "$output" 'wrong/sum.sh should fail, but passes'
	calibreitor p
	assert_status 0
	assert_contains "$output" 'sols/slow/sum.sh should be too slow'
	refute_contains "$output" 'was waiting Accepted'
	CALIBRATE_ONLY_GOOD=1 calibreitor p
	refute_contains "$output" slow
}

@test "with no passing solution, calibrate keeps the old limits and the shim publishes the trial limit" {
	put p/tl 'TL[default]=9'
	put p/sols/good/sum.sh 'echo 0'
	run -2 cagejudge calibrate p
	assert_contains "$output" 'good/sum.sh got Wrong Answer'
	assert_equal "$(<p/tl)" 'TL[default]=9'
	calibreitor p
	assert_status 0
	assert_contains "$output" "sols/good/sum.sh got 'Wrong Answer,0p', was waiting Accepted"
	grep -qE '^TL\[default\]=5(\.0*)?$' p/tl.judge1
}

@test "the input validator has the first row, and what it refuses is named" {
	put p/scripts/validator.cpp '#include <cstdio>' \
		'int main() { if (getchar() == 49) return 0; fputs("too large", stderr); return 3; }'
	run -1 cagejudge calibrate p
	assert_contains "$output" 'INVALID on t2: too large'
	assert_equal "$(jq -r '.[0] | [.category, .verdict] | join(" ")' p/.calib-sols.json)" 'validator invalid'
	put p/scripts/validator.cpp 'not C++'
	run -1 cagejudge calibrate p
	assert_contains "$output" validator
}

@test "a broken table does not stand in the way of a new one" {
	printf 'TL[\0' >p/tl
	run -0 cagejudge calibrate p
}

@test "run calibrates first, once" {
	run -0 cagejudge run p p/sols/good/sum.sh
	assert_contains "$output" 'no time limit yet'
	[[ -f p/tl ]]
	run -0 cagejudge run p p/sols/good/sum.sh
	refute_contains "$output" 'no time limit yet'
}

@test "a read-only package is calibrated once, and again when it changes" {
	chmod -R a-w p
	run -0 cagejudge run p p/sols/good/sum.sh
	assert_contains "$output" 'no time limit yet'
	run -0 cagejudge run p p/sols/good/sum.sh
	refute_contains "$output" 'no time limit yet'
	chmod u+w p/conf
	echo 'MEMLIMITMB=99' >>p/conf
	run -0 cagejudge run p p/sols/good/sum.sh
	assert_contains "$output" 'no time limit yet'
	calibreitor p
	assert_status 1
}

@test "run refuses to guess a limit" {
	mv p/sols/good/sum.sh .
	run -2 cagejudge run p sum.sh
	assert_contains "$output" 'no right solution'
	[[ ! -e p/tl ]]
}

@test "lanes keep the order of the solutions, and never touch the release file" {
	cpu=$(sed -n 's/^Cpus_allowed_list:\t\([0-9]*\).*/\1/p' /proc/self/status)
	put p/sols/good/a.sh 'sleep 0.2' 'read -r a b; echo $((a + b))'
	grep -q MOJ_CALIB_LANES "$MOJTOOLS_DIR/calibreitor.sh"
	MOJ_CPU_GROUPS="$cpu|$cpu" MOJ_RELEASE_FILE=released calibreitor p
	assert_equal "$(jq -r 'map(select(.category == "good").file) | join(" ")' p/.calib-sols.json)" 'a.sh sum.sh'
	[[ ! -e released ]]
}

@test "the process that bears the shim's name is the calibration, and its death publishes nothing" {
	put p/sols/good/sum.sh "sleep 4.$$"
	bash "$MOJTOOLS_DIR/calibreitor.sh" p 3>&- &
	pid=$!
	wait_until pgrep -fx "sleep 4.$$"
	grep -qa calibreitor.sh "/proc/$pid/cmdline"
	kill "$pid"
	wait "$pid" || status=$?
	assert_status 143
	wait_until eval "! pgrep -fx 'sleep 4.$$'"
	assert_equal "$(cd p && echo .[a-z]* tl*)" '.[a-z]* tl*'
}
