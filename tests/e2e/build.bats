#!/usr/bin/env bats
# The build step: names, several files, limits, broken toolchains, authors' scripts and the cache.
# shellcheck disable=SC2016
load helper

setup() {
	common_setup
	make_package sum 1 20
	LANGUAGES=$HOME/.local/share/cagejudge/lang CACHE=$XDG_CACHE_HOME/cagejudge/builds
}

# judged VERDICT SOURCE [OPTION...]
judged() {
	run --separate-stderr cagejudge run sum "${@:2}" --json
	assert_json .verdict "$1"
}

assert_log() {
	assert_contains "$(jq -r .compile_output <<<"$output")" "$1"
}

put_java() {
	put "$1" "$2" "public class Adder { public static void main(String[] a) { var s = new java.util.Scanner(System.in);" \
		'System.out.println(s.nextInt() + s.nextInt()); } }'
}

put_everything() {
	put "$@" '#include <bits/stdc++.h>' 'int main() { long a, b; std::cin >> a >> b; std::cout << a + b; }'
}

# A language that marks each build with a number of its own, so that a cached one shows.
add_stamping_language() {
	put "$LANGUAGES/stamp/lang.ini" '[language]' 'extensions = .stamp' '[compile]' \
		"command = bash -c 'echo \"built \$SRANDOM\$SRANDOM\" >>{entry}; cp {entry} made'" 'program = made' \
		'[run]' 'command = head -n 1 made'
}

@test "any name works for a source" {
	for name in 'a b (1).c' -o.c @list.c .c '$(x);.c' ação.c $'\xff.c' binfile.sh.c SUM.C sum.txt "$(printf 'n%.0s' {1..250}).c"; do
		put_sum "./$name"
		judged Accepted "./$name" --lang c
	done
	put binfile.sh 'read a b; echo $((a + b))'
	build_and_test sh binfile.sh sum
	assert_equal "$verdict" Accepted,100p
}

@test "a Java file needs not be named after its class, and may have a package, a byte-order mark and CRLF" {
	put_java 'my answer (2).java' $'\xef\xbb\xbfpackage org.school;\r'
	judged Accepted 'my answer (2).java'
}

@test "a script saved with CRLF runs" {
	put sum.sh $'read a b\r' $'echo $((a + b))\r'
	judged Accepted sum.sh
}

@test "a folder is one program" {
	put c/lib/add.h 'long add(long, long);'
	put c/lib/add.c 'long add(long a, long b) { return a + b; }'
	put c/-start.c '#include <stdio.h>' '#include "lib/add.h"' \
		'int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", add(a, b)); }'
	judged Accepted c
	put py/add.py 'def add(a, b): return a + b'
	put py/start.py 'from add import add' 'if __name__ == "__main__": print(add(*map(int, input().split())))'
	judged Accepted py
	put_java java/Adder.java ''
	put java/Aaa.java 'class Aaa { static void run(String[] words) {} }'
	judged Accepted java
}

@test "all the files of a Prolog folder are loaded" {
	need swipl
	put pl/add.pl 'add(A, B, C) :- C is A + B.'
	put pl/start.pl 'main :- read_line_to_string(user_input, L), split_string(L, " ", "", W),' \
		'maplist(number_string, [A, B], W), add(A, B, C), writeln(C).'
	judged Accepted pl
}

@test "a folder with no source, or no clear start, says so" {
	put none/notes.txt 'nothing'
	judged 'Compilation Error' none --lang c
	assert_log 'no C source'
	put two/a.sh true
	put two/b.sh true
	judged 'Compilation Error' two
	assert_log 'several sources'
}

@test "a folder cannot bring in the answers through a link" {
	put work/main.sh 'cat answer'
	put work/own 2
	ln -s own work/answer
	judged Accepted work
	ln -sf ../sum/tests/output/t1 work/answer
	judged 'Compilation Error' work
	assert_log 'answer is neither a file of the submission'
}

@test "a source over the limits is refused" {
	truncate -s 101M big.c
	judged 'Compilation Error' big.c
	assert_log 'over the limit of 102400 KiB'
	mkdir many
	touch many/{1..2001}.c
	judged 'Compilation Error' many
	assert_log 'limit of 2000 files'
	rm many/{902..2001}.c
	judged 'Compilation Error' many
	assert_log '900 sources at most'
}

@test "a compile that takes too long names the limit" {
	put sum/scripts/cpp/compile-tl 1
	put slow.cpp 'template <int N> constexpr long spin() { long s = 0; for (int i = 0; i < 200000; i++) s += i ^ N; return s; }' \
		'template <int N> struct All { static constexpr long v = spin<N>() + All<N - 1>::v; };' \
		'template <> struct All<0> { static constexpr long v = 0; };' 'int main() { return All<800>::v; }'
	judged 'Compilation Error' slow.cpp
	assert_log 'time limit of 1 s'
}

