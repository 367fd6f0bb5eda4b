cagejudge-package(5)

# NAME

cagejudge-package - a problem in MOJ's format

# SYNOPSIS

```
conf                     settings
tl, tl.HOST              time limits, which calibration writes
tests/input/NAME         one test for each file
tests/output/NAME        its expected output
tests/score              groups and their points
sols/{good,pass,slow,wrong}/FILE
scripts/                 checkers, referees and other scripts
docs/enunciado.md        the statement
```

# DESCRIPTION

Only _tests/input_ is required. Tests are its entries that do not start with a
dot, in byte order. The files that a person writes may have CRLF line ends, a
UTF-8 byte-order mark and no final newline. Only _compare.sh_, which runs where it
lies, is refused for the first two.

A link may point anywhere within the package. One that leads out of it is
refused, as it could reach another problem's answers, unless it ends in a folder
that *CAGEJUDGE_TRUSTED_DIRS* names. A package with scripts, or with a _conf_ that
needs bash, has all of its links checked; any other only those that are read.

# CONF

Each line is _NAME=value_ or _NAME[key]=value_, with the value bare or in quotes,
or a *#* comment. The last assignment wins, and unknown names are ignored. A file
that holds anything else is sourced by bash in a cage, where it sees the package
at *$PROBLEMTEMPLATEDIR*, *$HOSTNAME* and, when one submission is judged,
*$LANGUAGE*. Whatever bash complains of becomes a warning. So does a name in small
letters, or a space beside the *=*: as in mojtools, such a line sets nothing.

An unfit size, count or time formula is an error that names the file and the key.
Any other unfit value gives a warning, and the default.

## Resources

*MEMLIMITMB*
	A peak above this many MiB is Memory Limit Exceeded. It is also the JVM's
	heap. A run is killed at this plus 64 MiB, or at 600 MiB if that is more.

*STACKLIMITMB*, *ULIMITS[-s]*
	The stack in MiB, or else in KiB (131072).

*ULIMITS[-f]*, *ULIMITS[-u]*, *ULIMITS[-n]*, *ULIMITS[-v]*
	The largest output or file in KiB (256000); processes and threads (1024);
	open files; address space in KiB, which *MEMLIMITMB* turns off. The word
	*unlimited* means 1 GiB, 10000, 1024 and none; for the stack, all of the
	run's memory. Other flags give a warning.

*COMPILEMEMLIMIT*
	MiB for compiling (2048).

*CPUNEEDED*
	CPUs for each test, 1 to 64. A run finds it in *MOJ_TEST_CPUS* and
	*OMP_NUM_THREADS*.

*ALLOWPARALLELTEST*, *MAXPARALLELTESTS*
	With *n*, tests run one at a time; otherwise at most this many at once.

*CAGE_ROOT*, *CAGE_ROOT_LANG*
	The root of all runs, or of those in the language LANG; see *cagejudge-mojtools*(7). It must be the host's
	own choice, a root that *cage.ini*(5) names, or a trusted folder.

## Time

*TLCLOCK*
	*wall* (the default) or *cpu*. With *cpu*, *WALLTL* is the least wall time
	that a run is given.

*TLMOD[*_lang_*.sum]*, *TLMOD[*_lang_*.mult]*
	Added to the language's limit, and then multiplied into it. Each may use
	\+ - \* / and parentheses, and is joined to the limit as text.

*TLMOD[*_lang_*.drift]*, *TLMOD[default.drift]*
	Seconds over the limit that are forgiven.

*TLOVERRIDE[*_lang_*]*, *TLOVERRIDE[default]*
	The final limit, whatever was measured. Calibration ignores it.

*TLUNIFIED*
	With *y*, every language gets the largest measured limit.

*TLERERUN*
	With *n*, a test that was too slow is not run again alone.

*TLMETHOD*
	Which stored limits count: *moj* (the default) or *kattis*.

*TLMOD[calibrafactor]*
	MOJ's limit is the text "_factor_ \* _slowest_ + 0.02" (1.35), so *10+1.5*
	adds ten seconds. _slowest_ is the longest accepted test of the language's
	good solutions, and at least 0.01.

*KATTIS_AC_TO_TIME_LIMIT*, *KATTIS_TIME_RESOLUTION*, *KATTIS_TIME_LIMIT_TO_TLE*
	Kattis's limit is _slowest_ times the first (2), rounded up to a multiple
	of the second (1). A slow solution should need the third (1.5) times that.

*CALIBRATIONTL*, *ALLOWTLEDURINGCALIBRATION*
	The limit while measuring (5); with *y*, a good solution may pass it on some
	tests.

## Verdicts

*STOPWHEN_WA*, *STOPWHEN_TLE*, *STOPWHEN_RE*
	With *y*, that verdict ends the judging even when all tests are asked for.
	The last covers the memory and output limits too.

*CHECKER*
	A checker of *cagejudge-checkers*(7), such as *"float eps=1e-4"*. It replaces
	the default comparison and _scripts/compare.sh_, which a package may keep for
	hosts that run mojtools.

*ICPC_VALIDATION* and its kin
	The keys of an imported package; see *cagejudge-import*(1).

*ALLOWBOM*
	With *y*, a byte-order mark in test data is meant; see *COMPARING*.

