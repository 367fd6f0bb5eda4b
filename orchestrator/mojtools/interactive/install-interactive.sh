#!/bin/bash
# Makes a package interactive, and checks that its referee builds.
# shellcheck source=orchestrator/mojtools/installer.bash
source "$(dirname -- "$(realpath -- "$0")")/../installer.bash"

usage='usage: install-interactive.sh PACKAGE REFEREE.{cpp,cc,py,sh} [--score] [--langs LIST] [--keep-compare]'
(($# >= 2)) || die "$usage"
open_package "$1"
referee=$2 extension=${2##*.} ranked=no keep_compare=no
languages=("$tools"/../lang/*/)
shift 2
while (($#)); do
	case $1 in
	--score) ranked=yes ;;
	--keep-compare) keep_compare=yes ;;
	--langs)
		(($# > 1)) || die "$usage"
		IFS=', ' read -ra languages <<<"$2"
		shift
		;;
	*) die "$usage" ;;
	esac
	shift
done
[[ -f $referee ]] || die "$referee: no such file"
[[ $extension =~ ^(cpp|cc|py|sh)$ ]] || die "$usage"

place 644 "$referee" "arbitro.$extension"
# The judge takes the first referee that it finds.
for other in cpp cc py sh; do
	[[ $other == "$extension" ]] || retire "arbitro.$other"
done
place 755 "$tools/interactive/prep-stub.sh" c/prep.sh
place 755 "$tools/interactive/run.sh" c/run.sh
[[ $keep_compare == yes && -f $package/scripts/compare.sh ]] || place 755 "$tools/interactive/compare-stub.sh" compare.sh
[[ $ranked == no ]] || place 755 "$tools/interactive/summary-stub.sh" summary.sh

for language in "${languages[@]}"; do
	language=$(basename -- "$language")
	if [[ -L $package/scripts/$language || ! -e $package/scripts/$language ]]; then
		[[ $language == c ]] || ln -sfT c "$package/scripts/$language"
	elif [[ $language != c ]]; then
		warn "kept your scripts/$language; a host that runs mojtools will not judge that language as interactive"
	fi
done
@BINDIR@/cagejudge mojtools build-referee "$package"
echo 'The referee builds'
