#!/bin/bash
# On cgroup v2 under systemd, the install is all the set-up that the cage needs.
# shellcheck source=tests/guest/helper.bash
source "${0%/*}/helper.bash"
in_guest || enter_guest

where=("$PREFIX/bin/cagejudge" box --wall 60 -- cat /proc/self/cgroup)

from_login() {
	systemctl start systemd-logind
	su --login --shell /bin/bash "$TEST_ACCOUNT" --command "cat /proc/self/cgroup; ${where[*]}" </dev/null
}

from_service() {
	systemd-run --quiet --wait --pipe --uid "$TEST_ACCOUNT" "$@" </dev/null
}

within_a_minute() {
	local deadline=$((SECONDS + 60))
	until "$@"; do
		((SECONDS < deadline)) || return
		sleep 0.2
	done
}

# sleeper_is -n|-z: there, or gone.
sleeper_is() {
	test "$1" "$(pgrep -fx 'sleep 600')"
}

# A caller that can freeze its own cgroup must not be able to stop the clock.
ends_while_caller_is_frozen() {
	systemd-run --quiet --unit frozen --uid "$TEST_ACCOUNT" "$PREFIX/bin/cagejudge" box --wall 10 -- sleep 600
	within_a_minute sleeper_is -n && systemctl freeze frozen && within_a_minute sleeper_is -z
}

check 'without the unit, nothing runs and the refusal names it' says 'cannot open .*cagejudge-runs.service' as_account "${where[@]}"
# The files are in place already, and copying them again takes an emulator minutes.
check 'make install enables the unit' make -s -C "$CHECKOUT" -o all install B="$BUILD_DIR" PREFIX="$PREFIX" INSTALLS= FILTERS=
check 'the cage works from a login shell' says 'user.slice.*cagejudge-runs.service/cagejudge-' from_login
systemctl daemon-reload
check 'the cage works from a service, after a reload' says 'cagejudge-runs.service/cagejudge-' from_service "${where[@]}"
check 'the stress suite passes' from_service --setenv HOME="$HOME" "$PREFIX/bin/cagejudge" stress
check 'doctor finds no fault in the cgroups' says 'PASS +cgroup' as_account cagejudge doctor
check 'a run still ends while the cgroup of its caller is frozen' ends_while_caller_is_frozen
