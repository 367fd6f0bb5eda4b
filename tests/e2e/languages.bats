#!/usr/bin/env bats
# Every language, with its real toolchain.
load helper

setup() {
	common_setup
	put hello/conf 'MEMLIMITMB=256' 'ULIMITS[-f]=1'
	put hello/tl 'TL[default]=20'
	add_test hello t1 '' 'Hello, world!'
}

# need_toolchain ID
need_toolchain() {
	case $1 in
	apl) command -v dyalog >/dev/null || skip 'Dyalog APL is not packaged; the admin supplies it' ;;
	riscv) [[ -f /opt/rars/rars1_5.jar ]] || skip 'RARS is not packaged; the admin supplies /opt/rars/rars1_5.jar' ;;
	kt) command -v kotlinc /opt/kotlin/bin/kotlinc >/dev/null || skip 'Kotlin is not in /opt/kotlin; conda-forge has it' ;;
	esac
}

# verdict_is ID SOURCE PACKAGE VERDICT
verdict_is() {
	run cagejudge run "$3" "$2" --lang "$1" --all --json
	assert_json .verdict "$4"
}

check_hello() {
	need_toolchain "$1"
	verdict_is "$1" "$DATA_DIR/lang/$1/hello.$1" hello Accepted
}

# check_refusal ID VERDICT: what a source that makes no sense gets.
check_refusal() {
	need_toolchain "$1"
	put "bad.$1" '<?php ) this is ( not a "program'
	verdict_is "$1" "bad.$1" hello "${2:-Compilation Error}"
}

# One program for each language reads a mode: 1 recurses a million calls deep, 2 holds 200 MB, 3 never stops growing.
check_resources() {
	need_toolchain "$1"
	put big/conf 'MEMLIMITMB=512'
	put big/tl 'TL[default]=60'
	add_test big 1-recursion 1 1000000
	add_test big 2-holding 2 200
	add_test big 3-growing 3 never
	verdict_is "$1" "$BATS_TEST_DIRNAME/programs/resources.$1" big 'Memory Limit Exceeded'
	assert_json '[.tests[].verdict] | join(", ")' 'Accepted, Accepted, Memory Limit Exceeded'
	assert_json '.tests[1].memory_kb > 190000' true
}

@test "apl: hello-world" { check_hello apl; }
@test "c: hello-world" { check_hello c; }
@test "c: Compilation Error" { check_refusal c; }
@test "c: deep recursion, 200 MB held, and the memory limit" { check_resources c; }
@test "cpp: hello-world" { check_hello cpp; }
@test "cpp: Compilation Error" { check_refusal cpp; }
@test "cpp: deep recursion, 200 MB held, and the memory limit" { check_resources cpp; }
@test "cs: hello-world" { check_hello cs; }
@test "cs: Compilation Error" { check_refusal cs; }
@test "cs: deep recursion, 200 MB held, and the memory limit" { check_resources cs; }
@test "go: hello-world" { check_hello go; }
@test "go: Compilation Error" { check_refusal go; }
@test "go: deep recursion, 200 MB held, and the memory limit" { check_resources go; }
@test "hs: hello-world" { check_hello hs; }
@test "hs: Compilation Error" { check_refusal hs; }
@test "hs: deep recursion, 200 MB held, and the memory limit" { check_resources hs; }
@test "java: hello-world" { check_hello java; }
@test "java: Compilation Error" { check_refusal java; }
@test "java: deep recursion, 200 MB held, and the memory limit" { check_resources java; }
@test "js: hello-world" { check_hello js; }
@test "js: a syntax error shows when it runs" { check_refusal js 'Runtime Error'; }
@test "js: deep recursion, 200 MB held, and the memory limit" { check_resources js; }
@test "kt: hello-world" { check_hello kt; }
@test "kt: Compilation Error" { check_refusal kt; }
@test "kt: deep recursion, 200 MB held, and the memory limit" { check_resources kt; }
@test "ml: hello-world" { check_hello ml; }
@test "ml: Compilation Error" { check_refusal ml; }
@test "ml: deep recursion, 200 MB held, and the memory limit" { check_resources ml; }
@test "pas: hello-world" { check_hello pas; }
@test "pas: Compilation Error" { check_refusal pas; }
@test "pas: deep recursion, 200 MB held, and the memory limit" { check_resources pas; }
@test "php: hello-world" { check_hello php; }
@test "php: Compilation Error" { check_refusal php; }
@test "php: deep recursion, 200 MB held, and the memory limit" { check_resources php; }
@test "pl: hello-world" { check_hello pl; }
@test "pl: a syntax error shows when it runs" { check_refusal pl 'Runtime Error'; }
@test "pl: deep recursion, 200 MB held, and the memory limit" { check_resources pl; }
@test "py: hello-world" { check_hello py; }
@test "py: Compilation Error" { check_refusal py; }
@test "py: deep recursion, 200 MB held, and the memory limit" { check_resources py; }
@test "riscv: hello-world" { check_hello riscv; }
@test "rs: hello-world" { check_hello rs; }
@test "rs: Compilation Error" { check_refusal rs; }
@test "rs: deep recursion, 200 MB held, and the memory limit" { check_resources rs; }
@test "sh: hello-world" { check_hello sh; }
@test "sh: a syntax error shows when it runs" { check_refusal sh 'Runtime Error'; }
@test "spim: hello-world" { check_hello spim; }
@test "spim: a syntax error shows when it runs" { check_refusal spim 'Wrong Answer'; }

