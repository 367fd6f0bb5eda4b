cagejudge-grade(5)

# NAME

cagejudge-grade - grade.yaml, and the folder of a class

# DESCRIPTION

*cagejudge-grade*(1) reads a folder that holds:

_grade.yaml_
	The settings. Without it, a lone _.yaml_ or _.yml_ file serves. Those of
	gu-pa-jus (https://github.com/kotarot/gu-pa-jus) are read unchanged.

A folder for each student
	Its name is the student_full, and that up to the first space is the
	student_id. Only regular files directly in it count; links are not followed.

_overrides.csv_
	Optional; see OVERRIDES.

Other files are the teacher's data. A folder whose name starts with "." or "\_"
is no student, so data may lie in _\_data_.

The settings are a list of problems, or a map with that list under *problems*. Text
stays as written: 010 has three characters, and NULL is a word. All is checked
before anything runs, and an error gives the line and the key.

# EXAMPLE

_week1/grade.yaml_:

```
- name: area.c
  timeout: 2
  deny_list: [system]
  test_cases:
    - input: "3 4"
      output: '\\b6\\b'
    - input: "3 5"
      output: "7.5"
      checker: float eps=0.001
      penalty: 1.5
      hidden: true
```

_week1/ana/area.c_:

```
#include <stdio.h>
int main(void)
{
    double base, height;
    scanf("%lf %lf", &base, &height);
    printf("%g\\n", base * height / 2);
}
```

_week1/bruno/Area (1).c_:

```
#include <stdio.h>
int main(void)
{
    int base, height;
    scanf("%d %d", &base, &height);
    printf("%d\\n", base * height / 2);
}
```

*cagejudge grade week1* flags the name of Bruno's file, and writes
_results/summary_week1.csv_:

```
student_id,student_full,area.c,total
ana,ana,5,5
bruno,bruno,3.5,3.5
```

To change a score, write _week1/overrides.csv_ and grade again:

```
student_id,problem,score,reason
bruno,area.c,4.5,"Whole numbers were allowed, as said in class"
```

# PROBLEM KEYS

*name* (required)
	The file that students hand in, and the column of the CSV.

*test_cases* (required)
	A list of cases. With an empty one, whatever compiles gets full marks.

*max_score* (5), *min_score* (1)
	Full marks, and the least that a file which is handed in gets.

*timeout* (10)
	Seconds for each case. Sleeping counts; waiting for a CPU does not.

*memory_mb* (256), *output_kb* (1024)
	Limits for each case. The second also holds for each file that it writes.

*require_exit_zero* (false)
	Whether a crash, or an exit code other than 0, fails a case.

*deny_list*
	Texts that the source must not hold.

*deny_mode* (text)
	With *text*, they are sought everywhere, also inside words and comments. With
	*code*, only as whole names outside comments and strings; C, C++, Java,
	JavaScript, PHP and Python allow that.

*language*
	An id of *cagejudge-lang*(5). By default the name's extension decides.

*compile_flags*
	More arguments for the compiler. C is built as by "gcc FILE -lm", and other
	languages with their usual flags.

# CASE KEYS

*input*
	Standard input. No newline is added.

*output* (required without *bash_test* or *checker*)
	A PCRE2 pattern that must be found in standard output. Case matters, "." stops
	at a newline, and "^" is the start of the whole output.

*checker*
	A line that names one of *cagejudge-checkers*(7), such as "float eps=1e-4" for
	a tolerance. *output* is then the expected text, and no pattern.

*output_disallowed*
	A pattern that must not be found.

*output_length_limit*
	The most characters that the output may have; 0 for any number. Digits,
	newlines, the signs , . : ; and the ideographic comma and full stop are free.

*bash_test*
	A map of *command* and *expected*. After the program, bash runs the command in
	a new cage on the files that the program left. The case passes if the command
	prints the expected text somewhere. The four keys above are then ignored.

*external_files*
	A list of maps of *source*, a file in the class's folder, and *destination*,
	its name in the fresh, writable folder in which each case starts.

*penalty* (1)
	The points that a failure costs.

*hidden* (false)
	The feedback page then shows only whether the case passed.

# KEYS BESIDE PROBLEMS

*merge_pattern*
	Folders of whose names this captures the same text are one student, who gets
	the best score for each problem. A folder named just that text joins them. By
	default it merges 1Z000005_1 and 1Z000005_2:

```
^(1[A-Z][0-9A-Z]{6})_[0-9]+$
```

*name_distance* (3)
	By how many edits a file's name may miss the problem's.

*encoding*
	That of all sources, such as CP932. They are converted to UTF-8, and one that
	cannot be counts as not compiling. By default bytes pass as they are.

# FINDING THE FILE

Candidates have the problem's extension, in any letter case. Names are compared in
lower case, without spaces, bytes outside ASCII, student numbers such as 1Z000001,
and numbers in parentheses.

An exact name is best. Then come names within *name_distance*, the nearest first,
and last those that start with the problem's name. Ties go by the order of the
problems and then of the names. A file serves one problem, and a near miss costs
nothing.

# SCORES

No file gets 0. One that holds a denied text, or does not compile, gets
*min_score*. Any other gets *max_score* less the penalties of its failed cases, and
at least *min_score*. A case that reaches a limit fails. Scores are rounded to two
places, ties to even.

# OVERRIDES

Each line of _overrides.csv_ holds student_id, problem, score and reason, in that
order. It replaces one score with another from 0 to *max_score*, and the student
sees the reason. The header is optional, and a student_full may stand for the id.
Cells are parted by commas, or by semicolons or tabs if the header is; with
semicolons, a score may have a decimal comma.

# LIMITS

_grade.yaml_ may have 1 MiB. Scores and penalties go up to 100,000, *timeout* to
3,600 and a command to 16 KiB. A pattern that backtracks without end on some output
leaves that one score empty.

# SEE ALSO

*cagejudge-grade*(1), *cagejudge-checkers*(7), *cagejudge-lang*(5)
