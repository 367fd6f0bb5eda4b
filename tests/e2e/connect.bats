#!/usr/bin/env bats
# cagejudge match connect, against a runner of our own on loopback. tests/root/paperio.bats has the real one.
# shellcheck disable=SC2016
load helper

# visit SCRIPT BOT [OPTION...]: the runner listens late, takes the greeting and runs the script. "heard" has what it read.
visit() {
	put runner.py <<-END
		import socket, time
		listener = socket.socket()
		listener.bind(("127.0.0.1", 0))
		listener.settimeout(30)
		open("port", "w").write(str(listener.getsockname()[1]))
		time.sleep(0.3)
		listener.listen()
		peer, _ = listener.accept()
		peer.settimeout(30)
		lines, heard, say = peer.makefile("rb"), open("heard", "wb", 0), peer.sendall
		def hear(): heard.write(lines.readline())
		def hear_all(): heard.write(lines.read())
		hear()
		$1
	END
	python3 runner.py 3>&- &
	wait_until test -s port
	run --separate-stderr cagejudge match connect --id 7 --port "$(cat port)" --json "${@:2}"
	wait $!
}

@test "it greets, passes whole lines unchanged, and ends when the runner hangs up" {
	put bot.sh 'echo private >&2; while IFS= read -r line; do echo "<$line"; done; sleep 100'
	visit 'say(b"a\r\n\xff"); hear(); say(b" b\n"); hear()' bot.sh
	assert_status 0
	assert_equal "$(cat heard)" $'{"solution_id": "7"}\n<a\r\n<\xff b'
	assert_json '[.received, .sent, .forfeit] | tojson' '[2,2,null]'
	assert_contains "$stderr" private
}

@test "all that a bot wrote arrives, although it has left and the runner talks on" {
	put bot.sh 'seq 100000'
	visit 'say(b"go\n" * 100000); hear_all()' bot.sh
	assert_status 0
	assert_equal "$(tail -n +2 heard | cksum)" "$(seq 100000 | cksum)"
}

@test "standard error is sent only on request, and a crash is exit 1" {
	put bot.sh 'echo "\"oops" >&2; exit 3'
	visit 'say(b"go\n"); hear_all()' bot.sh --forward-stderr
	assert_status 1
	assert_equal "$(tail -n +2 heard)" '{"error":"\"oops\n"}'
	assert_json '[.forfeit, .detail] | tojson' '["exited","exit code 3"]'
}

@test "a bot that floods is cut off" {
	put bot.sh 'cat /dev/zero'
	visit 'say(b"go\n"); hear_all()' bot.sh
	assert_status 1
	assert_json .forfeit output
}

@test "a runner that hangs up before the game is an error" {
	put bot.sh 'cat'
	visit 'pass' bot.sh
	assert_status 3
	assert_contains "$stderr" 'before the game began'
}
