# shellcheck shell=bash
# For test_*.sh, which start as root on the host, go on in the guest, and speak TAP.
set -uo pipefail

export LIBEXEC_DIR=$PREFIX/libexec/cagejudge POLICY=$PREFIX/etc/cagejudge/cage.ini
tests_run=0

in_guest() {
	[[ -n ${IN_GUEST-} ]]
}

# Runs this script again, in the guest.
enter_guest() {
	local shared=${PREFIX%/*}:$CHECKOUT
	[[ ! -d /opt/gcc ]] || shared+=:/opt/gcc
	IN_GUEST=yes SHARED=$shared exec "${BASH_SOURCE[0]%/*}/boot" bash "$0"
}

start_unit() {
	systemctl -q enable --now "$PREFIX/lib/systemd/system/cagejudge-runs.service"
}

as_account() {
	setpriv --reuid "$TEST_ACCOUNT" --regid "$TEST_ACCOUNT" --init-groups -- "$@" </dev/null
}

# check NAME COMMAND...: shows what the command said only if it fails.
check() {
	local said
	if said=$("${@:2}" 2>&1); then
		echo "ok $((++tests_run)) $1"
	else
		printf '%s\n' "not ok $((++tests_run)) $1" "# ${said//$'\n'/$'\n'# }"
	fi
}

# says PATTERN COMMAND...: whatever its exit code.
says() {
	local said
	said=$("${@:2}" 2>&1)
	echo "$said"
	[[ $said =~ $1 ]]
}
