#!/usr/bin/env bats
# Languages from Dockerfiles and images.
# shellcheck disable=SC2016
load helper

setup() {
	common_setup
	make_package sum 2 20
	STORE=$HOME/.local/share/cagejudge/roots
	put sum.txt 'read a b; echo $((a + b))'
	put Dockerfile 'FROM scratch' 'ENV SOLUTION_CODE_ENTRYPOINT=main.sh' \
		"ENV RUN_COMMAND='bash \$SOLUTION_CODE_PATH/\$SOLUTION_CODE_ENTRYPOINT'"
}

# make_root DIR: bash and cat, with their libraries.
make_root() {
	local file
	for file in /bin/bash /bin/cat $(ldd /bin/bash /bin/cat | grep -o '/[^ ]*\.so[^ ]*'); do
		install -D "$file" "$1$file"
	done
}

# make_image: the layout "oci", whose second layer deletes a file and replaces a folder.
make_image() {
	need umoci skopeo
	make_root lower
	put lower/gone x
	put lower/data/old x
	put lower/root/secret 'plus=+'
	chmod 700 lower/root
	chmod 4600 lower/root/secret
	put upper/.wh.gone ''
	put upper/data/.wh..wh..opq ''
	put upper/data/new x
	umoci init --layout oci
	umoci new --image oci:one
	for layer in lower upper; do
		tar -c -f "$layer.tar" -C "$layer" .
		umoci raw add-layer --image oci:one "$layer.tar"
	done
	umoci config --image oci:one --config.env 'RUN_COMMAND=bash main.sh' --config.env SOLUTION_CODE_ENTRYPOINT=main.sh
	put layered.txt '[[ ! -e /gone && ! -e /data/old && -e /data/new && ! -u /root/secret && ! -e /usr/bin/gcc ]] || exit 1' \
		'. /root/secret; read a b; echo $((a $plus b))'
}

copy_image() {
	skopeo --insecure-policy --tmpdir "$TMPDIR" copy --quiet "$@"
}

# judged VERDICT SOURCE LANGUAGE
judged() {
	run --separate-stderr cagejudge run sum "$2" --lang "$3" --json
	assert_json .verdict "$1"
}

@test "show prints the variables under their names in lower case" {
	echo 'ENV GOPATH /go path' >>Dockerfile
	run cagejudge image show Dockerfile --json
	assert_json '[.run_command, .mount_point, .compilation_command, .gopath] | join("|")' \
		'bash $SOLUTION_CODE_PATH/$SOLUTION_CODE_ENTRYPOINT|/opt/client/code||/go path'
}

@test "show prints UTF-8, also of a Dockerfile that is not" {
	printf 'ENV AUTOR=Jo\xe3o A\xd1O=1\n' >>Dockerfile
	run -0 cagejudge image show Dockerfile --json
	iconv -f UTF-8 -t UTF-8 <<<"$output"
	assert_json .autor $'Jo\xef\xbf\xbdo'
}

@test "a Dockerfile with a byte-order mark and CRLF reads the same" {
	sed '1s/^/\xef\xbb\xbf/; s/$/\r/' Dockerfile >Windows
	assert_equal "$(cagejudge image show Windows --json)" "$(cagejudge image show Dockerfile --json)"
}

@test "what is not a language says why" {
	put base 'FROM scratch'
	run -2 cagejudge image show base
	assert_contains "$output" 'not a language'
	echo 'ENV MOUNT_POINT=/opt/../etc' >>Dockerfile
	run -2 cagejudge image add bad --dockerfile Dockerfile
	assert_contains "$output" 'MOUNT_POINT must be an absolute path'
	assert_equal "$(cagejudge image list)" ''
}

@test "a name cannot be a path, or hide an installed language" {
	run -2 cagejudge image add ../x --dockerfile Dockerfile
	run -2 cagejudge image add cpp --dockerfile Dockerfile
	assert_contains "$output" 'exists already'
}

@test "without a root, a Dockerfile uses the host's toolchain" {
	put Dockerfile 'FROM gcc' 'ENV SOLUTION_CODE_ENTRYPOINT=src/main.c COMPILED_FILE_PATH=/opt/client/a.out' \
		'ENV COMPILATION_COMMAND="gcc $SOLUTION_CODE_PATH/src/*.c" RUN_COMMAND=$MOUNT_POINT'
	cagejudge image add mine --dockerfile Dockerfile
	put_sum answer.c
	judged Accepted answer.c mine
	put_sum src/main.c
	zip -qr plain.zip src
	judged Accepted plain.zip mine
	mkdir wrap
	mv src wrap
	zip -qr wrapped.zip wrap
	judged Accepted wrapped.zip mine
	judged 'Compilation Error' sum.txt mine
	assert_contains "$output" 'main.c:1'
}

@test "a build may write /opt/client and HOME; the image's files win, and stay as they are" {
	make_root root
	put root/opt/client/solution/head.sh 'read a b'
	put root/root/tail.sh 'echo $sum'
	put canary 'of the host'
	ln -s "$PWD/canary" root/opt/client/link
	ln -s /opt/client root/opt/client/loop
	put Dockerfile 'ENV SOLUTION_CODE_ENTRYPOINT=main.sh COMPILED_FILE_PATH=/opt/client/out' \
		"ENV COMPILATION_COMMAND='[[ ! -e link ]] && echo >>~/tail.sh && cat solution/{head,main}.sh ~/tail.sh >out'" \
		"ENV RUN_COMMAND='! echo 2>/dev/null >\$MOUNT_POINT && bash \$MOUNT_POINT'"
	cagejudge image add joined --dockerfile Dockerfile --rootfs root
	put work/main.sh 'sum=$((a + b))'
	put work/head.sh 'exit 1'
	tar -c -f work.tar work
	judged Accepted work.tar joined
	assert_contains "$output" 'head.sh is ignored'
	assert_equal "$(cat root/root/tail.sh && ls root/opt/client/solution)" $'echo $sum\nhead.sh'
}

