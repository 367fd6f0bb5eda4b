#!/usr/bin/env bats
# Files as Windows, editors and web pages leave them: the clean file's result, or a message that names the cause.
# shellcheck disable=SC2016

load helper

setup() {
	common_setup
	need jq iconv
	export XDG_DATA_HOME=$PWD/home
	OWN=home/cagejudge/lang/own
	put sum.sh 'read a b # no eval here' 'echo $((a + b))'

	add_test moj easy1 '1 2' 3
	add_test moj hard1 '3 4' 7.00001
	put moj/conf '# Settings' 'TLMOD[sh.sum]=1.5' 'CHECKER="float eps=1e-4"'
	put moj/tl 'TL[default]=9' 'TL[sh]=2.5'
	put moj/tests/score 'easy* - 40 pontos' 'hard* - 50 pontos'

	make_package scripted 1
	put_script scripted/scripts/sh/compile.sh '#!/bin/bash' '[[ -f /tmp/rwdir/sum.sh ]] && echo BIN=sum.sh >/tmp/out'
	put_script scripted/scripts/sh/run.sh '#!/bin/bash' '[[ -f /tmp/in ]] && bash /tmp/dir/sum.sh </tmp/in >/tmp/out'
	put_script scripted/scripts/compare.sh '#!/bin/bash' 'cmp -s "$1" "$2" && exit 4' 'exit 6'

	put icpc/data/secret/1.in '1 2'
	put icpc/data/secret/1.ans 3.00001
	put icpc/problem.yaml 'problem_format_version: 2025-09' 'name: Sum' 'limits:' '  time_limit: 1.5'
	put icpc/data/secret/test_group.yaml '# Loosely' 'output_validator_args: [float_tolerance, "0.001"]'

	put suite.json '{"version": 2,' '"cases": [{"in": "1 2", "out": "3", "time_limit_ms": 1500}]}'

	put class/grade.yaml '- name: sum.sh' '  max_score: 7' '  test_cases:' '    - input: 1 2' '      output: ^3$'
	put class/overrides.csv 'student_id,problem,score,reason' 'bob,sum.sh,2.5,came late'
	mkdir class/ana class/bob
	cp sum.sh class/ana

	put "$OWN/lang.ini" '[language]' 'name = Own' 'extensions = .own' '[run]' 'command = sh {folder}/{program}'
	put "$OWN/guard.ini" '[syntax]' 'line_comments = #' '[ban]' 'names = eval echo'
	put Dockerfile 'FROM debian' "ENV A=1 \\" '    RUN_COMMAND="run it"'
	put test.policy '# Little' 'allow read write' 'fail EPERM socket'
}

# ---- Ways to save a file, as filters.

windows() { sed '1s/^/\xef\xbb\xbf/; s/$/\r/' | head -c -2; }
crlf() { sed 's/$/\r/'; }
crlf_twice() { sed 's/$/\r\r/'; }
old_mac() { tr '\n' '\r'; }
padded() { sed 's/$/ /; $s/$/\n\n \n/'; }
pasted() { sed 's/ /\xc2\xa0/g'; }
word() { sed 's/ - / – /; s/"\([^"]*\)"/“\1”/'; }
utf16() { iconv -t UTF-16; }
latin1() { cat && printf '\n# a\xe7\xe3o\n'; }
small() { sed 's/.*/\L&/'; }
capital_keys() { sed 's/^[^=]*/\U&/'; }
spaced() { sed 's/=/ = /'; }
quoted() { sed 's/= \(.*\)/= "\1"/'; }
indented() { sed 's/^/\t/'; }
comma() { sed 's/\([0-9]\)\.\([0-9]\)/\1,\2/'; }
excel_abroad() { tr , ';' | comma | windows; }
tabs() { tr , '\t'; }

# ---- What reads each file.

judged() {
	cagejudge run --json "$@" 2>/dev/null |
		jq -r 'del(.time_ms, .memory_kb) | del(.tests[]? | .cpu_ms, .wall_ms, .time_ms, .memory_kb, .expected) | .. | scalars'
}

