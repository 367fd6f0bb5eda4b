#!/usr/bin/env bats
# cagejudge export and import, and the shims in kattis/.
# shellcheck disable=SC2016

load helper

# outcomes PROBLEM: the verdict and score of each source in tries/.
outcomes() {
	local source
	for source in tries/*; do
		cagejudge run --all --json "$1" "$source" | jq -r '"\(.verdict) \(.score)"'
	done | paste -sd ,
}

# round_trip EXPECTED: p gets those outcomes as it is, exported, imported again, and converted without the original.
round_trip() {
	assert_equal "$(outcomes p)" "$1"
	cagejudge export p icpc
	assert_equal "exported $(outcomes icpc)" "exported $1"
	cagejudge export p p.kpp
	cagejudge import --strict p.kpp back
	assert_equal "restored $(outcomes back)" "restored $1"
	diff -r p/tests back/tests
	diff p/conf back/conf
	rm -r icpc/.moj icpc/.kattis.json
	cagejudge import icpc converted
	assert_equal "converted $(outcomes converted)" "converted ${2:-$1}"
}

# try NAME STATEMENTS: a bash solution that has read a and b.
try() {
	put "tries/$1.sh" 'read -r a b' "$2"
}

losses() {
	run -0 --separate-stderr cagejudge "$@" --json
	output=$(jq -r '.not_carried[]' <<<"$output")
}

make_guessing() {
	put p/conf
	put p/tl 'TL[default]=3'
	add_test p t1 '2 5' ''
	add_test p t2 '4 5' ''
	bash "$MOJTOOLS_DIR/interactive/install-interactive.sh" p \
		"$MOJTOOLS_DIR/script-templates/interativo/files/arbitro.sh" "$@"
	put tries/1.sh 'for n in 1 2 3 4 5; do echo $n; read -r reply; [[ $reply != = ]] || break; done'
	sed 's/1 2 3 4 5/4 2/' tries/1.sh >tries/2.sh
}

# make_icpc DIR [LINE...]: problem.yaml has the lines, and there is a sample.
make_icpc() {
	put "$1/problem.yaml" "${@:2}"
	add_case "$1" sample/1 1
}

# add_case DIR NAME N: its input is "N N".
add_case() {
	put "$1/data/$2.in" "$3 $3"
	put "$1/data/$2.ans" "$(($3 * 2))"
}

@test "a round trip keeps groups" {
	make_package p 0
	add_test p sample1 '1 1' 2
	add_test p easy1 '2 2' 4
	add_test p 'easy 2' '3 3' 6
	add_test p hard1 '50 50' 100
	put p/tests/score 'sample* - 0 pontos' 'hard* - 70 pontos' 'easy* - 35 pontos'
	try 1 'echo $((a + b))'
	try 2 '((a < 9)) || exit 1; echo $((a + b))'
	try 3 'echo $((a == 3 ? 0 : a + b))'
	try 4 'echo $((a == 1 ? 0 : a + b))'
	round_trip 'Accepted 105,Runtime Error 35,Wrong Answer 70,Wrong Answer 105'
}

@test "a round trip keeps the default comparison, and a built-in checker" {
	make_package p 0
	add_test p sample1 '1 2' 'A 1.0'
	add_test p t1 '3 4' 'A 3.0'
	try 1 'echo "a$a.0"'
	try 2 'printf "A\n%s.0\n" $a'
	try 3 'echo A $a.01'
	round_trip 'Accepted 100,Wrong Answer 0,Wrong Answer 0'
	rm -r icpc back converted
	put p/conf 'CHECKER="float eps=0.005 mode=relative"'
	round_trip 'Wrong Answer 0,Accepted 100,Wrong Answer 50'
	[[ ! -e icpc/output_validator ]]
}

@test "a round trip keeps a compare.sh, and its failure is no wrong answer" {
	make_package p 2
	put p/scripts/slack 1
	put_script p/scripts/compare.sh '#!/bin/bash' '[[ $(<"$1") != boom ]] || exit 9' \
		'(($(<"$1") - $(<"$2") == $(<"${0%/*}/slack"))) && exit 4' 'exit 6'
	try 1 'echo $((a + b + 1))'
	try 2 'echo 3'
	try 3 'echo boom'
	round_trip 'Accepted 100,Wrong Answer 50,Judge Error null'
}

@test "a round trip keeps a C++ checker, and export the input validator" {
	make_package p 2
	put checker.cpp '#include <cstdio>' 'int main(int, char **v) { int got = 0, wanted;' \
		'fscanf(fopen(v[2], "r"), "%d", &got); fscanf(fopen(v[3], "r"), "%d", &wanted); return got < wanted; }'
	bash "$MOJTOOLS_DIR/testlib/install-checker.sh" p checker.cpp
	put p/scripts/validator.cpp '#include <cstdio>' "int main() { return getchar() == '9' ? 3 : 0; }"
	try 1 'echo 9'
	try 2 'echo 3'
	put p/sols/good/nine.sh 'echo 9'
	round_trip 'Accepted 100,Wrong Answer 50'
	run -0 cagejudge verify icpc
	put icpc/data/secret/t1.in '9 9'
	run -1 cagejudge verify icpc
}

@test "a round trip keeps a referee" {
	make_guessing
	sed 's/1 2 3 4 5/1 2 3 3 3/' tries/1.sh >tries/3.sh
	round_trip 'Accepted 100,Accepted 100,Wrong Answer 50'
}

@test "a round trip keeps a ranking" {
	make_guessing --score
	round_trip 'Accepted 4,Accepted 7' 'Accepted 100,Accepted 100'
	losses import icpc other
	assert_contains "$output" 'any score that the validator gives'
}

@test "export names what ICPC lacks, and import restores it until the package changes" {
	make_package p 1
	put p/conf 'STACKLIMITMB=$((4 * 2))' 'CHECKER=unordered_lines' 'TLMOD[c.sum]=1'
	put p/scripts/summary.sh 'SCORE=7'
	put_script p/scripts/sh/run.sh '#!/bin/bash' 'echo 2 >/tmp/out'
	try 1 'echo never'
	losses export p icpc
	for part in STACKLIMITMB unordered_lines summary.sh 'change: sh' 'limit for each' 'input validator' \
		statement 'shell code'; do
		assert_contains "$output" "$part"
	done
	run -1 cagejudge export --strict p strict
	cagejudge import --strict icpc back
	assert_equal "$(outcomes back)" 'Accepted 7'
	sed -i 's/memory: .*/memory: 99/' icpc/problem.yaml
	losses import icpc changed
	assert_contains "$output" 'changed after its export'
	grep -x MEMLIMITMB=99 changed/conf
}