@test "a build that leaves a link, or nothing, is a Compilation Error" {
	put Dockerfile 'ENV SOLUTION_CODE_ENTRYPOINT=main.sh COMPILED_FILE_PATH=/opt/client/out' \
		'ENV COMPILATION_COMMAND="bash solution/main.sh" RUN_COMMAND=$MOUNT_POINT'
	cagejudge image add script --dockerfile Dockerfile
	for line in 'ln -s /bin/true out' 'mkdir out' true; do
		put main.sh "$line"
		judged 'Compilation Error' main.sh script
		assert_contains "$output" 'made no program'
	done
}

@test "the entry point must be there, and without one only archives are taken" {
	cagejudge image add shell --dockerfile Dockerfile
	zip -q other.zip sum.txt
	judged 'Compilation Error' other.zip shell
	assert_contains "$output" 'main.sh, is missing'
	put Dockerfile 'ENV RUN_COMMAND="bash sum.txt"'
	cagejudge image add shell --dockerfile Dockerfile
	judged Accepted other.zip shell
	judged 'Compilation Error' sum.txt shell
}

@test "layers and whiteouts apply, from every kind of image" {
	make_image
	copy_image oci:oci:one docker-archive:docker.tar:mine:latest
	gzip -k docker.tar
	copy_image --dest-compress-format zstd docker-archive:docker.tar oci-archive:zstd.tar
	mv zstd.tar 'a: b.tar'
	for source in oci docker.tar docker.tar.gz 'a: b.tar'; do
		cagejudge image add layered --rootfs "$source"
		judged Accepted layered.txt layered
		cagejudge image remove layered
		assert_equal "$(ls "$STORE")" ''
	done
}

@test "a flat tar is a root, and its links lead nowhere outside" {
	need umoci skopeo
	make_root root
	mkdir outside
	ln -s "$PWD/outside" root/link
	put more/link/canary x
	tar -c -f flat.tar -C root . -C ../more link/canary
	zstd -q flat.tar
	cagejudge image add flat --dockerfile Dockerfile --rootfs flat.tar.zst
	judged Accepted sum.txt flat
	assert_equal "$(ls outside)" ''
}

@test "several images need a tag, and two languages share one root" {
	make_image
	umoci config --image oci:one --tag two --config.env RUN_COMMAND=false
	run -2 cagejudge image add first --rootfs oci
	cagejudge image add first --rootfs oci --tag one
	cagejudge image add second --rootfs oci --tag one --dockerfile Dockerfile
	assert_equal "$(find "$STORE" -mindepth 1 -maxdepth 1 | wc -l)" 1
	cagejudge image remove first
	judged Accepted layered.txt second
}

@test "a damaged image, or one over the limits, leaves nothing" {
	make_image
	blob=$(find oci/blobs -type f -size +100k)
	printf x | dd of="$blob" bs=1 seek=5000 conv=notrunc status=none
	run -2 cagejudge image add bad --rootfs oci
	truncate -s 17G hole
	tar -cS -f huge.tar hole
	run -2 cagejudge image add bad --rootfs huge.tar --dockerfile Dockerfile
	assert_contains "$output" 'limit of 16 GiB'
	assert_equal "$(ls "$STORE")$(cagejudge image list)" ''
}

@test "CAGE_ROOT picks the root, and one without the compiler is a missing toolchain" {
	make_root root
	mkdir root/{dev,proc,tmp}
	put sum.sh '[[ ! -e /usr/bin/gcc ]] && read a b && echo $((a + b))'
	CAGE_ROOT=$PWD/root build_and_test sh sum.sh sum
	assert_equal "$verdict" Accepted,100p
	put_sum sum.c
	CAGE_ROOT_C=$PWD/root build_and_test c sum.c sum
	assert_status 3
}

@test "every Dockerfile of miniaicups is read" {
	[[ -d ${MINIAICUPS_SRC-} ]] || skip 'MINIAICUPS_SRC does not name a checkout of MailRuChamps/miniaicups'
	while read -r file; do
		cagejudge image show "$file" --json 2>/dev/null | jq --arg file "$file" '. + {$file}'
	done < <(find "$MINIAICUPS_SRC" -iname '*dockerfile*' -type f) >all.json
	run jq -s . all.json
	assert_json '[length, (map(select(.compiled)) | length), (map(select(.compiled == false)) | length)] | join(" ")' '52 34 14'
	assert_json 'map(select(.error // "" | contains("not a language"))) | length' 4
	assert_json '.[] | select(.run_command and (.solution_code_entrypoint | not)) | .solution_library_path' /opt/client/solution/chipmunk_src
	assert_json '.[] | select(.file | contains("paperio/dockers/rust")) | .run_command | endswith(" /opt/client/code")' true
	assert_json '.[] | select(.file | contains("paperio/dockers/cpp17")) | .run_command | endswith(" $MOUNT_POINT")' true
	assert_json '.[] | select(.file | contains("paperio/dockers/golang")) | .path | startswith("/goroot/bin:/gopath/bin:")' true
}
