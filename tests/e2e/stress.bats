#!/usr/bin/env bats

load helper

@test "the installed cage keeps all 36 promises, and the suite leaves nothing" {
	run --separate-stderr cagejudge stress --json
	assert_json '[.checks[] | select(.status != "PASS" and .id != "T1") | .id + ": " + .detail] | join("\n")' ''
	assert_json '[.checks[].id] | join(" ")' "$(echo P{1..12} R{1..15} S{1..9} T1)"
	assert_json '.checks[-1].detail | test("idle, CPU time spreads by [0-9.]+%.*lanes busy")' true
	assert_status 0
	assert_equal "$(find "$TMPDIR" "$HOME" -mindepth 1)" ''
}

@test "a saved report is dated, and names the host, the policy and the cage" {
	run cagejudge stress --only p3,R8 --report .
	assert_status 0
	assert_matches "$output" 'PASS  P3 .*PASS  R8 .*RESULT: 2 passed, 0 failed$'
	output=$(cat stress-*-20[0-9]*Z.json)
	assert_json '[.host, .kernel, .only, (.date | fromdate > now - 600)] | @tsv' "$(uname -n)"$'\t'"$(uname -r)"$'\tp3,R8\ttrue'
	assert_json .policy_sha256 "$(sha256sum <"$POLICY_DIR/cage.ini" | cut -d ' ' -f 1)"
	assert_json .cage_sha256 "$(sha256sum <"$LIBEXEC_DIR/cage" | cut -d ' ' -f 1)"
}

@test "probes run in a root, and one that cannot be used is no pass" {
	mkdir -p root/{dev,proc,tmp,etc}
	run cagejudge stress --json --root root --only 'P2,P6,R1,R2,R3,R4,R5,R7'
	assert_json .passed 8
	rmdir root/proc
	run cagejudge stress --root root --only R1
	assert_status 1
	assert_matches "$output" '^INCONCLUSIVE  R1 .*/proc.*Remedy: .*RESULT: 0 passed, 1 failed$'
}

@test "stress-cage.sh takes a memory limit, and the agent's root" {
	mkdir -p root/{dev,proc,tmp}
	CAGE_ROOT=$PWD/root run bash "$MOJTOOLS_DIR/stress-cage.sh" 20
	assert_matches "$output" 'PASS  R10 .*limit of 20 MiB.*RESULT: [0-9]+ passed, [1-9] failed$'
	# The root has no bash for the judge's own checks.
	assert_matches "$output" 'INCONCLUSIVE  S5 '
	assert_status 1
}

@test "an unknown check and a bad limit are bad usage" {
	run cagejudge stress --only R99
	assert_status 2
	run cagejudge stress --only ''
	assert_status 2
	run bash "$MOJTOOLS_DIR/stress-cage.sh" lots
	assert_status 2
}
