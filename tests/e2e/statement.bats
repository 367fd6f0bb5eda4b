#!/usr/bin/env bats
# cagejudge render, render-statement.sh and convert-enunciado.sh.

load server

@test "a page has the title, formulas, examples in natural order, and their notes" {
	make_whole p
	add_test p sample10 '<b>' ten
	add_test p sample2 $'\nblank\r' two
	put p/docs/notes/sample2.md 'A **note**.'
	run -0 cagejudge render p
	assert_contains "$output" '<h1 class="moj-title">Sum &amp; &lt;more&gt;</h1>'
	assert_contains "$output" '<msup>'
	assert_matches "$output" $'20 22.*<pre>\n\nblank</pre>.*<strong>note</strong>.*&lt;b&gt;'
	refute_contains "$output" '1 1'
}

@test "Org and LaTeX render, with the files that they include" {
	put d/a.org '#+TITLE: Org title' '* Input' '#+INCLUDE: "part.c" src c'
	put d/part.c included
	run -0 cagejudge render d/a.org
	assert_matches "$output" 'Org title.*<code.*included'
	put d/a.tex '\section{Input}' '\input{parts/one}'
	put d/parts/one.tex '\input{two.tex}'
	put d/two.tex '\textbf{deep}'
	run -0 cagejudge render d/a.tex
	assert_contains "$output" '<strong>deep</strong>'
}

@test "pictures and graphs are embedded, and a missing picture is named" {
	need dot
	put 'd/my é.png' picture
	put d/a.md '![](my%20é.png) <img width="9" src="my é.png"> ![](gone.png)' '' \
		'```{.graph .center caption="a<b"}' 'graph { a -- b }' '```' '' '```{.graph}' 'no graph' '```'
	run --separate-stderr -0 cagejudge render d/a.md
	assert_equal "$(grep -o "data:image/png;base64,$(base64 <<<picture)" <<<"$output" | wc -l)" 2
	assert_contains "$output" '<figure class="moj-graph center" role="img" aria-label="a&#60;b"><svg'
	assert_contains "$output" '<code>no graph</code>'
	assert_contains "$stderr" gone.png
}

@test "a statement reaches neither the editorial, the tests nor the host's files" {
	make_whole p
	rm p/docs/enunciado.md
	for file in p/docs/solucao.md p/tests/input/t1 outside.png; do put "$file" CANARY; done
	ln -s solucao.md p/docs/alias.png
	ln -s "$PWD/outside.png" p/docs/link.png
	for name in solucao.md alias.png link.png ../tests/input/t1 "$PWD/outside.png"; do
		printf '\\input{%s} \\includegraphics{%s}\n' "$name" "$name"
	done >p/docs/enunciado.tex
	put p/samples ../../../outside.png ../input/t1 sample1
	run -0 cagejudge render p
	assert_contains "$output" '20 22'
	refute_contains "$output" CANARY
	refute_contains "$output" base64
}

@test "a statement in a shared folder reaches nothing beside it" {
	put d/other.png CANARY
	put d/a.md '![](other.png)'
	chmod 1777 d
	shim render-statement d/a.md
	assert_contains "$output" '<img src="other.png"'
}

@test "a text that pandoc refuses is shown as its source" {
	put a.tex '\begin{itemize} <i>'
	run --separate-stderr -1 cagejudge render a.tex
	assert_contains "$output" '<pre>\begin{itemize} &lt;i&gt;'
	assert_contains "$stderr" line
}

@test "the shim takes a format, examples and a title; a BOM and CRLF change nothing" {
	printf '\xef\xbb\xbf%% Old\r\n\r\n*text*\r\n' >statement
	put examples '<p>example</p>'
	shim render-statement statement md examples 'A < B'
	assert_matches "$output" $'A &lt; B</h1>\n<p><em>text</em></p>\n<p>example</p>\n</body>'
	refute_contains "$output" Old
	shim render-statement
	assert_status 1
}

@test "what passes a limit is cut or refused, and says so" {
	make_whole p
	head -c 1100000 /dev/zero | tr '\0' 7 >p/tests/input/sample1
	truncate -s 33M p/docs/huge.png
	echo '![](huge.png)' >>p/docs/enunciado.md
	run -0 cagejudge render p --out page.html
	assert_contains "$output" '32 MiB'
	grep -q '^…</pre>' page.html
	truncate -s 17M p/docs/enunciado.md
	run -2 cagejudge render p
}

@test "conversion gives a title and the standard headings, and loses no file" {
	put p/docs/enunciado.tex '\section*{Sum}\arquivoProblema{sum}' 'Add \textbf{two}: $a_1$.' \
		'\subsection*{Input}' 'x' '\subsection*{SAIDA}' 'y'
	put p/docs/enunciado.md mine
	shim convert-enunciado p
	assert_equal "$output" $'% Sum\n\nAdd **two**: $a_1$.\n\n## Entrada\n\nx\n\n## Saída\n\ny'
	converted=$output
	shim convert-enunciado p --write
	assert_equal "$(<p/docs/enunciado.md)" "$converted"
	cmp p/docs/enunciado.tex p/docs/enunciado.tex.bak
	rm p/docs/enunciado.tex
	shim convert-enunciado p --write
	assert_equal "$(<p/docs/enunciado.md)" "$converted"
	assert_equal "$(<p/docs/enunciado.md.bak)" mine
	shim convert-enunciado none
	assert_status 1
}