@test "sh: recursion, 200 MB held, and the memory limit" {
	put big/conf 'MEMLIMITMB=512'
	put big/tl 'TL[default]=60'
	add_test big 1-recursion 1 2000
	add_test big 2-holding 2 200
	add_test big 3-growing 3 never
	verdict_is sh "$BATS_TEST_DIRNAME/programs/resources.sh" big 'Memory Limit Exceeded'
	assert_json '[.tests[].verdict] | join(", ")' 'Accepted, Accepted, Memory Limit Exceeded'
}

@test "spim: deep recursion, 200 MB held, and the memory limit" { check_resources spim; }

@test "every installed language has a test here" {
	for folder in "$DATA_DIR"/lang/*/; do
		grep -q "check_hello $(basename "$folder");" "$BATS_TEST_FILENAME" || fail "no test for $folder"
	done
}

@test "a Go program may use timers and goroutines, pinned or not, with no HOME" {
	put timer.go 'package main' 'import ("fmt"; "time")' \
		'func main() { c := make(chan string); for _, w := range []string{"Hello,", "world!"} {' \
		'go func(w string) { <-time.After(time.Millisecond); c <- w }(w); fmt.Print(<-c, " ") } }'
	verdict_is go timer.go hello Accepted
	run env -u HOME taskset -c "$(awk -F'[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)" cagejudge run hello timer.go
	assert_status 0
}

@test "Rust builds when the caller has no HOME, and a TMPDIR that the cage lacks" {
	run env -u HOME cagejudge run hello "$DATA_DIR/lang/rs/hello.rs"
	assert_status 0
}

@test "Haskell finds its packages" {
	put list.hs 'import Data.List' 'main = putStrLn (intercalate ", " ["Hello", "world!"])'
	verdict_is hs list.hs hello Accepted
}

@test "Node opens the standard streams by name" {
	make_package sum 1 20
	chmod 600 sum/tests/input/t1
	put sum.js 'const fs = require("fs"), [a, b] = fs.readFileSync("/dev/stdin", "utf8").split(" ").map(Number);' \
		'fs.writeFileSync("/dev/stdout", a + b + "\n");'
	verdict_is js sum.js sum Accepted
}

@test "Java's memory does not depend on the order of the runs" {
	for n in {2..10}; do add_test hello "t$n" "$n" 'Hello, world!'; done
	verdict_is java "$DATA_DIR/lang/java/hello.java" hello Accepted
	assert_json '[.tests[].memory_kb] | max < 1.1 * min' true
}

@test "one Java array may take most of the heap" {
	put Main.java 'public class Main { public static void main(String[] a) {' \
		'byte[] b = new byte[190 << 20]; System.out.println("Hello, world!"); } }'
	verdict_is java Main.java hello Accepted
}

@test "the simulator's jar is put beside the source, and its banner is dropped" {
	put stand-in/Banner.java 'public class Banner { public static void main(String[] a) throws Exception {' \
		'System.out.print("one\ntwo\n" + java.nio.file.Files.readString(java.nio.file.Path.of(a[0])) + "three\nfour\n"); } }'
	javac -J-XX:TieredStopAtLevel=1 -d stand-in stand-in/Banner.java
	jar -cfe stand-in/rars1_5.jar Banner -C stand-in Banner.class
	put text.riscv 'Hello, world!'
	MOJ_RARS_CACHE=$PWD/stand-in verdict_is riscv text.riscv hello Accepted
}
