#!/usr/bin/env bats
# Grading a class: the rules of grade.yaml, the CSV files, and what is remembered.

load helper
load grade

# In the page's source, a backslash is doubled.
example() {
	manual_block grade.5 "$1" | sed 's/\\\\/\\/g'
}

@test "the manual's examples do what they say" {
	example 1 | put week1/grade.yaml
	example 2 | put week1/ana/area.c
	example 3 | put 'week1/bruno/Area (1).c'
	put export/limaana_4711_90210_area.c <week1/ana/area.c
	pack submissions.zip export
	run bash -eo pipefail -c "$(manual_block grade.1 1)"
	assert_status 0
	example 4 | sed 's/$/\r/' | cmp - results/summary_week1.csv
	grep -q '^bruno,bruno,area.c,near_name,' results/review_week1.csv
	grep -q '^4711,limaana,5,5' marks/summary_week1.csv
	example 5 >week1/overrides.csv
	run cagejudge grade week1
	assert_contains "$output" '0 programs judged, 2 unchanged'
	grep -q '^bruno,bruno,4.5,4.5' results/summary_week1.csv
}

@test "the sample of gu-pa-jus gives its own truth, byte for byte" {
	[[ -d ${GUPAJUS_SRC-} ]] || skip 'GUPAJUS_SRC does not name a checkout of kotarot/gu-pa-jus'
	run --separate-stderr cagejudge grade "$GUPAJUS_SRC/data/sample" --json
	assert_status 0
	cmp results/summary_sample.csv "$GUPAJUS_SRC/results/summary_sample.csv.truth"
	# One program's stray write does not always fault.
	output=$(jq 'del(.students[].flags[] | select(.flag == "crashed"))' <<<"$output")
	assert_flags '1Z000003 near_name' '1Z000004 compile_error' '1Z000004 denied' '1Z000005 merged' \
		'1Z000005 near_name' '1Z000006 denied' '1Z000007 limit'
	run --separate-stderr cagejudge grade "$GUPAJUS_SRC/data/sample" --json
	assert_json .judged 0
	cmp results/summary_sample.csv "$GUPAJUS_SRC/results/summary_sample.csv.truth"
}

@test "each rule of a case decides as the manual says" {
	settings '- name: a.sh' '  max_score: 1024' '  min_score: 0' '  test_cases:' \
		'  - {input: "010", output: "^010$", penalty: 1}' \
		'  - {input: NULL, output: NULL, penalty: 2}' \
		'  - {input: "x\nok", output: ^ok, penalty: 4}' \
		'  - {input: OK, output: ok, penalty: 8}' \
		'  - {input: ok bad, output: ok, output_disallowed: b.d, penalty: 16}' \
		'  - {input: "正 1,2.;:、。\n", output: 正, output_length_limit: 2, penalty: 32}' \
		'  - {input: "正  1", output: 正, output_length_limit: 2, penalty: 64}' \
		'  - {input: "1.004", output: "1", checker: float eps=0.01, penalty: 128}' \
		'  - {input: "1.02", output: "1", checker: float eps=0.01, penalty: 256}' \
		'  - {output: "^$", penalty: 512}'
	put c/s/a.sh 'cat; exit 3'
	grade
	assert_scores "s $((1024 - 4 - 8 - 16 - 64 - 256))"
	echo '  require_exit_zero: true' >>c/grade.yaml
	grade
	assert_scores 's 1'
}

@test "scores are exact decimals, rounded to even and held to the floor" {
	settings '- {name: a.sh, test_cases: [{output: x, penalty: 0.1}, {output: x, penalty: 2.225}]}' \
		'- {name: bbbb.sh, test_cases: [{output: x, penalty: 2.335}]}' \
		'- {name: cccccccc.sh, min_score: 0.5, test_cases: [{output: x, penalty: 9}]}' \
		'- {name: dddddddddddd.sh, test_cases: []}'
	for name in a bbbb cccccccc dddddddddddd; do put "c/s/$name.sh" true; done
	grade
	assert_equal "$(tail -1 results/summary_c.csv)" $'s,s,2.68,2.66,0.5,5,10.84\r'
}

