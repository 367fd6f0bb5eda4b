#!/usr/bin/env bats
# cagejudge run and build-and-test.sh.

load helper

# expect_label LABEL EXIT SHIM_LINE: judges a.c on p, both ways.
expect_label() {
	run --separate-stderr cagejudge run --json p a.c
	assert_json .verdict "$1"
	assert_status "$2"
	run cagejudge run p a.c
	assert_contains "$output" "$1"
	build_and_test c a.c p y
	assert_matches "$verdict" "^$3"
}

@test "Accepted" {
	make_package p
	put_sum a.c
	expect_label Accepted 0 'Accepted,100p$'
}

@test "Wrong Answer" {
	make_package p
	put_c a.c 'printf("%ld\n", a * b);'
	expect_label 'Wrong Answer' 1 'Wrong Answer,33p$'
}

@test "Time Limit Exceeded" {
	make_package p 1 0.1
	put_c a.c 'for (;;);'
	expect_label 'Time Limit Exceeded' 1 'Time Limit Exceeded,0p$'
}

@test "Memory Limit Exceeded" {
	make_package p 1 20
	put p/conf MEMLIMITMB=16
	put_c a.c 'for (;;) *(volatile char *)malloc(4000) = 1;'
	expect_label 'Memory Limit Exceeded' 1 'Memory Limit Exceeded,0p$'
}

@test "Output Limit Exceeded, which MOJ calls a Runtime Error" {
	make_package p 1 20
	put p/conf 'ULIMITS[-f]=1024'
	put_c a.c 'for (;;) puts("more and more");'
	expect_label 'Output Limit Exceeded' 1 'Runtime Error,0p$'
}

@test "Runtime Error" {
	make_package p 1
	put_c a.c 'raise(SIGSEGV);'
	expect_label 'Runtime Error' 1 'Runtime Error,0p$'
}

@test "Compilation Error" {
	make_package p 1
	put_c a.c 'not C'
	expect_label 'Compilation Error' 1 'Compilation Error$'
	assert_status 1
}

@test "Judge Error" {
	make_package p 1
	put_script p/scripts/compare.sh '#!/bin/sh' 'exit 99'
	put_sum a.c
	expect_label 'Judge Error' 3 'Judge Error,0p\. '
	assert_status 0
}

@test "--all, --only and --lang choose what runs" {
	make_package p 4
	put 'my answer' 'echo 8'
	ran='[.tests[] | select(.verdict != "Skipped") | .name] | join(" ")'
	run cagejudge run --json --lang sh p 'my answer'
	assert_json "$ran" t1
	run cagejudge run --json --lang sh p 'my answer' --all
	assert_json "$ran" 't1 t2 t3 t4'
	run cagejudge run --json --lang sh p 'my answer' --all --only t1 --only 't[34]'
	assert_json "$ran" 't1 t3 t4'
}

@test "--only takes a test's very name, although that reads as a glob" {
	make_package p 1
	add_test p 'big[1]' '4 4' 8
	put a.sh 'echo 8'
	run -0 cagejudge run --json p a.sh --only 'big[1]'
	assert_json '[.tests[] | select(.verdict == "Accepted") | .name] | join(" ")' 'big[1]'
}

@test "--time stands in for the limit, and for calibration" {
	make_package p 1 0.01
	put a.sh 'sleep 0.1; echo 2'
	run -1 cagejudge run p a.sh
	run -0 cagejudge run --time 20 p a.sh
	rm p/tl
	run -0 cagejudge run --time 20 p a.sh
	[[ ! -e p/tl ]]
}

@test "--out replaces an earlier result, and keeps all else" {
	make_package p
	put_sum a.c
	put out/notes mine
	run -0 cagejudge run p a.c --out out
	assert_equal "$(<out/t3-team_output)" 6
	put b.sh 'echo 0'
	run -1 cagejudge run p b.sh --out out --lanes 1
	assert_contains "$(<out/report.html)" 'Wrong Answer'
	[[ ! -e out/t3-team_output && ! -e out/t3-log.verdict ]]
	assert_equal "$(<out/notes)" mine
}

@test "--as-submitter writes the page alone" {
	make_package p
	put_sum a.c
	run -0 cagejudge run p a.c --out out
	run -0 cagejudge run p a.c --out out --as-submitter
	assert_equal "$(ls out)" report.html
}

@test "--sanitize names the faulty line" {
	make_package p 1 20
	put_c a.c 'int *v = malloc(4); v[a] = 2; printf("%d\n", v[a]); free(v);'
	run -1 cagejudge run --sanitize p a.c
	assert_contains "$output" a.c:7
	assert_contains "$output" '7 | int *v = malloc(4);'
	put b.cpp '#include <algorithm>' 'int main() { int *v = new int[40]();' 'std::sort(v, v + 41); }'
	run -1 cagejudge run --sanitize p b.cpp
	assert_contains "$output" '3 | std::sort(v, v + 41);'
}

@test "the shim prints a work folder inside TMPDIR, a verdict, and nothing else" {
	make_package p
	put_sum a.c
	mkdir relative
	TMPDIR=relative build_and_test C a.c p
	assert_equal "${#lines[@]}:$verdict" 2:Accepted,100p
	assert_equal "${workdir%/*}" "$PWD/relative"
	assert_equal "$(stat -c %a "$workdir")" 700
	[[ -f $workdir/cagefiles/a.c && -f $workdir/cagefiles/binfile.sh ]]
	rm -r "$workdir"
}

@test "without a work folder, the shim's first line names nothing to remove" {
	make_package p
	put_sum a.c
	mkdir $'p\nq'
	for folder in none $'p\nq'; do
		TMPDIR=$PWD/$folder build_and_test c a.c p
		assert_equal "$workdir" ''
		assert_matches "$verdict" '^Judge Error,0p'
	done
}

@test "a missing source or limit is never the submitter's fault" {
	make_package p
	build_and_test c none.c p
	assert_equal "$(report_value VERDICT_CANON)" 'Judge Error'
	put_sum a.c
	rm p/tl
	build_and_test c a.c p
	assert_status 3
	assert_equal "$(report_value VERDICT_CANON)" 'Judge Error'
}

@test "the agent's lanes beat conf, are pinned, and are released" {
	cpu=$(sed -n 's/^Cpus_allowed_list:\t\([0-9]*\).*/\1/p' /proc/self/status)
	make_package p 4 20
	put p/conf ALLOWPARALLELTEST=n
	put a.sh 'read -r a b; echo $((a + b))'
	MOJ_PARALLEL=3 MOJ_CPU_GROUPS="$cpu|$cpu" MOJ_RELEASE_FILE=released build_and_test sh a.sh p y
	assert_equal "$verdict" Accepted,100p
	assert_equal "$(report_value NPROCINFO)" 2
	assert_equal "$(sort -u released)" 1
	put a.sh 'grep Cpus_allowed_list /proc/self/status'
	MOJ_PARALLEL=2 MOJ_CPU_GROUPS="$cpu|$cpu" build_and_test sh a.sh p y
	assert_equal "$(cut -f 2 "$workdir"/*-team_output | sort -u)" "$cpu"
}
