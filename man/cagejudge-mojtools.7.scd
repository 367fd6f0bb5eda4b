cagejudge-mojtools(7)

# NAME

cagejudge-mojtools - run MOJ's agent on cagejudge in place of mojtools

# DESCRIPTION

_PREFIX/share/cagejudge/mojtools_ holds scripts with mojtools' names, arguments,
output and exit codes. The agent, the server, the *moj* command and the stubs in
deployed packages use it unchanged. Checksums are the same, so packages and their
stored time limits stay valid.

# SWITCHING

As root, with _ACCOUNT_ the agent's and _OLD_ its present *MOJTOOLS_DIR*:

```
make install
usermod -aG cagejudge ACCOUNT
cp OLD/testlib/testlib.h /usr/local/share/cagejudge/mojtools/testlib/
```

_testlib.h_ is not part of cagejudge. Without it, a problem whose checker needs it
gets a Judge Error that says so.

As _ACCOUNT_, after logging in again, check the host and its root:

```
cd /usr/local/share/cagejudge/mojtools
bash check-deps.sh --rootfs ~/moj-sysroot
bash stress-cage.sh
```

Then set this in the agent's _etc/agent.env_, and restart the agent:

```
MOJTOOLS_DIR=/usr/local/share/cagejudge/mojtools
```

The agent must have the new group, so where it is a systemd user service, restart
the account's manager as well. Its unit must not set *NoNewPrivileges*, since the
cage is setuid.

Stored limits were measured with mojtools' overhead, so they remain usable.
Calibrating again gives tighter ones.

# SWITCHING BACK

Restore *MOJTOOLS_DIR* and restart the agent. Then clear the agent's cache, so that it
calibrates again: limits that cagejudge measured leave no room for mojtools'
overhead.

Packages made with these installers and templates work under mojtools. It ignores
the conf keys *CHECKER* and *ALLOWBOM*, so a package that names a built-in checker
also needs a _compare.sh_ there.

# SCRIPTS

*build-and-test.sh* _LANG SOURCE PACKAGE_ [*y*]
	Prints a work folder, and then the verdict. Exits with 1 for a Compilation
	Error, and with 3 when the language, the tests or the time limit is missing.
	*cagejudge-report*(5) describes the folder, and *gen-report.sh* _FOLDER_ rebuilds
	its page.

*calibreitor.sh* _PACKAGE_
	Publishes _tl_, _tl.$HOSTNAME_, _.calib-sols.json_ and _.calib-reports_; see
	*cagejudge-calibrate*(1).

*tl-checksum.sh* [*--all-sols*] _PACKAGE_
	See *cagejudge-checksum*(1).

*cage-run.sh*, *check-deps.sh*, *stress-cage.sh*, *make-sysroot.sh*
	Run one script in a cage; list what the host lacks; try the cage; build a
	root.

*validate-problem.sh*, *gen-problem-json.sh*, *gen-problem-owners.sh*, *render-statement.sh*
	The server's; see *cagejudge-validate*(1), *cagejudge-index*(1) and
	*cagejudge-render*(1).

*testlib/install-checker.sh* _PACKAGE CHECKER_ [*--force*]
	Installs a testlib checker, and tries it on the first expected output.

*testlib/install-validator.sh* _PACKAGE VALIDATOR_, *testlib/validator-run.sh* _PACKAGE_
	Install an input validator; print one line of JSON with what it says of each
	input.

*testlib/checker-bridge.sh* [*--pkg* _DIR_] _OUTPUT EXPECTED INPUT_
	Runs the package's checker. Exits with 4 if it accepts, 6 if it rejects, and
	otherwise 7.

*interactive/install-interactive.sh* _PACKAGE REFEREE_ [*--score*] [*--langs* _LIST_] [*--keep-compare*]
	Makes a package interactive, and with *--score* ranked.

*fn/install-fn.sh* _PACKAGE_ [*--langs* _LIST_] [*--force*]
	Installs compile scripts for function submissions in c, cpp, py, java and rs.

*kattis/export.sh*, *kattis/sidecar.sh*, *kattis/import.sh*, *kattis/normalize.sh*
	See *cagejudge-export*(1) and *cagejudge-import*(1). A folder that they write must be
	new or empty.

*lang-canon.sh*, *tl-methods.sh*
	Libraries that the server sources.

_script-templates/_
	For the web editor: *ban-funcoes-c*, *checker-testlib*, *compare-float*,
	*interativo*, *interativo-rank*, *paralelo-mpi*, *paralelo-openmp*,
	*submissao-de-funcao* and *validator-testlib*.

An installer moves a file that it replaces to _.replaced_ in the package. One that
places a _compare.sh_ turns off *CHECKER* in _conf_.

# ENVIRONMENT

*CAGE_ROOT*, *CAGE_ROOT_LANG*
	The tree that runs take compilers and libraries from: one that the account
	owns, or that *cage.ini*(5) names. Empty means the host's. The form that names a
	language, in capitals, wins; and a _conf_ beats the environment.

*HOSTNAME*, *TMPDIR*, *MOJ_PROBLEM_ID*
	The name in _tl.HOST_; the parent of the work folder; the problem's name in
	reports.