@test "a compile that takes too much memory names the limit" {
	put sum/conf 'COMPILEMEMLIMIT=64'
	put zero.c '#include "/dev/zero"'
	judged 'Compilation Error' zero.c
	assert_log 'memory limit of 64 MiB'
}

@test "a compile that writes too much names the limit" {
	put huge.c 'char table[1500000000] = { 1 };' 'int main(void) { return table[5]; }'
	judged 'Compilation Error' huge.c
	assert_matches "$(jq -r .compile_output <<<"$output")" '(file size limit of 1024|memory limit of 2048) MiB'
}

@test "a Latin-1 source with an error gives a report that parses" {
	put latin.c $'int a\xe7\xe3o = ;'
	judged 'Compilation Error' latin.c
	assert_log error
}

@test "a missing toolchain is never the submission's fault" {
	put "$LANGUAGES/gone/lang.ini" '[language]' 'extensions = .gone' 'packages = gone-dev' '[run]' 'command = no-such-tool {program}'
	put a.gone x
	run cagejudge run sum a.gone
	assert_contains "$output" 'needs no-such-tool, which this host lacks: apt install gone-dev'
	refute_contains "$output" 'Compilation Error'
	build_and_test gone a.gone sum
	assert_status 3
}

@test "a report names the toolchain without its target" {
	put a.own 'echo 2'
	for said in 'x86_64-linux-gnu-echo 1.0:echo 1.0' 'GNU not-echo 1.0:GNU not-echo 1.0'; do
		put "$LANGUAGES/own/lang.ini" '[language]' 'extensions = .own' '[version]' "command = echo ${said%:*}" \
			'[run]' 'command = sh {folder}/{program}'
		MOJ_PROBLEM_ID=sum build_and_test own a.own sum
		assert_equal "$(report_value TOOLCHAIN_VER)" "${said#*:}"
	done
}

@test "a broken toolchain is never the submission's fault" {
	need ghc
	mkdir -p "$LANGUAGES"
	cp -R "$DATA_DIR/lang/hs" "$LANGUAGES"
	[[ -d /var/lib/ghc ]] || skip 'this GHC keeps its packages elsewhere'
	sed -i '/^binds/d' "$LANGUAGES/hs/lang.ini"
	put list.hs 'import Data.List' 'main = print (sort [2])'
	judged 'Judge Error' list.hs
	assert_contains "$output" 'toolchain is broken'
}

@test "nor is a runtime that cannot start, though the same exit code from a program is" {
	put "$LANGUAGES/lame/lang.ini" '[language]' 'extensions = .lame' '[run]' 'command = env no-such-tool {program}'
	put "$LANGUAGES/lame/hello.lame" x
	put a.lame x
	judged 'Judge Error' a.lame
	assert_matches "$output" 'toolchain is broken.*no-such-tool'
	put a.sh no-such-tool
	judged 'Runtime Error' a.sh
	put_c a.c 'return 127;'
	judged 'Runtime Error' a.c
}

@test "a mistake in lang.ini is named with its line" {
	put "$LANGUAGES/odd/lang.ini" '[run]' 'comand = true'
	put_sum sum.c
	run cagejudge run sum sum.c --lang odd
	assert_contains "$output" "odd/lang.ini:2: [run] has no key 'comand'"
}

@test "a sanitized build names the faulty line, and passes a clean program" {
	put_sum clean.c
	judged Accepted clean.c --sanitize
	put_c overflow.c 'int *volatile cells = malloc(8); cells[a + b] = 1;'
	put_c leak.c 'for (int i = 0; i < 9; i++) { char *volatile lost = malloc(16); lost[0] = 1; } printf("%ld\n", a + b);'
	put_c signed.cpp 'int top = 2147483647; top += (int)a; printf("%d\n", top);'
	for name in overflow.c leak.c signed.cpp; do
		judged 'Runtime Error' "$name" --sanitize
		assert_contains "$output" "$name:7"
	done
}

@test "compile.sh's two streams keep every line" {
	put_script sum/scripts/c/compile.sh '#!/bin/bash' 'echo one; echo two >&2; echo three; echo four >&2; exit 1'
	put_sum sum.c
	judged 'Compilation Error' sum.c
	assert_log $'one\ntwo\nthree\nfour'
}

@test "a compile.sh that cannot start is the problem's fault" {
	put_script sum/scripts/c/compile.sh '#!/no/such/shell'
	put_sum sum.c
	judged 'Judge Error' sum.c
}

