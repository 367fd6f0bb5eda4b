#!/usr/bin/env bats
# The test runner itself: whom it runs as, and that it cannot miss a failure.

load helper

total_of() {
	run bash -c 'source "$SOURCE_DIR/tests/tally.bash"; tally name sh -c "$1"; print_total' - "$1"
}

@test "tests run without privilege, in the cage's group" {
	((EUID != 0))
	assert_contains " $(id -Gn) " ' cagejudge '
}

@test "passes, failures and skips are each counted" {
	total_of 'printf "%s\n" "ok 1 a" "not ok 2 b" "ok 3 c # skip why" "not ok 4 # SKIP d"'
	assert_status 1
	assert_equal "${lines[-1]}" '1 passed, 1 failed, 2 skipped'
}

@test "a crash after the last result is a failure" {
	total_of 'echo "ok 1 a"; exit 3'
	assert_equal "${lines[-1]}" '1 passed, 1 failed, 0 skipped'
}

@test "a file without tests is a failure" {
	total_of true
	assert_equal "${lines[-1]}" '0 passed, 1 failed, 0 skipped'
}
