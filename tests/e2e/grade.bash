# shellcheck shell=bash
# For the tests of `cagejudge grade` (`load grade`, after `load helper`). The class is the folder c.

# settings LINE...: writes c/grade.yaml.
settings() {
	put c/grade.yaml "$@"
}

# One problem, a.sh, that must print "ok".
simple_settings() {
	settings '- name: a.sh' '  test_cases: [{output: ok, penalty: 3}]'
}

grade() {
	run --separate-stderr cagejudge grade c --json "$@"
}

# assert_scores ROW...: each is "ID SCORE...".
assert_scores() {
	assert_json '.students[] | [.student_id, (.scores[] | tostring)] | join(" ")' "$(printf '%s\n' "$@")"
}

# assert_flags ROW...: each is "ID FLAG".
assert_flags() {
	# shellcheck disable=SC2016
	assert_json '.students[] | .student_id as $id | .flags[] | "\($id) \(.flag)"' "$(printf '%s\n' "$@")"
}

# pack ZIP FOLDER: the folder's contents, as a zip.
pack() {
	need python3
	python3 -c 'import shutil, sys; shutil.make_archive(sys.argv[1][:-4], "zip", sys.argv[2])' "$@"
}
