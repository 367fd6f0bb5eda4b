#!/bin/bash
# Makes a testlib input validator the package's, and prints what it says of the tests.
# shellcheck source=orchestrator/mojtools/installer.bash
source "$(dirname -- "$(realpath -- "$0")")/../installer.bash"

(($# == 2)) || die 'usage: install-validator.sh PACKAGE VALIDATOR.cpp'
open_package "$1"
[[ -f $2 ]] || die "$2: no such file"
place 644 "$2" validator.cpp
row=$("$tools/testlib/validator-run.sh" "$package")
printf '%s\n' "$row"
[[ $row == *'"verdict":"ok"'* ]] || die 'the validator does not pass every input'
