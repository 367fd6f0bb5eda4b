# shellcheck shell=bash
# For tests of the service (`load service`, after `load helper`). Every server listens on a free loopback port.

# shellcheck disable=SC2016
SUM='read a b; echo $((a + b))'
# shellcheck disable=SC2034
WRONG='echo 0'

# put_suite NAME [POLICY]: problems/NAME.json, with a public, a summary and a hidden case.
put_suite() {
	put "problems/$1.json" <<-END
		{"version": 2, "policy": {${2:-}}, "cases": [
		{"id": "open", "in": "1 2\n", "out": "3\n", "visibility": "public"},
		{"id": "named", "in": "770077 1\n", "out": "770078\n"},
		{"id": "unnamed", "in": "990099 1\n", "out": "990100\n", "visibility": "hidden"}]}
	END
}

service_setup() {
	common_setup
	need curl jq
	started=()
	put_suite sum '"reveal": "full"'
	# shellcheck disable=SC2094
	{
		cagejudge token add ada >ada
		cagejudge token add bob >bob
		cagejudge token add boss --admin >boss
	}
}

setup() {
	service_setup
}

teardown() {
	tail -n 20 ./*.log || true
	((${#started[@]} == 0)) || kill -KILL "${started[@]}" 2>/dev/null || true
	((${#started[@]} == 0)) || wait "${started[@]}" 2>/dev/null || true
}

# launch NAME SIGN COMMAND...: runs it until the test ends, and waits for SIGN in NAME.log. Sets pid.
launch() {
	: >"$1.log"
	"${@:3}" >>"$1.log" 2>&1 3>&- &
	pid=$!
	started+=("$pid")
	wait_until grep -q "$2" "$1.log"
}

# start_server [OPTION...]: sets url.
start_server() {
	launch serve 'listening on' cagejudge serve problems --listen 127.0.0.1:0 "$@"
	url=$(grep -oE 'https?://[0-9.:]+' serve.log)
}

# start_nats [LINE...]: with those lines of configuration. Sets nats.
start_nats() {
	PATH=$PATH:/usr/sbin
	need nats-server
	put nats.conf 'listen: "127.0.0.1:-1"' "jetstream { store_dir: \"$PWD/jetstream\" }" "$@"
	launch nats 'Server is ready' nats-server -c nats.conf
	nats=nats://$(sed -n 's/.*client connections on //p' nats.log)
}

# start_worker NAME [OPTION...]: a host of that name, with a cache of its own.
start_worker() {
	launch "$1" 'connected to' env HOSTNAME="$1" XDG_CACHE_HOME="$PWD/$1.cache" \
		cagejudge worker --nats "$nats" --lanes 1 "${@:2}"
}

# call USER PATH [CURL_OPTION...]: sets code and output, and leaves the file `headers`.
call() {
	code=$(curl -sS --noproxy '*' --max-time 100 -o body -D headers -w '%{http_code}' \
		-H "Authorization: Bearer $(<"$1")" "${@:3}" "$url$2")
	output=$(<body)
}

# judge USER PROBLEM SOURCE [MORE_JSON [CURL_OPTION...]]: in the language sh, unless MORE_JSON names another.
judge() {
	jq -n --arg problem "$2" --arg code "$3" "{\$problem, language: \"sh\", \$code} + {${4:-}}" >request
	call "$1" /api/judge --data-binary @request "${@:5}"
}

# assert_refused STATUS CODE
assert_refused() {
	assert_equal "$code $(jq -r .error.code <<<"$output")" "$1 $2"
}

# submission_is ID FILTER: whether jq finds the filter true of ada's submission.
submission_is() {
	call ada "/api/submissions/$1" && jq -e "$2" body >/dev/null
}

assert_goes_on() {
	judge ada sum "$SUM"
	assert_json .verdict Accepted
}

# query SQL: on the default database.
query() {
	python3 -c 'import sqlite3, sys
for row in sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2]): print(*row)' \
		"$HOME/.local/state/cagejudge/cagejudge.db" "$1"
}
