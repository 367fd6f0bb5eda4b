# shellcheck shell=bash
# For tests that run as root (`load helper`): all of e2e's helper, and ways to act as the test account.
# `make test` also sets CHECKOUT, the tree that it was started in, and BUILD_DIR.

# shellcheck source=tests/e2e/helper.bash
source "${BASH_SOURCE[0]%/*}/../e2e/helper.bash"

: "${TEST_ACCOUNT:?run the tests with make test, or name an account in TEST_ACCOUNT}"

# A file that defines its own setup() calls this first.
root_setup() {
	common_setup
	chmod go+x "$BATS_RUN_TMPDIR" "${BATS_TEST_TMPDIR%/*}"
	give "$BATS_TEST_TMPDIR"
}

setup() {
	root_setup
}

# give PATH...: makes the account their owner.
give() {
	chown -R "$TEST_ACCOUNT:" "$@"
}

# As a prefix, this leaves the command's own pid in $! when it is put in the background.
AS_ACCOUNT=(setpriv --reuid "$TEST_ACCOUNT" --regid "$(id -g "$TEST_ACCOUNT")" --init-groups --)

as_account() {
	"${AS_ACCOUNT[@]}" "$@"
}

# As somebody who is not in the group cagejudge.
as_outsider() {
	setpriv --reuid 65534 --regid 65534 --clear-groups -- "$@"
}
