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

# kill_at_random ROUNDS LONGEST_MS ARGUMENT...
kill_at_random() (
	local cgroup
	for cgroup in "${OWN[@]}"; do
		echo "$BASHPID" >"$cgroup/cgroup.procs"
	done
	export -f nothing_is_left
	exec python3 "$BATS_TEST_DIRNAME/killed.py" "$1" "$2" "${AS_ACCOUNT[@]}" cagejudge "${@:3}"
)

@test "SIGKILL amid short runs leaves no process, mount or cgroup" {
	put data/file text
	give data
	kill_at_random 60 120 box --repeat 1000000 --dir data true
}

@test "SIGKILL amid a run with detached children leaves no process, mount or cgroup" {
	kill_at_random 20 150 box --wall 60 -- sh -c 'setsid sleep 60 & (sleep 60 &); sleep 60'
}
