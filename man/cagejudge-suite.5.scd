cagejudge-suite(5)

# NAME

cagejudge-suite - a problem in one JSON file, in the TOJ-V2 format

# DESCRIPTION

A suite is a _.json_ file, or a folder with _problem.json_. The file's folder
holds its data. Every fault is reported before anything runs, with its path:

```
mean.json: cases[3].group: no group "x"
```

An unknown key is a warning, and *null* counts as absent. Comments and repeated
keys are faults.

The file may also be a record, with *title*, *sample_input*, *sample_output* and
*test_cases*, which holds the suite as an object or as a string. The sample runs
first, as the public case *@sample*; it is worth no points, and counts for the
verdict.

# EXAMPLE

_mean.json_ asks for the mean of some numbers:

```
{
  "version": 2,
  "defaults": {
    "time_limit_ms": 1000,
    "checker": { "type": "float", "eps": 1e-4 }
  },
  "policy": { "reveal": "full" },
  "groups": [
    { "id": "small", "points": 40 },
    { "id": "large", "points": 60, "mode": "all", "depends_on": ["small"] }
  ],
  "cases": [
    { "id": "two", "group": "small", "in": "1 2", "out": "1.5", "visibility": "public" },
    { "id": "one", "group": "small", "in": "7", "out": "7" },
    { "group": "large", "in": "1000000 3000000", "out": "2e6", "visibility": "hidden" }
  ]
}
```

_mean.py_ solves it:

```
numbers = [int(word) for word in input().split()]
print(sum(numbers) / len(numbers))
```

This gives Accepted and 100 points, and shows two of the three cases:

```
cagejudge run --as-submitter mean.json mean.py
```

With *//* for */*, the case *two* fails. The group *large* is then skipped, and
the score is 20.

# FIELDS

*version*
	The number 2. Required.

## defaults

*time_limit_ms* (2000)
	CPU time, up to 600,000. A run also ends after twice that plus one second on
	the wall clock.

*memory_limit_kb* (262144), *output_limit_kb* (8192)
	In units of 1,024 bytes.

*visibility* (*summary*)
	*public*, *summary* or *hidden*.

*checker* (*token*)
	One of *cagejudge-checkers*(7), or a script.

## policy

*scoring* (*partial*)
	*partial* adds up points. *binary* gives all of them or none.

*reveal* (*summary*)
	*full*, *summary* or *none*.

*stop_on_first_failure* (true for *binary*)
	Skips all cases after one that fails. *run --all* lifts this only for
	*binary*, where it cannot change the score.

*include_sample* (true)
	Runs a record's sample.

*max_parallel* (0)
	The most cases at once; 0 leaves it to the machine.

*languages* (all)
	The languages allowed, such as *cpp*, *python*, *java* and *php*.

*guard* (*block*)
	*off*, *warn* or *block*.

## groups[]

*id*, *name*
	A unique text, which is required; a label.

*points*
	What its cases share.

*mode* (*sum*)
	A *sum* group earns what its cases earn. An *all* group earns its points if
	every case is accepted, and else none.

*depends_on*
	Ids of groups that must pass in full, or this one is skipped. A cycle is a
	fault, and so is a group without cases.

## cases[]

*id* (*case-*_N_)
	A unique text that does not start with *@*.

*group*, *points*
	A group's id; what the case is worth.

*in* or *in_file*, *out* or *out_file*
	The input and the expected output: as text, to which no newline is added, or
	as a path that stays inside the suite's folder. Data with NUL bytes needs a
	file. The expected output is required if the checker compares with it.

*checker*, *visibility*, *time_limit_ms*, *memory_limit_kb*
	Each replaces its default whole.

*dv*, *dvx*
	Old range checks, as a list such as *"[-3>9,-1>7]"* or as an array of items.
	An item _a_*>*_b_ takes one token of the output, from _a_ to _b_ inclusive. A
	lone item of *dv* takes every token. In an array of *dvx*, an item may also be
	a range or *"\*"*. *checker* beats *dvx*, which beats *dv*.

	The format's description does not define these, so a warning says how each
	was read.

# POINTS AND ORDER

A case with points keeps them. In a group with points, the other cases share
what is left of the group's. All remaining cases share what is left of 100. The
total need not be 100.

The next case is the first in the file whose group's dependencies have finished.
The verdict is that of the first case that fails. A parallel run gives the same
result.

# WHAT THE SUBMITTER SEES

*cagejudge run* shows everything. With *--as-submitter*, the terminal, the JSON
and the page show only the verdict, the score, the compiler's messages, the
guard's findings, and this much of each case:

[[ *visibility*
:[ *reveal: full*
:[ *reveal: summary*
:[ *reveal: none*
|  public
:  detail
:  row
:  nothing
|  summary
:  row
:  row
:  nothing
|  hidden
:  count
:  count
:  nothing

A _count_ adds only to the number of passes and to its group's score. A _row_ has
the id, group, verdict, points, time, memory and a script's feedback. _Detail_
adds the input, both outputs, standard error, the exit code and a built-in
checker's message. Warnings and the cause of a Judge Error are never shown.

# SCRIPT CHECKERS

```
"checker": { "type": "script", "path": "check.py", "cmd": "python" }
```

*cmd* is *python*, *node*, *php* or *native*; without it, the extension decides.
The script runs in a cage of its own, in a read-only view of the suite's folder.
Its arguments are the paths of the input, the expected output and the output.

Exit code 0 accepts, and 1 or 2 is a Wrong Answer. With exit code 0, a line such
as *score = 0.8* gives that share of the points. Other lines are feedback for the
submitter, so they should not quote hidden data. Any other ending, or a score
outside 0 to 1, is a Judge Error. Note that a Python script that crashes exits
with 1.

# THE GUARD

Before the build, the guard looks for banned calls in the source, and gives the
file, line and column of each. With *block* the verdict is then Compilation
Error; with *warn* judging goes on. It reads tokens, so comments, strings,
*filesystem(* and *tree.eval()* are clean. It does not know types: in C, a
function of one's own that is named *fork* is found too.

It is a rule of the problem and no defence. A macro gets past it, and the cage
holds whatever it finds.

Its rules are in _guard.ini_ in a language's folder (*cagejudge-lang*(5)); C,
C++, Python, Java, PHP and JavaScript have one. Each value is a list of words.

*[ban]* *calls*, *names*, *imports*
	Tokens before a parenthesis; tokens anywhere; modules.

*[syntax]* *line_comments*, *block_comments*, *quotes*, *long_quotes*
	Their starts; pairs of a start and an end; quotes of strings within a line,
	and across lines.

*[syntax]* *not_after*, *headers*
	Tokens after which a call is clean; more extensions of files to read.

*[syntax]* *features*
	Any of *splices*, *raw_strings*, *digit_separators*, *format_strings*,
	*templates*, *regex_literals*, *php_tags* and *any_case*.

# LIMITS

See *cagejudge-limits*(7).

# SEE ALSO

*cagejudge-run*(1), *cagejudge-checkers*(7), *cagejudge-report*(5)
