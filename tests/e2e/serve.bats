#!/usr/bin/env bats

load helper
load service

@test "a submission is judged, kept and marked as solved, whatever the problem's format" {
	make_package problems/moj
	start_server
	for problem in sum moj; do
		judge ada $problem "$SUM"
		assert_equal "$code" 200
		assert_json '[.status, .verdict, .score, .problem, .user] | join(" ")' "done Accepted 100 $problem ada"
	done
	judge bob moj "$WRONG"
	assert_json .verdict 'Wrong Answer'
	call ada /api/submissions/1/source
	assert_equal "$output" "$SUM"
	call ada /api/problems
	assert_json '[.problems[] | "\(.name) \(.solved)"] | join(",")' 'moj true,sum true'
	call bob /api/problems
	assert_json '[.problems[].solved] | any' false
}

@test "polling shows the progress of each test, unless the problem reveals nothing" {
	put_suite secret '"reveal": "none"'
	start_server
	judge ada sum "sleep 1; $SUM" 'wait: false'
	assert_equal "$code" 202
	wait_until submission_is 1 '.status == "running" and .progress.done > 0 and .progress.total == 3'
	judge ada secret "sleep 0.3; $SUM" 'wait: false'
	until submission_is 2 '.status == "done"'; do
		assert_json .progress null
	done
	assert_json '[.verdict, .passed, .tests] | tostring' '["Accepted",null,null]'
	call ada '/api/submissions/1?wait=60'
	assert_json .verdict Accepted
}

@test "a user sees only their own, and only what the problem reveals; an admin sees all" {
	start_server
	judge ada sum 'cat; cat >&2'
	assert_json '[.tests[].name] | join(" ")' 'open named'
	assert_json '.tests[0].output.text' '1 2'
	refute_contains "$output" 770077
	refute_contains "$output" 990099
	for path in 1 1/source 2 x 99999999999999999999; do
		call bob "/api/submissions/$path"
		assert_refused 404 not_found
	done
	call bob '/api/submissions?user=ada'
	assert_json '.submissions | length' 0
	call boss /api/submissions/1
	assert_json '.tests[2].input.text' '990099 1'
	call boss '/api/submissions?user=ada'
	assert_json '.submissions[0].verdict' 'Wrong Answer'
}

@test "of a MOJ or an ICPC package, a user sees the data of the examples alone" {
	make_package problems/moj 0
	add_test problems/moj sample1 '1 2' 3
	add_test problems/moj t1 '770077 1' 770078
	put problems/icpc/problem.yaml 'problem_format_version: 2023-07-draft' 'name: Sum' \
		'uuid: 2c1a6d0e-6f0b-4a57-9d0a-0d1c7e1b5a11' 'limits: {time_limit: 2}'
	put problems/icpc/data/sample/1.in '1 2'
	put problems/icpc/data/sample/1.ans 3
	put problems/icpc/data/secret/1.in '770077 1'
	put problems/icpc/data/secret/1.ans 770078
	start_server
	for problem in moj icpc; do
		judge ada $problem 'tee /dev/stderr | sed "s/1 2/3/"'
		assert_json '"\(.verdict) \(.tests[0].input.size)"' 'Wrong Answer 4'
		refute_contains "$output" 77007
	done
}

@test "missing, wrong and revoked tokens are refused, and no token is stored or logged" {
	start_server
	call ada /api/me
	assert_json .user ada
	assert_equal "$(curl -s --noproxy '*' -o body -w '%{http_code}' "$url/api/me?token=$(<ada)")" 401
	tr 0-9a-f 1-9a-f0 <ada >wrong
	cagejudge token revoke --user bob
	for token in wrong bob; do
		judge $token sum "$SUM"
		assert_refused 401 bad_token
	done
	call ada /api/problems/sum/rejudge -X POST
	assert_refused 403 forbidden
	run cagejudge token list --json
	assert_json '[.tokens[] | select(.revoked_at) | .user] | join(" ")' bob
	run -2 cagejudge token revoke 77
	run -1 grep -rF "$(<ada)" "$HOME/.local/state" serve.log
	assert_equal "$(find "$HOME/.local/state/cagejudge" -perm /077)" ''
	assert_goes_on
}

@test "malformed, oversized and misdirected requests get their status, and make no record" {
	put problems/broken.json '{"version": 2, "cases": "the secret cause"}'
	put_suite only-c '"languages": ["c"]'
	cp problems/sum.json outside.json
	start_server
	for body in '' '{' '[]' '{"problem": "sum"}' '{"problem": 1, "language": "sh", "code": "x"}' $'{"code": "\xff"}' \
		'{"problem": "sum", "language": "sh", "code_base64": "!"}' "$(printf '[%.0s' {1..5000})" \
		'{"problem": "sum", "filename": "../a.sh", "code": "x"}'; do
		call ada /api/judge --data-binary "$body"
		assert_refused 400 bad_request
	done
	head -c 1100000 /dev/zero >large
	for header in 'Expect: 100-continue' 'Expect:' 'Transfer-Encoding: chunked'; do
		call ada /api/judge --data-binary @large -H "$header"
		assert_refused 413 too_large
	done
	for problem in none ../outside . ''; do
		judge ada "$problem" "$SUM"
		assert_refused 404 not_found
	done
	judge ada only-c "$SUM"
	assert_refused 400 language_not_allowed
	judge ada broken "$SUM"
	assert_refused 500 bad_problem
	refute_contains "$output" cases
	assert_contains "$(<serve.log)" broken.json
	call ada /api/judge
	assert_refused 405 bad_method
	call ada '/api/submissions?limit=1001'
	assert_refused 400 bad_request
	assert_equal "$(query 'SELECT count(*) FROM submissions')" 0
	assert_goes_on
}