result_of() {
	case $1 in
	*/lang.ini) judged moj sum.sh --lang own ;;
	*/guard.ini) judged suite.json sum.sh --lang own ;;
	class/*) cagejudge grade class --out grades >/dev/null && cat grades/summary_class.csv && rm -r grades ;;
	Dockerfile) cagejudge image show ./Dockerfile ;;
	*.policy) "$LIBEXEC_DIR/compile-filter" "$1" filter && cksum filter ;;
	sum.*) judged suite.json "$1" ;;
	*) judged "${1%%/*}" sum.sh ;;
	esac 2>&1
}

# result_as FILE WAY
result_as() {
	cp "$1" clean
	"$2" <clean >"$1"
	result_of "$1" || true
	cp clean "$1"
}

# Each row is a file, a text in its clean result, and the ways that must leave that result as it is.
assert_same() {
	local file sign ways way clean
	while read -r -u 5 file sign ways; do
		clean=$(result_of "$file") || true
		assert_contains "$clean" "$sign"
		for way in $ways; do
			assert_equal "$file $way: $(result_as "$file" "$way")" "$file $way: $clean"
		done
	done 5<&0
}

# Each row is a file, a way, and a pattern for what is said.
assert_named() {
	local file way pattern
	while read -r -u 5 file way pattern; do
		assert_matches "$way: $(result_as "$file" "$way")" "$pattern"
	done 5<&0
}

@test "settings give the clean file's result" {
	assert_same <<-END
		moj/conf                          4000      windows crlf_twice old_mac padded pasted latin1 indented
		moj/tl                            4000      windows old_mac padded
		moj/tests/score                   90        windows old_mac padded pasted indented
		scripted/scripts/sh/compile.sh    Accepted  windows
		scripted/scripts/sh/run.sh        Accepted  windows crlf
		icpc/problem.yaml                 1500      windows old_mac padded
		icpc/data/secret/test_group.yaml  Accepted  windows
		suite.json                        1500      windows old_mac padded indented
		class/grade.yaml                  ana,7     windows old_mac padded
		class/overrides.csv               bob,2.5   windows old_mac padded excel_abroad tabs
		$OWN/lang.ini                     Accepted  windows old_mac padded pasted latin1 capital_keys
		$OWN/guard.ini                    sum.sh:2  windows old_mac padded pasted latin1 capital_keys
		Dockerfile                        A=1       windows old_mac padded pasted latin1 indented
		test.policy                       filter    windows old_mac padded pasted latin1 indented
	END
}

@test "settings that cannot be read as they were meant name the cause" {
	assert_named <<-END
		moj/conf                     utf16       conf: .*UTF-16
		moj/conf                     small       conf:2: .*capitals
		moj/conf                     spaced      conf:2: .*no space around the =
		moj/conf                     comma       conf: .*=1,5: .*like 1.5
		moj/tl                       utf16       tl: .*UTF-16
		moj/tl                       small       tl:1: .*capitals
		moj/tl                       spaced      tl:1: .*no space around the =
		moj/tests/score              utf16       score: .*UTF-16
		moj/tests/score              word        score:1: .*plain hyphen
		scripted/scripts/compare.sh  crlf        Judge Error.*compare.sh has CRLF
		icpc/problem.yaml            utf16       problem.yaml: .*UTF-16
		icpc/problem.yaml            latin1      problem.yaml:6: not UTF-8
		icpc/problem.yaml            pasted      problem.yaml:.*no-break
		icpc/problem.yaml            comma       problem.yaml:4: time_limit: must be a number
		suite.json                   utf16       suite.json: .*save the file as UTF-8
		suite.json                   word        suite.json: line 1, column 2: a curly quote
		class/grade.yaml             utf16       grade.yaml: .*UTF-16
		class/grade.yaml             indented    grade.yaml:1: .*tabs
		class/overrides.csv          comma       overrides.csv:2: .*holds a comma
		$OWN/lang.ini                utf16       lang.ini: .*UTF-16
		$OWN/lang.ini                indented    lang.ini:3: .*indented
		$OWN/guard.ini               quoted      Judge Error.*guard.ini: .*without quotes
		Dockerfile                   utf16       Dockerfile: .*UTF-16
		test.policy                  utf16       test.policy: .*UTF-16
	END
	mv moj/conf moj/conf.txt
	assert_contains "$(result_of moj)" 'conf.txt: passed over'
}

@test "test data that fails right solutions is named, and is left as it is" {
	assert_same <<-END
		moj/tests/output/easy1  Accepted  windows old_mac padded
		icpc/data/secret/1.ans  Accepted  windows padded
	END
	assert_named <<-END
		moj/tests/input/easy1   windows  Judge Error.*input/easy1 starts with the byte-order mark of UTF-8
		moj/tests/input/easy1   utf16    Judge Error.*input/easy1 .*UTF-16
		moj/tests/input/easy1   crlf     the input has CRLF line ends
		moj/tests/output/easy1  utf16    Judge Error.*output/easy1 .*UTF-16
		icpc/data/secret/1.in   windows  Judge Error.*1.in .*byte-order mark
		icpc/data/secret/1.ans  utf16    Judge Error.*1.ans .*UTF-16
	END
	put moj/tests/input/desktop.ini '[.ShellClassInfo]'
	rm moj/tests/score
	assert_matches "$(result_of moj)" 'Judge Error.*desktop.ini: it has no expected output'
}

@test "sources in C and Bash" {
	put_sum sum.c
	assert_same <<-END
		sum.c   Accepted  windows old_mac
		sum.sh  Accepted  windows crlf_twice old_mac latin1
	END
	assert_named <<-END
		sum.c   utf16  Compilation Error.*sum.c is saved as UTF-16
		sum.sh  utf16  Compilation Error.*sum.sh is saved as UTF-16
	END
}

@test "sources in Python, PHP and JavaScript" {
	need python3 php node
	put sum.py 'a, b = map(int, input().split())' 'print(a + b)'
	put sum.php '<?php' 'echo array_sum(fscanf(STDIN, "%d %d"));'
	put sum.js 'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ")' 'console.log(+a + +b)'
	sed -i s/1500/9000/ suite.json
	assert_same <<-END
		sum.py   Accepted  windows
		sum.php  Accepted  windows
		sum.js   Accepted  windows
	END
	assert_named <<-END
		sum.py   utf16  Compilation Error.*sum.py is saved as UTF-16
		sum.php  utf16  Compilation Error.*sum.php is saved as UTF-16
		sum.js   utf16  Compilation Error.*sum.js is saved as UTF-16
	END
}
