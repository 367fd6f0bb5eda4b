# shellcheck shell=bash
# Commands and options are read from --help, so that they stand in one place. Anything else is a file name.
_cagejudge() {
	local words=''
	if ((COMP_CWORD == 1)); then
		words=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')
	elif [[ $2 == -* ]]; then
		words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _cagejudge cagejudge