@test "export keeps bytes, names and labels, and makes no secret test a sample" {
	cagejudge new p --title 'A: "b"' --author 'Some One'
	rm p/tests/*/sample1
	printf '1 2\r\n' >p/tests/input/test1
	put p/tests/output/test1 3
	put p/tags '#two words'
	put p/docs/solucao.md 'Add them.'
	put p/docs/figures/a.png picture
	mkdir p/sols/pass && cp p/sols/good/sum.c p/sols/pass/
	run -0 bash "$MOJTOOLS_DIR/kattis/export.sh" p 'course#sum' sum.tar.gz
	tar xf sum.tar.gz
	[[ ! -e sum/data/sample ]]
	cmp p/tests/input/test1 sum/data/secret/test1.in
	grep "$(python3 -c 'import uuid; print(uuid.uuid5(uuid.NAMESPACE_URL, "urn:moj:problem:course#sum"))')" sum/problem.yaml
	run -0 cagejudge verify sum
	run -0 bash "$MOJTOOLS_DIR/kattis/import.sh" sum.tar.gz back
	for part in author tags docs scripts sols/good sols/wrong; do
		diff -r "p/$part" "back/$part"
	done
	cmp p/sols/pass/* back/sols/pass/*
}

@test "import keeps a legacy package's subtasks, validator and shared tests" {
	make_icpc icpc 'type: scoring' 'validation: custom' "validator_flags: 1 it's" 'author: Some One' 'limits: {time_limit: 2}'
	put icpc/data/testdata.yaml 'on_reject: continue' 'grader_flags: ignore_sample'
	put icpc/data/secret/testdata.yaml 'grader_flags: first_error'
	put icpc/data/secret/a/testdata.yaml 'on_reject: break' 'accept_score: 30' 'grader_flags: min'
	put icpc/data/secret/b/testdata.yaml 'on_reject: break' 'accept_score: 70' 'grader_flags: min'
	add_case icpc secret/a/x 2
	add_case icpc secret/b/y 50
	ln -s ../a/x.in ../a/x.ans icpc/data/secret/b/
	put_script icpc/output_validators/plus.sh '#!/bin/bash' 'read -r got' \
		"[[ \$5 == \"it's\" ]] && ((got == \$(<\"\$2\") + \$4)) && exit 42" 'exit 43'
	try 1 'echo $((a + b + 1))'
	try 2 '((a < 9)) || exit 1; echo $((a + b + 1))'
	try 3 'echo $((a == 2 ? 0 : a + b + 1))'
	losses import icpc p
	assert_equal "$output" 'the rule that a failed sample leaves the verdict alone'
	assert_equal "$(outcomes icpc)" 'Accepted 100,Runtime Error 30,Wrong Answer 0'
	assert_equal "$(outcomes p)" "$(outcomes icpc)"
	assert_equal "$(<p/author)" 'Some One'
	cagejudge export p again
	assert_equal "$(outcomes again)" "$(outcomes icpc)"
}

@test "import keeps sums, requirements and included code" {
	make_icpc icpc 'problem_format_version: 2025-09' 'name: Sum' 'uuid: u' 'type: scoring' 'limits: {time_limit: 2}'
	put icpc/data/secret/a/test_group.yaml 'max_score: 20'
	put icpc/data/secret/b/test_group.yaml 'max_score: 50' 'require_pass: secret/a'
	put icpc/data/secret/c/test_group.yaml 'max_score: 30' 'score_aggregation: sum'
	for name in a/2 b/3 c/4 c/5; do
		add_case icpc "secret/$name" "${name#*/}"
	done
	put icpc/include/c/wrong.h '#define BUT(n) printf("%ld\n", a == n ? 0 : a + b);'
	for n in 2 3 5; do
		put_c "tries/$n.c" $'#include "wrong.h"\nBUT('$n')'
	done
	cagejudge import icpc p
	assert_equal "$(outcomes icpc)" 'Wrong Answer 30,Wrong Answer 50,Wrong Answer 85'
	assert_equal "$(outcomes p)" "$(outcomes icpc)"
}

