# shellcheck shell=bash
# For tests/e2e (`load helper`) and, through its own helper, tests/root. `make test` sets:
#
#   PREFIX        the throw-away install; its bin/ leads PATH
#   SOURCE_DIR    a readable copy of the source tree
#   TEST_ACCOUNT  the unprivileged account, in the group cagejudge
#
# To run one file against an install of your own: PREFIX=... bats tests/e2e/FILE.bats
#
# Each test starts in an empty folder, with its own HOME, TMPDIR and cache. A file that defines
# its own setup() calls common_setup first.

bats_require_minimum_version 1.5.0

: "${PREFIX:?run the tests with make test, or name an install in PREFIX}"
export SOURCE_DIR=${SOURCE_DIR:-$(realpath "${BASH_SOURCE[0]%/*}/../..")}
export LIBEXEC_DIR=$PREFIX/libexec/cagejudge DATA_DIR=$PREFIX/share/cagejudge POLICY_DIR=$PREFIX/etc/cagejudge
export MOJTOOLS_DIR=$DATA_DIR/mojtools EXAMPLES=$DATA_DIR/examples
export PATH=$PREFIX/bin:$PATH

common_setup() {
	export HOME=$BATS_TEST_TMPDIR/home TMPDIR=$BATS_TEST_TMPDIR/tmp
	export XDG_CACHE_HOME=$HOME/.cache
	mkdir -p "$HOME" "$TMPDIR" "$BATS_TEST_TMPDIR/work"
	cd "$BATS_TEST_TMPDIR/work" || return
}

setup() {
	common_setup
}

# ---- Making things

# put FILE [LINE...]: writes the lines, or else standard input, making folders on the way.
put() {
	local file=$1
	shift
	mkdir -p -- "$(dirname -- "$file")"
	if (($#)); then printf '%s\n' "$@"; else cat; fi >"$file"
}

# put_script FILE [LINE...]: the same, executable.
put_script() {
	put "$@"
	chmod +x -- "$1"
}

# add_test PACKAGE NAME INPUT OUTPUT
add_test() {
	put "$1/tests/input/$2" "$3"
	put "$1/tests/output/$2" "$4"
}

# make_package DIR [TESTS [SECONDS]]: a MOJ package that asks for the sum of two numbers. Test tN holds "N N".
make_package() {
	local n
	put "$1/conf" '# No settings.'
	put "$1/tl" "TL[default]=${3:-2}"
	for ((n = 1; n <= ${2:-3}; n++)); do
		add_test "$1" "t$n" "$n $n" "$((n + n))"
	done
}

# put_c FILE STATEMENTS: a C program that reads a and b, then runs the statements.
put_c() {
	put "$1" '#include <signal.h>' '#include <stdio.h>' '#include <stdlib.h>' '#include <string.h>' \
		'#include <unistd.h>' \
		'int main(void) { long a, b; if (scanf("%ld %ld", &a, &b) != 2) return 1;' "$2" 'return 0; }'
}

# put_sum FILE: a right answer to make_package's problem, in C.
put_sum() {
	put_c "$1" 'printf("%ld\n", a + b);'
}

# copy_example NAME [DIR]: a writable copy of an installed example.
copy_example() {
	cp -R "$EXAMPLES/$1" "${2:-$1}"
}

# manual_block PAGE N: the Nth block of code under the examples of a manual page, such as match.1.
manual_block() {
	awk -v n="$2" '/^# / { on = $2 ~ /^EXAMPLE/ } on && /^```/ { fences++; next } on && fences == 2 * n - 1' \
		"$SOURCE_DIR/man/cagejudge-$1.scd" | sed "s|@DATADIR@|$DATA_DIR|g"
}

# ---- Running things

# build_and_test LANG SOURCE PACKAGE [RUNALL]: calls the shim as the agent does; sets status, workdir and verdict.
# shellcheck disable=SC2034,SC2154
build_and_test() {
	run --separate-stderr bash "$MOJTOOLS_DIR/build-and-test.sh" "$@"
	workdir=${output%%$'\n'*}
	verdict=${output##*$'\n'}
}

# report_value KEY: from the report.env of the last build_and_test.
report_value() {
	# shellcheck disable=SC1091
	(source "$workdir/report.env" && printf '%s\n' "${!1}")
}

# need COMMAND...: skips the test if one is missing.
need() {
	local name
	for name; do
		command -v "$name" >/dev/null || skip "$name is not installed"
	done
}

need_pressure() {
	grep -qs total= /proc/pressure/cpu || skip 'this kernel does not report CPU pressure'
}

# wait_until COMMAND...: fails if the command has not succeeded within ten seconds.
wait_until() {
	local deadline=$((SECONDS + 10))
	until "$@"; do
		((SECONDS < deadline)) || fail "still not true: $*" || return
		sleep 0.02
	done
}

# ---- Asserting. Those without a subject look at the last `run`.

fail() {
	printf '%s\n' "$*" "status: ${status-}" "output: ${output-}" "stderr: ${stderr-}" >&2
	return 1
}

assert_status() {
	[[ $status == "$1" ]] || fail "expected exit code $1"
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
	[[ $1 == "$2" ]] || fail "expected '$2', found '$1'"
}

# assert_contains TEXT PART
assert_contains() {
	[[ $1 == *"$2"* ]] || fail "expected '$2' in '$1'"
}

refute_contains() {
	[[ $1 != *"$2"* ]] || fail "did not expect '$2' in '$1'"
}

# assert_matches TEXT REGEX
assert_matches() {
	[[ $1 =~ $2 ]] || fail "expected '$1' to match '$2'"
}

# assert_json FILTER EXPECTED: what `jq -r FILTER` makes of the output.
assert_json() {
	assert_equal "$(jq -r "$1" <<<"$output")" "$2"
}

# The server's scripts follow mojtools 5b58d58. Later ones, which have tl-methods.sh, write more fields.
need_mojtools_server() {
	[[ ${MOJTOOLS_SRC-} && ! -e $MOJTOOLS_SRC/tl-methods.sh ]] || skip 'MOJTOOLS_SRC does not name mojtools at 5b58d58'
}