@test "each case has a fresh folder with its own files, which bash_test then sees" {
	put c/_data/n.txt 7
	settings '- name: a.sh' '  max_score: 9' '  test_cases:' \
		'  - {output: "^7\n$", external_files: [{source: _data/n.txt, destination: in/n}]}' \
		'  - {output: "^$", penalty: 2}' \
		'  - {bash_test: {command: "wc -l <left; echo $((6 * 7))", expected: "1\n42"}, output: x, penalty: 4}'
	put c/good/a.sh 'cat in/n left; echo 1 >>left; echo 8 >in/n'
	put c/idle/a.sh true
	grade
	assert_scores 'good 9' 'idle 4'
	assert_contains "$stderr" 'output is ignored beside bash_test'
	assert_equal "$(cat c/_data/n.txt)" 7
}

@test "a deny list matches text, or only code" {
	settings '- name: a.c' '  deny_list: [system]' '  test_cases: []'
	put c/call/a.c '#include <stdlib.h>' 'int main(void) { return system(0); }'
	put c/word/a.c '/* system */ int ecosystem; int main(void) { return 0; }'
	mkdir c/zipped
	pack hidden.zip c/call
	mv hidden.zip c/zipped/a.c
	grade
	assert_scores 'call 1' 'word 1' 'zipped 1'
	assert_json '.students[0].flags[0].detail' 'line 2 holds "system", which is not allowed'
	echo '  deny_mode: code' >>c/grade.yaml
	grade
	assert_scores 'call 1' 'word 5' 'zipped 1'
	assert_flags 'call denied' 'zipped compile_error'
}

@test "C is built without optimisation, with the teacher's flags, from the declared encoding" {
	settings 'encoding: CP932' 'problems:' '- {name: a.c, compile_flags: [-DN=4], test_cases: [{output: 正4}]}'
	put c/good/a.c '#include <stdio.h>' '#ifndef __OPTIMIZE__' $'int main(void) { printf("\x90\xb3%d", N); }' '#endif'
	put c/odd/a.c $'/* \x81\x20 */ int main(void) {}'
	grade
	assert_scores 'good 5' 'odd 1'
	assert_flags 'odd encoding'
	sed -i s/-DN=4/-fno-such-flag/ c/grade.yaml
	grade
	assert_status 2
	assert_contains "$stderr" 'a.c: with its compile_flags'
}

@test "a library that the teacher's flags name is linked" {
	settings '- {name: a.c, compile_flags: [-lz], test_cases: [{output: ok}]}' \
		'- {name: b.cpp, compile_flags: [-lz], test_cases: [{output: ok}]}'
	put c/s/a.c '#include <stdio.h>' '#include <zlib.h>' 'int main(void) { puts(zlibVersion() ? "ok" : ""); }'
	cp c/s/a.c c/s/b.cpp
	grade
	assert_scores 's 5 5'
}

@test "the extension or the language key picks any language" {
	need g++ python3 javac
	settings '- {name: a.cpp, test_cases: [{output: ok}]}' '- {name: b.py, test_cases: [{output: ok}]}' \
		'- {name: Hello.java, test_cases: [{output: ok}]}' '- {name: script, language: sh, test_cases: [{output: ok}]}'
	put c/s/a.cpp '#include <cstdio>' 'int main() { std::puts("ok"); }'
	put c/s/b.py 'print("ok")'
	put c/s/hello.java 'public class hello { public static void main(String[] a) { System.out.println("ok"); } }'
	put c/s/script 'echo ok'
	grade
	assert_scores 's 5 5 5 5'
}

