#!/usr/bin/env bats

load helper

box() {
	run --separate-stderr cagejudge box "$@" </dev/null
}

# box_sh [OPTION...] SCRIPT: the result as JSON.
box_sh() {
	box --json "${@:1:$#-1}" -- sh -c "${!#}"
}

@test "streams pass through, and the closing line goes to standard error" {
	box -- sh -c 'echo out; echo err >&2'
	assert_status 0
	assert_equal "$output" out
	assert_matches "$stderr" $'^err\nEnded by exit code 0: CPU '
}

@test "an exit code, a signal and a missing command are told apart" {
	box_sh 'exit 137'
	assert_status 1
	assert_json '[.ending, .exit_code, .signal] | @tsv' $'exit\t137\t0'
	box_sh 'kill -SEGV $$'
	assert_json '[.ending, .signal] | @tsv' $'signal\t11'
	box --json -- no-such-command
	assert_status 1
	assert_json '[.ending, .exit_code] | @tsv' $'unstarted\t2'
}

@test "spinning ends at the CPU limit, and sleeping at the wall limit" {
	box_sh --time 0.1 'while :; do :; done'
	assert_json '.ending + " " + (.cpu_ms >= 100 | tostring)' 'cpu true'
	box_sh --wall 0.1 'sleep 20'
	assert_json '.ending + " " + (.wall_ms >= 100 | tostring)' 'wall true'
}

@test "memory is capped and measured" {
	box --json --memory 16 -- dd if=/dev/zero of=/dev/null bs=32M count=1
	assert_json .ending memory
	box --json --memory 64 -- dd if=/dev/zero of=/dev/null bs=32M count=1
	assert_json '.ending + " " + (.memory_kb > 32768 and .memory_kb < 40000 | tostring)' 'exit true'
}

@test "exactly the output limit passes, and a byte more does not" {
	cagejudge box --output 1 -- head -c 1048576 /dev/zero </dev/null >whole
	assert_equal "$(stat -c %s whole)" 1048576
	box_sh --output 0.0009765625 'yes | head -c 1025'
	assert_json '[.ending, (.stdout | length)] | @tsv' $'output\t1024'
	box_sh --output 0.01 'trap "" PIPE; yes'
	assert_json .ending output
	box_sh --output 1 'exec head -c 2000000 /dev/zero >file'
	assert_json .ending output
}

@test "a flood of standard error keeps its head and its tail" {
	box_sh 'seq 300000 >&2'
	assert_status 0
	assert_json '.stderr | length <= 65536 and startswith("1\n2\n") and endswith("\n300000\n")' true
	assert_contains "$output" 'bytes cut'
}

@test "input comes from a file or a pipe, and a file cannot be changed" {
	put input hello
	chmod 666 input
	run cagejudge box -q -- sh -c '(echo bad >/dev/stdin; echo bad >&0) 2>/dev/null; cat /dev/stdin' <input
	assert_equal "$output $(cat input)" 'hello hello'
	assert_equal "$(echo piped | cagejudge box -q cat)" piped
}

@test "the output streams can be opened again by name" {
	box_sh 'echo a >/dev/stdout; echo b >/dev/stderr'
	assert_json '.stdout + .stderr' $'a\nb'
}

@test "large input and output are not the run's memory" {
	head -c 40M /dev/urandom >input
	cagejudge box --memory 8 -- cat <input >output
	cmp input output
}

@test "stack, open files and address space are as asked" {
	box -q --stack 3 --open-files 20 --address-space 500 -- sh -c 'ulimit -s; ulimit -n; ulimit -v'
	assert_equal "$output" $'3072\n20\n512000'
}

@test "tasks, scratch space and files are capped" {
	box_sh --tasks 3 'sleep 9 & sleep 9 & sleep 9 & echo all'
	assert_json .stdout ''
	box_sh --tasks 4 'sleep 9 & sleep 9 & sleep 9 & echo all'
	assert_json .stdout all
	box_sh --scratch 1 'head -c 600K /dev/zero >/tmp/a && echo one && head -c 600K /dev/zero >/var/tmp/b'
	assert_json .stdout one
	assert_contains "$output" 'No space left'
	box_sh --files 5 'touch 1 2 3 4 && echo some && touch 5 6 7 8 9'
	assert_json .stdout some
	assert_contains "$output" 'No space left'
}

@test "a limit above its ceiling is refused, with the policy's key" {
	box --memory 1e9 true
	assert_status 3
	assert_matches "$stderr" 'memory_kb.*cage\.ini'
}

