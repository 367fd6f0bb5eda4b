# shellcheck shell=bash
# A throw-away root (`load throwaway`): the host's files under an overlay in memory, with no group cagejudge and no
# systemd. The folder $BATS_FILE_TMPDIR is its /mnt.

# The ledger of uids is the host's, since the kernel and the cgroups are.
hold_root() {
	mount -t tmpfs -o mode=755 tmpfs "$1"
	cd "$1" || return
	mkdir -p changes work root /run/cagejudge
	mount -t overlay -o lowerdir=/,upperdir=changes,workdir=work overlay root
	mount -t tmpfs -o mode=755 tmpfs root/run
	for folder in /dev /proc /sys /run/cagejudge; do
		mount --rbind --mkdir "$folder" "root$folder"
	done
	mount --bind "$BATS_FILE_TMPDIR" root/mnt
	cd root || return
	pivot_root . .
	umount -l .
	echo ready
	exec sleep infinity
}

open_root() {
	local said
	unshare --mount true || skip 'this host grants no namespaces'
	read -r said < <(exec unshare --mount --propagation private bash -ec "$(declare -f hold_root); hold_root \"\$1\"" - \
		"$(mktemp -d "$BATS_FILE_TMPDIR/root.XXXXXX")" 3>&-) || true
	[[ $said == ready ]] || skip 'this host cannot put an overlay on its root'
	export ROOT_HOLDER=$!
	in_root groupdel --force cagejudge
	# What `make demo` installed would come first on the path.
	in_root find /usr/local -maxdepth 4 -name 'cagejudge*' -prune -exec rm -r {} +
}

close_root() {
	[[ -z ${ROOT_HOLDER-} ]] || kill "$ROOT_HOLDER"
}

in_root() {
	nsenter --target "${ROOT_HOLDER:?}" --mount env -i LANG=C.UTF-8 PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin "$@"
}

# as_member COMMAND...: at home, as a new account in the group.
as_member() {
	in_root id newcomer >/dev/null 2>&1 || in_root useradd --create-home --user-group --groups cagejudge newcomer
	in_root setpriv --reuid newcomer --regid newcomer --init-groups env -C /home/newcomer HOME=/home/newcomer "$@"
}

# assert_member_judges PREFIX
assert_member_judges() {
	assert_equal "$(in_root stat -c '%a %U %G' "$1/libexec/cagejudge/cage")" '4750 root cagejudge'
	assert_equal "$(as_member sh -c 'command -v cagejudge')" "$1/bin/cagejudge"
	run --separate-stderr as_member cagejudge run "$1"/share/cagejudge/examples/pairs{,/sols/good/count.c} --json
	assert_json .verdict Accepted
}
