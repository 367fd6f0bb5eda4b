#!/usr/bin/env bats
# Archives as submissions.
load helper

setup() {
	common_setup
	make_package sum 1 20
}

put_project() {
	put_c "$1/start.c" 'long add(long, long); printf("%ld\n", add(a, b));'
	put "$1/lib/adição 1.c" 'long add(long a, long b) { return a + b; }'
}

accepted() {
	run cagejudge run sum "$@" --json
	assert_json .verdict Accepted
}

# refused KIND REASON
refused() {
	python3 "$BATS_TEST_DIRNAME/make_archive.py" "$1" bad
	run cagejudge run sum bad --lang c --json
	assert_json .verdict 'Compilation Error'
	assert_contains "$(jq -r .compile_output <<<"$output")" "$2"
	assert_equal "$(find "$BATS_TEST_TMPDIR" -name canary)$(ls -A "$TMPDIR")" ''
}

@test "zip, zip64, tar and tar.gz are known by content, and their language by their files" {
	put_project project
	(cd project && zip -qr ../a.zip . && zip -qr -fz -0 ../b.zip . && zip -qr - . | cat >../streamed.zip)
	tar -c -f c.tar -C project .
	tar -cz --format=pax -f d.c -C project .
	for name in a.zip b.zip streamed.zip c.tar d.c; do accepted "$name"; done
}

@test "a wrapping folder and macOS's litter are dropped" {
	put 'my work/main.sh' '. ./lib.sh'
	put 'my work/lib.sh' 'echo 2'
	put '__MACOSX/my work/._main.sh' junk
	put .DS_Store junk
	zip -qr work.zip 'my work' __MACOSX .DS_Store
	accepted work.zip --lang sh
}

@test "only the execute bit is kept, and inner archives stay packed" {
	put_script work/tool '#!/bin/sh' 'echo 2'
	put work/main.sh '[[ -f inner.tar && ! -u tool && ! -x inner.tar ]] && ./tool'
	tar -c -f work/inner.tar sum/conf
	chmod 4700 work/tool
	tar -c -f work.tar work
	accepted work.tar
}

@test "build-and-test.sh takes an archive" {
	put_project project
	zip -qr work.zip project
	build_and_test c work.zip sum
	assert_equal "$verdict" Accepted,100p
}

@test "names that lead outside are refused" {
	refused climbing "a/../../canary: the path has a '..' part"
	refused backslashes "'..' part"
	refused drive 'drive letter'
	refused absolute 'the path is absolute'
	refused control 'a?[2Jb: the name has a control character'
}

@test "links and special files are refused" {
	refused zip-link 'link: it is a link'
	refused symlink 'link: it is a link'
	refused hardlink 'link: it is a link'
	refused fifo 'pipe: it is a special file'
}

@test "a repeated name is refused" {
	refused twice 'used twice'
	refused file-as-folder 'used twice'
}

@test "each limit is held" {
	refused deep 'deeper than 16 levels'
	refused long 'longer than 1024 bytes'
	refused many 'limit of 2000 entries'
	refused big-file 'big: it is over the limit of 50 MiB'
	refused bomb 'limit of 100 MiB'
	refused endless 'limit of 100 MiB'
	refused upload 'limit of 20 MiB'
}

@test "what cannot be read whole is refused" {
	refused encrypted 'it is encrypted'
	refused bzip2 'use deflate'
	refused rar 'it is RAR'
	refused overlap 'inner: it overlaps'
	for kind in zip-checksum gzip-checksum cut-zip cut-tar; do refused "$kind" 'damaged or cut off'; done
}
