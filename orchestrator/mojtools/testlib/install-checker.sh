#!/bin/bash
# Makes a testlib checker the package's, and tries it on the first expected output.
# shellcheck source=orchestrator/mojtools/installer.bash
source "$(dirname -- "$(realpath -- "$0")")/../installer.bash"

[[ $# == 2 || ($# == 3 && $3 == --force) ]] || die 'usage: install-checker.sh PACKAGE CHECKER.cpp [--force]'
open_package "$1"
[[ -f $2 ]] || die "$2: no such file"
[[ ! -f $package/scripts/c/run.sh || $# == 3 ]] ||
	die 'scripts/c/run.sh suggests an interactive problem, whose referee needs no checker; --force installs it anyway'
place 644 "$2" checker.cpp
place 755 "$tools/testlib/compare-stub.sh" compare.sh

LC_COLLATE=C
for input in "$package"/tests/input/*; do
	name=${input##*/} status=0
	answer=$package/tests/output/$name
	[[ -f $answer ]] || continue
	"$tools/testlib/checker-bridge.sh" --pkg "$package" "$answer" "$answer" "$input" >&2 || status=$?
	((status == 4)) || die "the checker does not accept the expected output of $name"
	printf 'The checker accepts the expected output of %s\n' "$name"
	break
done
