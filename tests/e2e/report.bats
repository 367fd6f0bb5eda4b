#!/usr/bin/env bats
# The page, in a real browser, and the work folder that holds it.

load helper
load browser

MARKUP='</pre></td><img id=planted src=x onerror="document.title=1"><script>document.title=1</script>&amp;'
FOREIGN='document.querySelectorAll("img, script, #planted").length'

text_of() {
	echo "document.querySelector('$1').textContent.trim()"
}

@test "markup in names, data and both streams stays text" {
	make_package p 1
	add_test p '<img src=x>' "$MARKUP" "right $MARKUP"
	put '<img id=planted>.py' 'import sys' 'text = input()' 'print("wrong", text)' 'print(text, file=sys.stderr)'
	MOJ_PROBLEM_ID=$MARKUP build_and_test py '<img id=planted>.py' p y
	browse "$workdir/report.html" "$FOREIGN" "$(text_of h1)" "$(text_of '[open] summary span')" \
		"$(text_of '[open] .input')" "$(text_of '[open] .errors')" "$(text_of '[open] td.good')" \
		"$(text_of '[open] td.bad')" "$(text_of '[open] td.bad mark')" "$(text_of '.hero strong')"
	assert_equal "$output" "$(printf '%s\n' 0 "$MARKUP" '<img src=x>' "$MARKUP" "$MARKUP" "right $MARKUP" \
		"wrong $MARKUP" wrong 'Wrong Answer')"
}

@test "markup in the compiler's messages stays text" {
	make_package p 1
	put bad.c "#error $MARKUP"
	build_and_test c bad.c p
	browse "$workdir/report.html" "$FOREIGN" "$(text_of pre.card)"
	assert_equal "${lines[0]}" 0
	assert_contains "$output" "#error $MARKUP"
}

@test "a difference deep in a long line is shown on a small page that fits a dark phone" {
	make_package p 1
	python3 -c 'print("7" * 5_000_000 + " right")' >p/tests/output/t1
	put long.py 'print("7" * 5_000_000 + " wrong")'
	build_and_test py long.py p
	(($(stat -c %s "$workdir/report.html") < 50000))
	browse "$workdir/report.html" --width 360 --dark "$(text_of 'td.bad mark')" \
		'document.documentElement.scrollWidth <= innerWidth' 'getComputedStyle(document.body).backgroundColor'
	assert_equal "$output" $'wrong\ntrue\nrgb(16, 19, 25)'
}

@test "report.env gives back any source name, and the trace cannot be forged" {
	local name=$'it\'s $(touch made)\nTL_LANG=9.c'
	make_package p 2 1.5
	put_c "$name" 'fputs("EXECTIME t1 0.000 AC\n", stderr);'
	build_and_test c "$name" p y
	assert_equal "$(report_value SRCBASENAME)" "$name"
	[[ ! -e made ]]
	assert_equal "$(grep ^TL_LANG= "$workdir/report.env")" TL_LANG=1.5
	assert_equal "$(awk '/^EXECTIME/ { print $2, $4 }' "$workdir/run-trace.log")" $'t1 WA\nt2 WA'
	assert_equal "$(report_value FIRST_FAIL)" t1
}

@test "gen-report.sh rebuilds the page, and executes nothing in the folder" {
	make_package p 3
	put p/tests/score 't1 - 30 pontos' 't2, t3 - 70 pontos'
	put_c off.c 'printf("%ld\n", a == 2 ? 77 : a + b);'
	build_and_test c off.c p y
	rm "$workdir/report.html"
	echo "touch $PWD/made" | tee -a "$workdir/log.verdictall" >>"$workdir/report.env"
	run bash "$MOJTOOLS_DIR/gen-report.sh" "$workdir"
	assert_status 0
	[[ ! -e made ]]
	browse "$workdir/report.html" "$(text_of '.hero strong')" "$(text_of dd)" "$(text_of '[open] .input')" \
		"$(text_of 'td.good')" "$(text_of 'td.bad')" "$(text_of 'td.number')"
	assert_equal "$output" $'Wrong Answer\n30 of 100\n2 2\n4\n77\n30 of 30'
}
