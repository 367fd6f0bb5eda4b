#!/usr/bin/env bats
# cagejudge match tournament.
# shellcheck disable=SC2016
load helper

setup() {
	common_setup
	# Each bot names its own score.
	put referee.sh 'read -r _ count _' \
		'for seat in $(seq "$count"); do echo "ask $seat"; read -r kind _ score' \
		'[[ $kind == reply ]] || score=0; scores+=" $score"; done; echo "end$scores"'
	put a.sh 'echo 3'
	put b.sh 'echo 1'
	put c.sh 'echo 1'
	put d.sh 'exit 1'
}

hold() {
	run --separate-stderr cagejudge match tournament --referee referee.sh --json "$@"
}

assert_counts() {
	assert_json '[.played, .kept, .void] | join(" ")' "$1"
}

finished() {
	find tournament -name result.json 2>/dev/null | wc -l
}

has_finished_some() {
	(($(finished) >= 2))
}

@test "every pair plays in both orders, and the standings go by points, score and name" {
	hold d.sh c.sh b.sh a.sh --jobs 2
	assert_counts '12 0 0'
	assert_equal "$(cat tournament/standings.json)" "$output"
	assert_equal "$(cat tournament/standings.csv)" "$(printf '%s\n' rank,bot,points,score,matches,forfeits \
		1,a.sh,6,18,6,0 2,b.sh,3,6,6,0 2,c.sh,3,6,6,0 4,d.sh,0,0,6,6)"
}

@test "the rotations of a set share a seed, which differs by set and round" {
	hold a.sh b.sh c.sh d.sh --seats 3 --rounds 2 --seed 4
	run jq -s . tournament/matches/*/result.json
	assert_json 'group_by(.seed) | map(map(.seats[0].bot) | unique | length) | tojson' '[3,3,3,3,3,3,3,3]'
}

@test "a rerun plays only what is missing, spoilt or changed" {
	hold a.sh b.sh c.sh
	first=$(jq -c .standings <<<"$output")
	results=(tournament/matches/*/result.json)
	rm "${results[0]}"
	truncate -s 20 "${results[1]}"
	hold c.sh a.sh b.sh
	assert_counts '2 4 0'
	assert_json '.standings | tojson' "$first"
	put c.sh 'echo 5'
	hold a.sh b.sh c.sh
	assert_counts '4 2 0'
	assert_json '.standings[0].bot' c.sh
	hold a.sh b.sh c.sh --move-ms 4000
	assert_counts '6 0 0'
}

@test "it resumes after an interruption, and two cannot share a folder" {
	put b.sh 'sleep 0.3; echo 1'
	cagejudge match tournament --referee referee.sh a.sh b.sh --rounds 8 --jobs 1 3>&- &
	wait_until has_finished_some
	kill -STOP $!
	hold a.sh b.sh
	kill -TERM $!
	kill -CONT $!
	wait $! || true
	assert_status 2
	assert_contains "$stderr" 'another tournament'
	assert_equal "$(ls -A "$TMPDIR")" ''
	kept=$(finished)
	((kept < 16))
	ulimit -Sn 64
	hold a.sh b.sh --rounds 8 --jobs 4
	assert_counts "$((16 - kept)) $kept 0"
	assert_json '.standings | map(.points) | tojson' '[16,0]'
}

@test "a void match counts for nobody, and is tried again" {
	put c.sh 'echo nonsense'
	hold a.sh b.sh c.sh
	assert_status 3
	assert_counts '2 0 4'
	assert_json '.standings | map(.matches) | tojson' '[2,2,0]'
	hold a.sh b.sh c.sh
	assert_counts '0 2 4'
}

@test "names are told apart, and are no formula in a spreadsheet" {
	put ann/main.sh 'echo 2'
	put bob/main.sh 'echo 1'
	put '=1,"2.sh' 'echo 0'
	hold ann/main.sh bob/main.sh '=1,"2.sh'
	assert_equal "$(tail -n 3 tournament/standings.csv)" \
		"$(printf '%s\n' 1,ann/main.sh,4,8,4,0 2,bob/main.sh,2,4,4,0 "3,\"'=1,\"\"2.sh\",0,0,4,0")"
}

@test "a tournament that cannot be held is refused, and leaves nothing" {
	for words in a.sh 'a.sh ./a.sh' 'a.sh b.sh --rounds 600000' 'a.sh b.sh -j 0'; do
		# shellcheck disable=SC2086
		hold $words
		assert_status 2
	done
	[[ ! -e tournament ]]
}
