#!/usr/bin/env bats
# The feedback pages and the class overview, in a real browser.

load helper
load browser
load grade

MARKUP='<img id=planted src=x onerror=document.title=1><script>&amp;'
FOREIGN='document.querySelectorAll("img, script, #planted").length'
FITS='document.documentElement.scrollWidth <= innerWidth'

texts_of() {
	echo "[...document.querySelectorAll('$1')].map(node => node.textContent.trim()).join('|')"
}

@test "a student's page explains each score, and keeps text as text" {
	settings '- name: a.sh' "  test_cases: [{input: '$MARKUP', output: '<b>', penalty: 1.5}, {output: ''}]" \
		'- {name: second.c, test_cases: []}' '- {name: missing.py, test_cases: []}'
	put "c/$MARKUP/a.sh" cat
	put "c/$MARKUP/second.c" "#error $MARKUP"
	put c/neighbour/a.sh 'echo neighbour'
	put c/overrides.csv "$MARKUP,missing.py,2,$MARKUP"
	grade
	page=results/feedback_c/$(jq -r '.students[0].page' <<<"$output")
	browse "$page" --width 380 --dark "$FOREIGN" "$FITS" "$(texts_of 'h1, .hero strong')" "$(texts_of 'h2 span')" \
		"$(texts_of .badge)" "$(texts_of '[open] pre')" "$(texts_of '.sum, .override')" "$(texts_of 'section > pre')"
	assert_equal "$(printf '%s\n' "${lines[@]:0:7}")" "$(printf '%s\n' 0 true "$MARKUP|6.5 / 15" \
		'3.5 / 5|1 / 5|2 / 5' 'Failed|Passed' "$MARKUP|<b>|$MARKUP" \
		"5 points, less 1.5 for failed cases: 3.5.|Your teacher set this score: $MARKUP")"
	assert_contains "${lines[7]}" "#error $MARKUP"
	refute_contains "$(cat "$page")" neighbour
}

@test "a hidden case shows only whether it passed" {
	put c/data MARKER
	settings '- name: a.sh' '  test_cases:' \
		'  - {input: MARKER, output: MARKERS, output_disallowed: MARKERZ, hidden: true}' \
		'  - {output: MARKER, external_files: [{source: data, destination: f}], hidden: true}' \
		'  - {input: MARKER, output: no MARKER, checker: token, hidden: true}' \
		'  - {input: MARKER, bash_test: {command: echo MARKER, expected: MARKERS}, hidden: true}' \
		'  - {input: SHOWN, output: SHOWN}'
	put c/s/a.sh 'cat - f | tee /dev/stderr'
	grade
	refute_contains "$(cat results/feedback_c/s.html)" MARKER
	browse results/feedback_c/s.html "$(texts_of .badge)"
	assert_equal "$output" 'Failed|Passed|Failed|Failed|Passed'
	sed -i 's/hidden: true/hidden: false/' c/grade.yaml
	grade
	grep -q MARKER results/feedback_c/s.html
}

@test "the overview shows the spread, and leads to each student's page" {
	simple_settings
	put "c/$MARKUP/$MARKUP.sh" true
	put c/a/a.sh 'echo ok'
	put c/b/a.sh 'echo ok'
	put c/c/a.sh true
	grade
	browse results/overview_c.html --width 380 "$FOREIGN" "$FITS" "$(texts_of '.spread b')" "$(texts_of .tiles\ dd)" \
		"$(texts_of '#problems td')" "$(texts_of '#students td.number')" "$(texts_of '#flags td:last-child')" \
		'document.querySelector("#students a").href'
	assert_equal "$(printf '%s\n' "${lines[@]:0:7}")" "$(printf '%s\n' 0 true '1|0|0|0|1|0|0|0|0|0|2' '3|3.5|0|5|1' \
		'a.sh|3 / 5|2|0|1|66%' '0|0|5|5|5|5|2|2' "$MARKUP.sh")"
	browse "${lines[7]}" "$(texts_of h1)"
	assert_equal "$output" "$MARKUP"
}
