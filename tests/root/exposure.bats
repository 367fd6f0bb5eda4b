#!/usr/bin/env bats
# A problem that is kept among the system folders, which every run sees.

load helper
load crippled

setup() {
	root_setup
	make_package shelf/p 1 20
	put peek.sh 'cat /usr/src/p/tests/output/t1; true'
	give .
	SHELF="mount --bind $PWD/shelf /usr/src"
}

@test "a problem that a run could read is not judged, also through a link" {
	ln -s /usr/src/p link
	for problem in /usr/src/p link; do
		crippled "$SHELF" run --json "$problem" peek.sh
		assert_json .verdict 'Judge Error'
		assert_contains "$output" 'could read the answers in /usr/src/p'
	done
}

@test "once its folder is closed or masked it is judged, and cannot be read" {
	crippled "$SHELF; $(editing_policy "\$a mask = /usr/src")" run --json /usr/src/p peek.sh
	assert_json .verdict 'Wrong Answer'
	chmod o-rwx shelf/p
	crippled "$SHELF" run --json /usr/src/p peek.sh
	assert_json .verdict 'Wrong Answer'
}
