#!/usr/bin/env bats
# A referee and a player in two cages, by MOJ's convention and by ICPC's; see cagejudge-verdicts(7).
# shellcheck disable=SC2016

load helper

# moj_problem TESTS SECONDS REFEREE_LINE...: every test holds the secret 7.
moj_problem() {
	local n
	put p/conf TLERERUN=n
	put p/tl "TL[default]=$2"
	for ((n = 1; n <= $1; n++)); do put "p/tests/input/t$n" 7; done
	put p/scripts/arbitro.sh "${@:3}"
	put_script p/scripts/c/prep.sh 'source "$MOJTOOLS_DIR/interactive/prep.sh" "$@"'
	put_script p/scripts/compare.sh 'exec "$MOJTOOLS_DIR/interactive/compare.sh" "$@"'
}

# put_main FILE STATEMENTS: in C, with stdout unbuffered.
put_main() {
	put "$1" '#include <signal.h>' '#include <stdio.h>' '#include <stdlib.h>' '#include <unistd.h>' \
		'int n; int main(int argc, char **argv) { setbuf(stdout, NULL);' "$2" 'return 0; }'
}

# icpc_problem TESTS SECONDS REFEREE_STATEMENTS
icpc_problem() {
	local n
	put p/problem.yaml 'problem_format_version: 2025-09' 'name: Talk' 'type: interactive' \
		'uuid: 6f1c2a52-0d0b-4c55-9d0e-3f6f3b8f5a11' "limits: {time_limit: $2, time_resolution: 0.1}"
	for ((n = 1; n <= $1; n++)); do
		put "p/data/secret/$n.in" "$n"
		put "p/data/secret/$n.ans" 7
	done
	put_main p/output_validator/referee.c "$3"
}

# all_get VERDICT TESTS SOURCE
all_get() {
	run --separate-stderr cagejudge run --json --all p "$3"
	assert_json "[.tests[] | select(.verdict == \"$1\")] | length" "$2"
}

# player_gets VERDICT TESTS STATEMENTS
player_gets() {
	put_main a.c "$3"
	all_get "$1" "$2" a.c
}

ASKS='echo go; read -r guess || exit 0; [ "$guess" = "$(<"$1")" ] && echo 1 >&2 || echo WRONG >&2'
MEGABYTE='for (int i = 0; i < 1024; i++) printf("%1023d\n", i);'

@test "MOJ: the referee's result decides, however the player ends, 100 times out of 100" {
	moj_problem 100 10 "$ASKS"
	player_gets Accepted 100 'getchar(); puts("7");'
	player_gets Accepted 100 'puts("7"); abort();'
	player_gets 'Wrong Answer' 100 'puts("8"); while (getchar() != EOF); abort();'
}

@test "MOJ: with no result, a player that crashed or left early is blamed, 100 times out of 100" {
	moj_problem 100 10 "$ASKS"
	player_gets 'Runtime Error' 100 'return 1;'
	player_gets 'Wrong Answer' 100 'return 0;'
}

@test "MOJ: a player that leaves while the referee writes much, or for ever, is no judge error" {
	moj_problem 2 20 'head -c 1M /dev/zero'
	player_gets 'Wrong Answer' 2 'return 0;'
	moj_problem 2 20 'exec yes'
	player_gets 'Wrong Answer' 2 'return 0;'
	player_gets 'Runtime Error' 2 'return 1;'
}

@test "MOJ: a deadlock is Time Limit Exceeded, whether both read or both write" {
	moj_problem 1 0.2 'read -r line'
	player_gets 'Time Limit Exceeded' 1 'getchar();'
	moj_problem 1 0.2 'head -c 1M /dev/zero; cat >/dev/null'
	player_gets 'Time Limit Exceeded' 1 "$MEGABYTE"
}

@test "MOJ: a referee that crashes, or says nothing to a sound player, is a Judge Error" {
	moj_problem 1 10 'kill -SEGV $$'
	player_gets 'Judge Error' 1 'getchar(); abort();'
	moj_problem 1 10 'read -r line'
	player_gets 'Judge Error' 1 'puts("7");'
}

@test "MOJ: stdio flushes each line, and the streams open by name" {
	moj_problem 1 10 'echo 6; read -r guess; [ "$guess" = 7 ] && echo 1 >/tmp/out'
	put a.sh 'exec sed s/6/7/'
	all_get Accepted 1 a.sh
	put a.sh 'read -r n </dev/stdin; echo $((n + 1)) >/dev/stdout'
	all_get Accepted 1 a.sh
}

@test "MOJ: the player sees neither the test nor the referee" {
	moj_problem 1 10 'read -r found; [ "$found" = 0 ] && echo 1 >&2 || echo WRONG >&2'
	put a.sh 'find /tmp/in /tmp/out /tmp/dir/arbitro* 2>/dev/null | wc -l'
	all_get Accepted 1 a.sh
}

JUDGES='puts("go"); return scanf("%d", &n) == 1 && n == 7 ? 42 : 43;'

@test "ICPC: a rejection that comes first wins, 100 times out of 100" {
	icpc_problem 100 10 "$JUDGES"
	player_gets Accepted 100 'getchar(); puts("7");'
	player_gets 'Wrong Answer' 100 'puts("8"); while (getchar() != EOF); abort();'
	player_gets 'Wrong Answer' 100 'puts("8"); for (;;);'
}

@test "ICPC: a crash or a loop counts where the referee accepts, or rejects only at end of file" {
	icpc_problem 4 0.2 "$JUDGES"
	player_gets 'Runtime Error' 4 'return 1;'
	player_gets 'Runtime Error' 4 'puts("7"); while (getchar() != EOF); return 1;'
	player_gets 'Time Limit Exceeded' 4 'puts("7"); for (;;);'
}

@test "ICPC: neither side gets SIGPIPE" {
	icpc_problem 20 10 "$JUDGES"
	player_gets Accepted 20 "puts(\"7\"); while (getchar() != EOF); $MEGABYTE"
	icpc_problem 20 10 "$MEGABYTE $JUDGES"
	player_gets 'Wrong Answer' 20 'return 0;'
}

@test "ICPC: a deadlock is Time Limit Exceeded, and a failed referee a Judge Error" {
	icpc_problem 1 0.1 "$JUDGES"
	player_gets 'Time Limit Exceeded' 1 'while (getchar() != EOF);'
	icpc_problem 1 0.1 'abort();'
	player_gets 'Judge Error' 1 'for (;;);'
}
