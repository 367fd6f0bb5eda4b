cagejudge-grade(1)

# NAME

cagejudge-grade - grade a whole class

# SYNOPSIS

*cagejudge grade* [_option_...] _dir_

# DESCRIPTION

_dir_ holds _grade.yaml_ and one folder for each student; *cagejudge-grade*(5)
describes both, with a worked example. Every program is built and run in a cage,
and _dir_ is never written to. One student's files cannot change another's score.

Results are remembered as they come. A second run builds and runs only what a
changed source, case, data file, limit or toolchain calls for; a changed penalty
or override runs nothing. To resume after an interruption, give the same command.

# OPTIONS

*-o*, *--out* _out_
	Where to write; _./results_ by default. It must lie outside _dir_.

*--from* _zip_
	Take the work from an export, and not from the folders of _dir_; see EXPORTS.

*--only* _id_
	Run this student's programs again, changed or not. _id_ is a student_id or a
	student_full. The files still cover the whole class.

*--force*
	Run everything again.

*-j*, *--lanes*, *--jobs* _n_
	Judge at most _n_ programs at once. By default every CPU is kept busy.

*--json*
	Print one object: _ok_; _judged_ and _unchanged_, which count programs; the
	paths _summary_, _review_, _overview_ and _feedback_; _problems_; _students_,
	each with _student_id_, _student_full_, _scores_, _total_, _page_ and _flags_;
	and the _flags_ that belong to no student.

# FILES

_NAME_ is the last part of _dir_. Each file appears whole or not at all.

_out/summary_NAME.csv_
	The columns student_id, student_full, one for each problem, and total. A
	score that the judge failed to produce is empty, as is its total.

_out/review_NAME.csv_
	The columns student_id, folder, problem, flag and detail; see FLAGS.

_out/overview_NAME.html_
	For the teacher: the spread of totals, how each problem and case went, every
	score, and the flags.

_out/feedback_NAME/ID.html_
	For one student: the file used, the compiler's messages, and for each case
	the first 1,000 bytes of input and output and why it failed. A page stands
	alone, and holds nothing about other students. Other _.html_ files in this
	folder are removed.

_out/.cache_NAME/_
	What is remembered. It is safe to delete.

_dir/overrides.csv_
	Scores that the teacher sets; see *cagejudge-grade*(5).

CSV lines end in CR LF, and names keep their bytes, so import the files as UTF-8.
Text that a spreadsheet would take for a formula gets a leading apostrophe.

# FLAGS

A flag asks for a look, and never changes a score.

*near_name*, *ambiguous_name*
	The graded file is not named exactly; another file fits as well.

*unused_file*
	A problem has no file, while the folder holds other files, links or folders.
	With no student_id: a link in _dir_, or an entry of the export, that was
	passed over.

*denied*
	The source holds a text of the deny list. The hit may be innocent.

*compile_error*, *encoding*
	The source does not compile; it is not in the declared encoding.

*limit*, *crashed*
	A case reached a limit; a signal ended the program.

*merged*, *not_merged*, *duplicate_id*
	Folders were merged; folders differ only in a final number and were not; two
	rows have one student_id.

*late*, *bad_archive*
	Canvas marks the work late; a student's archive, or an entry of the export,
	was refused.

*judge_error*
	The judge failed. The next run tries again.

# EXPORTS

Give the zip as it was downloaded. The names in it tell its kind.

Moodle
	Each student has a folder, or a prefix, such as
	_Ana Lima_4711_assignsubmission_file_, which is the student_full. The
	student_id is its first word if that holds a digit, and else the number.

Canvas
	In _limaana_LATE_4711_90210_area.c_, the student_full is limaana and the
	student_id is 4711. _area-1.c_ counts as _area.c_, and the latest upload of a
	name wins.

A student's own _.zip_, _.tar_ or _.tar.gz_ is unpacked, without a folder that
wraps its files. The rules of *cagejudge-archives*(7) hold for these. In the
export itself, one file may have any size, and an entry of a bad name or kind is
only flagged.

# LIMITS

A source over 16 MiB counts as not compiling. Ten archives are unpacked for each
student. Only files directly in a student's folder are graded, each on its own.

# EXIT STATUS

0 when all is graded, whatever the scores; 2 for bad usage, bad settings or a
missing toolchain, and then no student's program runs; 3 if the judge failed and a
score is empty.

# ENVIRONMENT

*TMPDIR*
	Where exports are unpacked and programs are kept while they run.

*NO_COLOR*
	Turns colour off.

# EXAMPLES

```
cagejudge grade week1
cagejudge grade week1 --only ana --json | jq '.students[].total'
cagejudge grade week1 --from submissions.zip --out marks
```

# SEE ALSO

*cagejudge*(1), *cagejudge-grade*(5), *cagejudge-archives*(7)
