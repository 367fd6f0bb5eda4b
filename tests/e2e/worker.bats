#!/usr/bin/env bats

load helper
load service

@test "workers must authenticate, and no password goes on a command line" {
	start_nats 'authorization { user: judge, password: sesame }'
	put right $'judge:sesame\r'
	put wrong judge:barley
	run -2 cagejudge worker --nats "$nats"
	assert_contains "$output" 'refuses us'
	run -2 cagejudge worker --nats "$nats" --nats-credentials wrong
	run -2 cagejudge worker --nats "${nats/\/\////judge:sesame@}"
	assert_contains "$output" --nats-credentials
	start_worker one --nats-credentials right
	start_server --nats "$nats" --nats-credentials right
	assert_goes_on
	run -2 cagejudge serve problems --data other --listen 127.0.0.1:0 --nats "$nats" --nats-credentials right
	assert_contains "$output" 'another cagejudge serve'
}

@test "TLS to the broker checks its certificate" {
	need openssl
	for name in ours other; do
		openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout $name.key -out $name.pem \
			-subj /CN=test -addext subjectAltName=DNS:localhost 2>/dev/null
	done
	start_nats 'tls { cert_file: "ours.pem", key_file: "ours.key" }'
	nats=tls://localhost:${nats##*:}
	run -3 timeout 20 cagejudge worker --nats "$nats" --nats-ca other.pem
	start_server --nats "$nats" --nats-ca ours.pem
	start_worker one --nats-ca ours.pem
	assert_goes_on
}

@test "a worker takes only its languages" {
	start_nats
	start_server --nats "$nats"
	start_worker shell --lang sh
	judge ada sum 'print(sum(map(int, input().split())))' 'language: "python", wait: false'
	assert_goes_on
	submission_is 1 '.status == "queued"'
	start_worker snake --lang py
	call ada '/api/submissions/1?wait=60'
	assert_json .verdict Accepted
	assert_equal "$(query 'SELECT host FROM results ORDER BY id' | xargs)" 'snake shell'
}

@test "sources, packages and results pass the payload limit, and a package is cached by its digest" {
	make_package 'problems/big ö' 60
	seq 400000 >>'problems/big ö/tests/input/t1'
	put problems/files.json '{"version": 2, "cases": [{"in_file": "data/in", "out": "3"}]}'
	put problems/data/in '1 2'
	start_nats 'max_payload: 4096'
	start_server --nats "$nats"
	start_worker one
	for _ in 1 2; do
		judge ada 'big ö' "$SUM $(printf '#%.0s' {1..50000})"
		assert_json '"\(.verdict) \(.tests | length)"' 'Accepted 60'
	done
	assert_equal "$(find one.cache -name t60 | wc -l)" 2
	put 'problems/big ö/tests/output/t60' 0
	judge ada 'big ö' "$SUM"
	assert_json .verdict 'Wrong Answer'
	assert_equal "$(find one.cache -name t60 | wc -l)" 4
	judge ada files "$SUM"
	assert_json .verdict Accepted
}

@test "a worker measures its own time limits" {
	make_package problems/timed 2 77
	put problems/timed/sols/good/sum.sh "$SUM"
	start_nats
	start_server --nats "$nats"
	start_worker one
	judge ada timed "$SUM"
	assert_json '"\(.verdict) \(.tests[0].time_limit_ms < 77000)"' 'Accepted true'
	assert_equal "$(find one.cache problems -name 'tl.*' -printf %f)" tl.one
}

@test "a job that exhausts its deliveries is a Judge Error, which a rejudge mends" {
	start_nats
	start_server --nats "$nats" --lease 2 --max-deliveries 2
	judge ada sum "sleep 1.2; $SUM" 'wait: false'
	for delivery in 1 2; do
		start_worker "doomed$delivery" --lang sh
		wait_until submission_is 1 '.progress.total == 3'
		kill -KILL "$pid"
		wait_until submission_is 1 '.status == "queued"'
	done
	start_worker last
	call ada '/api/submissions/1?wait=60'
	assert_json '"\(.verdict) \(.score)"' 'Judge Error null'
	call boss '/api/problems/sum/rejudge?verdict=Judge%20Error' -X POST
	assert_json .queued 1
	call ada '/api/submissions/1?wait=60'
	assert_json .verdict Accepted
}

@test "jobs survive the loss of the broker's whole store, and health tells of its absence" {
	start_nats
	broker=$pid
	start_server --nats "$nats"
	start_worker idle --lang py
	judge ada sum "$SUM" 'wait: false'
	wait_until curl -sf --noproxy '*' "$url/health"
	kill -KILL "$broker"
	wait_until bash -c "! curl -sf --noproxy '*' $url/health"
	judge ada sum "$SUM" 'wait: false'
	rm -r jetstream
	launch nats 'Server is ready' nats-server -c nats.conf -p "${nats##*:}"
	start_worker one
	for id in 1 2; do
		call ada "/api/submissions/$id?wait=60"
		assert_json .verdict Accepted
	done
}
