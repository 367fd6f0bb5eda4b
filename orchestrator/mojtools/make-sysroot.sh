#!/bin/bash
# Builds a root of toolchains for CAGE_ROOT with mmdebstrap; see cagejudge-sysroot(7).
set -euo pipefail

# The first line serves packages' own scripts.
packages='bash make gawk time bc file libc6-dev
	gcc g++ gccgo rustc ghc ocaml fp-compiler mono-mcs mono-runtime default-jdk-headless
	python3 pypy3 nodejs php-cli swi-prolog-nox spim libopenmpi-dev openmpi-bin'
base=debian:bookworm out=$HOME/moj-sysroot apl='' kotlin=''
mirrors=() options=()

usage() {
	cat <<'END'
Usage: make-sysroot.sh [--out DIR|FILE.tar[.gz|.xz|.zst]] [--base debian:SUITE|ubuntu:RELEASE]
                       [--pkgs LIST] [--apl DEB] [--kotlin DIR] [--mirror URL|FILE]... [--no-export]

Builds a root with the compilers of every packaged language. It needs no container engine.

Example:
  make-sysroot.sh --out ~/moj-sysroot --pkgs 'gcc g++ python3 make'
END
}

# stop CODE MESSAGE
stop() {
	echo "make-sysroot.sh: $2" >&2
	exit "$1"
}

read_options() {
	while (($#)); do
		case $1 in
		-h | --help) usage && exit ;;
		--no-export) options+=(--simulate) && shift && continue ;;
		--base | --out | --pkgs | --apl | --kotlin | --mirror | --tag) (($# > 1)) || stop 2 "$1 needs a value" ;;
		*) stop 2 "unknown option $1; see --help" ;;
		esac
		case $1 in
		--base) base=$2 ;;
		--out) out=$2 ;;
		--pkgs) packages=$2 ;;
		--apl) apl=$2 ;;
		--kotlin) kotlin=$2 ;;
		--mirror) mirrors+=("$2") ;;
		esac
		shift 2
	done
}

choose_suite() {
	case $base in
	debian:12) suite=bookworm ;;
	debian:13) suite=trixie ;;
	ubuntu:22.04) suite=jammy ;;
	ubuntu:24.04) suite=noble ;;
	debian:[a-z]* | ubuntu:[a-z]*) suite=${base#*:} ;;
	*) stop 2 "--base $base: write debian:SUITE or ubuntu:RELEASE, such as debian:bookworm" ;;
	esac
	[[ $base != ubuntu:* ]] || options+=('--components=main,universe')
}

# shellcheck disable=SC2016
add_supplied() {
	if [[ $apl ]]; then
		[[ -f $apl ]] || stop 1 "--apl $apl: no such file"
		cp -- "$apl" "$work/apl.deb"
		options+=("--customize-hook=upload $(printf %q "$work/apl.deb") /tmp/apl.deb"
			'--customize-hook=chroot "$1" apt-get install -y /tmp/apl.deb && rm "$1/tmp/apl.deb"')
	fi
	if [[ $kotlin ]]; then
		[[ -x $kotlin/bin/kotlinc ]] || stop 1 "--kotlin $kotlin: it has no bin/kotlinc"
		options+=('--customize-hook=mkdir -p "$1/opt/kotlin"'
			"--customize-hook=sync-in $(printf %q "$(realpath -- "$kotlin")") /opt/kotlin")
	fi
}

bootstrap() {
	local list
	read -r -d '' -a list <<<"${packages//,/ }" || true
	((${#list[@]} == 0)) || options+=("--include=${list[*]}")
	mmdebstrap --variant=apt --format=tar "${options[@]}" \
		--dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-include=/usr/share/man/man[1-9]' \
		"$suite" "$1" "${mirrors[@]}"
}

# The caller must own the tree, and runs, which have other uids, must be able to read it.
unpack() {
	mkdir "$work/root"
	tar -x -f "$work/root.tar" -C "$work/root" --no-same-owner --exclude='./dev/*'
	chmod -R u+rwX,go+rX,go-w,a-s "$work/root"
	if [[ -d $out/usr ]]; then
		local old
		old=$(mktemp -d "$out.old-XXXXXX")
		mv -T -- "$out" "$old"
		echo "The previous root is now $old; delete it when no job uses it."
	fi
	mv -T -- "$work/root" "$out"
}

read_options "$@"
choose_suite
command -v mmdebstrap >/dev/null || stop 1 'mmdebstrap is not installed: apt-get install mmdebstrap'
((EUID == 0)) || command -v newuidmap >/dev/null || stop 1 'without root, mmdebstrap needs uidmap: apt-get install uidmap'
out=$(realpath -m -- "$out")
[[ ! -e $out || -f $out && $out == *.tar* || -d $out/usr/bin && -d $out/proc && $out != / || -d $out && -z $(ls -A -- "$out") ]] ||
	stop 1 "$out exists and is not a root; choose another --out"
mkdir -p -- "${out%/*}/"
work=$(mktemp -d "$out.new-XXXXXX")
trap 'rm -rf -- "$work"' EXIT
add_supplied

case $out in
*.tar | *.tar.gz | *.tar.xz | *.tar.zst) archive=root.tar${out##*.tar} is_folder=false ;;
*) archive=root.tar is_folder=true ;;
esac
bootstrap "$work/$archive" || stop 1 'mmdebstrap failed'
if [[ ${options[0]-} == --simulate ]]; then
	echo 'Every package is available. Nothing was written.'
elif $is_folder; then
	unpack
	printf 'Built the root. To use it:\n  export CAGE_ROOT=%q\n' "$out"
else
	mv -T -- "$work/$archive" "$out"
	echo "Built $out"
fi