@test "clients that stall or drip get 408, and keep nobody waiting" {
	start_server --timeout 2
	exec 5<>"/dev/tcp/127.0.0.1/${url##*:}" 6<>"/dev/tcp/127.0.0.1/${url##*:}" 7<>"/dev/tcp/127.0.0.1/${url##*:}"
	printf 'POST /api/judge HTTP/1.1\r\nAuthorization: Bearer %s\r\nContent-Length: 99\r\n\r\n{' "$(<ada)" >&6
	(printf 'GET / HTTP/1.1\r\nX: ' && for _ in {1..200}; do sleep 0.1 && printf x || exit; done) >&7 2>/dev/null 3>&- &
	assert_goes_on
	for fd in 5 6 7; do
		read -r -t 15 -u $fd line
		assert_equal "$line" $'HTTP/1.1 408 Request Timeout\r'
	done
	judge ada sum "sleep 1; $SUM"
	assert_json .verdict Accepted
}

@test "the rate limit holds under a race and across a restart, and says when to come back" {
	start_server --rate 3
	judge ada sum "$SUM" 'wait: false'
	run curl -sZ --no-progress-meter --noproxy '*' -w '%{http_code}\n' -H "Authorization: Bearer $(<ada)" -d @request \
		-o 'answer#1' "$url/api/judge?[1-12]"
	assert_equal "$(grep -c 202 <<<"$output") $(grep -c 429 <<<"$output")" '2 10'
	kill -KILL "$pid"
	start_server --rate 3
	judge ada sum "$SUM"
	assert_refused 429 rate_limited
	assert_matches "$(<headers)" 'Retry-After: [1-6][0-9]'
	judge bob sum "$SUM"
	assert_equal "$code" 200
}

@test "a full queue is 503, and an idempotency key gives the first submission again" {
	start_server --max-queue 1
	judge ada sum "sleep 1; $SUM" 'wait: false' -H 'Idempotency-Key: one'
	judge bob sum "$SUM" '' -H 'Idempotency-Key: one'
	assert_refused 503 busy
	judge ada sum "sleep 1; $SUM" '' -H 'Idempotency-Key: one'
	assert_json '"\(.id) \(.verdict)"' '1 Accepted'
	judge ada sum "$WRONG" '' -H 'Idempotency-Key: one'
	assert_refused 409 key_in_use
}

@test "a rejudge uses the edited problem, keeps the old result, and clears no solved mark" {
	start_server
	judge ada sum "$SUM"
	judge bob sum "$WRONG"
	sed -i 's/"out": "[0-9]*/"out": "0/' problems/sum.json
	call boss /api/problems/sum/rejudge -X POST
	assert_json .queued 2
	call ada '/api/submissions/1?wait=60'
	assert_json .verdict 'Wrong Answer'
	call bob '/api/submissions/2?wait=60'
	assert_json .verdict Accepted
	assert_equal "$(query 'SELECT count(*), count(DISTINCT package_sha256) FROM results')" '4 2'
	assert_equal "$(query 'SELECT count(*) FROM solved')" 2
}

@test "a newer schema, a second server and bad options are refused by name" {
	start_server
	run -2 cagejudge serve problems --listen 127.0.0.1:0
	assert_contains "$output" 'another cagejudge serve'
	run -2 cagejudge serve problems --max-body 0
	assert_contains "$output" '--max-body takes 1 to'
	run -2 cagejudge serve problems --data other --listen 8080
	assert_contains "$output" HOST:PORT
	run -2 cagejudge serve problems --data problems/data --listen 127.0.0.1:0
	assert_contains "$output" 'among the problems'
	query 'PRAGMA user_version = 2'
	run -2 cagejudge serve problems --listen 127.0.0.1:0
	assert_contains "$output" 'schema version 2'
}

@test "health, metrics and the OpenAPI description tell the truth" {
	start_server
	assert_goes_on
	call ada /health
	assert_json .status ok
	call ada /metrics
	assert_contains "$output" 'cagejudge_results_total{verdict="Accepted"} 1'
	assert_contains "$output" 'cagejudge_judging_seconds_count 1'
	call ada /openapi.json
	cp body api.json
	call boss /api/submissions/1
	assert_equal "$(jq -c --slurpfile api api.json '$api[0].components.schemas as $s |
		(keys - ($s.Submission.properties | keys)) + (.tests[0] | keys - ($s.Test.properties | keys))' body)" '[]'
	while read -r method path statuses; do
		path=${path/\{id\}/1}
		call boss "${path/\{name\}/sum}" -X "${method^^}"
		assert_contains "$statuses" "$code"
		[[ $code != 404 ]]
	done < <(jq -r '.paths | keys[] as $p | .[$p] | to_entries[] | "\(.key) \($p) \(.value.responses | keys)"' api.json)
}

@test "submit prints the verdict and exits by it, over TLS too" {
	need openssl
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
		-addext subjectAltName=IP:127.0.0.1 2>/dev/null
	start_server --tls-cert cert.pem --tls-key key.pem
	export CAGEJUDGE_SERVER=$url CAGEJUDGE_TOKEN_FILE=ada
	put 'my sum.sh' $'# caf\xe9\r' "$SUM"
	put wrong.sh "echo \$'\\e[2J'"
	run -0 cagejudge submit sum 'my sum.sh' --ca cert.pem --json
	assert_json '"\(.verdict) \(.source)"' 'Accepted my sum.sh'
	run -1 cagejudge submit sum wrong.sh --ca cert.pem
	assert_contains "$output" 'Wrong Answer'
	refute_contains "$output" $'\e'
	run -2 cagejudge submit none wrong.sh --ca cert.pem
	assert_contains "$output" 'no such problem'
	run -3 cagejudge submit sum wrong.sh
	assert_contains "$output" certificate
}
