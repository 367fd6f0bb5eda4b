#!/bin/bash
# The cage's own tests on cgroup v2, and its refusals on hosts that lack something.
# shellcheck source=tests/guest/helper.bash
source "${0%/*}/helper.bash"
in_guest || enter_guest

# refuses_without CONTROLLER: points the policy at a cgroup that has only the other one.
refuses_without() {
	local parent=/sys/fs/cgroup/no-$1
	mkdir -p "$parent/runs"
	echo '+memory +pids' >"$parent/cgroup.subtree_control"
	sed -i "s|^cgroup *=.*|cgroup = $parent/runs|" "$POLICY"
	says started as_account cagejudge box -- echo started || return
	rmdir "$parent/runs/keepers"
	echo "-$1" >"$parent/runs/cgroup.subtree_control"
	echo "-$1" >"$parent/cgroup.subtree_control"
	says '^cagejudge: .*cgroup' as_account cagejudge box -- echo started
}

# A parent's limit stands in for a host that is short of memory.
is_not_blamed_for_the_host() {
	echo 64M >/sys/fs/cgroup/no-pids/memory.max
	echo '+pids' >/sys/fs/cgroup/no-pids/cgroup.subtree_control
	says 'the host ran out of memory' as_account cagejudge box --memory 512 --wall 60 -- dd if=/dev/zero of=/dev/null bs=200M count=1
}

start_unit
as_account bats --tap "$SOURCE_DIR/tests/e2e/box.bats"
check 'a host without the memory controller runs nothing' refuses_without memory
check 'a host without the pids controller runs nothing' refuses_without pids
check "a kill for want of the host's memory is not the run's fault" is_not_blamed_for_the_host
