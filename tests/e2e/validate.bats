#!/usr/bin/env bats
# cagejudge validate and validate-problem.sh.

load server

# expect STATUS 'ID...' COMMAND: after the command, in a whole package, just these checks have that status.
expect() {
	rm -rf p
	make_whole p
	(cd p && eval "$3")
	run --separate-stderr cagejudge validate --json p
	assert_equal "$3: $(jq -r --arg s "$1" '[.checks[] | select(.status == $s).id] | join(" ")' <<<"$output")" "$3: $2"
	assert_status "$([[ $1 == FAIL ]] && echo 1 || echo 0)"
}

@test "the example validates, and is left as it was" {
	copy_example pairs
	run -0 cagejudge validate pairs
	assert_contains "$output" '0 failed, 0 warned'
	diff -r pairs "$EXAMPLES/pairs"
}

@test "each check can fail" {
	expect FAIL has_author 'rm author'
	expect FAIL has_author 'ln -sf ../../home/name author; echo name >../../home/name'
	expect FAIL 'has_statement html_builds secao_entrada secao_saida' 'rm docs/*'
	expect FAIL html_builds 'rm docs/*; put docs/enunciado.tex "\section{Input}" "\section{Output} \begin{itemize}"'
	expect FAIL secao_entrada 'sed -i /Entrada/d docs/*'
	expect FAIL secao_saida 'sed -i /Saída/d docs/*'
	expect FAIL scripts_exec 'put scripts/c/prep.sh :'
	expect FAIL tests_paired 'put tests/output/t9 9'
	expect FAIL examples_present 'rm tests/*/*'
	expect FAIL score_file_sane 'put tests/score "t* - 100 pontos"'
	expect FAIL score_file_sane 'put tests/score "t*, sample* - 100 pontos" "and so on"'
	expect FAIL has_good_sol 'rm sols/good/*'
	expect FAIL good_sol_accepts 'rm tl; put sols/good/zero.sh "echo 0"'
	expect FAIL problem_loads 'put tl "TL[default]=soon"'
}

@test "each warning is given, and fails nothing" {
	expect WARN example_in_text 'echo "## Exemplo" >>docs/enunciado.md'
	expect WARN latex_in_page 'echo "\`\\emph{x}\`" >>docs/enunciado.md'
	expect WARN statement_files 'echo "![](gone.png)" >>docs/enunciado.md'
	expect WARN notes 'put docs/notes/sample7.md note'
	expect WARN notes 'put docs/sample-notes.json "[\"a\", \"b\"]"'
	expect WARN examples_marked 'rm tests/*/sample1'
	expect WARN shared_cage 'put scripts/arbitro.py pass'
	expect WARN settings 'put conf CPUNEEDED=many'
	expect WARN data_crlf 'printf "2\r\n" >tests/output/t1'
}

@test "a byte-order mark and UTF-16 in test data are named" {
	make_whole p
	printf '\xef\xbb\xbf1 1\n' >p/tests/input/t1
	printf '\xff\xfe4\0\n\0' >p/tests/output/t2
	run -0 cagejudge validate --no-run p
	assert_matches "$output" 'data_bom +the input of t1'
	assert_matches "$output" 'data_utf16 +the answer of t2'
}

@test "a problem of another format is checked through the model" {
	put s.json '{"version": 2, "cases": [{"id": "a", "in": "1\r\n", "out": "1"}]}'
	run -0 cagejudge validate s.json
	assert_matches "$output" 'PASS +tests_paired.*WARN +data_crlf'
	put s.json '{"version": 2, "cases": 7}'
	run -1 cagejudge validate s.json
	assert_matches "$output" 'FAIL +problem_loads'
	run -2 cagejudge validate none
}

@test "the shim writes its report, and indexes only what is valid" {
	make_whole r/p
	put r/p/sols/good/zero.sh 'echo 0'
	shim validate-problem r/p
	assert_status 1
	assert_equal "$(jq -r '[.ok, (.checks[] | select(.ok | not).name)] | join(" ")' 'run/validation/r#p.json')" \
		'false good_sol_accepts'
	[[ ! -e $VAR ]]
	VALIDATE_RUN_SOLS=0 VALDIR=reports shim validate-problem r/p/ mine
	assert_status 0
	jq -e .ok reports/mine.json
	[[ -f $VAR/jsons-private/mine.json ]]
	shim validate-problem r/p ../away
	assert_status 1
	[[ ! -e run/away.json ]]
}