@test "the environment is fixed, but for --env" {
	SECRET=1 box -q --env 'A=b c' --env HOME=/x env
	assert_equal "$(sort <<<"$output" | paste -sd ,)" \
		'A=b c,HOME=/x,LANG=C.UTF-8,PATH=/usr/local/bin:/usr/bin:/bin,TMPDIR=/tmp'
}

@test "a run has an id of its own, one group and no capability" {
	box -q -- sh -c 'id -u; id -G; grep -E "^(CapEff|CapBnd|NoNewPrivs|Seccomp):" /proc/self/status | cut -f 2'
	((lines[0] != 0 && lines[0] != UID))
	assert_equal "${lines[*]:1}" "${lines[0]} 0000000000000000 0000000000000000 1 2"
}

@test "the host's accounts, secrets and homes are out of view" {
	put "$HOME/secret" token
	box -q -- sh -c "wc -l </etc/passwd; wc -l </etc/group; cat /etc/shadow /etc/machine-id '$HOME/secret'"
	assert_equal "$output" $'1\n1'
}

@test "a folder is mounted if all may read it, copied if not, and read-only either way" {
	put data/sub/file text
	for mode in 644 600; do
		chmod "$mode" data/sub/file
		box -q --dir data -- sh -c 'cat data/sub/file; stat -c %i data; touch data/new || rm -f data/sub/file || echo kept'
		assert_equal "${lines[0]} ${lines[2]}" 'text kept'
		assert_equal "$((lines[1] == $(stat -c %i data)))" "$((mode == 644))"
	done
}

@test "another owner's folder is copied" {
	box -q --dir "$EXAMPLES/pairs:/tmp/a/b" --cwd /tmp/a/b cat conf
	assert_equal "$output" "$(cat "$EXAMPLES/pairs/conf")"
}

@test "a folder with a FIFO is not shown" {
	mkdir data
	mkfifo data/pipe
	box --dir data true
	assert_status 2
	assert_contains "$stderr" 'data/pipe: not a regular file'
}

@test "copies go in beyond the scratch limit, may be changed, and come out with fixed modes" {
	put 'my data/note' old
	head -c 3M /dev/zero >'my data/big'
	umask 077
	box --scratch 1 --copy 'my data' --copy-out 'new/out:/tmp/my data' -- sh -ec \
		'cd my*; echo new >note; rm big; echo >tool; chmod 6700 tool; chmod 600 note'
	assert_status 0
	assert_equal "$(cat 'my data/note' new/out/note)" $'old\nnew'
	assert_equal "$(cd new/out && stat -c '%n %a' -- *)" $'note 644\ntool 755'
}

@test "links, FIFOs, sparse files and deep trees do not come out" {
	local script
	for script in 'ln -s /etc/passwd out/a' 'mkfifo out/a' 'truncate -s 9M out/a' "mkdir -p out/$(seq -s / 40)"; do
		box --scratch 1 --copy-out out -- sh -c "mkdir out; echo >out/0; $script"
		assert_status 2
		assert_contains "$stderr" tmp/out/
		[[ ! -e out ]]
	done
}

@test "a root must be the caller's or the policy's, and so must a bind" {
	box --root /usr true
	assert_status 3
	assert_contains "$stderr" 'belongs to another account'
	box --bind "$PWD" true
	assert_status 3
	assert_contains "$stderr" 'not among the binds'
}

@test "a program compiled in one cage runs in a root of the caller's" {
	mkdir -p root/{dev,proc,tmp}
	put_sum sum.c
	cagejudge box --profile compile --time 120 --wall 240 --copy sum.c --copy-out root/sum -- gcc -static -o sum sum.c </dev/null
	assert_equal "$(echo 2 3 | cagejudge box -q --root root /sum)" 5
}

@test "each repeat gets its input and a fresh sandbox, and a failure ends them" {
	put input line
	put note line
	run cagejudge box --json --repeat 20 --copy note -- sh -ec 'mkdir once; cat - note; echo more >>note' <input
	assert_json '[.runs, .ms_per_run > 0, .stdout == "line\nline\n"] | @tsv' $'20\ttrue\ttrue'
	box --json --repeat 20 false
	assert_json .runs 1
}

@test "bad usage and input past the limits are refused" {
	local words
	for words in '' '--time 0 true' '--time nan true' '--env A true' '--profile x true' '--repeat 0 true' \
		'--copy missing true' '--copy .:/usr/x true' "true $(seq -s ' ' 1100)" "true $(printf %40000d 0 | tr ' ' x)" \
		"$(seq -s ' ' -f '--writable /tmp/%g' 23) true"; do
		# shellcheck disable=SC2086
		box $words
		assert_status 2
	done
}
