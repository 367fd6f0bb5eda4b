#!/usr/bin/env bats
# The parts of the promises that need root or a second account, and that the suite notices a weakened host.

load helper
load crippled

@test "P1: a caller outside the group is refused" {
	run as_outsider cagejudge box echo started </dev/null
	assert_status 3
	assert_contains "$output" 'group cagejudge'
	run as_account cagejudge box -q echo started </dev/null
	assert_equal "$output" started
}

@test "P1: a policy that another can change, or that has an unknown key, runs nothing" {
	crippled "$(editing_policy '')" box echo started
	assert_equal "$output" started
	for setup in "$(editing_policy '' 666)" "$(editing_policy ''); chown $TEST_ACCOUNT $POLICY_DIR/cage.ini" \
		"$(editing_policy '/^\[host]/a debug = yes')"; do
		crippled "$setup" box echo started
		assert_equal "$status $output" '3 '
		assert_contains "$stderr" cage.ini
	done
}

@test "P5: a mount beneath a caller's folder does not come along" {
	mkdir -p root/{dev,proc,tmp,inner}
	cp "$LIBEXEC_DIR/probe" root
	put root/plain shown
	give root
	crippled 'mount -t tmpfs none root/inner; echo hidden >root/inner/file' \
		box --root root /probe mark read /plain /inner/file
	assert_contains "$output" shown
	refute_contains "$output" hidden
}

run_of() {
	pgrep -u "$1" -x sleep
}

@test "P10: a killed cage takes its run along, and the uid's next holder clears its cgroup" {
	local uid=1900100000 pid keeper cgroup policy
	policy=$(editing_policy "s/^first_uid.*/first_uid = $uid/")
	crippled "$policy" box sleep 30 3>&- &
	wait_until run_of "$uid"
	pid=$(run_of "$uid")
	cgroup=$(grep -E ':pids:|^0::/.' "/proc/$pid/cgroup" | awk -F : 'NR == 1 { print "/sys/fs/cgroup/" $2 $3 }')
	keeper=$(ps -o ppid= -p "$(($(ps -o ppid= -p "$pid")))")
	kill -KILL "$((keeper))"
	wait_until test ! -e "/proc/$pid"
	wait
	[[ -d $cgroup ]]
	crippled "$policy" box id -u
	assert_equal "$output" "$uid"
	[[ ! -d $cgroup ]]
}

@test "P12: a host that lacks a cgroup controller runs nothing" {
	crippled "$(hiding_cgroups)" box echo started
	assert_equal "$status $output" '3 '
	assert_contains "$stderr" cgroup
}

@test "the suite fails where a mask was taken out of the policy" {
	crippled "$(editing_policy '\|^mask = /etc/shadow$|d')" stress --json --only R2
	assert_status 1
	assert_check R2 FAIL /etc/shadow
}

@test "the suite fails where a profile was widened" {
	crippled "mount --bind $LIBEXEC_DIR/filters/{compile,test}.bpf" stress --json --only R14
	assert_status 1
	assert_check R14 FAIL flock
}

@test "the suite fails where the policy shows the caller's home" {
	HOME=/usr/share crippled : stress --json --only R1
	assert_check R1 FAIL home
}

@test "a probe that never starts passes no check of the cage" {
	crippled "mount --bind /bin/true $LIBEXEC_DIR/probe" stress --json --only 'P*,R*,S1,S2,S3,S4'
	assert_status 1
	assert_json '[.passed, .ok] | @tsv' $'0\tfalse'
}

@test "the suite works where the temporary folder is noexec, and for root" {
	crippled "mount -t tmpfs -o noexec none $TMPDIR" stress --json --only P3,P7,R4
	assert_json .passed 3
	run cagejudge stress --json --only P5,P8,P11,R1,R6,R14
	assert_json .passed 6
}
