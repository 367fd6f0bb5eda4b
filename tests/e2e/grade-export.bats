#!/usr/bin/env bats
# Grading from the zips that Moodle and Canvas make.

load helper
load grade

setup() {
	common_setup
	simple_settings
}

@test "Moodle's folders, with students' own archives" {
	put 'e/Ana Lima_41_assignsubmission_file_/a.sh' 'echo ok'
	put 'e/1Z000007 名前_42_assignsubmission_file/a.sh' true
	put 'e/Ana Lima_41_assignsubmission_onlinetext_/onlinetext.html' hello
	put 'e/Bad Zip_43_assignsubmission_file_/work.zip' 'no zip'
	put own/work/a.sh 'echo ok'
	mkdir 'e/Own Zip_44_assignsubmission_file_' 'e/Tar Link_45_assignsubmission_file_'
	pack 'e/Own Zip_44_assignsubmission_file_/work.zip' own
	truncate -s 51M 'e/Own Zip_44_assignsubmission_file_/video.mp4'
	ln -s '../Ana Lima_41_assignsubmission_file_/a.sh' a.sh
	tar -cf 'e/Tar Link_45_assignsubmission_file_/work.tar' a.sh
	pack e.zip e
	grade --from e.zip
	assert_status 0
	assert_scores '1Z000007 2' '41 5' '43 0' '44 5' '45 0'
	assert_flags '43 bad_archive' '43 unused_file' '45 bad_archive' '45 unused_file'
	assert_json '.students[1].student_full' 'Ana Lima_41_assignsubmission_file_'
	assert_json '.flags[].folder' 'Ana Lima_41_assignsubmission_onlinetext_'
	grade --from e.zip
	assert_json .judged 0
	assert_equal "$(ls -A "$TMPDIR")" ''
}

@test "Moodle without folders, packed again inside one" {
	put 'e/download/Ana Lima_41_assignsubmission_file_a.sh' 'echo ok'
	put 'e/download/Bo_42_assignsubmission_file_Ana Lima_41_assignsubmission_file_a.sh' true
	pack e.zip e
	grade --from e.zip
	assert_scores '41 5' '42 0'
}

@test "Canvas: late work, and the latest upload wins" {
	put e/limaana_41_99_a.sh true
	put e/limaana_41_100_a-1.sh 'echo ok'
	put e/de_la_cruz_LATE_42_7_a-2.sh true
	put e/de_la_cruz_late_42_6_a.sh 'echo ok'
	put e/sly_43_8_limaana_41_999_a.sh true
	put e/sly_43_9_x_41_assignsubmission_file_a.sh true
	put e/notes.txt hello
	pack e.zip e
	grade --from e.zip
	assert_scores '42 2' '41 5' '43 0'
	assert_flags '42 late' '43 unused_file'
	assert_json '[.students[].student_full, .flags[].folder] | join(" ")' 'de_la_cruz limaana sly notes.txt'
}

@test "one student's impossible file names do not stop the class" {
	python3 -W ignore - <<-'END'
		import zipfile
		with zipfile.ZipFile("e.zip", "w") as export:
		    for name in ["x" * 255, "a\tb", "x\\..\\ana_1_9_a.sh", "twice", "twice", "twice\\a.sh"]:
		        export.writestr("sly_2_2_" + name, "true")
		    export.writestr("ana_1_1_a.sh", "echo ok")
	END
	grade --from e.zip
	assert_status 0
	assert_scores '1 5' '2 0'
	assert_json '[.flags[] | select(.flag == "bad_archive")] | length' 5
}

@test "a zip of another kind is refused" {
	put e/a.sh true
	pack e.zip e
	grade --from e.zip
	assert_status 2
	assert_contains "$stderr" 'e.zip: nothing in it is named as Moodle or Canvas'
}
