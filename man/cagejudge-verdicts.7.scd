cagejudge-verdicts(7)

# NAME

cagejudge-verdicts - how verdicts, time, memory and scores are decided

# A TEST'S VERDICT

Time, memory and the way a program ended are measured outside its cage. No exit
code or signal earns a verdict on time or memory, and nor does anything that it
prints, but for a runtime's report of a full heap. A test gets the first of these
that holds:

[[ *Verdict*
:[ *When*
|  Judge Error
:  The cage refused the run, its command could not be executed, or a checker or referee failed
|  Time Limit Exceeded
:  The charged time is over the limit, however the run ended
|  Memory Limit Exceeded
:  See *MEMORY*
|  Output Limit Exceeded
:  It printed more than the limit, or wrote a larger file
|  Runtime Error
:  A signal, or an exit code other than 0
|  Wrong Answer, Partially Correct, Accepted
:  What the checker says

A Judge Error is never the submission's fault. The first one ends the judging,
and becomes the whole result, with no score.

# ORDER

Tests have a fixed order. Several run at once, but their results are taken in
that order, so verdict and score are those of running them one by one, on any
number of CPUs. A run that an earlier result makes needless is stopped and
leaves no trace. Tests with the same input, answer and settings share one run,
unless their outputs are kept.

A test is skipped when a stop rule of one of its groups has acted, or when its
group depends on another in which a test was not accepted. *--all* turns off the
stop rules that only save time.

# TIME

A problem is timed by the wall clock or by CPU time. CPU time is that of all the
run's threads and processes, waited for or not.

## The wall clock

The time charged is the wall time less the time spent waiting for a CPU, so a
busy host does not fail a right solution. Sleeping is charged.

- The kernel counts the waiting of the program's first thread exactly.
- It keeps no such count for a run's other threads and processes. When their
  waiting could explain a failure, the test runs again, and is also forgiven as much
  as the host's tasks waited meanwhile (_/proc/pressure/cpu_), up to 15 times the
  CPU time that it used. A host without that file forgives only the first thread.
- The charge is never less than the run's CPU time, divided by the CPUs that the
  problem gives a test, unless the wall time is less still. So a program gains
  nothing by making its own threads wait.

A run is killed a tenth of the limit, and 0.1 s, after it.

## CPU time

A run is killed when its CPU time reaches the limit. A wall limit behind it, by
default twice the limit and 1 s, ends a program that sleeps or waits; that is
Time Limit Exceeded too. Waiting for a CPU is forgiven there as above.

## Second runs

A run that was killed before it had had its time is repeated with 4, 16 and then
64 times the wall time. If that is not enough, the host is too busy to judge,
which is a Judge Error.

Neighbours also slow a run through shared caches and memory. So a test that is
over the limit, by less than the limit itself or by less than 0.2 s, runs once
more with no other test of that submission beside it, and the second result
stands. These reruns end at the first that is too slow again. A problem can turn
them off.

# MEMORY

The figure reported is the largest resident size of any one process. It does not
depend on what ran before. A run is Memory Limit Exceeded when:

- that figure is over the limit;
- the kernel killed one of its processes at the cap, which covers all of them and
  their files in _/tmp_; or
- it failed, and its runtime says that the heap which the judge gave it is full.

Input and output are not the program's memory, but for input that it maps with
*mmap*(2). Under an author's _run.sh_, whose
output is a file in _/tmp_, the cap is raised by the output limit. Address space
that is reserved and not used is free. A program that is refused one huge
allocation and then crashes gets Runtime Error.

# CHECKERS

An author's checker runs in a cage of its own, after the submission has ended.
Any end that is not listed, a limit included, is a Judge Error.

[[ *Kind*
:[ *Arguments*
:[ *Exit codes*
|  MOJ _compare.sh_
:  output, answer, input
:  4 accepts, 5 accepts another layout, 6 rejects
|  testlib
:  input, output, answer
:  0 accepts; 1, 2, 4 and 8 reject
|  ICPC validator
:  input, answer, feedback folder; the output is its standard input
:  42 accepts, 43 rejects
|  Suite script
:  input, answer, output
:  0 accepts, in part if it prints a line such as "score = 0.8"; 1 and 2 reject

A _compare.sh_ runs in a copy of the package's scripts and top-level files, with
the package's other folders read-only. It sees no _docs_, no hidden files, and of
_tests/input_ and _tests/output_ only the test at hand. What its first run writes
there, such as a compiled checker, serves the submission's other tests, and is
then dropped.

An ICPC validator that accepts and leaves _nextpass.in_ starts another run with
that input. Limits hold for each pass, and the result shows the largest figures.

# INTERACTION

Referee and player run in two cages, joined only by two pipes. The judge holds
the pipes open until it has noted a side's end. Only then does the other side
read end of file, so the order of the two ends is never a race. What is written
to a side that has ended is dropped, and raises no SIGPIPE before 64 MiB. A
deadlock is Time Limit Exceeded.

For an ICPC problem, the first that holds:

. The referee failed: Judge Error.
. It rejected before it could see the player's end: Wrong Answer. After a crash
  of the player, it has 0.2 s for that.
. The player broke a limit or crashed.
. The referee's verdict.

For a MOJ problem both sides run under *stdbuf -oL*, and the time limit covers
both. The referee's _result_ is what it writes to _/tmp/out_, or else its last line
of standard error; after a non-zero exit, that line counts only if it starts with
WRONG. The first that holds:

. The referee died of a signal before the player ended: Judge Error.
. The time or memory limit was broken.
. The referee died of a signal other than SIGPIPE: Judge Error.
. There is a result: the checker judges it, however the player ended.
. The player crashed: Runtime Error.
. The player ended first, and left the referee's words unread: Wrong Answer.
. Judge Error.

# SCORES

A test earns its points, or the share or score that its checker gives. A group
takes the sum, the minimum, the maximum or the average of its members, or its own
points if all are accepted, or what its grader says. A member that did not run
counts as 0, unless the group's own stop rule skipped it. A group's verdict is
its worst or its first failure, as the format says; the earlier test wins a tie.

# LIMITS

Where a problem states no limit, the default in *cagejudge-limits*(7) holds, or the
ceiling in *cage.ini*(5) if that is lower. That page also says how much of each test
a result keeps.

A stated limit above its ceiling is a Judge Error that names it. Only the number
of threads and processes is lowered to the ceiling instead. With *--sanitize*,
time and memory limits are four times as large.

# SEE ALSO

*cagejudge*(1), *cagejudge-package*(5), *cage*(8)
