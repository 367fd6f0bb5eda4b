#!/bin/bash
# Installs compile scripts with which a submission is only a function, and the author supplies the main program.
# shellcheck source=orchestrator/mojtools/installer.bash
source "$(dirname -- "$(realpath -- "$0")")/../installer.bash"

usage='usage: install-fn.sh PACKAGE [--langs LIST] [--force]'
[[ -d ${1-} ]] || die "$usage"
package=$(realpath -- "$1") languages=(c cpp py java rs) force=no installed=()
shift
while (($#)); do
	case $1 in
	--force) force=yes ;;
	--langs)
		(($# > 1)) || die "$usage"
		IFS=', ' read -ra languages <<<"$2"
		shift
		;;
	*) die "$usage" ;;
	esac
	shift
done

for language in "${languages[@]}"; do
	script=$(template submissao-de-funcao "$language/compile.sh") folder=$package/scripts/$language
	if [[ ! -f $script ]]; then
		warn "skipped $language: there are scripts for c, cpp, py, java and rs"
	elif [[ -L $folder ]]; then
		warn "skipped $language: scripts/$language is a link, which other languages share"
	elif [[ $force == no && (-f $folder/compile.sh || -f $folder/run.sh) ]]; then
		warn "skipped $language: it has scripts of its own; --force replaces its compile.sh"
	else
		place 755 "$script" "$language/compile.sh"
		installed+=("$language")
	fi
done
((${#installed[@]})) || die 'nothing was installed'

# MOJ's editor reads this key. On the first line, it leaves the rest of conf, and so the checksum, as it was.
if ! grep -qs '^[[:space:]]*FUNCTION_LANGS=' "$package/conf"; then
	{
		(IFS=, && printf 'FUNCTION_LANGS=%s\n' "${installed[*]}")
		[[ ! -f $package/conf ]] || sed $'1s/^\xef\xbb\xbf//' "$package/conf"
	} >"$package/conf.new"
	mv -- "$package/conf.new" "$package/conf"
elif [[ $force == no ]]; then
	warn "add these to FUNCTION_LANGS in conf: ${installed[*]}"
fi
cat <<'END'
Next:
  1. Edit the lines marked EDIT-ME in each scripts/LANG/compile.sh.
  2. End every input with the line 424242, which shows that the function read none of it.
  3. Put only the function in sols/good, and allow only these languages.
END
