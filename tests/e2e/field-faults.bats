#!/usr/bin/env bats
# Faults that users of other judges have reported, each under the name of its thread, and more of their kinds.
# FIELD_COMPILES=200 FIELD_JOBS=2000 makes a longer trial of it.
# shellcheck disable=SC2016

load helper
load service

PRINT_SUM='printf("%ld\n", a + b);'

setup() {
	common_setup
	make_package p 1 20
	started=()
}

# judged VERDICT SOURCE [OPTION...]: on the package p.
judged() {
	run --separate-stderr cagejudge run --json "${@:3}" p "$2"
	assert_json .verdict "$1"
}

# crowd COUNT: keeps this test to one CPU, and starts loops there that end with it at the latest.
crowd() {
	local n shell=$BASHPID
	taskset -pc "$(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)" "$shell" >/dev/null
	for ((n = 0; n < $1; n++)); do
		bash -c 'while kill -0 "$1"; do :; done' hog "$shell" &>/dev/null 3>&- &
		started+=($!)
	done
}

# icpc_package LIMITS TYPE VALIDATOR_STATEMENTS: in place of p.
icpc_package() {
	rm -r p
	put p/problem.yaml 'problem_format_version: 2025-09' 'name: Sum' "type: $2" \
		'uuid: 6f1c2a52-0d0b-4c55-9d0e-3f6f3b8f5a11' "limits: {time_limit: 20, $1}"
	put p/data/secret/1.in '1 2'
	put p/data/secret/1.ans 3
	chmod 600 p/data/secret/1.*
	put p/output_validator/check.c '#include <stdio.h>' '#include <stdlib.h>' '#include <unistd.h>' \
		"int main(void) { int n; $3 return scanf(\"%d\", &n) == 1 && n == 3 ? 42 : 43; }"
}

@test "go-judge#64: a trivial compile never times out on busy lanes" {
	local lane n count=$((${FIELD_COMPILES:-20} / 4)) lanes=()
	put p/scripts/c/compile-tl 2
	put_sum a.c
	for lane in 1 2 3 4; do
		for ((n = 0; n < count; n++)); do
			cagejudge run --json p a.c | jq -r .verdict
		done >"lane$lane" 3>&- &
		lanes+=($!)
	done
	wait "${lanes[@]}"
	assert_equal "$(sort lane? | uniq -c | xargs)" "$((4 * count)) Accepted"
}

@test "a compile that only waited for a CPU is no Compilation Error, and one that sleeps is" {
	need_pressure
	put p/scripts/sh/compile-tl 1
	put work.c '#include <time.h>' 'int main(void) { while (clock() < CLOCKS_PER_SEC * 7 / 10); }'
	gcc -o p/scripts/sh/work work.c
	put_script p/scripts/sh/prep.sh 'cp "$PROBLEMTEMPLATEDIR/scripts/sh/work" "$1"'
	put a.sh 'echo 2'
	put_script p/scripts/sh/compile.sh '#!/bin/sh' 'sleep 3; echo BIN=a.sh >/tmp/out'
	judged 'Compilation Error' a.sh
	assert_contains "$output" 'time limit of 1 s'
	put_script p/scripts/sh/compile.sh '#!/bin/sh' '/tmp/rwdir/work; echo BIN=a.sh >/tmp/out'
	crowd 2
	judged Accepted a.sh
}

@test "go-judge#52: a compile needs neither the caller's HOME nor its TMPDIR" {
	put hello/tl 'TL[default]=20'
	add_test hello t1 '' 'Hello, world!'
	for language in go rs; do
		run env -u HOME -u XDG_CACHE_HOME TMPDIR=/nowhere cagejudge run --json hello "$DATA_DIR/lang/$language/hello.$language"
		assert_json .verdict Accepted
	done
}

@test "judge-server#1032: a system call that nobody knows fails, and kills nothing" {
	put_c a.c "extern int *__errno_location(void); if (syscall(999) == -1 && *__errno_location() == 38) $PRINT_SUM"
	judged Accepted a.c
}

