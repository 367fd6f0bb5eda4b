#!/usr/bin/env bats
# cagejudge match: the referee's lines, the forfeits and the transcript.
# shellcheck disable=SC2016
load helper
load paperio

setup() {
	common_setup
	put echo.sh 'while read -r line; do echo "$line"; done'
	# Three rounds; a point for each reply.
	put referee.sh 'read -r _ count _; seats=$(seq -s " " "$count")' \
		'for seat in $seats; do points[seat]=0; done' \
		'for round in 1 2 3; do' \
		'for seat in $seats; do echo "send $seat $round"; done; echo "ask $seats"' \
		'for seat in $seats; do read -r kind _; [[ $kind == gone ]] || ((points[seat]++)); done' \
		'done; echo "end ${points[*]}"'
}

play() {
	run --separate-stderr cagejudge match --referee referee.sh --json "$@"
}

# forfeits REASON BOT [OPTION...]: the other bot plays on, and wins.
forfeits() {
	play "${@:2}" echo.sh
	assert_status 0
	assert_json '[.seats[] | .forfeit, .rank] + [.seats[1].score] | tojson' "[\"$1\",2,null,1,3]"
}

# is_void PART LINE...: of a referee that runs the lines.
is_void() {
	put referee.sh "${@:2}"
	play echo.sh echo.sh --match-s "${MATCH_S:-900}"
	assert_status 3
	assert_json '[.status, .seats[].rank, .seats[].forfeit] | tojson' '["void",null,null,null,null]'
	assert_contains "$stderr" "$1"
}

# told FILE: what the referee was told.
told() {
	jq -r 'select(.from == "judge") | .line // .base64' "$1" | paste -sd '|'
}

@test "the manual's example does what it says" {
	run -0 bash -ec "$(manual_block match.1 1)"
	assert_matches "$output" '1 +2 +1 .* perfect.c.*2 +1 +0 .* greedy.py.*the same [0-9]+ lines.*1 +6 +6 +6 +0  perfect.c'
	assert_equal "$(jq -r '.line // empty' game/replay.jsonl | head -n 5)" "$(manual_block match.1 2)"
	assert_equal "$(tail -n 1 game/replay.jsonl)" "$(cat game/result.json)"
}

@test "sixteen bots play, and a tie shares its rank" {
	mapfile -t bots < <(yes echo.sh | head -n 16)
	play "${bots[@]}" --memory 32 --replay game.jsonl
	assert_contains "$(told game.jsonl)" 'reply 9 1|reply 10 1|reply 11 1'
	assert_json '[(.seats | length), (.seats | map([.rank, .score]) | unique)] | tojson' '[16,[[1,3]]]'
	play "${bots[@]}" echo.sh
	assert_status 2
}

@test "answers come in the order asked; early lines wait, even of a bot that has left" {
	put referee.sh 'echo "ask 2 1"; echo "ask 1"; echo "ask 1"; echo "end 9 -1.5"'
	put early.sh 'printf "a\r\n b \nunfinished"'
	put late.sh 'sleep 0.2; echo c'
	play early.sh late.sh --seed 5 --replay game.jsonl
	assert_equal "$(told game.jsonl)" 'start 2 5|reply 2 c|reply 1 a|reply 1  b |gone 1 exited'
	assert_json '[.seats[] | .score, .rank] | tojson' '[9,2,-1.5,1]'
}

@test "a bot that crashes forfeits, and its words stay in its log" {
	put crash.sh 'echo private >&2; read -r; echo 1; kill -SEGV $$'
	forfeits exited crash.sh --out game
	assert_json '.seats[0] | [.score, .detail] | tojson' '[1,"signal 11 (Segmentation fault)"]'
	assert_equal "$(grep -rl private game)" game/seat-1.log
}

@test "a bot that stalls forfeits by the clock that ran out" {
	put stall.sh 'read -r; echo 1; sleep 100'
	forfeits move_timeout stall.sh --move-ms 700
	assert_json '.seats[0].time_ms' 700
	put slow.sh 'while read -r; do sleep 0.5; echo 1; done'
	forfeits total_timeout slow.sh --total-ms 1200 --startup-ms 0
	assert_json '.seats[0].time_ms' 1200
}

@test "start-up is free, once" {
	put slow.sh 'while read -r; do sleep 1; echo 1; done'
	forfeits move_timeout slow.sh --move-ms 600 --startup-ms 5000
	assert_json '.seats[0].score' 1
}

@test "thinking between moves is not free" {
	put referee.sh 'read -r; until echo "ask 1"; read -r kind _; [[ $kind == gone ]]; do sleep 0.05; done; echo end 0'
	put ponder.sh 'seq 1000; while :; do :; done'
	play ponder.sh --total-ms 1 --startup-ms 500
	assert_json '.seats[0] | [.forfeit, .detail] | tojson' '["total_timeout","its CPU time ran out"]'
}

@test "a bot that floods forfeits, unless it is to standard error" {
	sed -i '1a sleep 0.5' referee.sh
	put flood.sh 'yes'
	forfeits output flood.sh
	put wide.sh 'printf "%65537s\n" ""; sleep 100'
	forfeits output wide.sh
	put loud.sh 'yes | head -c 3000000 >&2; while read -r; do printf "%65536s\n" ""; done'
	play loud.sh --out game
	assert_json '.seats[0] | [.score, .forfeit] | tojson' '[3,null]'
	(($(stat -c %s game/seat-1.log) < 66000))
}

