#!/usr/bin/env bats
# make deb, and the package's life in a throw-away root. Each test goes on from the one before.

load helper
load throwaway

CAGE=/usr/libexec/cagejudge/cage

setup_file() {
	need dh lintian
	open_root
	cp -RP "$SOURCE_DIR" "$BATS_FILE_TMPDIR/checkout"
	in_root DEB_BUILD_OPTIONS="noopt parallel=$(nproc)" make -s -C /mnt/checkout deb MAINTAINER='The tests <tests@cagejudge.test>'
	mv "$BATS_FILE_TMPDIR"/checkout/build/deb/cagejudge_*.deb "$BATS_FILE_TMPDIR/cagejudge.deb"
	rm -r "$BATS_FILE_TMPDIR/checkout"
}

teardown_file() {
	close_root
}

@test "lintian finds no error and no warning" {
	lintian --allow-root --fail-on error,warning "$BATS_FILE_TMPDIR/cagejudge.deb"
}

@test "once it is installed, a member of the new group judges and passes stress" {
	in_root dpkg --no-triggers --install /mnt/cagejudge.deb
	assert_member_judges /usr
	run -0 as_member cagejudge stress
}

@test "the manual, completions and units are where Debian looks for them, and only the cgroups' unit is enabled" {
	run -0 in_root dpkg --listfiles cagejudge
	for path in /usr/share/{man/man1/cagejudge.1.gz,man/man8/cage.8.gz,bash-completion/completions/cagejudge} \
		/usr/share/{zsh/vendor-completions/_cagejudge,fish/vendor_completions.d/cagejudge.fish} \
		/lib/systemd/system/cagejudge-{runs,serve,worker}.service; do
		assert_contains "$output" "$path"
	done
	assert_equal "$(in_root find /etc/systemd -name 'cagejudge*' -printf %f)" cagejudge-runs.service
}

@test "an upgrade keeps the admin's policy, and compiles the filters from it" {
	run -0 as_member cagejudge box -- uname
	in_root sed -i 's/^lanes = .*/lanes = 200/' /etc/cagejudge/cage.ini
	in_root sed -i 's/ uname / /' /etc/cagejudge/seccomp/common.inc
	dpkg-deb --raw-extract "$BATS_FILE_TMPDIR/cagejudge.deb" newer
	sed -i 's/^Version: .*/&+1/' newer/DEBIAN/control
	dpkg-deb -Znone --build newer "$BATS_FILE_TMPDIR/newer.deb"
	in_root dpkg --no-triggers --install /mnt/newer.deb </dev/null
	in_root grep -qx 'lanes = 200' /etc/cagejudge/cage.ini
	run -1 as_member cagejudge box -- uname
	assert_contains "$output" 'Function not implemented'
}

@test "removing leaves only the policy, and purging nothing" {
	in_root dpkg --no-triggers --remove cagejudge
	run ! in_root dpkg-statoverride --list "$CAGE"
	in_root test ! -e "${CAGE%/*}" -a ! -e /usr/share/cagejudge -a -f /etc/cagejudge/cage.ini
	in_root dpkg --no-triggers --purge cagejudge
	in_root test ! -e /etc/cagejudge
}