# TIME LIMITS

The limits are read from the first that exists of *$MOJ_TLFILE*, _tl.$HOSTNAME_ and
_tl_, which have the syntax of _conf_:

```
TL[c]=0.0335
TL[default]=0.0335
declare -A TLKATTIS
TLKATTIS[c]=1
TLKATTIS[default]=1
```

A language takes its own entry (for *py*, then *py3* and *py2*), else *default*, else
the largest. Then come *TLUNIFIED*, the sum, the mult and the override.

# GROUPS

Without _tests/score_, the score is the whole percentage of tests accepted. With it,
each line is a group that earns its whole number of points if all of its tests
are accepted:

```
sample* - 0 pontos
easy*, small? - 40 pontos
hard* - 60 pontos
```

A pattern's stem is the text before its last \*. A test joins the last group with a
stem equal to its name, or else equal to its name without the trailing digits;
failing that, the first group with a pattern that matches. A test in no group, or
a group with points and no test, is an error. _scripts/summary.sh_ replaces this
file.

# COMPARING

Equal bytes are accepted. Otherwise, a file with a NUL byte is wrong. Otherwise
the two are accepted if their lines match once blanks are removed, ASCII letters
are lowered and empty lines are dropped. So "1 2" matches "12", but not 1 and 2 on
two lines.

A UTF-8 byte-order mark in an expected output is passed over. When a test fails
and its input starts with a byte-order mark, or its expected output is UTF-16, the
result is a Judge Error that names the file. So it is when an author's checker is
given an expected output with any mark. A program that prints a mark itself keeps
its verdict. An input with CRLF line ends reaches the program as it is, and the
message of a failed test says so.

# SOLUTIONS

A file's extension is its language. Those in _good_ must be accepted, and set the
limits; those in _pass_ must be accepted within them; those in _slow_ must be too
slow on some test and fail in no other way; those in _wrong_ must fail, which
may be in an author's _compile.sh_.

# SCRIPTS

Every script runs in a cage. _scripts/LANG_ may be a link to another language's
folder; _py_ falls back to _py3_ and _py2_. A folder with both _compile.sh_ and _run.sh_
may name a language that the host does not know.

_LANG/prep.sh_
	Sourced before compiling, if it is executable. It may add files to the
	folder *$1*, and set *EXTRABINDINGS* to "-b _path_" for folders that the
	policy offers.

_LANG/compile.sh_, _LANG/compile-tl_
	Builds in _/tmp/rwdir_, writes *BIN=*_file_ to _/tmp/out_ and messages to
	_/tmp/stderrlog_; and the whole seconds that it may take.

_LANG/run.sh_
	Runs one test from _/tmp/in_ to _/tmp/out_, with the build in _/tmp/dir_, where
	_binfile.sh_ sets *BIN*. One that calls *mpirun* or *mpiexec* gets the cage's MPI
	profile.

_LANG/compare.sh_, _compare.sh_
	Is given the output, the expected output and the input. Exit 4 is accepted,
	5 accepted with another layout, 6 wrong, and anything else a Judge Error.

_summary.sh_
	Sourced after the tests. It may set *FINALRESP*, *SCORE* and the other verdict
	fields of _report.env_.

_checker.cpp_, _validator.cpp_
	A testlib checker, which _compare.sh_ hands over to, and a testlib input
	validator. _testlib.h_ is looked for beside them, at *$TESTLIB_H*, and in
	_share/cagejudge/mojtools/testlib_, _/usr/local/include_ and _/usr/include_.

# INTERACTIVE PROBLEMS

A package is interactive, in every language, if a _prep.sh_ hands over to mojtools'
_interactive/prep.sh_ or is a copy of it. Its _run.sh_ files are then not used: the
referee, _scripts/arbitro_ with the extension _.cpp_, _.cc_, _.py_, _.sh_ or none, and the
submission run in two cages joined by pipes.

The referee's argument is the test's input. Its result is what it writes to
_/tmp/out_, or else its last line on standard error. A result that starts with *WRONG*
is a wrong answer; any other is accepted, and in a ranked problem is the test's
score.

A package whose own _run.sh_ starts both sides runs as written, in one cage.

# CHECKSUM

*cagejudge checksum* prints the first 16 digits of a SHA-256 over _conf_ (but for
*SAMPLE*, *FUNCTION_LANGS* and *TLMETHOD*), the tests, _sols/good_ and _scripts_ (but for
_validator.cpp_). It equals mojtools' own, so stored limits stay valid.

# ENVIRONMENT

*CAGEJUDGE_TRUSTED_DIRS*
	Folders, parted by colons, that links and roots of any package may reach.
	A view made of links to a Kattis package needs that package's folder here.

*MOJ_TLFILE*, *MOJ_TL_METHOD*, *MOJ_TEST_CPUS*, *MOJ_PARALLEL*
	Beat the stored limits, *TLMETHOD*, *CPUNEEDED* and the two parallel keys.

*MOJ_VERDICT_RULE*
	With *first*, samples run first and the rest in natural order, and the first
	failure gives the verdict, not the worst.

# LIMITS

See *cagejudge-limits*(7).

# SEE ALSO

*cagejudge*(1), *cagejudge-limits*(7), *cagejudge-mojtools*(7)
