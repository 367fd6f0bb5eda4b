#!/usr/bin/env bats
# What every subcommand shares.

load helper

# on_terminal COMMAND: runs it with both streams on a pseudo-terminal.
on_terminal() {
	need script
	run env TERM=xterm script -qec "$1" /dev/null
}

@test "every command has help with an example, and a manual page" {
	commands=$(cagejudge --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')
	assert_contains "$commands" run
	for name in $commands; do
		run cagejudge "$name" --help
		assert_status 0
		assert_contains "$output" Example
		[[ -f $PREFIX/share/man/man1/cagejudge-$name.1 ]] || fail "$name has no manual page"
	done
}

@test "bad usage is exit code 2, with nothing on standard output" {
	make_package p
	put_sum a.c
	for words in '' frobnicate run 'run p' 'run p a.c more' 'run p a.c --wrong' 'run p a.c --lanes 0' \
		'run p a.c --lanes 1025' 'run p a.c --time nan' 'run p a.c --time 86401' 'run p a.c --root none' \
		'run p a.c --lang cobol' 'run p a.c --only x*' 'run p none.c' 'run none a.c' 'run p p/conf' \
		'run p /dev/null -l c' 'run p a.c --out a.c' 'calibrate none' 'checksum none'; do
		read -ra arguments <<<"$words"
		run --separate-stderr cagejudge "${arguments[@]}"
		[[ $status == 2 && -z $output && -n $stderr ]] || fail "cagejudge $words"
	done
}

@test "under --json an error is JSON too" {
	run --separate-stderr cagejudge run --wrong --json
	assert_json .error_kind usage
	put_sum a.c
	run --separate-stderr cagejudge run --json $'no\xff"ne' a.c
	assert_status 2
	assert_json .error_kind problem
}

@test "a file's name cannot drive the terminal" {
	run cagejudge checksum $'\e[2Jx'
	assert_status 2
	refute_contains "$output" $'\e'
}

@test "colour and progress appear on a terminal only, and NO_COLOR is honoured" {
	make_package p
	put_sum a.c
	run cagejudge run p a.c
	refute_contains "$output" $'\e'
	on_terminal 'cagejudge run p a.c'
	assert_matches "$output" $'\e\\[[0-9;]+m'
	assert_contains "$output" 'Test 1 of 3'
	on_terminal 'NO_COLOR=1 cagejudge run p a.c'
	assert_contains "$output" Accepted
	[[ ! $output =~ $'\e'\[[0-9\;]+m ]] || fail 'it has colour'
}

@test "output that cannot be written is a judge error" {
	make_package p
	run bash -c 'cagejudge checksum p >/dev/full'
	assert_status 3
}

@test "Ctrl-C ends a run, and leaves no process or file" {
	make_package p 1 60
	put a.sh "sleep 59.$$"
	env --default-signal=INT cagejudge run p a.sh 3>&- &
	pid=$!
	wait_until pgrep -fx "sleep 59.$$"
	kill -INT "$pid"
	wait "$pid" || status=$?
	assert_status 130
	wait_until eval "! pgrep -fx 'sleep 59.$$'"
	assert_equal "$(ls -A "$TMPDIR")" ''
}

@test "checksum and its shim agree, and follow the package" {
	make_package p
	first=$(cagejudge checksum p)
	assert_matches "$first" '^[0-9a-f]{16}$'
	assert_equal "$(bash "$MOJTOOLS_DIR/tl-checksum.sh" p)" "$first"
	put p/sols/wrong/a.sh 'echo 0'
	assert_equal "$(cagejudge checksum --json p | jq -r .checksum)" "$first"
	assert_equal "$(bash "$MOJTOOLS_DIR/tl-checksum.sh" --all-sols p)" "$(cagejudge checksum --all-sols p)"
	[[ $(cagejudge checksum --all-sols p) != "$first" ]]
	for argument in '' none; do
		run --separate-stderr bash "$MOJTOOLS_DIR/tl-checksum.sh" ${argument:+"$argument"}
		assert_equal "$status:$output" 1:
	done
}
