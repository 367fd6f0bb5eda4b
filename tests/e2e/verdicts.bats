#!/usr/bin/env bats
# Each verdict, from a real run in the cage; see cagejudge-verdicts(7).
# shellcheck disable=SC2016

load helper

# judge SOURCE VERDICT [OPTION...]: on the package p.
judge() {
	run --separate-stderr cagejudge run --json "${@:3}" p "$1"
	assert_json .verdict "$2"
}

# judge_c STATEMENTS VERDICT [OPTION...]
judge_c() {
	put_c a.c "$1"
	judge a.c "${@:2}"
}

SUM='printf("%ld\n", a + b);'

@test "a right, a wrong and a broken program" {
	make_package p
	judge_c "$SUM" Accepted
	assert_json .score 100
	judge_c 'printf("%ld\n", a == 2 ? 0 : a + b);' 'Wrong Answer'
	assert_json .score 33
	judge_c 'printf("%ld\n", a == 2 ? 0 : a + b);' 'Wrong Answer' --all
	assert_json .score 66
	judge_c 'not C' 'Compilation Error'
}

@test "spinning, sleeping, ignoring signals and working in a child are all Time Limit Exceeded" {
	make_package p 1 0.1
	for statements in 'for (;;);' 'sleep(20);' 'signal(SIGTERM, SIG_IGN); signal(SIGXCPU, SIG_IGN); for (;;);' \
		'if (fork() == 0) for (;;); pause();'; do
		judge_c "$SUM fflush(stdout); $statements" 'Time Limit Exceeded'
	done
}

@test "under a CPU limit a nap is free, a loop stops near the limit, and endless sleep ends" {
	make_package p 1 0.1
	put p/conf TLCLOCK=cpu
	judge_c "usleep(300000); $SUM" Accepted
	judge_c 'for (;;);' 'Time Limit Exceeded'
	assert_json '.tests[0].cpu_ms | . >= 100 and . < 500' true
	judge_c 'pause();' 'Time Limit Exceeded'
}

@test "no exit status or signal earns a verdict on time or memory" {
	make_package p 1
	for statements in 'return 124;' 'return 137;' 'raise(SIGXCPU);' 'raise(SIGKILL);' 'abort();'; do
		judge_c "$SUM fflush(stdout); $statements" 'Runtime Error'
	done
}

@test "twenty crashes in a row are each a Runtime Error" {
	make_package p 20
	judge_c 'raise(SIGSEGV);' 'Runtime Error' --all
	assert_json '[.tests[] | select(.verdict == "Runtime Error")] | length' 20
}

@test "memory over the limit is Memory Limit Exceeded, whether the run is killed or ends well" {
	make_package p 1 5
	put p/conf MEMLIMITMB=32
	take='for (int i = 0; i < MB * 256; i++) *(volatile char *)malloc(4096) = 1;'
	judge_c "${take/MB/16} $SUM" Accepted
	judge_c "${take/MB/48} $SUM" 'Memory Limit Exceeded'
	judge_c "${take/MB/48} abort();" 'Memory Limit Exceeded'
	judge_c "${take/MB/256} $SUM" 'Memory Limit Exceeded'
}

# Input and answer of 100 MB, which is above the kernel's cap too; and a program that copies one to the other.
make_streaming_problem() {
	make_package p 1 20
	put p/conf MEMLIMITMB=16
	yes 0123456789 | head -c 100000000 >p/tests/input/t1
	ln -f p/tests/input/t1 p/tests/output/t1
	put a.c '#include <unistd.h>' 'char b[65536];' \
		'int main(void) { for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }'
}

@test "input and output are not the program's memory" {
	make_streaming_problem
	judge a.c Accepted
	assert_json '.tests[0].memory_kb < 8192' true
}

@test "nor are they under an author's run.sh" {
	make_streaming_problem
	put_script p/scripts/c/run.sh '#!/bin/bash' 'cd /tmp/dir && . binfile.sh && exec "./$BIN" </tmp/in >/tmp/out'
	judge a.c Accepted
	judge_c 'for (int i = 0; i < 8192; i++) *(volatile char *)malloc(4096) = 1;' 'Memory Limit Exceeded'
}