*MOJ_CPU_GROUPS*, *MOJ_RELEASE_FILE*, *MOJ_CALIB_LANES*
	CPU lists, parted by |, one for each lane; a file that receives the number of
	each lane that is done; with 0, calibration uses one lane.

*CALIBRATE_ONLY_GOOD*, *MOJ_CALIBRATING*
	Calibration leaves out the other solutions; judging ignores *TLOVERRIDE*.

*VALIDATOR_TL*, *VALIDATOR_BUDGET*
	A validator's seconds for one input (5), and for all with its build (60).

*cagejudge-package*(5) has those that override a _conf_.

# DIFFERENCES

## Isolation

- Time and memory are measured outside the cage, where a program cannot forge them.
- A run has its own uid, a system call filter and a fixed environment. It has no
  _/sys_, and cannot change its CPU affinity.
- The memory cap always holds, and covers _/tmp_. If any layer cannot be set up, the
  result is a Judge Error.
- _prep.sh_, _compare.sh_, _summary.sh_, checkers, validators and a _conf_ with real shell
  run in cages. They have no network, and see the package at _/tmp/package_. A
  sourced script that calls *exit* is a Judge Error. The agent itself still sources
  _conf_ and _tl_ on the host.
- *EXTRABINDINGS* is granted only for folders that *cage.ini*(5) offers.
- A link that leads out of a package is refused, and so is a *CAGE_ROOT* in _conf_ that
  the host does not offer. *CAGEJUDGE_TRUSTED_DIRS* lets named folders through.
- Referee and player have a cage each, also in a package that holds a copy of the
  old driver. Such a package is interactive in every language, and its _run.sh_
  files are not used. The player starts as its language always does, so Python is
  PyPy where that is installed.
- A job that the agent kills ends, with its runs. Under mojtools it goes on,
  because *timeout*(1) has left the process group that the agent kills.

## Verdicts

- A failed checker or referee, a missing expected output, a _run.sh_ that is not
  executable, a broken _tests/score_ and a broken cage are each a Judge Error, and
  not a verdict on the submission. So is a failure on test data with a byte-order
  mark. A missing toolchain is exit 3.
- A run that is killed for memory is Memory Limit Exceeded, and a loop that ignores
  SIGTERM is Time Limit Exceeded.
- Times have steps of 1 ms, and leave out waiting for a CPU. A run is killed soon
  after its limit, not 2.2 s later. Only a test that is near the limit is run again,
  and *TLERERUN_BAND* is ignored. See *cagejudge-verdicts*(7).
- When judging stops early, the result is that of running the tests one by one, in
  byte order whatever the locale.
- Blank lines never matter to the default comparison, nor does a UTF-8 byte-order
  mark in an expected output.
- With groups, the label is the real verdict and not "Wrong". A group with a test
  that did not run earns nothing. An empty group with no points is ignored.
- A checker that hangs is killed after 60 s.

## Packages

- _conf_, _tl_ and _tests/score_ may have CRLF, a byte-order mark and no final newline.
  Patterns may hold hyphens. Names may hold spaces and shell characters. *Y*, *yes*, *N*
  and *no* count as *y* and *n*.
- An unfit size or time formula in _conf_ is a Judge Error that names it. A _tl_ with no
  *default* gives other languages its largest limit.
- *ULIMITS* bind only the submission, and only *-f*, *-n*, *-s*, *-u* and *-v* count. *-u* is
  lowered to the ceiling in *cage.ini*(5).
- Checkers and referees are built once for each account, in _~/.cache/cagejudge_,
  and not in the package. What a _compare.sh_ writes lasts for one submission.
- A copy of the checker bridge in a package is not run; its _checker.cpp_ is.
- Languages are defined by *cagejudge-lang*(5), which also gives their commands. The
  tools' _lang_ folder holds no scripts. Nothing is downloaded while judging, and
  _spim_ and _riscv_ keep the simulator's exit status. PHP is added.

## Files and tools

- Standard output holds only the work folder and the verdict. Logs are bounded, and
  a program's standard error cannot forge lines in _run-trace.log_. _log.verdictall_
  has one line for each test.
- _report.html_ has another layout, and there is no _report.org_. Exit 3 also writes a
  _report.env_.
- Good solutions are timed one test at a time. Calibration warns when a slow or
  wrong solution passes, and fails without publishing when the host cannot judge.
- The server's scripts and those in _kattis/_ write the fields of mojtools 5b58d58.
  They lack what later ones add, such as translations and *tl_clock*, so a server
  that reads those keeps its own mojtools.
- A package with no marked example shows none, and *SAMPLE_LIMIT* is ignored.
- *cage-run.sh* takes its options in any order, and ignores *-S* and *-U*.
- *make-sysroot.sh* builds a Debian root with mmdebstrap, and needs no podman.
- Every check of *stress-cage.sh* can fail, and none leaves the machine.
- Messages and templates are in English, but for the words that MOJ parses.
- The *moj* command refuses to judge unless *bwrap* is in *PATH*, although cagejudge
  does not use it.

# SEE ALSO

*cagejudge*(1), *cagejudge-package*(5), *cagejudge-verdicts*(7), *cage*(8)