@test "runtimes copy files although sendfile is refused" {
	put Main.java 'import java.io.*; import java.nio.file.*;' 'public class Main { public static void main(String[] a) throws Exception {' \
		'Path copy = Files.copy(Files.writeString(Path.of("/tmp/a"), "2"), Path.of("/tmp/b"));' \
		'new FileInputStream(copy.toFile()).getChannel().transferTo(0, 1, new FileOutputStream(FileDescriptor.out).getChannel()); } }'
	put a.js 'const fs = require("fs"); fs.copyFileSync("/dev/stdin", "/tmp/b"); console.log(fs.readFileSync("/tmp/b").length / 2);'
	put a.py 'import shutil' 'shutil.copyfile("/dev/stdin", "/tmp/b")' 'print(len(open("/tmp/b").read()) // 2)'
	put a.cpp '#include <filesystem>' '#include <iostream>' \
		'int main() { std::filesystem::copy_file("/dev/stdin", "/tmp/b"); std::cout << std::filesystem::file_size("/tmp/b") / 2; }'
	put a.cs 'using System.IO;' \
		'class A { static void Main() { File.WriteAllText("/tmp/a", "2"); File.Copy("/tmp/a", "/tmp/b"); System.Console.Write(File.ReadAllText("/tmp/b")); } }'
	for source in Main.java a.js a.py a.cpp a.cs; do
		judged Accepted "$source"
	done
}

@test "isolate#28: the caller's hard stack limit does not reach a run, or the refusal names it" {
	put_c a.c "volatile char big[32 << 20]; for (long i = sizeof big - 1; i > 0; i -= 4096) big[i] = 1; $PRINT_SUM"
	judged Accepted a.c
	run prlimit --stack=$((8 << 20)) cagejudge run --json p a.c
	# Raising a hard limit takes CAP_SYS_RESOURCE, which some containers withhold.
	if ((0x$(awk '/^CapBnd/ { print $2 }' /proc/self/status) >> 24 & 1)); then
		assert_json .verdict Accepted
	else
		assert_json '.verdict + " " + (.error | contains("RLIMIT_STACK") | tostring)' 'Judge Error true'
	fi
}

@test "cms#309: preallocating is capped as writing is" {
	run cagejudge box -q --scratch 8 -- sh -c 'fallocate -l 4M a && echo small; fallocate -l 16M b && echo large' </dev/null
	assert_contains "$output" small
	assert_contains "$output" 'No space left'
	refute_contains "$output" large
}

@test "nodejs/help#3932: C and Node open their streams by name, in a batch and against a referee" {
	put a.c '#include <stdio.h>' 'int main(void) { int a, b; fscanf(fopen("/dev/stdin", "r"), "%d %d", &a, &b);' \
		'fprintf(fopen("/dev/stdout", "w"), "%d\n", a + b); }'
	put a.js 'const fs = require("fs"), line = Buffer.alloc(9), size = fs.readSync(fs.openSync("/dev/stdin"), line);' \
		'const [a, b] = line.toString("utf8", 0, size).split(" ").map(Number);' 'fs.writeFileSync("/dev/stdout", a + b + "\n");'
	chmod 600 p/tests/input/t1
	judged Accepted a.c
	judged Accepted a.js
	icpc_package '' interactive 'puts("1 2"); fflush(stdout);'
	judged Accepted a.c
	judged Accepted a.js
}

@test "cms#679: a checker past its memory or its time is a Judge Error" {
	local take='for (int i = 0; i < MB * 256; i++) *(volatile char *)malloc(4096) = 1;'
	put a.sh 'echo 3'
	icpc_package 'validation_memory: 32' pass-fail "${take/MB/16}"
	judged Accepted a.sh
	icpc_package 'validation_memory: 32' pass-fail "${take/MB/64}"
	judged 'Judge Error' a.sh
	assert_contains "$output" 'memory limit'
	icpc_package 'validation_time: 1' pass-fail 'sleep(60);'
	judged 'Judge Error' a.sh
	assert_contains "$output" 'time limit'
}

@test "domjudge-packaging#13: of 40 sleepers under a limit of 16 tasks, none outlives the run" {
	local name=nap$SRANDOM
	put "$name.c" '#include <stdio.h>' '#include <unistd.h>' 'int main(void) { int made = 0;' \
		'for (int i = 0; i < 40; i++) { int pid = fork(); if (pid == 0) return setsid(), sleep(5); made += pid > 0; }' \
		'printf("%d\n", made); }'
	gcc -o "$name" "$name.c"
	assert_equal "$(cagejudge box -q --tasks 16 --copy "$name" -- "./$name" </dev/null)" 15
	assert_equal "$(grep -sx "$name" /proc/[0-9]*/comm)" ''
}

@test "domjudge#1583: endless blank lines end at the cap, and the next submission is judged" {
	put p/conf 'ULIMITS[-f]=1024'
	put a.sh "yes '' | head -c 50M"
	judged 'Output Limit Exceeded' a.sh
	put a.sh 'echo 2'
	judged Accepted a.sh
}

