#!/usr/bin/env bats
# TEST_SERVICE_SIZE='--count 2000 --rounds 20' runs these at full size.
# shellcheck disable=SC2034

load helper
load ../e2e/service

setup() {
	root_setup
	started=()
}

# withstands FAULT [--workers]
withstands() {
	PATH=$PATH:/usr/sbin
	need ip nats-server python3
	unshare --net --mount true || skip 'this host grants no namespaces'
	# shellcheck disable=SC2086
	run unshare --net --mount python3 -B "$SOURCE_DIR/tests/root/service_faults.py" "$@" ${TEST_SERVICE_SIZE:-} 3>&-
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

@test "a submission waits, and spends no try, while only the temporary folder is full" {
	need curl jq
	unshare --mount true || skip 'this host grants no namespaces'
	put_suite sum
	give .
	as_account cagejudge token add someone >ada
	launch serve 'listening on' unshare --mount sh -ec \
		'mount -t tmpfs -o size=64m tmpfs "$TMPDIR"; fallocate -l 64m "$TMPDIR/filler"; exec "$@"' - \
		"${AS_ACCOUNT[@]}" cagejudge serve problems --listen 127.0.0.1:0 --max-deliveries 1
	url=$(grep -oE 'http://[0-9.:]+' serve.log)
	judge ada sum "$SUM" 'wait: false'
	call ada '/api/submissions/1?wait=2'
	assert_json .status queued
	grep -q "$TMPDIR is full" serve.log
	rm "/proc/$pid/root$TMPDIR/filler"
	call ada '/api/submissions/1?wait=60'
	assert_json .verdict Accepted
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
