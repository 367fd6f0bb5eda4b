#!/usr/bin/env bats
# make-sysroot.sh, from the host's own package sources. TEST_SYSROOT may name a root with g++, make and python3 instead.
load helper

setup_file() {
	export ROOT=$BATS_FILE_TMPDIR/root
	chmod go+x "$BATS_RUN_TMPDIR" "${BATS_FILE_TMPDIR%/*}" "$BATS_FILE_TMPDIR"
	if [[ -d ${TEST_SYSROOT-} ]]; then
		cp -a "$TEST_SYSROOT" "$ROOT"
	else
		local sources=() file suite
		for file in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
			[[ ! -s $file ]] || sources=(--mirror "$file")
		done
		# shellcheck disable=SC1091
		suite=$(source /etc/os-release && echo "$ID:$VERSION_CODENAME")
		bash "$MOJTOOLS_DIR/make-sysroot.sh" --base "$suite" "${sources[@]}" --no-export --out "$ROOT" >&2 || return 0
		bash "$MOJTOOLS_DIR/make-sysroot.sh" --base "$suite" "${sources[@]}" --pkgs 'g++ make python3' --out "$ROOT"
	fi
	give "$ROOT"
}

need_root() {
	[[ -d $ROOT ]] || skip "mmdebstrap cannot reach the host's package sources"
}

@test "bad options are exit 2, and a folder that is no root is left alone" {
	run -2 bash "$MOJTOOLS_DIR/make-sysroot.sh" --what
	run -2 bash "$MOJTOOLS_DIR/make-sysroot.sh" --out
	run -2 bash "$MOJTOOLS_DIR/make-sysroot.sh" --base fedora:40
	put mine/notes keep
	run -1 bash "$MOJTOOLS_DIR/make-sysroot.sh" --out mine
	assert_equal "$(ls mine)" notes
}

@test "the root judges C++ and Python, and says that it lacks Java" {
	need_root
	make_package sum 2 20
	put_sum sum.cpp
	put sum.py 'import os' 'assert not os.path.exists("/usr/bin/javac")' 'print(sum(map(int, input().split())))'
	put Main.java 'class Main {}'
	give .
	for source in sum.cpp sum.py; do
		run -0 as_account env CAGE_ROOT="$ROOT" cagejudge run sum "$source"
	done
	run -3 as_account env CAGE_ROOT="$ROOT" bash "$MOJTOOLS_DIR/build-and-test.sh" java Main.java sum
}

@test "miniaicups' C++ and Python languages work in it, by their own commands" {
	need_root
	[[ -d ${MINIAICUPS_SRC-} ]] || skip 'MINIAICUPS_SRC does not name a checkout of MailRuChamps/miniaicups'
	dockers=$MINIAICUPS_SRC/paperio/dockers
	# What the Dockerfiles' COPY and RUN lines would have left.
	mkdir -p "$ROOT/opt/client"
	cp -R "$dockers"/cpp17/{Makefile,nlohmann} "$ROOT/opt/client"
	ln -sf g++ "$ROOT/usr/bin/g++-9"
	ln -sf python3 "$ROOT/usr/bin/python3.6"
	give "$ROOT/opt"

	put game/conf ''
	put game/tl 'TL[default]=20'
	add_test game t1 '{"type": "tick", "params": {"tick_num": 7}}' '{"command":"left","debug":7}'
	put bot.cpp '#include <iostream>' '#include "../nlohmann/json.hpp"' 'int main() { nlohmann::json in; std::cin >> in;' \
		'std::cout << nlohmann::json{ { "command", "left" }, { "debug", in["params"]["tick_num"] } } << std::endl; }'
	put bot.py 'import json' 'print(json.dumps({"command": "left", "debug": json.loads(input())["params"]["tick_num"]}))'
	give .
	for pair in cpp17:bot.cpp python3:bot.py; do
		as_account cagejudge image add "paperio-${pair%:*}" --dockerfile "$dockers/${pair%:*}/Dockerfile" --rootfs "$ROOT"
		run -0 as_account cagejudge run game "${pair#*:}" --lang "paperio-${pair%:*}"
	done
}
