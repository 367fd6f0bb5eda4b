#!/usr/bin/env bats
# TOJ-V2 suites, judged for real.

load helper
load browser

# put_suite MEMBERS: s.json, and a solution that echoes its input to both streams.
put_suite() {
	put s.json "{\"version\": 2, $1}"
	put echo.py 'import sys' 'text = sys.stdin.read()' 'print(text)' 'print(text, file=sys.stderr)'
}

judge() {
	run --separate-stderr cagejudge run --json "$@"
}

assert_verdicts() {
	assert_json '[.tests[].verdict | split(" ")[0]] | join(" ")' "$1"
}

@test "the manual's example does what it says" {
	manual_block suite.5 1 >mean.json
	manual_block suite.5 2 >mean.py
	run bash -c "$(manual_block suite.5 3) --json"
	assert_status 0
	assert_json '[.verdict, .score, .total, .tests[].name] | join(" ")' 'Accepted 100 3 two one'
	sed -i 's|/|//|' mean.py
	judge mean.json mean.py
	assert_status 1
	assert_json '[.score, .groups[].verdict] | join(",")' '20,Wrong Answer,Skipped'
}

@test "hidden data reaches nothing that a submitter is shown" {
	put check.py 'import sys' 'print(open("secret").read(), file=sys.stderr)' \
		'sys.exit(int(open(sys.argv[1]).read()))'
	put secret MARKER
	local checker='"checker": {"type": "script", "path": "check.py"}' last
	for last in 1 9; do
		put_suite '"policy": {"reveal": "full"}, "MARKER": 1, "cases": [
			{"id": "open", "in": "SHOWN", "out": "other", "visibility": "public"},
			{"id": "row", "in": "MARKER", "out": "MARKER too"},
			{"id": "MARKER", "in_file": "secret", "out": "no MARKER", "visibility": "hidden"},
			{"in": "x", "checker": {"type": "regex", "pattern": "MARKER"}},
			{"in": "'$last'", '"$checker"', "visibility": "public"}]'
		cagejudge run s.json echo.py --out all >all.txt 2>&1 || true
		grep -q MARKER all.txt
		grep -q MARKER all/report.html
		rm -rf seen
		mkdir seen
		cagejudge run s.json echo.py --as-submitter --out seen >seen/text 2>&1 || true
		cagejudge run s.json echo.py --as-submitter --json >seen/json 2>&1 || true
		grep -q SHOWN seen/json
		grep -q SHOWN seen/report.html
		grep -q 'row  *Wrong Answer' seen/text
		assert_equal "$(grep -r MARKER seen)" ''
	done
	assert_equal "$(jq -r .verdict seen/json)" 'Judge Error'
	browse seen/report.html 'document.querySelectorAll(".test:not(.legend)").length' \
		'document.querySelector("main").lastElementChild.textContent'
	assert_equal "$output" $'4\nNot listed: 1 of the 5 tests.'
}

@test "a script gives a share and feedback, and its faults are the judge's" {
	put 'my check.py' 'import sys' 'given, wanted, found = (open(p).read().strip() for p in sys.argv[1:])' \
		'print("score =", found)' 'print("hello", wanted)'
	put_script native '#!/bin/sh' 'exit 1'
	local default='"defaults": {"checker": {"type": "script", "path": "my check.py"}}'
	put_suite "$default"', "cases": [{"in": "0.5", "out": "you"}, {"in": "1"}, {"in": "0"},
		{"checker": {"type": "script", "path": "native"}}]'
	judge s.json echo.py
	assert_verdicts 'Partially Accepted Wrong Wrong'
	assert_json '[.verdict, .score, .tests[0].feedback] | join(",")' 'Partially Correct,37.5,hello you'
	put_suite "$default"', "cases": [{"in": "1.5"}]'
	judge s.json echo.py
	assert_status 3
	assert_json .score null
}

@test "binary scoring stops at the first failure, and gives all or nothing" {
	put_suite '"policy": {"scoring": "binary"}, "cases": [{"in": "1", "out": "1"}, {"in": "1", "out": "2"},
		{"in": "3", "out": "3"}]'
	judge s.json echo.py
	assert_verdicts 'Accepted Wrong Skipped'
	assert_json .score 0
	sed -i 's/"out": "2"/"out": "1"/' s.json
	judge s.json echo.py
	assert_json .score 100
}

@test "each case has its own limits, and the first failure decides" {
	put_suite '"defaults": {"output_limit_kb": 1}, "cases": [{"in": "1 0", "out": "1"},
		{"in": "2 0", "out": "", "time_limit_ms": 50}, {"in": "3 0", "out": "", "memory_limit_kb": 20000},
		{"in": "4 0", "out": ""}, {"in": "3 0", "out": ""}]'
	put_c limits.c 'while (a == 2) getpid(); while (a == 4) puts("loud");
		if (a == 3) for (volatile char *p = malloc(b = 50 << 20); b--;) p[b] = 1;'
	judge s.json limits.c
	assert_verdicts 'Wrong Time Memory Output Accepted'
	assert_json .verdict 'Wrong Answer'
}

@test "the guard blocks, warns or is off, and says where" {
	put_c calls.c '/* system("x") */ if (a < 0) fork(); printf("%ld", a + b);'
	mkdir folder
	put_sum folder/main.c
	put folder/extra.h 'popen(0)'
	put_suite '"cases": [{"in": "1 2", "out": "3"}]'
	judge s.json calls.c
	assert_json '[.verdict, .guard[]] | join(",")' 'Compilation Error,calls.c:7:30: call of fork'
	judge s.json folder
	assert_json '.guard[]' 'extra.h:1:1: call of popen'
	put_suite '"policy": {"guard": "warn"}, "cases": [{"in": "1 2", "out": "3"}]'
	judge s.json calls.c
	assert_json '[.verdict, (.guard | length)] | join(",")' Accepted,1
	sed -i s/warn/off/ s.json
	judge s.json calls.c
	assert_json '[.verdict, (.guard | length)] | join(",")' Accepted,0
}

@test "only the allowed languages are judged" {
	put_suite '"policy": {"languages": ["python", "cpp", "java", "php"]}, "cases": [{"out": ""}]'
	judge s.json echo.py
	assert_json '[.verdict, .warnings[]] | join(",")' Accepted
	put_sum sum.c
	run cagejudge run s.json sum.c
	((status >= 2))
	assert_contains "$output" 'py, cpp, java, php'
}

@test "a folder is a suite, and an id is never a path" {
	put_suite '"cases": [{"id": "../escaped", "in": "1", "out": "1"}]'
	mkdir problem
	mv s.json problem/problem.json
	judge problem echo.py --out out
	assert_json '[.problem, .verdict] | join(",")' problem,Accepted
	assert_equal "$(find . -maxdepth 1 -name 'escaped*')" ''
	assert_equal "$(cat out/1#.._escaped-team_output)" 1
}

@test "a bad suite is refused before anything runs" {
	put_suite '"cases": [{"out_file": "link"}]'
	mkdir problem
	mv s.json problem
	ln -s ../echo.py problem/link
	run cagejudge run problem/s.json echo.py
	assert_status 2
	assert_contains "$output" "s.json: cases[0].out_file: \"link\" leaves the suite's folder"
	truncate -s 65M huge.json
	run cagejudge run huge.json echo.py
	assert_status 2
	assert_contains "$output" 'larger than 64 MiB'
}
