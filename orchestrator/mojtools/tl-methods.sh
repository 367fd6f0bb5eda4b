# shellcheck shell=bash
# For MOJ's server, which sources this after a conf. The agent takes the file's presence to mean that calibration
# writes Kattis's limits too.

tl_num() {
	[[ ${1-} =~ ^[0-9]*\.?[0-9]*$ && ${1-} == *[0-9]* ]]
}

# _tlm_in NUMBER LEAST MOST [x]: with x, LEAST itself is out.
_tlm_in() {
	tl_num "$1" && LC_ALL=C awk "BEGIN { exit $1 < $2 || $1 > $3 || (\"${4-}\" == \"x\" && $1 == $2) }"
}

tl_method_of() {
	case ${MOJ_TL_METHOD:-${TLMETHOD-}} in
	kattis) echo kattis ;;
	*) echo moj ;;
	esac
}

tl_unified_on() {
	[[ ${TLUNIFIED-} == y ]]
}

# _tlm_parameter NAME DEFAULT LEAST MOST [x]
_tlm_parameter() {
	if _tlm_in "${!1:-$2}" "${@:3}"; then
		echo "${!1:-$2}"
	else
		echo "$1=${!1} is not a number from $3 to $4, so it is $2" >&2
		echo "$2"
	fi
}

kattis_params() {
	echo "$(_tlm_parameter KATTIS_AC_TO_TIME_LIMIT 2.0 1 100) $(_tlm_parameter KATTIS_TIME_LIMIT_TO_TLE 1.5 1 100)" \
		"$(_tlm_parameter KATTIS_TIME_RESOLUTION 1.0 0 10 x)"
}

# tl_kattis SLOWEST FACTOR RESOLUTION
tl_kattis() {
	LC_ALL=C awk -v slowest="$1" -v factor="$2" -v step="$3" \
		'BEGIN { printf "%.10g\n", (int(slowest * factor / step - 1e-9) + 1) * step }'
}

# tl_unify_table ARRAY: gives every key the largest limit of any language.
tl_unify_table() {
	local -n _table=$1
	local _key _largest
	_largest=$(for _key in "${!_table[@]}"; do
		if [[ $_key != default ]] && tl_num "${_table[$_key]}"; then echo "${_table[$_key]}"; fi
	done | LC_ALL=C sort -g | tail -n 1)
	[[ $_largest ]] || return 0
	for _key in default "${!_table[@]}"; do
		_table["$_key"]=$_largest
	done
}