@test "exactly the output limit passes, and one byte more does not" {
	make_package p 1 5
	put p/conf 'ULIMITS[-f]=1'
	head -c 1024 /dev/zero | tr '\0' x >p/tests/output/t1
	judge_c 'for (int i = 0; i < 1024; i++) putchar(120);' Accepted
	judge_c 'for (int i = 0; i < 1025; i++) putchar(120);' 'Output Limit Exceeded'
	put a.py 'print(end="x" * 1024)'
	judge a.py Accepted
	put a.py 'print("x" * 1024)'
	judge a.py 'Output Limit Exceeded'
}

@test "endless output is stopped, also when write errors are ignored or a run.sh is in between" {
	make_package p 1 5
	put p/conf 'ULIMITS[-f]=1024'
	judge_c 'signal(SIGXFSZ, SIG_IGN); signal(SIGPIPE, SIG_IGN); for (;;) putchar(10);' 'Output Limit Exceeded'
	put_script p/scripts/c/run.sh '#!/bin/bash' 'cd /tmp/dir && . binfile.sh' '"./$BIN" </tmp/in >/tmp/out' 'exit $?'
	judge_c 'for (;;) putchar(10);' 'Output Limit Exceeded'
	judge_c "$SUM" Accepted
}

@test "a flood of standard error costs nothing" {
	make_package p 1 10
	judge_c "static char s[65536]; for (int i = 0; i < 200; i++) fwrite(s, 1, sizeof s, stderr); $SUM" Accepted
}

@test "the streams open by name, with a test file that only its owner reads" {
	make_package p 1
	chmod 600 p/tests/input/t1
	put a.sh 'read -r a b </dev/stdin; echo $((a + b)) >/dev/stdout; echo note >/dev/stderr'
	judge a.sh Accepted
}

@test "a checker that aborts, gives an unknown status or cannot start is a Judge Error" {
	make_package p 3
	put_sum a.c
	for script in 'kill -ABRT $$' 'exit 99' 'exit 0' 'exec /missing'; do
		put_script p/scripts/compare.sh '#!/bin/bash' "$script"
		judge a.c 'Judge Error' --all
		assert_status 3
	done
	put_script p/scripts/compare.sh '#!/missing'
	judge a.c 'Judge Error'
	put_script p/scripts/compare.sh '#!/bin/bash' 'cmp "$1" "$2" && exit 4' 'exit 6'
	judge a.c Accepted
	judge_c 'puts("0");' 'Wrong Answer'
}

@test "a missing answer or a run.sh that cannot start is a Judge Error" {
	make_package p 2
	put_sum a.c
	mv p/tests/output/t2 answer
	judge a.c 'Judge Error'
	mv answer p/tests/output/t2
	put_script p/scripts/c/run.sh '#!/missing'
	judge a.c 'Judge Error'
}

@test "a test that the result skips is cancelled, and leaves no files" {
	make_package p 4 600
	put_c a.c 'if (a > 1) pause(); usleep(100000);'
	MOJ_PARALLEL=3 run timeout 60 bash "$MOJTOOLS_DIR/build-and-test.sh" c a.c p
	assert_equal "${lines[-1]}" 'Wrong Answer,0p'
	assert_equal "$(cd "${lines[0]}" && echo t[0-9]-team_output)" t1-team_output
}

@test "a compare.sh finds its package and may keep a cache there, which never reaches the host" {
	make_package p 6
	put p/data/word right
	put p/tests/extra/word right
	put_script p/scripts/compare.sh '#!/bin/bash' 'cd "${0%/*}/.." && cmp data/word tests/extra/word || exit 9' \
		'[ -e .cache/tool ] && echo cached || { mkdir .cache && cp /bin/cmp .cache/tool && touch scripts/x; }' \
		'.cache/tool "$1" "tests/output/${3##*/}" && exit 4' 'exit 6'
	put_sum a.c
	MOJ_PARALLEL=1 build_and_test c a.c p
	assert_equal "$verdict" Accepted,100p
	assert_equal "$(cat "$workdir"/t?-log.compare | grep -c cached)" 5
	[[ ! -e p/.cache && ! -e p/scripts/x ]]
}
