#!/usr/bin/env bats
# cagejudge new and hunt, and the commands in the authors' manual pages.

load helper

# run_page PAGE: runs the page's blocks of commands as one script, which any failure ends.
run_page() {
	awk '/^```$/ { inside = !inside; next } inside' "$SOURCE_DIR/man/$1.scd" >"$TMPDIR/page"
	[[ -s $TMPDIR/page ]] || fail "$1 has no commands"
	run bash -ex "$TMPDIR/page"
	assert_status 0
}

# put_generator: a falls from 993 as the seed rises, and b is the argument, or 0.
put_generator() {
	put generate.c '#include <stdio.h>' '#include <stdlib.h>' \
		'int main(int n, char **v) { printf("%d %s\n", 1000 - atoi(v[1]) * 7, n > 2 ? v[2] : "0"); }'
}

@test "the commands of cagejudge-authoring(7) build a problem" {
	need pandoc
	run_page cagejudge-authoring.7
	assert_contains "$output" $'\na test is missing'
	assert_contains "$output" $'\nfound'
	assert_contains "$output" '0 failed, 0 warned'
	assert_contains "$(<stretch.html)" 'The best stretch'
	run -1 --separate-stderr cagejudge run --json --all stretch.zip stretch/sols/wrong/empty.c
	assert_json '"\(.verdict) \(.score)"' 'Wrong Answer 60'
}

@test "the examples of new, hunt, export and import work" {
	for name in new hunt export import; do
		mkdir "$name" && cd "$name"
		run_page "cagejudge-$name.1"
		cd ..
	done
	[[ -s $(echo hunt/hunt/*.in) ]]
}

@test "a new problem of either format validates, verifies and compares by tokens" {
	need pandoc
	put_c joined.c 'printf("12\n");'
	put_c parted.c 'printf("1\n\n  2");'
	for format in moj icpc; do
		run -0 cagejudge new --format $format "a b/$format" --title 'Sum: "x" é' --author "D'Arc"
		run -0 cagejudge validate "a b/$format"
		assert_contains "$output" '0 failed, 0 warned'
		run -0 cagejudge verify "a b/$format"
		run -0 cagejudge render "a b/$format"
		assert_matches "$output" 'Sum: .*x.* é'
		find "a b/$format" \( -name '*.ans' -o -path '*/output/*' \) -exec sh -c 'echo 1 2 >"$1"' - {} \;
		run -1 cagejudge run -t 2 "a b/$format" joined.c
		run -0 cagejudge run -t 2 "a b/$format" parted.c
	done
}

@test "a new problem compares by tokens under mojtools too, and gives way to a checker" {
	cagejudge new p
	put answer '1 2'
	put joined 12
	printf ' 1\r\n\n2' >parted
	run -6 p/scripts/compare.sh joined answer
	run -4 p/scripts/compare.sh parted answer
	put any.cpp 'int main() {}'
	bash "$MOJTOOLS_DIR/testlib/install-checker.sh" p any.cpp
	run -0 cagejudge run -t 2 p p/sols/wrong/overflow.c
}

@test "new fills an empty folder, and leaves any other alone" {
	put .cagejudge-draft/conf 'left by an interrupted command'
	run -0 cagejudge new .
	assert_equal "$(head -n 1 docs/enunciado.md)" '% work'
	assert_equal "$(find . -name '.?*')" ''
	echo mine >conf
	run -2 cagejudge new .
	assert_equal "$(<conf)" mine
	run -2 cagejudge new conf
	run -2 cagejudge new p --format polygon
	run -2 cagejudge new p --title $'two\nlines'
	[[ ! -e p ]]
}

@test "hunt saves the smallest failing input seen" {
	make_package p
	put_sum p/sols/good/sum.c
	put_generator
	put_c odd.c 'printf("%ld\n", a % 5 == 1 && a > 0 ? -1 : a + b);'
	run -1 --separate-stderr cagejudge hunt --json p generate.c odd.c --more 100
	assert_json '"\(.inputs) \(.failure.verdict) \(.failure.seed) \(.failure.input)"' \
		'150 Wrong Answer 142 hunt/seed-142.in'
	assert_equal "$(cat hunt/*)" $'6\n6 0\n-1'
}

@test "hunt reports agreement, passes arguments on, and notices a generator that ignores its seed" {
	make_package p
	put_sum p/sols/good/sum.c
	put_generator
	put_c left.c 'printf("%ld\n", a);'
	run -0 cagejudge hunt p generate.c left.c --runs 60
	assert_contains "$output" 'agrees with sum.c on 60 distinct inputs'
	[[ ! -e hunt ]]
	run -1 cagejudge hunt p generate.c left.c --seed 5 --runs 1 --more 0 --out found -- -3
	assert_equal "$(<found/seed-5.in)" '965 -3'
	put same.sh 'echo 1 0'
	run -0 cagejudge hunt p same.sh left.c --runs 3
	assert_contains "$output" 'always printed the same'
}

@test "hunt uses the problem's checker, and counts a crash" {
	make_package p
	put p/conf 'CHECKER="float eps=0.5"'
	put_sum sum.c
	put_generator
	put_c near.c 'if (a == 986) abort(); printf("%f\n", a + b + 0.25);'
	run -1 --separate-stderr cagejudge hunt --json p generate.c near.c -r sum.c --runs 5 --more 0
	assert_json '"\(.failure.verdict) \(.failure.seed)"' 'Runtime Error 2'
}

@test "hunt plays against a referee" {
	put p/conf
	put p/tl 'TL[default]=2'
	add_test p t1 '3 9' ''
	bash "$MOJTOOLS_DIR/interactive/install-interactive.sh" p "$MOJTOOLS_DIR/script-templates/interativo/files/arbitro.sh"
	# shellcheck disable=SC2016
	put generate.sh 'echo $1 9'
	# shellcheck disable=SC2016
	put p/sols/good/count.sh 'for n in {1..9}; do echo $n; read -r reply; [[ $reply != = ]] || break; done'
	sed 's/{1..9}/1 2 4 5/' p/sols/good/count.sh >skips.sh
	run -1 cagejudge hunt p generate.sh skips.sh --runs 5 --more 0
	assert_equal "$(cat hunt/*.in)" '3 9'
}

@test "hunt never blames the candidate for its helpers" {
	make_package p
	put_sum sum.c
	put_generator
	put broken.c 'int main( {'
	put_c crash.c 'abort();'
	put fails.sh 'echo no luck >&2; exit 1'
	run -2 cagejudge hunt p generate.c sum.c
	assert_contains "$output" '--reference'
	run -2 cagejudge hunt p fails.sh sum.c -r sum.c
	assert_contains "$output" $'the generator, fails.sh, got Runtime Error with the seed 1:\nno luck'
	run -2 cagejudge hunt p generate.c sum.c -r crash.c
	assert_contains "$output" 'the reference, crash.c'
	run -2 cagejudge hunt p generate.c broken.c -r sum.c --runs 1
	assert_contains "$output" 'broken.c does not compile'
	run -2 cagejudge hunt p generate.c sum.c -r sum.c --runs 0
	[[ ! -e hunt ]]
}