@test "a bot that does not read holds nobody up" {
	sed -i '1a yes "send 1 $(printf "%1000s" "")" | head -n 18000' referee.sh
	put deaf.sh 'sleep 100'
	forfeits not_reading deaf.sh
}

@test "a bot that passes its memory forfeits" {
	put hog.sh 'exec tail /dev/zero'
	forfeits memory hog.sh --memory 16
}

@test "what a bot does at the end of its input is not held against it" {
	put flood.sh "$(cat echo.sh)" 'yes'
	put hog.sh "$(cat echo.sh)" 'exec tail /dev/zero'
	play flood.sh hog.sh --memory 16
	assert_json '[.seats[] | .forfeit, .rank] | tojson' '[null,1,null,1]'
}

@test "a bot that does not compile forfeits, and the compiler's words are shown" {
	put broken.c 'int main(void) { return missing; }'
	forfeits compile_error broken.c
	assert_contains "$stderr" 'broken.c:1'
}

@test "the referee may drop a bot" {
	copy_example nim
	put cheat.sh 'printf "\377\n"; sleep 100'
	run -0 cagejudge match --referee nim/referee.py cheat.sh nim/greedy.py
	assert_matches "$output" 'greedy.py.*cheat.sh  forfeit: dropped \(an illegal move\)'
}

@test "each bot has CPUs of its own" {
	(($(nproc) > 1)) || skip 'there is one CPU'
	put cpus.sh 'taskset -cp $$ | cut -d : -f 2 >&2'
	play cpus.sh cpus.sh --out game
	assert_equal "$(cat game/seat-?.log | sort -u | grep -c '[0-9]')" 2
}

@test "a referee's fault voids the match, and blames no bot" {
	is_void "wrote 'hello': a line must start" 'echo hello'
	is_void 'no such seat' 'echo "send 3 x"'
	is_void 'named twice' 'echo "ask 1 1"'
	is_void 'one score for each seat' 'echo "drop 1 x"; echo "end 1"'
	is_void 'not a finite number' 'echo "end 1 nan"'
	is_void 'exit code 4: oops' 'echo oops >&2; exit 4'
	is_void 'more than 1 MiB' 'cat /dev/zero'
	MATCH_S=1 is_void 'more than 1 s' 'yes log'
	is_void 'silent for 10 s' 'sleep 100'
}

@test "any bytes survive the transcript, and a replay finds the first difference" {
	put referee.sh 'read -r; for n in 1 2 3; do echo "ask 1"; echo "log $(head -n 1 | cksum)"; done; echo "end 1"'
	put odd.sh 'printf "%b\n" "a\0b" "\0377" "\"\\\\\033é"'
	play odd.sh --seed 0 --replay game.jsonl
	assert_equal "$(told game.jsonl)" $'start 1 0|cmVwbHkgMSBhAGI=|cmVwbHkgMSD/|reply 1 "\\\033é'
	sed '1s/^/\xef\xbb\xbf/; s/$/\r\n/' game.jsonl >saved.jsonl
	for file in game.jsonl saved.jsonl; do
		run -0 cagejudge match replay "$file" --referee referee.sh --json
		assert_json '[.same, .compared] | tojson' '[true,7]'
	done
	sed -i 's/end 1/end 2/' referee.sh
	run -1 cagejudge match replay game.jsonl --referee referee.sh --json
	assert_json '[.line, .recorded, .found] | tojson' '[12,"end 1","end 2"]'
	head -n 4 game.jsonl >short.jsonl
	run -2 cagejudge match replay short.jsonl --referee referee.sh
	assert_contains "$output" 'ends before the result'
	run -2 cagejudge match replay odd.sh --referee referee.sh
	assert_contains "$output" 'odd.sh:1: not a JSON object'
}

@test "bots may be archives, and each may have its language" {
	put bot/main.sh "$(cat echo.sh)"
	tar -c -f bot.tar bot
	put bot.txt 'import sys' 'for line in sys.stdin: print(flush=True)'
	play bot.tar bot.txt --lang sh --lang py --startup-ms 20000
	assert_json '[.seats[] | .bot, .score] | tojson' '["bot.tar",3,"bot.txt",3]'
}

@test "bad usage is refused before any play" {
	for words in '--move-ms 0' '--seed x' '--lang nothing' '--lang sh --lang sh' 'missing.sh' '--replay no/such' \
		'--replay echo.sh' '--out /proc/x'; do
		# shellcheck disable=SC2086
		play echo.sh $words
		assert_status 2
	done
	run -2 cagejudge match echo.sh
	put referee.c 'nonsense'
	run -2 cagejudge match --referee referee.c echo.sh
	assert_contains "$output" 'does not compile'
}

@test "miniaicups' paperio, unchanged, referees a whole match" {
	copy_paperio
	cp "$BATS_TEST_DIRNAME/programs/paperio_referee.py" paperio/main.py
	put Dockerfile 'ENV SOLUTION_CODE_ENTRYPOINT=main.py RUN_COMMAND="python3 main.py"' \
		'ENV AVAILABLE_BONUSES=[] GAME_LOG_LOCATION=/tmp/result'
	cagejudge image add paperio --dockerfile Dockerfile
	run -0 cagejudge match --referee paperio --referee-lang paperio square.py square.py --json --replay game.jsonl
	assert_json '[.seats[] | .score, .forfeit] | tojson' '[5,null,5,null]'
	assert_equal "$(grep -c '"ask 1 2"' game.jsonl)" 250
	cagejudge match replay game.jsonl --referee paperio --referee-lang paperio
}