@test "domjudge#3360: an answer and a conf mean the same however they were saved" {
	put a.sh 'echo 2'
	for answer in '2\n' '2' '2\r\n' '\xef\xbb\xbf2\r\n'; do
		printf '%b' "$answer" >p/tests/output/t1
		judged Accepted a.sh
	done
	printf '\xef\xbb\xbfULIMITS[-f]=1\r\nMEMLIMITMB=64\r\n' >p/conf
	judged Accepted a.sh
	put a.sh 'seq 1000'
	judged 'Output Limit Exceeded' a.sh
}

@test "domjudge#3217: every byte that a program can print is safe in every report" {
	put_c a.c 'for (int i = 0; i < 256; i++) putchar(i), fputc(i, stderr);'
	judged 'Wrong Answer' a.c --out out
	printf '%s' "$output" >result.json
	cagejudge run p a.c >terminal || true
	for file in result.json terminal out/report.html; do
		iconv -f UTF-8 -t UTF-8 "$file" >/dev/null
		run -1 env LC_ALL=C grep -caP '[\x00-\x08\x0b-\x1f]' "$file"
	done
}

@test "a program that replaces itself from a second thread is still charged for its sleep" {
	make_package p 8 0.2
	put a.c '#include <pthread.h>' '#include <unistd.h>' \
		'void *become(void *none) { execl("/bin/sleep", "sleep", "0.3", NULL); return none; }' \
		'int main(void) { pthread_t thread; pthread_create(&thread, NULL, become, NULL); pause(); }'
	judged 'Time Limit Exceeded' a.c --all
	assert_json '[.tests[].verdict] | unique | join(",")' 'Time Limit Exceeded'
}

@test "a sanitized program that asks to be traced ends at its limit" {
	put p/tl 'TL[default]=0.05'
	put a.c '#include <pthread.h>' '#include <sys/ptrace.h>' '#include <unistd.h>' \
		'void *ask(void *none) { ptrace(PTRACE_TRACEME, 0, 0, 0); pause(); return none; }' \
		'int main(void) { pthread_t thread; pthread_create(&thread, NULL, ask, NULL); pause(); }'
	run --separate-stderr timeout 60 cagejudge run --json --sanitize p a.c
	assert_json .verdict 'Time Limit Exceeded'
}

# flood COUNT: sends that many each of a broken, a crashing and a right source, and counts the verdicts.
flood() {
	local code token
	token=$(<key)
	for code in 'if' 'exit 1' "id -u >&2; $SUM"; do
		jq -n --arg code "$code" '{problem: "sum", language: "checked", $code}' |
			curl -sS --noproxy '*' -H "Authorization: Bearer $token" --data-binary @- "$url/api/judge#[1-$1]"
	done >answers
	assert_equal "$(jq -r .verdict answers | uniq -c | xargs)" "$1 Compilation Error $1 Runtime Error $1 Accepted"
}

# What the server and its lanes hold.
holdings() {
	local uid
	echo "$(find "/proc/$pid/fd" | wc -l) descriptors, $(wc -l <"/proc/$pid/mountinfo") mounts"
	echo "$(cat /proc/"$pid"/task/*/children | wc -w) lanes, $(find "$TMPDIR" | wc -l) temporary files"
	for uid in $(jq -r '.tests[0].stderr.text // empty' answers | sort -u); do
		find /sys/fs/cgroup -name "cagejudge-$uid-*" 2>/dev/null || true
	done
}

holds_as_before() {
	[[ $(holdings) == "$before" ]]
}

# The caller hears of a run's end before the cage has cleared up.
is_at_rest() {
	before=$(holdings)
	sleep 0.2
	[[ $before != *cagejudge-* ]] && holds_as_before
}

@test "go-judge#66: many jobs that fail in every way leave descriptors, mounts, cgroups and files flat" {
	put "$HOME/.local/share/cagejudge/lang/checked/lang.ini" '[language]' 'extensions = .checked' \
		'[compile]' 'command = sh -n {entry}' '[run]' 'command = sh {folder}/{program}'
	put_suite sum '"reveal": "full"'
	cagejudge token add ada >key
	start_server --rate 0 --lanes 1
	flood 5
	assert_matches "$(jq -r '.tests[0].stderr.text // empty' answers)" '^[0-9]+'
	wait_until is_at_rest
	flood $(((${FIELD_JOBS:-150} + 2) / 3))
	wait_until holds_as_before || fail "before: $before; after: $(holdings)"
}
