cagejudge-report(5)

# NAME

cagejudge-report - the JSON, the page and the work folder of a judged submission

# DESCRIPTION

A result is given as text on a terminal, as a JSON object, as a page and as a
work folder for MOJ's agent. In each, other people's text stays text: markup is
escaped, control characters become visible signs, and bytes that are not UTF-8
become U+FFFD.

With *run --as-submitter*, all of them leave out what the problem hides; see
*cagejudge-suite*(5).

# JSON

```
cagejudge run --json pairs count.c | jq '.tests[] | {name, verdict, cpu_ms}'
```

*verdict*
	*Accepted*, *Partially Correct*, *Wrong Answer*, *Time Limit Exceeded*,
	*Memory Limit Exceeded*, *Output Limit Exceeded*, *Runtime Error*,
	*Compilation Error* or *Judge Error*. A test or group may be *Skipped*.

*score*, *score_max*
	Rounded to two places. The score of a judge error is null.

*problem*, *source*, *language*
	What was judged.

*compile_output*, *guard*, *warnings*
	The compiler's messages; a list of banned calls; a list of odd things in
	the problem.

*error*, *summary*
	If there is one: the cause of a judge error; the line of an author's
	summary script.

*passed*, *total*, *time_ms*, *memory_kb*
	Counts of tests, and the largest time and memory among those listed.

*groups*
	Each has *id*, *name*, *verdict*, *score* and *score_max*.

*tests*
	Each has *name*, *verdict*, *score*, *score_max*, *cpu_ms*, *wall_ms*,
	*memory_kb*, and *time_ms*, which is what counts against *time_limit_ms*.
	Where they apply, it also has *group*, the checker's *message* and
	*feedback*, and *ended_by*.

	*input*, *expected*, *output* and *stderr*, where kept, are excerpts with
	*text*, the number of its first *line*, the whole file's *size* and
	*truncated*. Those of the two outputs start just before their first
	difference.

# THE PAGE

_report.html_ is one file that loads nothing and has no script. It follows the
browser's light or dark setting, and fits a phone. It shows the verdict, the
compiler's messages, the groups, and each test's time against the limit and its
memory. A test unfolds to its input, the expected output beside the output with
their differences marked, and its standard error. The test that decides the
verdict starts unfolded.

# THE WORK FOLDER

_report.env_
	*KEY=value* lines that bash can source. No value spans lines.

_run-trace.log_
	For each test that ran, in order, *EXECTIME* _test seconds code_, and on
	the CPU clock *WALLTIME* _test seconds_. Quoted text, such as standard
	error and warnings, stands behind a margin.

_log.verdictall_, _log.verdictalt_
	*VERDICT[*_test_*]=*_code_ for each test that ran; the same under the other
	method's time limit, in calibration.

_compile.log.stderr_, _.stdout_, _.time_, _.bwraptime_, _.cage-run_
	The compiler's messages, what a compile script wrote to _/tmp/out_, its
	measurements twice, and how it ended.

_TEST-team_output_, _TEST-stderr_
	The submission's two streams. If a test's name holds a slash or is too long
	for a file, _TEST_ is its number, *#* and the start of the name.

_TEST-log.timelog_, _.verdict_, _.compare_, _.exectime_, _.wallkill_
	The measurements, the code and the checker's message; on the CPU clock, the
	time charged and a mark of a run that the wall limit ended.

*gen-report.sh* _FOLDER_ writes the page again from these files and the
package's tests, and executes none of them. They do not record exit codes, memory
limits or the names of groups, so that page lacks those.

## Keys of report.env

*PROBLEM*, *PROBLEMTEMPLATEDIR*, *LANGUAGE*, *SRCBASENAME*, *RUNALL*
	The problem's name and folder, the language, the source's name as
	submitted, and whether every test was asked for.

*SMALLRESP*, *FINALRESP*, *VERDICT_CANON*
	The verdict as a code, as the last line of output, and as a label.

*VERDICT_RULE*, *FIRST_FAIL*
	*worst* or *first*, and the test that decides.

*SCORE*, *SCORE_MAX*, *SCORE_KIND*, *SCORE_GROUPS*
	Whole numbers; *tests*, *points* or *rank*; the groups' points as JSON.

*CORRECT*, *TOTALTESTS*, *TOTALTIME*
	Tests accepted, tests in the package, and whole seconds spent.

*TL_LANG*, *TL_DRIFT*, *ETL*
	In seconds: the time limit, what is forgiven over it, and the latest that a
	run is ended. Empty after a compile error.

*TL_METHOD*, *TL_METHOD_WANTED*, *TL_METHOD_ALT*, *TL_LANG_ALT*
	The calibration method used and the one asked for; the other method and its
	limit, where tests were judged by both.

*TL_UNIFIED*, *TL_CLOCK*, *WALLCAP*, *TL_CPU_SOURCE*
	The first only if all languages share a limit, the rest only on the CPU
	clock.

*HOSTBT*, *STARTDATE*, *TOOLCHAIN_ROOT*, *TOOLCHAIN_VER*
	Where, when and with what it was judged.

*NPROCINFO*, *CPUNEEDEDINFO*, *CPUGROUPSINFO*
	Tests at once, CPUs for each, and the lists of CPUs.

*REPORTMODE*
	*ce* after a compile error, else *normal*.

# LIMITS

*cagejudge-limits*(7) has the figures.

On the page, failed tests get their room first, and it says how many tests it leaves
out. The JSON lists every test, and the one that decides always has its excerpts. Of
too many tests, a terminal lists the first failures.

# SEE ALSO

*cagejudge-run*(1), *cagejudge-package*(5), *cagejudge-suite*(5)
