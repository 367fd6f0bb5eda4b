#!/usr/bin/env bats
# TEST_SCREENSHOTS names a folder in which to keep pictures of the page.

load helper
load service

@test "the page shows a statement, takes a solution and follows it to its verdict; others' text stays text" {
	need "${TEST_CHROMIUM:-chromium}" pandoc python3
	make_package problems/add
	# shellcheck disable=SC2016
	put problems/add/docs/enunciado.md '% Sum of two' '' 'Add two numbers, $a$ and $b$, and print *their sum*.' '' \
		'<script>parent.ran = 1</script><img src="none" alt="" onerror="parent.ran = 1">'
	put problems/add/samples t1
	put slow.sh 'sleep 0.8' "$SUM"
	start_server
	python3 -B "$SOURCE_DIR/tests/e2e/service_page.py" "$url" "$(cagejudge token add '<img src=x onerror=window.ran=1>')" \
		"$PWD/slow.sh" "${TEST_SCREENSHOTS:-.}/serve.png" 2>browser.log
}
