# shellcheck shell=bash
# Counts the results of programs that speak TAP.

passed=0 failed=0 skipped=0

# tally NAME COMMAND...: prints a line for the program, and all that it said of failures and skips.
tally() {
	local name=$1 output status=0 good bad skips start=$SECONDS
	shift
	output=$("$@" 2>&1 </dev/null) || status=$?
	# Some versions of cmocka call a skipped test "not ok".
	read -r good bad skips < <(awk '/^(not )?ok [0-9]+.* # (skip|SKIP)/ { skips++; next }
		/^ok [0-9]/ { good++ } /^not ok [0-9]/ { bad++ } END { print good + 0, bad + 0, skips + 0 }' <<<"$output")
	if ((bad == 0 && (status != 0 || good + skips == 0))); then
		bad=1
		output+=$'\n'"ended with exit code $status after $((good + skips)) tests"
	fi
	printf '%-4s %-44s %3d of %3d  %3d s\n' "$( ((bad)) && echo FAIL || echo ok)" "$name" \
		"$good" "$((good + bad + skips))" "$((SECONDS - start))"
	if ((bad + skips)); then
		sed -E '/# (skip|SKIP)/!{/^(ok |# ok |[0-9]+\.\.[0-9]+$)/d}; s/^/     /' <<<"$output"
	fi
	passed=$((passed + good)) failed=$((failed + bad)) skipped=$((skipped + skips))
}

as_tap() {
	if "$@"; then echo 'ok 1'; else echo 'not ok 1'; fi
}

# Whether ONLY, a list of globs, picks a file: by its path, its name, or its name without the ending.
is_picked() {
	local glob globs name=${1##*/}
	read -ra globs <<<"${ONLY:-*}"
	for glob in "${globs[@]}"; do
		# shellcheck disable=SC2053
		[[ $1 == $glob || ${1#tests/} == $glob || $name == $glob || ${name%.*} == $glob ]] && return
	done
	return 1
}

print_total() {
	echo "$passed passed, $failed failed, $skipped skipped"
	((failed == 0))
}
