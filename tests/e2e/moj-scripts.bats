#!/usr/bin/env bats
# The installers, templates and libraries of the mojtools folder, and the packages that they make.
# shellcheck disable=SC2016
load helper

setup() {
	common_setup
	put p/tl 'TL[default]=20'
	put p/conf '# No settings.'
}

# As MOJ's editor does it.
use_template() {
	cp -RL "$MOJTOOLS_DIR/script-templates/$1/files" p/scripts
}

# judges LANGUAGE SOURCE VERDICT
judges() {
	build_and_test "$1" "$2" p y
	assert_equal "$verdict" "$3"
}

need_mojtools() {
	[[ ${MOJTOOLS_SRC-} ]] || skip 'MOJTOOLS_SRC does not name a checkout of mojtools'
}

# Stands in for a testlib checker: any output but 0 is right.
put_checker() {
	put "$1" '#include <fstream>' \
		'int main(int, char **v) { int n = 0; std::ifstream(v[2]) >> n; return n == 0 ? 1 : n == 13 ? 3 : 0; }'
}

put_guesser() {
	put guess.sh 'low=1 high=100' 'while :; do' 'echo $((mid = (low + high) / 2)); read -r hint' \
		'case $hint in "<") high=$((mid - 1)) ;; ">") low=$((mid + 1)) ;; *) exit ;; esac; done'
	put p/tests/input/t1 '50 7'
	put p/tests/input/t2 '25 7'
}

@test "a function submission is judged in each language, and one that reads the input fails" {
	add_test p t1 '2 1 2 3 4 424242' $'3\n7'
	bash "$MOJTOOLS_DIR/fn/install-fn.sh" p
	assert_equal "$(head -n 1 p/conf)" FUNCTION_LANGS=c,cpp,py,java,rs
	put add.c 'int add(int a, int b) { return a + b; }'
	cp add.c add.cpp
	put add.py 'def add(a, b): return a + b'
	put Main.java 'class Main { static int add(int a, int b) { return a + b; } }'
	put add.rs 'fn add(a: i32, b: i32) -> i32 { a + b }'
	for source in add.c add.cpp add.py Main.java add.rs; do
		judges "${source##*.}" "$source" Accepted,100p
	done
	put greedy.c '#include <stdio.h>' 'int add(int a, int b) { if (a == 3) scanf("%*d"); return a + b; }'
	judges c greedy.c 'Wrong Answer,0p'

	run bash "$MOJTOOLS_DIR/fn/install-fn.sh" p --langs c,cobol
	assert_status 1
}

@test "a banned function is a Compilation Error, but not in a comment or a string" {
	add_test p t1 '1 2' 3
	use_template ban-funcoes-c
	put_c fair.c '/* strlen(x) */ printf("%ld%.0s\n", a + b, "strlen(x)");'
	put_c cheat.c 'printf("%ld\n", a + (long)strlen(getenv("HOME")) - 2);'
	for language in c cpp; do
		judges "$language" fair.c Accepted,100p
		judges "$language" cheat.c 'Compilation Error'
		assert_contains "$(<"$workdir/compile.log.stderr")" 'bans: strlen'
	done
}

@test "the float template forgives small differences and nothing else" {
	use_template compare-float
	put echo.sh cat
	add_test p close 'x 1.0004 -2' $'x\n1 -2.0'
	add_test p far 1.002 1
	add_test p long '1 2' 1
	add_test p nan nan 1
	add_test p short 1 '1 2'
	judges sh echo.sh 'Wrong Answer,20p'
	assert_equal "$(<"$workdir/close-log.verdict")" AC
}

@test "conf can name a built-in checker" {
	put echo.sh cat
	add_test p t1 1.004 1
	put p/conf 'CHECKER="float eps=0.01"'
	judges sh echo.sh Accepted,100p
	put p/conf CHECKER=flaot
	build_and_test sh echo.sh p
	assert_matches "$verdict" '^Judge Error.*conf: CHECKER=flaot'
}

@test "an OpenMP problem gets a thread for each of its CPUs" {
	add_test p t1 '1 2' 2
	put p/conf CPUNEEDED=2
	use_template paralelo-openmp
	put_c threads.c $'int n = 0;\n#pragma omp parallel reduction(+:n)\nn++;\nprintf("%d\\n", n);'
	judges c threads.c Accepted,100p
}

@test "an MPI problem gets a process for each of its CPUs, and a crash in one counts" {
	need mpicc
	add_test p t1 20 40
	add_test p t2 0 0
	put p/conf CPUNEEDED=2
	use_template paralelo-mpi
	put ranks.c <<-'END'
		#include <mpi.h>
		#include <stdio.h>
		int main(int argc, char **argv) {
			int rank, n = 0, sum;
			MPI_Init(&argc, &argv);
			MPI_Comm_rank(MPI_COMM_WORLD, &rank);
			if (rank == 0) scanf("%d", &n);
			MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD);
			if (rank == 1 && n == 0) __builtin_trap();
			MPI_Reduce(&n, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
			if (rank == 0) printf("%d\n", sum);
			return MPI_Finalize();
		}
	END
	judges c ranks.c 'Runtime Error,50p'

	# Older packages fix the number of processes, and say nothing of CPUs.
	put p/conf '# No settings.'
	rm p/tests/input/t2
	put_script p/scripts/c/run.sh '#!/bin/bash' 'cd /tmp/dir && source binfile.sh && mpirun -np 2 ./$BIN </tmp/in >/tmp/out'
	judges c ranks.c Accepted,100p
}