@test "prep.sh adds files, sees its variables, and cannot touch the host" {
	put sum/scripts/sh/extra 'plus=+'
	put_script sum/scripts/sh/prep.sh $'cp "$PROBLEMTEMPLATEDIR/scripts/sh/extra" "$1"\r' \
		'[[ $LANGUAGE == sh && -f $SRCCODE && $workdir == "$1" ]] || rm "$1/extra"' "touch '$PWD/canary'"
	put sum.sh '. ./extra; read a b; echo $((a $plus b))'
	judged Accepted sum.sh
	[[ ! -e canary ]]
}

@test "prep.sh gets only the binds that the policy names" {
	put sum.sh "[[ -d $DATA_DIR/lang ]] && echo 2"
	judged 'Runtime Error' sum.sh
	put_script sum/scripts/sh/prep.sh "EXTRABINDINGS+=' -b $DATA_DIR/lang/ -b /usr/share'"
	judged Accepted sum.sh
	put_script sum/scripts/sh/prep.sh "EXTRABINDINGS='-b /usr/..$PWD'"
	judged 'Judge Error' sum.sh
	assert_contains "$output" 'not among the binds'
}

@test "a submission is never cached" {
	put_sum sum.c
	judged Accepted sum.c
	judged Accepted sum.c
	assert_equal "$(find "$XDG_CACHE_HOME" -name 'sum*' 2>/dev/null)" ''
}

@test "an author's solution is built once, also by judges that race, and again when it changes" {
	add_stamping_language
	put sum/sols/good/two.stamp 2
	local pids=()
	for n in 1 2 3 4; do
		cp -R sum "copy$n"
		cagejudge calibrate "copy$n" >"log$n" 2>&1 &
		pids+=($!)
	done
	for pid in "${pids[@]}"; do wait "$pid"; done
	first=$(cat "$CACHE"/*/files/made)
	assert_matches "$first" $'^2\nbuilt [0-9]+$'
	cagejudge calibrate sum
	assert_equal "$(cat "$CACHE"/*/files/made)" "$first"
	put sum/sols/good/two.stamp 2 changed
	cagejudge calibrate sum
	assert_equal "$(find "$CACHE" -name made | wc -l)" 2
}

@test "the cache drops its oldest entries, but none that is in use" {
	add_stamping_language
	put sum/sols/good/two.stamp 2
	mkdir -p "$CACHE"/{old,held}
	chmod 700 "$CACHE"
	truncate -s 3G "$CACHE"/{old,held}/big
	touch -d yesterday "$CACHE"/{old,held}
	flock -s "$CACHE/held" cagejudge calibrate sum
	[[ ! -e $CACHE/old && -e $CACHE/held/big ]]
	assert_equal "$(find "$CACHE" -name made | wc -l)" 1
}

@test "a cache that others can write is not used" {
	add_stamping_language
	put sum/sols/good/two.stamp 2
	mkdir -p "$CACHE"
	chmod 777 "$CACHE"
	cagejudge calibrate sum
	assert_equal "$(ls "$CACHE")" ''
}

@test "bits/stdc++.h is precompiled, and serves only sources that start with it" {
	put_everything first.cpp '// A remark.'
	judged Accepted first.cpp
	judged Accepted first.cpp
	header=$(find "$CACHE" -name everything.h.gch)
	[[ -s $header ]]

	put shown.cpp '#include <bits/stdc++.h>' 'int main() { puts(access("/tmp/precompiled", F_OK) ? "2" : "seen"); }'
	judged Accepted shown.cpp
	put own.cpp '#include <cstdio>' 'namespace std { int vector = 2; }' 'int main() { printf("%d\n", std::vector); }'
	judged Accepted own.cpp
	put debug.cpp '#define _GLIBCXX_DEBUG' '#include <bits/stdc++.h>' 'int main() { std::vector<int> v(1); puts("2"); return v[1] * 0; }'
	judged 'Runtime Error' debug.cpp

	truncate -s 1M "$header"
	judged Accepted first.cpp
}

@test "Java runs on class-data archives that it cannot change" {
	put Main.java 'import java.io.File;' 'public class Main { public static void main(String[] a) throws Exception {' \
		'String maps = java.nio.file.Files.readString(new File("/proc/self/maps").toPath());' \
		'File archive = new File("/tmp/precompiled/java.jsa");' \
		'System.out.println(maps.contains(archive.getPath()) && !archive.canWrite() && !archive.delete() ? 2 : 0); } }'
	judged 'Wrong Answer' Main.java
	judged Accepted Main.java
}
