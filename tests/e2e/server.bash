# shellcheck shell=bash
# For the tests of validation, statements and the index.

load helper

setup() {
	common_setup
	need pandoc
	export RUNDIR=$PWD/run CONTESTSDIR=$PWD/contests MOJ_PROBLEMS_DIR=$PWD/problems HOSTNAME=judge1
	export VAR=$CONTESTSDIR/treino/var
}

# make_whole DIR: a package that validates.
make_whole() {
	make_package "$1" 2 20
	add_test "$1" sample1 '20 22' 42
	put "$1/author" 'Zoë D. Exemplo'
	put "$1/docs/enunciado.md" '% Sum & <more>' '' 'Add $a^2$ and *b*.' '' '## Entrada' '' 'Two numbers.' '' \
		'## Saída' '' 'One.'
	put "$1/sols/good/sum.sh" 'read -r a b; echo $((a + b))'
}

# shim NAME [ARGUMENT...]
shim() {
	run --separate-stderr bash "$MOJTOOLS_DIR/$1.sh" "${@:2}"
}

# page_of ENTRY
page_of() {
	jq -r .statement_html_b64 "$1" | base64 -d
}
