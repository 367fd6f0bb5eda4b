#!/usr/bin/env bats
# make install and make uninstall, staged or in a throw-away root, so that the host is left alone.

load helper
load throwaway

teardown() {
	close_root
}

# The prefix is the one that was built for, so nothing is compiled again.
staged() {
	make -s -C "$CHECKOUT" "$1" B="$(realpath --relative-base="$CHECKOUT" "$BUILD_DIR")" PREFIX="$PREFIX" DESTDIR="$PWD/stage"
}

@test "the cage is setuid root, for the group alone" {
	assert_equal "$(stat -c '%a %U %G' "$LIBEXEC_DIR/cage")" '4750 root cagejudge'
	run ! as_outsider test -x "$LIBEXEC_DIR/cage"
}

@test "installed files are root's, and readable by all, whatever the umask" {
	(umask 077 && staged install)
	[ -x "stage$PREFIX/bin/cagejudge" ]
	assert_equal "$(find stage ! -type l ! -path "*$LIBEXEC_DIR/cage" \( ! -user root -o ! -perm -444 -o -perm /022 \))" ''
}

@test "neither a placeholder nor DESTDIR is left in an installed file" {
	staged install
	run -1 grep -rlE "@[A-Z]+DIR@|$PWD/stage" stage
}

@test "an edited policy outlives install and uninstall" {
	staged install
	echo '# mine' >>"stage$POLICY_DIR/cage.ini"
	staged install
	staged uninstall
	assert_equal "$(tail -n 1 "stage$POLICY_DIR/cage.ini")" '# mine'
}

@test "a policy that nobody edited is brought up to date" {
	staged install
	echo '# old' | tee "stage$POLICY_DIR/cage.ini" >"stage$DATA_DIR/policy/cage.ini"
	staged install
	cmp "stage$POLICY_DIR/cage.ini" "$POLICY_DIR/cage.ini"
}

@test "uninstall removes all but what the admin added" {
	staged install
	put "stage$DATA_DIR/lang/mine/lang.ini" '# mine'
	staged uninstall
	assert_equal "$(find stage ! -type d)" "stage$DATA_DIR/lang/mine/lang.ini"
}

@test "installed from a clone that is then deleted, a member judges and passes stress; a new clone uninstalls" {
	need git
	git init -q --bare "$BATS_FILE_TMPDIR/origin"
	origin=(git --git-dir "$BATS_FILE_TMPDIR/origin" --work-tree "$SOURCE_DIR" -c user.name=test -c user.email=test@localhost)
	"${origin[@]}" add --all
	"${origin[@]}" commit -qm 'The source under test'
	cp -a "$BUILD_DIR" "$BATS_FILE_TMPDIR/built"
	open_root
	in_root git clone -q file:///mnt/origin /root/clone
	# With sources older than the objects at hand, only what knows the prefix is compiled again.
	in_root find /root/clone -type f -exec touch -d @1 {} +
	in_root ln -s /mnt/built /root/clone/build
	in_root make -s -j"$(nproc)" -C /root/clone install
	in_root rm -r /root/clone /mnt/built
	assert_member_judges /usr/local
	run -0 as_member cagejudge stress

	in_root git clone -q file:///mnt/origin /root/clone
	in_root make -s -C /root/clone uninstall
	assert_equal "$(in_root find /usr/local/{bin,etc,lib/{systemd,sysusers.d},libexec,share} -name '*cage*')" ''
}