@test "install-checker keeps what it replaces, and fails for a checker that rejects the expected output" {
	add_test p t1 1 5
	put_script p/scripts/compare.sh '#!/bin/sh' 'exit 6'
	put_checker checker.cpp
	bash "$MOJTOOLS_DIR/testlib/install-checker.sh" p checker.cpp
	assert_contains "$(<p/.replaced/compare.sh)" 'exit 6'
	put echo.sh cat
	judges sh echo.sh Accepted,100p

	add_test p t1 1 0
	run bash "$MOJTOOLS_DIR/testlib/install-checker.sh" p checker.cpp
	assert_status 1
	assert_contains "$output" 'does not accept the expected output of t1'
}

@test "an author's compare.sh can call the bridge and then decide for itself" {
	add_test p t1 1 5
	add_test p t2 0 5
	put_checker p/scripts/checker.cpp
	put_script p/scripts/compare.sh '#!/bin/bash' '"$MOJTOOLS_DIR/testlib/checker-bridge.sh" --pkg "${0%/*}/.." "$@"' \
		'[[ $? == 4 ]] && exit 5 || exit 6'
	put echo.sh cat
	judges sh echo.sh 'Wrong Answer,50p'
	assert_equal "$(<"$workdir/t1-log.verdict")" AC,PE
}

@test "a missing testlib.h is a Judge Error that says where to put it" {
	[[ ! -e /usr/include/testlib.h && ! -e /usr/local/include/testlib.h ]] || skip 'this host has a testlib.h'
	unset TESTLIB_H
	add_test p t1 5 '1 4'
	use_template checker-testlib
	put echo.sh cat
	build_and_test sh echo.sh p
	assert_matches "$verdict" '^Judge Error.*needs testlib.h.*mojtools/testlib/testlib.h'
}

@test "the testlib templates work with the real testlib.h" {
	[[ ${TESTLIB_H-} ]] || skip 'TESTLIB_H does not name a testlib.h'
	add_test p t1 5 '1 4'
	add_test p t2 1001 '1 1000'
	use_template checker-testlib
	put split.sh 'echo 2 3'
	judges sh split.sh 'Wrong Answer,50p'
	run --separate-stderr bash "$MOJTOOLS_DIR/testlib/install-validator.sh" p \
		"$MOJTOOLS_DIR/script-templates/validator-testlib/files/validator.cpp"
	assert_status 1
	assert_contains "$output" '"verdict":"invalid"'
}

@test "validator-run tells valid, invalid and unchecked inputs apart, and calibration records its row" {
	add_test p t1 0 0
	run bash "$MOJTOOLS_DIR/testlib/validator-run.sh" p
	assert_json .verdict none
	put p/scripts/validator.cpp '#include <cstdio>' '#include <unistd.h>' \
		'int main() { int n; scanf("%d", &n); if (n == 9) pause(); fputs("too\nbig", stderr); return n; }'
	add_test p t2 3 3
	put p/sols/good/echo.sh cat
	bash "$MOJTOOLS_DIR/calibreitor.sh" p
	output=$(<p/.calib-sols.json)
	assert_json '.[0] | [.category, .verdict, .tests[].code, .tests[1].msg] | join(";")' 'validator;invalid;OK;INVALID;too big'

	add_test p t3 9 9
	VALIDATOR_TL=1 run bash "$MOJTOOLS_DIR/testlib/validator-run.sh" p
	assert_json '[.verdict, .tests[2].code] | join(";")' 'error;FAIL'
	VALIDATOR_BUDGET=0.000001 run bash "$MOJTOOLS_DIR/testlib/validator-run.sh" p
	assert_json '.tests | all(.msg | test("BUDGET"))' true
}

@test "the interactive templates judge and rank" {
	put_guesser
	use_template interativo
	judges sh guess.sh Accepted,100p
	rm -r p/scripts
	use_template interativo-rank
	judges sh guess.sh 'Accepted, Score 11, AA (2/2)'
	put p/tests/input/t3 '1 2'
	judges sh guess.sh 'Wrong Answer, Score 0, AAW (2/3)'
}

@test "a rank adds decimals, and a language with no folder is interactive all the same" {
	put p/tests/input/t1 1.25
	put p/tests/input/t2 2.5
	put p/tests/input/t3 'no number'
	printf 'import sys\r\nsys.stderr.write(open(sys.argv[1]).read() if not sys.stdin.read() else "WRONG")\r\n' >referee.py
	bash "$MOJTOOLS_DIR/interactive/install-interactive.sh" p referee.py --score --langs c
	put quiet.sh :
	judges sh quiet.sh 'Accepted, Score 3.75, AAA (3/3)'
	assert_equal "$(report_value SCORE)" 3
}