@test "import, and export after it, keep several passes" {
	make_icpc icpc 'problem_format_version: 2025-09' 'name: Sum' 'uuid: u' 'type: multi-pass' 'limits: {time_limit: 2}'
	add_case icpc secret/1 2
	put_script icpc/output_validator/run '#!/bin/bash' 'read -r got; read -r a b <"$1"' '((got == a + b)) || exit 43' \
		'((a == 7)) || echo 7 7 >"$3/nextpass.in"' 'exit 42'
	try 1 'echo $((a + b))'
	try 2 'echo $((a == 7 ? 0 : a + b))'
	cagejudge import --strict icpc p
	cagejudge export p again
	for problem in icpc p again; do
		assert_equal "$(outcomes $problem)" 'Accepted 100,Wrong Answer 0'
	done
}

@test "import names what MOJ lacks" {
	make_icpc icpc 'type: scoring'
	put icpc/data/secret/testdata.yaml 'on_reject: continue' 'grader_flags: accept_if_any_accepted'
	put icpc/data/secret/a/testdata.yaml 'grader_flags: avg' 'accept_score: 2.5' 'output_validator_flags: case_sensitive'
	add_case icpc secret/a/1 2
	add_case icpc secret/a/2 3
	add_case icpc secret/b 4
	put_sum icpc/submissions/accepted/two/main.c
	put icpc/submissions/accepted/two/more.c ''
	put icpc/input_validators/v.py 'exit(42)'
	losses import icpc p
	for part in 'how secret/a is scored' rounded 'Accepted for part' 'differ from test to test' accepted/two \
		'input validators' 'forfeits'; do
		assert_contains "$output" "$part"
	done
}

@test "import takes the limits by language that mojtools' export left" {
	need_mojtools_server
	python3 -c 'import yaml' || skip 'mojtools needs PyYAML'
	make_package p 2
	put p/tl 'TL[c]=0.5' 'TL[py]=1.234' 'TL[default]=0.5'
	put p/conf 'TLMOD[c.sum]=1'
	bash "$MOJTOOLS_SRC/kattis/export.sh" p 'r#p' icpc
	cagejudge import icpc back
	diff p/tl back/tl
	grep -F "TLMOD[c.sum]='1'" back/conf
	cp -r p theirs
	bash "$MOJTOOLS_SRC/kattis/sidecar.sh" theirs 'r#p'
	bash "$MOJTOOLS_DIR/kattis/sidecar.sh" p 'r#p'
	assert_equal "$(jq -S . p/.kattis.json)" "$(jq -S . theirs/.kattis.json)"
}

@test "the sidecar keeps its uuid, and a view can be judged" {
	put draft/conf
	run -0 bash "$MOJTOOLS_DIR/kattis/sidecar.sh" draft 'r#one'
	uuid=$(jq -r .uuid draft/.kattis.json)
	run -0 bash "$MOJTOOLS_DIR/kattis/sidecar.sh" draft 'r#two'
	grep "uuid: .*$uuid" draft/problem.yaml
	run -0 bash "$MOJTOOLS_DIR/kattis/sidecar.sh" none 'r#none'
	make_icpc icpc 'limits: {time_limit: 2}'
	add_case icpc secret/1 2
	run -0 bash "$MOJTOOLS_DIR/kattis/normalize.sh" icpc view
	[[ view/tests/input/sample1 -ef icpc/data/sample/1.in ]]
	put_sum sum.c
	build_and_test c sum.c view y
	assert_equal "$verdict" Accepted,100p
}

@test "a refusal names its cause and writes nothing" {
	make_package p 1
	put taken/mine
	run -2 cagejudge export p taken
	assert_equal "$(ls -A taken)" mine
	run -2 cagejudge export p none/p.zip
	run -2 cagejudge import p out
	cagejudge export p icpc
	run -2 cagejudge export icpc out
	put canary 'a secret'
	ln -s "$PWD/canary" p/samples
	run -2 cagejudge export p out
	assert_contains "$output" 'leads out of the package'
	ln -s "$PWD/canary" icpc/.moj/samples
	run -1 bash "$MOJTOOLS_DIR/kattis/import.sh" icpc out
	assert_contains "$output" 'leads out of the package'
	[[ ! -e out ]]
}

@test "no shell code and no path comes back from the hidden folder" {
	make_package p 1
	cagejudge export p icpc
	cp -r icpc other
	put icpc/.moj/conf 'touch marker'
	cagejudge import icpc one
	run -1 grep -r marker one
	sed -i 's|:"t1"|:"../../../marker"|' other/.kattis.json
	grep marker other/.kattis.json
	cagejudge import other two
	assert_equal "$(find . -name marker)" ''
}
