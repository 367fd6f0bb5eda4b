#!/usr/bin/env bats
# cagejudge index, gen-problem-json.sh and gen-problem-owners.sh; and the server's JSON beside mojtools'.

load server

@test "only a problem that says so is public, and one that turns private leaves the index" {
	make_whole r/p
	for change in 'rm r/p/.moj-meta.json' 'put r/p/.moj-meta.json "{\"public\": \"true\"}"' \
		'put r/p/.moj-meta.json "{\"public\": true, \"public\": false}"' \
		'put r/p/.moj-meta.json "{\"public\": true"' 'put r/p/conf " PUBLIC=\"no\""' 'export MOJ_FORCE_PRIVATE=1'; do
		put r/p/conf ''
		put r/p/.moj-meta.json '{"public": true}'
		shim gen-problem-json r/p
		cmp "$VAR/jsons/r#p.json" "$VAR/jsons-private/r#p.json"
		put "$VAR/problems.json" '[]'
		eval "$change"
		shim gen-problem-json r/p
		assert_equal "$change: $status $(ls -A "$VAR/jsons") $(jq .public "$VAR/jsons-private/r#p.json")" "$change: 0  false"
		[[ ! -e $VAR/problems.json ]]
	done
}

@test "a private problem leaves the index even if it cannot be rendered" {
	make_package r/p
	put "$VAR/jsons/r#p.json" '{}'
	shim gen-problem-json r/p
	assert_status 2
	[[ ! -e $VAR/jsons/r#p.json ]]
}

@test "a hidden test never stands in for an example, and SAMPLE=no hides the marked ones" {
	make_whole r/p
	shim gen-problem-json r/p
	assert_contains "$(page_of "$VAR/jsons-private/r#p.json")" '<pre>'
	put r/p/conf SAMPLE=no
	shim gen-problem-json r/p
	refute_contains "$(page_of "$VAR/jsons-private/r#p.json")" '<pre>'
	rm r/p/conf r/p/tests/*/sample1
	SAMPLE_LIMIT=2 shim gen-problem-json r/p
	assert_status 0
	refute_contains "$(page_of "$VAR/jsons-private/r#p.json")" '<pre>'
	cagejudge index r/p >entry
	refute_contains "$(page_of entry)" '<pre>'
}

@test "limits are the judges' largest for this version, else the package's, and then the author's" {
	make_whole p
	put p/conf 'TLOVERRIDE[java]=9'
	put limits/x.json "{\"checksum\": \"$(cagejudge checksum p)\"," \
		'"hosts": {"a": {"tl": {"c": ".5", "py3": "2"}}, "b": {"tl": {"c": "0.25", "py": "1"}}}}'
	run -0 cagejudge index p --id x --limits limits
	assert_json '.time_limits | tojson' '{"c":"0.5","py":"2","java":"9"}'
	add_test p t3 '3 3' 6
	run -0 cagejudge index p --id x --limits limits
	assert_json '.time_limits | tojson' '{"default":"20","java":"9"}'
}

@test "a checksum is cached until a file is touched, whatever its date says" {
	make_whole problems/r/p
	put problems/r/p/.moj-meta.json '{"owner": "o"}'
	put 'run/tl/r#p.json' '{}'
	shim gen-problem-owners
	sed -i 's/"cks":"[0-9a-f]*"/"cks":"cached"/' "$VAR/tl-checksum-cache.json"
	shim gen-problem-owners
	assert_equal "$(jq -r '.problems[0].tl_checksum' "$VAR/problem-owners.json")" cached
	put problems/r/p/tests/input/t1 '0 2'
	touch -r problems/r/p/conf problems/r/p/tests/input/t1
	shim gen-problem-owners
	assert_equal "$(jq -r '.problems[0].tl_checksum' "$VAR/problem-owners.json")" "$(cagejudge checksum problems/r/p)"
	MOJ_PROBLEMS_DIR=none shim gen-problem-owners
	assert_status 1
	assert_equal "$(jq .count "$VAR/problem-owners.json")" 1
}

make_server() {
	local p=problems/course
	mkdir -p "$p"
	copy_example pairs "$p/pairs"
	put "$p/pairs/tl" 'TL[default]=20'
	for name in full plain warned broken; do make_whole "$p/$name"; done
	make_whole problems/other/unowned
	make_whole problems/trab-1/skipped
	put "$p/full/.moj-meta.json" '{"public": true, "display_title": "Título <1>", "owner": "o", "public_at": 17,' \
		'"collections": ["a", "b"], "collaborators": ["c"], "languages": ["c", "py"]}'
	put "$p/full/tags" '#Graphs' 'no tag' '#easy'
	put "$p/full/author" 'Zoë D. Exemplo, versão 2' '' Second
	put "$p/full/conf" 'TLOVERRIDE[py3]=4.5 # slow'
	put "$p/full/tests/score" 'sample* - 0 pontos' 't* - 100 pontos'
	put "$p/full/docs/notes/sample1.md" 'A **note**.'
	put "$p/full/docs/solucao.md" EDITORIAL
	put "$p/full/sols/good/sum.py3" 'print(sum(map(int, input().split())))'
	put run/tl/course#full.json "{\"checksum\": \"$(cagejudge checksum "$p/full")\"," \
		'"hosts": {"a": {"tl": {"c": ".5", "default": "0.1"}}, "b": {"tl": {"c": "0.75", "py3": "1"}}}}'
	rm "$p"/plain/tests/*/sample1
	put "$p/plain/conf" 'TLOVERRIDE[default]=3'
	put "$p/plain/tl.judge1" 'TL[c]=.0335' 'TL[default]=7.50'
	put "$p/warned/docs/sample-notes.json" '["first", "second"]'
	printf '\n```\ncode\n```\n' >>"$p/warned/docs/enunciado.md"
	rm "$p"/broken/{author,tests/output/t1}
	put_script "$p/broken/scripts/compare.sh" '#!/bin/sh' 'exec checker-bridge.sh'
	put "$p/broken/scripts/helper.sh" :
	rm "$p"/broken/sols/good/*
	sed -i /Saída/d "$p/broken/docs/enunciado.md"
}

# serve_with TOOLS NAME: leaves in NAME what the server would read, less dates, markup and the words of failures.
serve_with() {
	local package file
	export CONTESTSDIR=$PWD/$2.state
	put "$CONTESTSDIR/treino/var/problem-repos.json" '{"course": {"owner": "teacher", "collaborators": ["aide"]}}'
	put "$CONTESTSDIR/treino/var/public-at-seed.json" '{"course#plain": 5}'
	for package in problems/course/*; do
		VALDIR=$CONTESTSDIR/reports VALIDATE_RUN_SOLS=0 bash "$1/validate-problem.sh" "$package" || true
	done
	bash "$1/gen-problem-owners.sh"
	for file in "$CONTESTSDIR"/{reports/*,treino/var/{jsons*/*,problem-owners.json}}; do
		jq -S 'del(.at, .generated_at, (.checks[]? | select(.ok | not).detail))
			| if .statement_html_b64 then .statement_html_b64 |= (@base64d | split("<body>")[1] | gsub("<[^>]*>"; " ")
				| gsub("\\s+"; " ")) else . end' "$file" | put "$2/${file#"$CONTESTSDIR"}"
	done
}

@test "the server's JSON equals mojtools'" {
	need_mojtools_server
	make_server
	serve_with "$MOJTOOLS_DIR" ours
	# mojtools asks for an option that pandoc has had only since 2.19.
	put_script bin/pandoc '#!/bin/bash' '[[ " $* " == *" -s "* ]] && older=--self-contained' \
		'exec /usr/bin/pandoc "${@/--embed-resources/${older---quiet}}"'
	/usr/bin/pandoc --help | grep -q embed-resources || PATH=$PWD/bin:$PATH
	SAMPLE_LIMIT=0 LC_ALL=C.UTF-8 serve_with "$MOJTOOLS_SRC" theirs
	assert_equal "$(find ours -type f | wc -l)" 11
	diff -ru theirs ours
}
