# shellcheck shell=bash
# A host with something wrong (`load crippled`). It is made of mounts that only the one command sees.

# crippled SET-UP ARGUMENT...: runs the set-up as root, and then cagejudge as the account.
crippled() {
	# shellcheck disable=SC2016
	run --separate-stderr unshare --mount --propagation private bash -ec "$1"'; exec "$@"' - \
		"${AS_ACCOUNT[@]}" cagejudge "${@:2}" </dev/null
}

# Each of the rest prints a set-up.

# replacing PATH TEXT [MODE]
replacing() {
	local file
	file=$(mktemp "$BATS_TEST_TMPDIR/replacement.XXXXXX")
	printf '%s\n' "$2" >"$file"
	chmod "${3:-644}" "$file"
	printf 'mount --bind %q %q' "$file" "$1"
}

# editing_policy SED-SCRIPT [MODE]
editing_policy() {
	replacing "$POLICY_DIR/cage.ini" "$(sed "$1" "$POLICY_DIR/cage.ini")" "${2:-644}"
}

# Puts an empty folder in front of the cgroups that count tasks.
hiding_cgroups() {
	local folder=/sys/fs/cgroup/pids
	[[ ! -f /sys/fs/cgroup/cgroup.controllers ]] || folder=$(sed -n 's/^cgroup *= *//p' "$POLICY_DIR/cage.ini")
	printf 'mount -t tmpfs -o ro,mode=755 none %q' "$folder"
}

# assert_check ID STATUS [PART]: of the last JSON report; the part is in the detail or the remedy.
# shellcheck disable=SC2154
assert_check() {
	assert_json ".checks[] | select(.id == \"$1\") | .status" "$2"
	assert_contains "$(jq -r ".checks[] | select(.id == \"$1\") | .detail, .remedy" <<<"$output")" "${3-}"
}
