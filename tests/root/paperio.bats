#!/usr/bin/env bats
# miniaicups' own runner. It listens on every address, so it gets a network that has only loopback.
# shellcheck disable=SC2016
load helper
load ../e2e/paperio

@test "two caged bots play a whole game on the unchanged runner" {
	PATH=$PATH:/usr/sbin
	need ip
	unshare --net true || skip 'this host grants no namespaces'
	copy_paperio
	put play.sh <<-'END'
		AVAILABLE_BONUSES='[]' GAME_LOG_LOCATION=$PWD/result timeout 100 /usr/bin/python3 paperio/serverrunner.py >&2 &
		cagejudge match connect square.py --id 7 --json >7.json &
		cagejudge match connect square.py --id 8 --json >8.json
		wait
	END
	give .
	unshare --net sh -c 'ip link set lo up && exec "$@"' sh "${AS_ACCOUNT[@]}" bash play.sh 3>&-
	assert_equal "$(jq -cS . scores.json)" '{"7":5,"8":5}'
	run jq -s . 7.json 8.json
	assert_json 'map([.received, .sent, .forfeit]) | tojson' '[[252,250,null],[252,250,null]]'
}
