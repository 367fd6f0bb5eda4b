cagejudge-internals(7)

# NAME

cagejudge-internals - the way of a submission through the code, and how to extend it

# DESCRIPTION

_cage/_ holds every line that runs with privilege; see *cage-security*(7).
_orchestrator/_ holds the rest, in rooms. A room uses only rooms on lower floors,
which *make lint* checks.

[[ *Floor*
:[ *Job*
|  cli
:  Arguments in, exit code out. One file for each command and each mojtools script
|  service, author, classroom, match, image, filters
:  One use of the engine each
|  report
:  A result as text, JSON, HTML and _report.env_
|  judge
:  Builds, runs the tests, scores, calibrates
|  formats
:  One loader for each format, each ending in the model
|  check, unpack
:  Output checkers and the guard; the archive reader, which runs in a cage
|  box
:  The only code that talks to the cage
|  model
:  Problem, test, group, language, result. No input or output

Scope frees memory, errors travel up as *GError*, and only _cli_ prints them.
Commands that need a heavy library are separate programs in _libexec_, so that
the one that runs for each submission starts fast.

# ONE SUBMISSION

. _cli/cmd_run.c_, or _cli/shim_build_and_test.c_ for MOJ's agent, calls
  *problem_load*(). _formats/load.c_ picks the loader. From here on, no code asks
  which format the problem came from.
. *judge_submission*() in _judge/judge.c_ tells the rest in order. The guard reads
  the source, and _judge/build.c_ compiles it in a cage.
. _judge/schedule.c_ hands tests to lanes, one thread each, and gives their
  outcomes to _judge/loop.c_ in test order. So the result is that of running the
  tests one by one, whichever ends first.
. _judge/trial.c_ runs one test: through _judge/player.c_, or through
  _judge/interact.c_ if it has a referee. _judge/stopwatch.c_ decides what counts
  as its time.
. A run is described by a *Spec*. _box/plan.c_ turns that into a request, and
  _box/sandbox.c_ sends it to the lane's cage; see *cage-protocol*(7). The next
  sandbox is built while this one runs.
. In the cage, _request.c_ checks the whole request, _keeper.c_ starts the run's
  init, and _init.c_ builds the mounts and the cgroup, starts _program.c_, watches
  the clocks and measures.
. _judge/checking.c_ calls the checker: a function in _check/_, or an author's
  program in a cage of its own.
. _judge/score.c_ folds each test into the tree of groups, and says which later
  tests need not run.
. _report/view.c_ decides, in one place, what the reader may see. Text, JSON and
  HTML are made from that view alone.

# SHARED CODE

[[ *Header*
:[ *Holds*
|  model/error.h
:  Kinds of failure, and whether one is the host's
|  model/bytes.h
:  What a run printed, as text
|  box/files.h, box/tree.h, box/temp.h
:  Reading, listing and publishing files; copying trees; temporary folders
|  formats/text.h, formats/yml.h, formats/json_parse.h
:  Files that people wrote
|  formats/moj_links.h
:  Whether a link leads out of a problem, of any format
|  formats/digest.h, judge/cache.h
:  Keys of texts, files and trees; folders kept by key
|  judge/schedule.h
:  Jobs on several lanes, with their outcomes in order
|  report/escape.h, report/json.h, report/words.h, report/page.h
:  Other people's text, JSON, figures and pages for a reader
|  cli/inputs.h, cli/terminal.h
:  Options that commands share; colour and progress

# ADDING

## A language

Add a folder to _lang/_ with a _lang.ini_ and a hello-world; see
*cagejudge-lang*(5). It takes no C. Add its Debian packages to
_tests/packages/languages.txt_, and a program to _tests/e2e/programs_ for the tests
of recursion and memory in _tests/e2e/languages.bats_.

## A checker

Add a kind to *RuleKind* in _check/rule.h_, and its name and keys to
_check/builtin.c_. Write a function that reads the two *Reader*s of a
*Comparison* as streams and calls *reject*() at the first difference, and list it
in _check/rule.c_. Suites and MOJ packages can then name it. Add rows to
_tests/unit/test_checkers.c_ and a paragraph to *cagejudge-checkers*(7).

## A format

Write two functions in _formats/_: one that recognises a path, and one that fills a
*Problem* (_model/problem.h_). Add them to the table in _formats/load.c_. Read text
through _formats/text.h_, which deals with byte-order marks and line ends, and name
the file and line in each error. If the model cannot say what the format means,
extend the model. Add a fuzz target to _tests/fuzz_.

## A command

Add _cli/cmd_NAME.c_, which defines a *Command* (_cli/command.h_), and
_man/cagejudge-NAME.1.scd_. The build finds both.

# TESTS

[[ *Folder*
:[ *Runs*
|  tests/unit
:  cmocka programs, also under the sanitizers
|  tests/e2e
:  bats, as an unprivileged account, against a throw-away install
|  tests/root
:  bats, for what needs root, a second account or a crippled host
|  tests/guest
:  In qemu: cgroup v2, systemd, and cages with a layer taken out
|  tests/fuzz
:  libFuzzer, one target for each parser
|  tests/bench
:  See *cagejudge-performance*(7)

A test that needs other people's work takes its path from a variable, and without
it is skipped and says so.

# SEE ALSO

*cagejudge*(1), *cage*(8), *cage-protocol*(7), *cage-security*(7)
