#!/usr/bin/env bats
# cage-run.sh and gen-report.sh.

load helper

# cage_run SCRIPT_TEXT [OPTION...]
cage_run() {
	put_script script "$1"
	mkdir -p w
	run --separate-stderr bash "$MOJTOOLS_DIR/cage-run.sh" -r script -T 20 -s errors -t clock -B outer "${@:2}"
}

@test "a test's files go in and come out, with the measurements" {
	put d/word hello
	put in world
	put out 'an older, longer output'
	cage_run 'cat /tmp/dir/word /tmp/in >/tmp/out; pwd >/tmp/stderrlog; touch /tmp/dir/new' -d d -i in -o out
	assert_status 1
	assert_equal "$(<out) $(<errors)" $'hello\nworld /'
	assert_matches "$(<clock)" $'^real [0-9.]+\nuser [0-9.]+\nsys [0-9.]+\nres [0-9]+\ncpu [0-9]+%$'
	cmp clock outer
	[[ ! -e d/new ]]
}

@test "streams pass through, and the writable folder comes back" {
	put w/old old
	put 'bound dir/file' bound
	cage_run "cat; cat '$PWD/bound dir/file' >&2; cd /tmp/rwdir; echo new >>old; echo forged >t; exit 5" \
		--bind 'bound dir' -w w -t w/t < <(echo piped)
	assert_equal "$status $output $stderr" '5 piped bound'
	assert_equal "$(<w/old)" $'old\nnew'
	grep -q ^real w/t
}

@test "time, memory and signals give their exit codes" {
	cage_run 'trap "" TERM; sleep 30' -w w -T .2
	assert_status 124
	cage_run 'kill -SEGV $$' -w w
	assert_status 139
	cage_run 'head -c 200M /dev/zero | tail' -w w -M 16
	assert_status 137
}

@test "CPUs are pinned, and a bad list only warns" {
	cpu=$(sed -n 's/^Cpus_allowed_list:\t\([0-9]*\).*/\1/p' /proc/self/status)
	cage_run 'grep Cpus_allowed_list /proc/self/status' -w w -C "$cpu" -S 1 -U nobody
	assert_equal "${output##*$'\t'}" "$cpu"
	cage_run : -w w --cpus x
	assert_status 0
	assert_contains "$stderr" warning
}

@test "its own errors have mojtools' exit codes" {
	put plain :
	for row in '1 -w w -i none' '1 -w w -r none' '2 -w w stray' '2 -w w -r plain' '3 -d w' '3 -w none' \
		'3 -w w -S 1' '3 -w w -T soon' '4 -w w -R none' '0 -h'; do
		read -ra words <<<"$row"
		cage_run 'exit 9' "${words[@]:1}"
		assert_equal "$status ${words[*]:1}" "$row"
	done
}

@test "gen-report.sh makes the page again" {
	make_package p
	put a.sh 'echo mistaken'
	build_and_test sh a.sh p y
	rm "$workdir/report.html"
	run -0 bash "$MOJTOOLS_DIR/gen-report.sh" "$workdir"
	assert_equal "$output" ''
	grep -q mistaken "$workdir/report.html"
	run -1 bash "$MOJTOOLS_DIR/gen-report.sh" none
}
