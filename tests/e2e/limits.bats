#!/usr/bin/env bats
# Input beyond a limit of cagejudge-limits(7) is refused by name, in little memory and time.
# shellcheck disable=SC2016

load helper

CAP_KB=131072
CAP_S=20

# repeat COUNT TEXT
repeat() { yes -- "$2" | head -n "$1" | tr -d '\n'; }
# huge FILE: takes no room on the disk, and cannot be read within the caps.
huge() { truncate -s 64G "$1"; }
# nest COUNT FOLDER
nest() { mkdir -p "$2/$(repeat "$1" d/)"; }

make_clean() {
	put sum.sh 'read a b; echo $((a + b))'
	make_package moj 1
	put icpc/problem.yaml 'name: Sum' 'limits: {time_limit: 1}'
	put icpc/data/secret/1.in '1 2'
	put icpc/data/secret/1.ans 3
	put class/grade.yaml '- {name: sum.sh, test_cases: []}'
	mkdir class/ana
}

# Each row is "WORDS | SETUP | ARGUMENTS". After SETUP, cagejudge must fail with ARGUMENTS, and say WORDS.
assert_refusals() {
	local words setup arguments
	while IFS='|' read -r -u 5 words setup arguments; do
		cd "$(mktemp -d "$BATS_TEST_TMPDIR/row-XXXXXX")" || return
		make_clean
		eval "$setup"
		run bash -c "ulimit -S -d $CAP_KB && exec timeout $CAP_S cagejudge $arguments"
		assert_matches "$setup: $status" ': [123]$'
		assert_contains "$setup: $output" "${words% }"
	done 5<&0
}

@test "a MOJ package" {
	assert_refusals <<-'END'
		conf: larger than 16 MiB | huge moj/conf | run moj sum.sh
		tl: larger than 16 MiB | huge moj/tl | run moj sum.sh
		score: larger than 16 MiB | huge moj/tests/score | run moj sum.sh
		more than 20000 patterns | { repeat 5000000 't '; echo '- 1'; } >moj/tests/score | run moj sum.sh
		more than 1000000000 points | put moj/tests/score 't* - 1000000001' | run moj sum.sh
		from 1 to 4194304 | put moj/conf MEMLIMITMB=4194305 | run moj sum.sh
		up to 86400 seconds | put moj/tl 'TL[sh]=86401' | run moj sum.sh
		does not give a time | put moj/tl "TL[sh]='$(repeat 1000000 '(')1'" | run moj sum.sh
		assign 1024 KiB | put moj/conf 'printf -v A %2000000s' | run moj sum.sh
		more than 32 folders deep | nest 40 moj/scripts | run moj sum.sh
		larger than 16 MiB | mkdir moj/docs; huge moj/docs/enunciado.md | render moj
	END
}

@test "YAML and an ICPC package" {
	assert_refusals <<-'END'
		problem.yaml: larger than | huge icpc/problem.yaml | run icpc sum.sh
		limit of 1 MiB | repeat 1048577 '#' >icpc/problem.yaml | run icpc sum.sh
		32 levels | put icpc/problem.yaml "name: $(repeat 1000000 '[')" | run icpc sum.sh
		100000 values | put icpc/problem.yaml "a: &a [$(repeat 9000 0,)0]" "b: [$(repeat 9000 '*a,')0]" | run icpc sum.sh
		to 86400 | put icpc/problem.yaml 'limits: {time_limit: 86401}' | run icpc sum.sh
		to 16777216 | put icpc/problem.yaml 'limits: {memory: 16777217}' | run icpc sum.sh
		32 folders deep | nest 40 icpc/data/secret | run icpc sum.sh
	END
}

@test "a suite" {
	suite() { put s.json "{\"version\": 2, \"cases\": [{\"out\": \"1\", $1}]}"; }
	assert_refusals <<-'END'
		larger than 64 MiB | huge s.json | run s.json sum.sh
		64 levels | repeat 5000000 '[' >s.json | run s.json sum.sh
		1000000 values | { echo '['; repeat 5000000 0,; } >s.json | run s.json sum.sh
		1000 bytes | suite "\"id\": \"$(repeat 1001 x)\"" | run s.json sum.sh
		to 600000 | suite '"time_limit_ms": 600001' | run s.json sum.sh
		to 1e+12 | suite '"points": 2e12' | run s.json sum.sh
		1000000 bytes | suite "\"dv\": \"[$(repeat 300000 '1>2,')1>2]\"" | run s.json sum.sh
	END
}

@test "sources, archives and languages" {
	export XDG_DATA_HOME=data
	own() { put data/cagejudge/lang/own/lang.ini '[run]' "$@"; }
	assert_refusals <<-'END'
		limit of 102400 KiB | huge sum.sh | run moj sum.sh
		limit of 102400 KiB | put s.json '{"version": 2, "cases": [{"out": ""}]}'; huge a.c | run s.json a.c
		limit of 128 KiB | huge sum.sh | run icpc sum.sh
		32 levels | nest 40 source; cp sum.sh source | run moj source --lang sh
		limit of 20 MiB | tar -cf a.tar sum.sh; truncate -s 21M a.tar | run moj a.tar --lang sh
		limit of 1024 MiB | tar -cf p.tar icpc; huge p.tar | run p.tar sum.sh
		larger than 16 MiB | huge Dockerfile | image show ./Dockerfile
		64 KiB | put Dockerfile 'ENV A=a' "$(printf 'ENV A=$A$A\n%.0s' {1..60})" | image show ./Dockerfile
		14 KiB | put Dockerfile "ENV RUN_COMMAND=$(repeat 15000 x)" | image add own --dockerfile Dockerfile
		256 KiB | own "command = sh $(repeat 262144 x)" | run moj sum.sh --lang own
	END
}

@test "a class" {
	task() { put class/grade.yaml "- {name: sum.sh, $1}"; }
	assert_refusals <<-'END'
		grade.yaml: larger than | huge class/grade.yaml | grade class
		overrides.csv: larger than 16 MiB | huge class/overrides.csv | grade class
		to 100000 | task 'test_cases: [], max_score: 100001' | grade class
		to 3600 | task 'test_cases: [], timeout: 3601' | grade class
		16384 bytes | task "test_cases: [{bash_test: {command: $(repeat 16385 x), expected: x}}]" | grade class
	END
}

@test "arguments" {
	assert_refusals <<-'END'
		to 1024 | | run moj sum.sh --lanes 1025
		to 86400 | | run moj sum.sh --time 86401
		1024 words | | box -- true $(seq 1024)
		32768 bytes | | box -- true $(printf %032768d 0)
		16 bots | | match $(printf 'sum.sh %.0s' {0..17})
		to 86400 | | match sum.sh sum.sh sum.sh --match-s 86401
		to 10000000 | | hunt moj sum.sh sum.sh --runs 10000001
		to 65536 | | serve . --max-body 65537
		to 1000000 | | serve . --max-queue 1000001
		100 bytes | | token add $(printf %0101d 0)
	END
}
