#!/usr/bin/env bats

load helper

# On cgroup v1, runs go beneath their caller's cgroups. Cgroups of our own set them apart from anybody else's.
setup() {
	local controller
	root_setup
	export PARENTS=
	if [[ -f /sys/fs/cgroup/cgroup.controllers ]]; then
		PARENTS=$(sed -n 's/^cgroup *= *//p' "$POLICY_DIR/cage.ini")
		return
	fi
	for controller in memory pids cpuacct; do
		OWN+=("$(mktemp -d "/sys/fs/cgroup/$controller$(grep -E "[:,]${controller}[:,]" /proc/self/cgroup | cut -d : -f 3)/killed.XXXXXX")")
	done
	chmod 755 "${OWN[@]}"
	PARENTS=${OWN[*]}
}

teardown() {
	((${#OWN[@]} == 0)) || find "${OWN[@]}" -depth -type d -delete
}

nothing_is_left() {
	# shellcheck disable=SC2086
	! find $PARENTS -mindepth 1 -type d -name 'cagejudge-*' | grep . &&
		! grep -F "$BATS_TEST_TMPDIR" /proc/self/mountinfo
}

# killed ARGUMENT...: see killed.py.
killed() (
	local cgroup
	for cgroup in "${OWN[@]}"; do
		echo "$BASHPID" >"$cgroup/cgroup.procs"
	done
	export -f nothing_is_left
	exec python3 "$BATS_TEST_DIRNAME/killed.py" "$@"
)

@test "SIGKILL amid short runs leaves no process, mount or cgroup" {
	put data/file text
	give data
	killed kill 60 120 "${AS_ACCOUNT[@]}" cagejudge box --repeat 1000000 --dir data true
}

@test "SIGKILL amid a run with detached children leaves no process, mount or cgroup" {
	killed kill 20 150 "${AS_ACCOUNT[@]}" cagejudge box --wall 60 -- sh -c 'setsid sleep 60 & (sleep 60 &); sleep 60'
}

@test "a soak on two lanes, with callers killed at random, leaves nothing, and the cage does not grow" {
	run killed soak "${TEST_SOAK_RUNS:-4000}" "${AS_ACCOUNT[@]}" cagejudge
	assert_status 0
	printf '# %s\n' "${lines[@]}" >&3
}
