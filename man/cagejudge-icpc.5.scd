cagejudge-icpc(5)

# NAME

cagejudge-icpc - ICPC (Kattis) problem packages

# DESCRIPTION

Every command that takes a problem reads such a package where it lies: a folder
with _problem.yaml_ or _data/secret_, or an archive of one. The format is defined
at https://www.kattis.com/problem-package-format/. This page says how it is
judged here.

*problem_format_version* picks the version. *legacy*, *legacy-icpc* or no value
mean _legacy_. *2025-09*, *2023-07* and *2023-07-draft* mean _current_. A current
package that has _testdata.yaml_ files is scored the legacy way.

An unknown key or a bad value refuses the package, with its file and line.
Settings and scripts may have CRLF or a byte-order mark; test data is given to
programs as it is. A name with other characters than letters, digits and "\_.-"
is passed over, with a warning if it looks like a test or a program. Links may
lead anywhere in the package, and one that leaves it is refused, unless
*CAGEJUDGE_TRUSTED_DIRS* names its target's folder. All of a package's programs
run in cages.

# TESTS

A test is _NAME.in_ with _NAME.ans_, under _data/sample_ or _data/secret_. Tests
and groups run in the order of their names. Tests that are links to the same
files run once. A submitter is shown the samples, and tests with
*full_feedback*.

In the legacy format every folder is a group, whose _testdata.yaml_ holds for
those beneath it. In the current one, a group is a folder of _secret_ with a
_test_group.yaml_; _NAME.yaml_ holds one test's settings, *args* go on the
submission's command line, and _NAME.files_ is copied into its working folder.

# LIMITS OF A RUN

*memory* is 2048 MiB, *output* 8 MiB and *code* 128 KiB, unless *limits* says
otherwise. The stack may fill the memory, up to 1 GiB. *output* counts standard
output alone. A limit that the host cannot give is a judge error.

Time is CPU time, and one limit serves all languages. Without *time_limit*, it
is measured on this host, with 60 s for each test:

Legacy
	The slowest test of _accepted_, times *time_multiplier* (5), rounded up to a
	second. *cagejudge-verify*(1) warns of a slow solution that needs less than
	*time_safety_margin* (2) times that.

Current
	The slowest test of any solution that may not be too slow, times
	*ac_to_time_limit* (2), rounded up to *time_resolution* (1). A solution that
	must be too slow needs *time_limit_to_tle* (1.5) times that. A limit, stated
	or not, that breaks either bound fails *cagejudge-verify*(1).

# VALIDATORS

The default one compares tokens, ignoring case. Its arguments are
*case_sensitive*, *space_change_sensitive*, and *float_absolute_tolerance*,
*float_relative_tolerance* or *float_tolerance* with a number. They come from
*validator_flags* and *output_validator_flags*, or from *output_validator_args*.

A program is a source, a folder of sources, a script that starts with "#!", or a
folder with the scripts _build_ or _run_. Headers beside a lone source belong to
it.

_output_validator_, or each program in _output_validators_
	Called as _validator input answer feedback/ arguments_, with the output on
	standard input. Exit code 42 accepts and 43 rejects; any other end is a judge
	error. It may leave _judgemessage.txt_, _teammessage.txt_ and a score in
	_feedback_.

Interactive
	The validator and the submission talk through their standard streams, from
	separate cages. The first of these counts: the validator fails; it rejects
	before the submission ends; a limit or a crash; the validator's verdict. A
	deadlock is Time Limit Exceeded.

Multi-pass
	Accepting with a _nextpass.in_ in _feedback_ runs the submission again on that
	input, up to *validation_passes* (2) times. Limits hold for each pass.

_input_validators_, _input_format_validators_
	Each reads an input and exits with 42 if it is valid. Only
	*cagejudge-verify*(1) and *cagejudge-validate*(1) run them. They also try the
	specimens in _data/invalid_input_, _invalid_output_ and _valid_output_.

# SCORES

Legacy
	A test scores *accept_score* or *reject_score*, or its _score.txt_ under
	*validation: custom score*. *on_reject* says whether a failure ends the group.
	*grader_flags* folds a group by *sum*, *avg*, *min* or *max*, and by
	*worst_error*, *first_error* or *always_accept*; *accept_if_any_accepted* and
	*ignore_sample* may be added. With *grading: custom*, the program in _graders_
	does it. A score outside *range* is a judge error.

Current
	_secret_ is worth 100 and sums its members. A group states its *max_score*,
	and is all or nothing unless *score_aggregation* is *sum* or *min*. There,
	_score_multiplier.txt_ scales a test's worth and _score.txt_ replaces it. A
	group is skipped if one in its *require_pass* fails.

# SOLUTIONS

A solution is a file or a folder in a folder of _submissions_. The files of
_include/default_, and then of _include/LANGUAGE_, are copied over it. Languages
are those of *cagejudge-lang*(5); Python 2 needs one with the id *python2*.

[[ *Folder*
:[ *Legacy: the verdict*
:[ *Current: each test; some test*
|  accepted
:  AC, on every test
:  AC
|  partially_accepted
:  AC, short of the best score
:  Anything
|  wrong_answer
:  WA
:  AC or WA; WA
|  time_limit_exceeded
:  TLE
:  AC or TLE; TLE
|  run_time_error
:  RTE
:  AC or RTE; RTE
|  rejected
:  Not AC
:  Anything; not AC
|  brute_force
:  TLE or RTE
:  Not WA; not AC

Too much memory counts as RTE, and too much output as RTE or WA. A score that
does not fit _accepted_ or _partially_accepted_ is a warning. Other folders are
passed over with a warning, unless a current package's _submissions.yaml_ names
them. That file may set *permitted*, *required*, *score*, *message* and
*use_for_time_limit*, also for some tests only, and *language* and *entrypoint*.
*use_for_time_limit: false* also lifts the bound that a solution's folder sets.

# STATEMENTS

*cagejudge-render*(1) takes the English statement of _statement_ or
_problem_statement_, or else any, in Markdown or LaTeX. The samples follow it, as
their _.interaction_, _.in.statement_, _.ans.statement_ or _.out_ files have them.
*constants* are replaced there, and in programs and groups' settings.

# LIMITS

*submit-answer* problems and _static_validator_ are refused. Input validators in
_.ctd_ and _.viva_ files are reported as not run. Generators and visualizers are
not used. A package may have 100,000 tests in 10,000 folders, and a YAML file
1 MiB, 100,000 values and 32 levels.

# EXAMPLES

A problem with two subtasks, and a solution that solves only the first:

```
mkdir -p sum/data/secret/{1-small,2-large} sum/submissions/{accepted,wrong_answer}
cd sum
cat >problem.yaml <<EOF
problem_format_version: 2025-09
type: scoring
name: Sum
uuid: $(cat /proc/sys/kernel/random/uuid)
EOF
echo 'max_score: 30' >data/secret/1-small/test_group.yaml
echo '1 2' >data/secret/1-small/1.in
echo 3 >data/secret/1-small/1.ans
echo 'max_score: 70' >data/secret/2-large/test_group.yaml
echo '1000 2000' >data/secret/2-large/1.in
echo 3000 >data/secret/2-large/1.ans
echo 'read a b; echo $((a + b))' >submissions/accepted/sum.sh
echo 'read a b; echo $(((a + b) % 256))' >submissions/wrong_answer/small.sh
cagejudge verify .
```

# SEE ALSO

*cagejudge*(1), *cagejudge-verify*(1), *cagejudge-package*(5),
*cagejudge-verdicts*(7)