@test "names that are not UTF-8 keep their bytes, and break no page" {
	simple_settings
	put $'c/Jo\xe3o \xe2/\xe9a.sh' $'echo "ok \xff"'
	grade
	assert_json '.students[0] | [.total, .page] | join(" ")' '5 Jo%E3o.html'
	LC_ALL=C grep -q $'^Jo\xe3o,Jo\xe3o \xe2,5,5' results/summary_c.csv
	iconv -f UTF-8 -t UTF-8 results/overview_c.html results/feedback_c/*.html >pages
	grep -q '<h1>Jo.*</h1>' pages
}

@test "near names are found, and a file serves one problem" {
	settings '- {name: ex1.sh, test_cases: [{output: one}]}' '- {name: ex2.sh, test_cases: [{output: two}]}'
	put c/a/ex2.sh 'echo one two'
	put 'c/b/1Z000001 名 EX1 (12).SH' 'echo one'
	put c/b/ex2.sh.final.sh 'echo two'
	put c/c/ex1a.sh 'echo one'
	put c/c/ex1b.sh 'echo none at all | tr o 0'
	put c/c/ex2.sh 'echo two'
	put c/d/homework.sh 'echo one two'
	put c/d/ex1.txt 'echo one'
	put c/e/._ex1.sh 'echo one'
	grade
	assert_scores 'a 0 5' 'b 5 5' 'c 5 5' 'd 0 0' 'e 0 0'
	assert_flags 'b near_name' 'b near_name' 'c near_name' 'c ambiguous_name' 'd unused_file' 'd unused_file'
}

@test "merged folders give the best score for each problem" {
	settings '- {name: first.sh, test_cases: [{output: ok}]}' '- {name: second.sh, test_cases: [{output: ok}]}'
	put c/1Z000005/first.sh 'echo ok'
	put c/1Z000005_2/first.sh true
	put c/1Z000005_2/second.sh true
	mkdir c/bo_1 c/bo_2 'c/x one' 'c/x two' c/_data c/.git
	grade
	assert_scores '1Z000005 5 4' 'bo_1 0 0' 'bo_2 0 0' 'x 0 0' 'x 0 0'
	assert_flags '1Z000005 merged' 'bo_1 not_merged' 'bo_2 not_merged' 'x duplicate_id' 'x duplicate_id'
	assert_json '[.students[-2, -1].page] | join(" ")' 'x.html x.2.html'
}

@test "no name becomes a formula" {
	simple_settings
	mkdir c/'=1+1' c/'@a,"b"' c/'x;=2'
	put c/-s/+a.sh 'echo ok'
	grade
	printf '%s\r\n' student_id,student_full,a.sh,total "'-s,'-s,5,5" "'=1+1,'=1+1,0,0" \
		"\"'@a,\"\"b\"\"\",\"'@a,\"\"b\"\"\",0,0" "x;'=2,x;'=2,0,0" | cmp - results/summary_c.csv
	grep -q "^'-s,'-s,a.sh,near_name," results/review_c.csv
}

@test "hostile files cost only their owner" {
	settings '- name: a.sh' '  timeout: 1' '  memory_mb: 32' '  test_cases: [{output: ok, penalty: 3}]'
	put c/z/a.sh 'echo ok'
	put c/flood/a.sh 'yes ok'
	put c/memory/a.sh 'echo ok; head -c 200M /dev/zero | tail -c 100M'
	put c/sleep/a.sh 'echo ok; sleep 9'
	put c/spy/a.sh "cat $PWD/c/z/a.sh; echo false >$PWD/c/z/a.sh"
	mkdir c/fifo c/huge c/link
	mkfifo c/fifo/a.sh
	truncate -s 1G c/huge/a.sh
	ln -s ../z/a.sh c/link/a.sh
	ln -s z c/twin
	grade
	assert_status 0
	assert_scores 'fifo 0' 'flood 2' 'huge 1' 'link 0' 'memory 2' 'sleep 2' 'spy 2' 'z 5'
	assert_flags 'fifo unused_file' 'flood limit' 'huge compile_error' 'link unused_file' 'memory limit' 'sleep limit'
	assert_json '.flags[].folder' twin
}

@test "a failure of the judge leaves one cell empty, and is not remembered" {
	settings '- {name: a.sh, test_cases: [{output: "^(a+)+$"}]}'
	put c/fine/a.sh 'echo aaa'
	put c/long/a.sh "echo $(printf 'a%.0s' {1..60})b"
	put c/shut/a.sh 'echo a'
	chmod 0 c/shut/a.sh
	grade
	assert_status 3
	assert_equal "$(tail -3 results/summary_c.csv | tr -d '\r' | xargs)" 'fine,fine,5,5 long,long,, shut,shut,,'
	assert_flags 'long judge_error' 'shut judge_error'
	chmod 644 c/shut/a.sh
	put c/overrides.csv long,a.sh,4
	grade
	assert_status 0
	assert_json .judged 2
	assert_scores 'fine 5' 'long 4' 'shut 5'
}

@test "only what changed runs again" {
	put c/n 1
	settings '- name: a.sh' '  test_cases:' '  - {output: "^\\d", penalty: 1}' \
		'  - {output: "n=1", penalty: 2, external_files: [{source: n, destination: n}]}'
	# shellcheck disable=SC2016
	for student in x y; do put "c/$student/a.sh" 'echo "$(date +%s%N) n=$(cat n)"'; done
	stamps() { grep -oE '^[0-9]{19}' results/feedback_c/x.html | sed -n "$1p"; }
	grade
	first=$(stamps 1) second=$(stamps 2)
	cp -R results before
	grade -j 1
	assert_json '[.judged, .unchanged] | join(" ")' '0 2'
	diff -r before results
	put c/n 2
	grade
	assert_scores 'x 3' 'y 3'
	[[ $(stamps 1) == "$first" && $(stamps 2) != "$second" ]]
	sed -i 's/penalty: 2/penalty: 0.5/' c/grade.yaml
	grade
	assert_json .judged 0
	assert_scores 'x 4.5' 'y 4.5'
	put c/y/a.sh 'echo 0 n=1'
	grade
	assert_json .judged 1
	assert_scores 'x 4.5' 'y 5'
	grade --only x
	assert_json .judged 1
	[[ $(stamps 1) != "$first" ]]
	grade --force
	assert_json .judged 2
	truncate -s -9 results/.cache_c/*
	rm -r c/y
	grade
	assert_json .judged 1
	assert_equal "$(ls results/feedback_c)" x.html
}

@test "an interrupted run keeps the old files, and resumes" {
	simple_settings
	put c/a/a.sh 'echo ok'
	grade
	cp results/summary_c.csv before.csv
	put c/b/a.sh 'echo ok'
	put c/c/a.sh "sleep 8.$$"
	cagejudge grade c -j 1 3>&- &
	pid=$!
	wait_until pgrep -fx "sleep 8.$$"
	grade
	assert_contains "$stderr" 'is being graded into results already'
	kill -KILL "$pid"
	wait "$pid" || true
	cmp before.csv results/summary_c.csv
	put c/c/a.sh true
	grade
	assert_json '[.judged, .unchanged] | join(" ")' '1 2'
	assert_scores 'a 5' 'b 5' 'c 2'
}

@test "progress is a bar on a terminal only" {
	need script
	simple_settings
	put c/a/a.sh 'echo ok'
	run env TERM=xterm script -qec 'cagejudge grade c' /dev/null
	assert_contains "$output" '###] 1 of 1'
	run cagejudge grade c
	refute_contains "$output" Grading
}

@test "bad settings name their line and cause, and nothing is written" {
	put c/s/a.sh true
	put outside 1
	ln -s ../outside c/link
	while IFS='|' read -r line cause; do
		settings '- name: a.sh' '  test_cases:' "$line"
		[[ $line != -* ]] || settings '- name: a.sh' '  test_cases: []' "$line"
		grade
		assert_status 2
		assert_matches "$stderr" 'c/grade.yaml:[23]: '
		assert_contains "$stderr" "$cause"
	done <<-'END'
		  - {input: x}|'output' is missing
		  - {output: x, penalti: 1}|penalti: unknown key
		  - {output: x, output: y}|given twice
		  - {output: "(x"}|output: not a pattern
		  - {output: x, penalty: -1}|penalty: must be a number
		  - {output: x, checker: fuzzy}|checker:
		  - {bash_test: {command: x}}|'expected' is missing
		  - {output: x, external_files: [{source: none, destination: x}]}|none: No such file
		  - {output: x, external_files: [{source: link, destination: x}]}|inside the assignment's folder
		  - {output: x, external_files: [{source: s/a.sh, destination: ../x}]}|inside the working folder
		  - |this item is empty
		    output: x|test_cases: must be a list
		- {name: a.sh, test_cases: []}|an earlier problem
		- {name: b.xyz, test_cases: []}|no language has this extension
		- {name: b.c, max_score: 1, test_cases: []}|set min_score too
	END
	[[ ! -e results ]]
}

@test "bad usage and bad overrides are refused" {
	simple_settings
	grade
	assert_contains "$stderr" 'use --from'
	put c/s/a.sh true
	ln -s c door
	for words in '--out c/results' '--out door/new/results' '--only nobody' '--from none.zip' '--from c/grade.yaml'; do
		read -ra arguments <<<"$words"
		grade "${arguments[@]}"
		assert_status 2
	done
	for line in t,a.sh,1 s,b.sh,1 s,a.sh,6 s,a.sh,2,5 's;a.sh;2' 's,a.sh,1,"x' s,a.sh,-1; do
		put c/overrides.csv '' "$line"
		grade
		assert_status 2
		assert_contains "$stderr" 'overrides.csv:2: '
	done
	assert_equal "$(cd c && echo *)" 'grade.yaml overrides.csv s'
	printf '\xef\xbb\xbfStudent_ID,Problem,Score,Reason\r\n,,,\r\n"s", a.sh, 3.5' >c/overrides.csv
	grade
	assert_scores 's 3.5'
	printf 'student_id,problem,score,reason\rs,a.sh,4,why\r' >c/overrides.csv
	grade
	assert_scores 's 4'
}
