#!/usr/bin/env bats

load helper

@test "a sound host has no failure, and what does not pass has a remedy" {
	run cagejudge doctor --json
	assert_status 0
	assert_json '[.checks[] | select(.id | IN("kernel", "setuid", "group", "policy", "cgroups", "uids", "cage", "lang-c")).status] | unique + [length] | @tsv' $'PASS\t8'
	assert_json 'all(.checks[]; .detail != "" and ((.status == "PASS") == (.remedy == null)))' true
	assert_json '.checks[] | select(.id == "lang-sh").detail | startswith("GNU bash")' true
}

@test "a root is examined for toolchains, sockets and FIFOs" {
	mkdir -p root/{dev,proc,tmp,run}
	mkfifo root/run/pipe
	run cagejudge doctor --root root
	assert_status 1
	assert_matches "$output" "FAIL +roots.*rm 'root/run/pipe'"
	assert_matches "$output" 'WARN +lang-c .*needs gcc'
}

@test "check-deps.sh exits with the count of what is required and missing" {
	mkdir -p root/{dev,proc,tmp}
	run bash "$MOJTOOLS_DIR/check-deps.sh" --rootfs root
	assert_matches "$output" 'FAIL +lang-cpp'
	assert_status "$(grep -c ^FAIL <<<"$output")"
	local count=$status
	run bash "$MOJTOOLS_DIR/check-deps.sh" --quiet --rootfs root
	assert_equal "$status $output" "$count "
	run bash "$MOJTOOLS_DIR/check-deps.sh" --bad
	assert_status 2
}