@test "install-interactive fails for a referee that does not compile, and a new referee replaces it" {
	put referee.cpp 'int main( {'
	run bash "$MOJTOOLS_DIR/interactive/install-interactive.sh" p referee.cpp
	assert_status 1
	assert_contains "$output" error
	put_guesser
	bash "$MOJTOOLS_DIR/interactive/install-interactive.sh" p "$MOJTOOLS_DIR/script-templates/interativo/files/arbitro.sh"
	judges sh guess.sh Accepted,100p
}

@test "packages with mojtools' own stubs, or full copies of its scripts, keep the referee from the player" {
	need_mojtools
	put_guesser
	put peek.sh 'ls /tmp/dir/arbitro* /tmp/in >&2 && echo 50'
	put_script p/scripts/arbitro.sh <"$MOJTOOLS_DIR/script-templates/interativo/files/arbitro.sh"
	install -D "$MOJTOOLS_SRC/interactive/run.sh" p/scripts/sh/run.sh
	for kind in -stub ''; do
		install "$MOJTOOLS_SRC/interactive/prep$kind.sh" p/scripts/sh/prep.sh
		install "$MOJTOOLS_SRC/interactive/compare$kind.sh" p/scripts/compare.sh
		install "$MOJTOOLS_SRC/interactive/summary${kind:--score}.sh" p/scripts/summary.sh
		judges sh guess.sh 'Accepted, Score 11, AA (2/2)'
		judges sh peek.sh 'Wrong Answer, Score 0, WW (0/2)'
		assert_equal "$(compgen -G "$workdir/cagefiles/arbitro*")" ''
	done
}

@test "packages with mojtools' own checker stub, or a full copy of its bridge, are judged" {
	need_mojtools
	add_test p t1 1 5
	add_test p t2 0 5
	put_checker p/scripts/checker.cpp
	put echo.sh cat
	for script in compare-stub.sh checker-bridge.sh; do
		install "$MOJTOOLS_SRC/testlib/$script" p/scripts/compare.sh
		judges sh echo.sh 'Wrong Answer,50p'
	done
}

@test "a package from our installer still works after switching back to mojtools" {
	need_mojtools
	bwrap --ro-bind / / --unshare-all true || skip 'bwrap does not work for this account'
	put_guesser
	bash "$MOJTOOLS_DIR/interactive/install-interactive.sh" p "$MOJTOOLS_DIR/script-templates/interativo/files/arbitro.sh" --score
	MOJTOOLS_DIR=$MOJTOOLS_SRC judges sh "$PWD/guess.sh" 'Accepted, Score 11, AA (2/2)'
}

@test "a byte-order mark in test data is named, and blames no submission" {
	put_sum sum.c
	add_test p t1 '1 2' $'\xef\xbb\xbf3\r'
	judges c sum.c Accepted,100p
	iconv -t UTF-16 <<<3 >p/tests/output/t1
	build_and_test c sum.c p
	assert_matches "$verdict" '^Judge Error.*tests/output/t1 .*UTF-16'
	add_test p t1 $'\xef\xbb\xbf1 2' 3
	build_and_test c sum.c p
	assert_matches "$verdict" '^Judge Error.*tests/input/t1 .*UTF-8'
	put p/conf ALLOWBOM=y
	judges c sum.c 'Possible Runtime Error, non-zero return,0p'
}

@test "a package can bring a language of its own" {
	add_test p t1 1 hello
	put_script p/scripts/text/compile.sh '#!/bin/sh' 'cd /tmp/rwdir && echo BIN=$(ls *.text) >/tmp/out'
	put_script p/scripts/text/run.sh '#!/bin/bash' 'cd /tmp/dir && source binfile.sh && cat "$BIN" >/tmp/out'
	put a.text hello
	judges text a.text Accepted,100p
}

@test "the sourced libraries give MOJ's server its answers" {
	assert_equal "$(bash "$MOJTOOLS_DIR/lang-canon.sh" CC)" cpp
	run --separate-stderr bash -c 'source "$MOJTOOLS_DIR/tl-methods.sh"
		declare -A table=([c]=.5 [py]=10 [java]=9 [default]=20)
		tl_unify_table table
		KATTIS_AC_TO_TIME_LIMIT=2.5 KATTIS_TIME_RESOLUTION=0 TLMETHOD=kattis
		echo $(kattis_params) $(tl_kattis 0.45 2 0.1) $(tl_kattis 0.01 2 1) $(tl_method_of) ${table[c]} ${table[default]}'
	assert_equal "$output" '2.5 1.5 1.0 0.9 1 kattis 10 10'
	assert_contains "$stderr" KATTIS_TIME_RESOLUTION
}
