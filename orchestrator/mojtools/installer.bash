# shellcheck shell=bash
# What the installers share. They put scripts into a package, and never run one outside a cage.
set -euo pipefail

tools=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")

warn() {
	printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
	warn "$@"
	exit 1
}

# open_package DIR: sets $package.
open_package() {
	[[ -d $1/tests/input || -f $1/conf ]] || die "$1 is not a MOJ package: it has neither tests/input nor conf"
	package=$(realpath -- "$1")
}

# retire NAME: moves scripts/NAME to .replaced, which the checksum leaves out.
retire() {
	local kept=$package/.replaced/$1
	[[ -e $package/scripts/$1 || -L $package/scripts/$1 ]] || return 0
	mkdir -p -- "${kept%/*}"
	mv -T --backup=numbered -- "$package/scripts/$1" "$kept"
	warn "moved the old scripts/$1 to .replaced/$1"
}

# place MODE FILE NAME: makes scripts/NAME a copy of the file.
place() {
	local target=$package/scripts/$3
	if [[ -L $target ]] || ! cmp -s -- "$2" "$target"; then
		mkdir -p -- "${target%/*}"
		cp -- "$2" "$target.new"
		retire "$3"
		mv -- "$target.new" "$target"
	fi
	chmod "$1" -- "$target"
	printf 'Installed scripts/%s\n' "$3"
	if [[ $3 == compare.sh ]] && grep -qs '^[[:space:]]*CHECKER=' "$package/conf"; then
		sed -i 's/^[[:space:]]*CHECKER=/# &/' "$package/conf"
		warn 'turned off CHECKER in conf, which would replace scripts/compare.sh'
	fi
}

template() {
	printf '%s\n' "$tools/script-templates/$1/files/$2"
}
