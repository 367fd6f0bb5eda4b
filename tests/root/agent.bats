#!/usr/bin/env bats
# MOJ's own agent, unmodified, with our tools beneath it and a stand-in server above it.
load helper

setup() {
	root_setup
	[[ ${CDJUDGE_SRC-} ]] || skip 'CDJUDGE_SRC does not name a checkout of cd-moj/cdjudge'
	(($(nproc) >= 2)) || skip 'two slots need two CPUs'
	mkdir -p server/{orders,posts}
	make_package server/packages/sum 3
	rm server/packages/sum/tl
	put server/packages/sum/conf 'ULIMITS[-u]=10000' 'TLMOD[calibrafactor]="2+1"' 'TLOVERRIDE[sh]=100' CALIBRATIONTL=100
	put_sum server/packages/sum/sols/good/sum.c
	put_c server/packages/sum/sols/wrong/zero.c 'puts("0");'
	put token mojw_test
	# A sleep of this length belongs to this test alone.
	nap="sleep 90.$$$RANDOM"
	put nap.sh "$nap"
	give .
	python3 "$BATS_TEST_DIRNAME/moj_server.py" server 3>&- &
	server=$!
	wait_until test -s server/port
	# The agent calls pkill, which in a pid namespace of its own reaches nobody else. The first shell stays
	# root's, as a change of user would undo --kill-child.
	unshare --pid --mount-proc --kill-child bash -c '"$@"; exit' - "${AS_ACCOUNT[@]}" \
		env -i PATH=/usr/bin:/bin HOME="$HOME" TMPDIR="$TMPDIR" \
		XDG_RUNTIME_DIR="$TMPDIR" AGENT_LOCK="$TMPDIR/lock" WORKER_TOKEN_FILE="$PWD/token" AGENT_HOST=stand-in \
		MOJ_API="http://127.0.0.1:$(<server/port)" MOJTOOLS_DIR="$MOJTOOLS_DIR" CAGE_ROOT=host \
		AGENT_PARTITION=cpus:1 HEARTBEAT_SECS=0.2 bash "$CDJUDGE_SRC/agent/moj-agent.sh" >agent.log 2>&1 3>&- &
	agent=$!
	await register 1
}

teardown() {
	[[ ${agent-} ]] || return 0
	kill -KILL "$agent" "$server"
	wait "$agent" "$server" 2>/dev/null || true
	cat agent.log
}

# order NAME JSON
order() {
	printf '%s\n' "$2" >"server/orders/$1.new"
	mv "server/orders/$1.new" "server/orders/$1.json"
}

# job ID LANGUAGE FILE
job() {
	jq -n --arg id "$1" --arg lang "$2" --arg name "$3" --rawfile code "$3" \
		'{id: $id, problem_id: "sum", lang: $lang, filename: $name, code_b64: ($code | @base64)}'
}

# await NAME COUNT: waits for that many posts to /judge/NAME, and puts them in $output as an array.
await() {
	local deadline=$((SECONDS + 120))
	until output=$(jq -se "select(length >= $2)" "server/posts/$1.jsonl" 2>/dev/null); do
		((SECONDS < deadline)) || fail "no post $2 to $1" || return
		sleep 0.1
	done
}

naps_are() {
	[[ $(pgrep -cxf "$nap") == "$1" ]]
}

no_judge_is_left() {
	! pgrep --ns "$(pgrep -P "$agent")" --nslist pid -x 'cage|cagejudge' -r D,R,S >/dev/null
}

@test "the agent registers, downloads, calibrates, judges and reports" {
	assert_json '.[0].total_slots >= 2' true
	assert_json '.[0].toolchain.c' "$(PATH=/usr/local/bin:/usr/bin gcc --version | { read -r line && echo "$line"; })"

	put_sum 'right (1).c'
	put_c wrong.c 'printf("%ld\n", a * b);'
	order 1 "{\"assigned\": [$(job a c 'right (1).c'), $(job b C wrong.c)]}"
	await result 2
	assert_json 'sort_by(.id) | map(.verdict) | join(";")' 'Accepted,100p;Wrong Answer,33p'
	assert_json 'sort_by(.id)[1] | [.verdict_canon, .score, .correct, .total_tests, .tests[].code] | join(" ")' \
		'Wrong Answer 33 1 3 WA AC WA'
	assert_json 'all(.tl_used > 2 and .tests[0].time >= 0 and (.report_html_b64 | @base64d | test("<html")))' true
	assert_contains "$(<agent.log)" 'slot 1'
	await tl-report 1
	assert_json '.[0].tl | keys | join(" ")' 'c default'

	order 2 '{"update": {"reqid": "r1", "kind": "calibrate", "target": "sum"}}'
	await update-report 1
	assert_json '.[0].ok' true
	await calib-report 2
	assert_json '.[-1].reports | map(.name) | join(" ")' 'good-sum.c wrong-zero.c'
}

@test "jobs that the agent kills leave nothing, and their slots judge again" {
	order 1 "{\"assigned\": [$(job a sh nap.sh), $(job b sh nap.sh)]}"
	await tl-report 1
	wait_until naps_are 2
	order 2 '{"command": {"action": "kill"}}'
	await result 2
	assert_json 'map(.verdict_canon) | join(";")' 'Judge Error;Judge Error'
	wait_until naps_are 0
	wait_until no_judge_is_left

	put_sum right.c
	order 3 "{\"assigned\": [$(job c c right.c)]}"
	await result 3
	assert_json '.[2].verdict' 'Accepted,100p'
}

@test "a calibration that the agent kills leaves nothing, and no limits" {
	cp nap.sh server/packages/sum/sols/good/
	order 1 '{"update": {"reqid": "r1", "kind": "calibrate", "target": "sum"}}'
	wait_until naps_are 1
	order 2 '{"command": {"action": "kill"}}'
	await update-report 1
	wait_until naps_are 0
	wait_until no_judge_is_left
	[[ ! -e $HOME/.cache/moj/problems/sum/pkg/tl.stand-in ]]
}
