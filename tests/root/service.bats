#!/usr/bin/env bats
# TEST_SERVICE_SIZE='--count 2000 --rounds 20' runs these at full size.

load helper

# withstands FAULT [--workers]
withstands() {
	PATH=$PATH:/usr/sbin
	need ip nats-server python3
	unshare --net --mount true || skip 'this host grants no namespaces'
	# shellcheck disable=SC2086
	run unshare --net --mount python3 -B "$SOURCE_DIR/tests/root/service_faults.py" "$@" ${TEST_SERVICE_SIZE:-} 3>&-
	tail -n 15 ./*.log
	assert_status 0
	echo "# $output" >&3
}

@test "one machine loses nothing when the server is killed" {
	withstands kill
}

@test "one machine loses nothing when its disk fills" {
	withstands disk
}

@test "many machines lose nothing when server, workers and broker are killed" {
	withstands kill --workers
}

@test "many machines lose nothing when the disk fills" {
	withstands disk --workers
}

@test "a worker that is cut off leaves its jobs to the other, and works again once it is back" {
	withstands partition --workers
}

@test "the units are valid, and set nothing that disarms the setuid cage" {
	need systemd-analyze
	for unit in "$PREFIX"/lib/systemd/system/cagejudge-{serve,worker}.service; do
		run -0 systemd-analyze verify --man=no "$unit"
		assert_equal "$output" ''
		# Each of these implies NoNewPrivileges for a unit with User=, or hides what the cage must reach.
		run -1 grep -E '^(NoNewPrivileges|DynamicUser|Restrict|SystemCall|Capability|LockPersonality|MemoryDeny)' "$unit"
		run -1 grep -E '^(Private(Users|Devices)|Protect(Kernel|Clock|Hostname|ControlGroups))' "$unit"
	done
}
