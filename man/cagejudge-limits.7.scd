cagejudge-limits(7)

# NAME

cagejudge-limits - every limit of size, nesting and rate

# DESCRIPTION

Input beyond a limit is refused, with a message that names the limit. A program
that passes one is stopped. The table's last part is different: it says how much
is kept or shown.

Only a limit that is marked as a default can be changed, by the problem or by an
option. The ceilings of a run are the host's own; see *cage.ini*(5). A default that
one format gives to a setting stands beside that setting, on the format's page.

# LIMITS

[[ *What*
:[ *Limit*
|  *Settings*
:[
|  Any file of settings; a statement
:  16 MiB
|  A YAML file
:  1 MiB, 32 levels
|  The same, with its aliases copied out
:  16 MiB, 100,000 values
|  Any JSON, with a suite or a request
:  1,000,000 values, 64 levels
|  A time in a package, or *--time*
:  86,400 s
|  *--lanes*, *--jobs*
:  1,024
|  Folders within folders
:  32 levels
|  A line of _lang.ini_
:  256 KiB
|  A rule of _guard.ini_
:  30 tokens
|  *A MOJ package*
:[
|  Tests
:  100,000
|  Patterns or lines in _tests/score_
:  20,000
|  Tries of a pattern on a test's name
:  20,000,000
|  A group's points
:  1,000,000,000
|  A size in _conf_
:  4 TiB
|  Parentheses and signs in a time
:  32 levels
|  A _conf_ or _tl_ that needs bash
:  10 s, and 1 MiB assigned
|  _prep.sh_, _summary.sh_
:  60 s, 2 GiB, 1 GiB of files
|  A checker, for each test
:  60 s
|  *An ICPC package*
:[
|  Tests
:  100,000, in 10,000 folders
|  A size in *limits*
:  16 TiB
|  *validation_passes*
:  1,000
|  A score
:  10^15
|  *A suite*
:[
|  The file
:  64 MiB, 10,000 cases
|  An id
:  1,000 bytes
|  *time_limit_ms*
:  600,000
|  Points
:  10^12
|  A list of *dv* or *dvx*
:  1,000,000 bytes
|  A script checker
:  10 s, 512 MiB, 64 KiB of output
|  *Built-in checkers*
:[
|  A range
:  4,096 bytes, 32 levels
|  A token that can be a number
:  Under 64 KiB
|  Steps of one check's patterns
:  10^8, and 32 per byte of output
|  Their CPU time and memory
:  About 10 s; 256 MiB
|  *A submission*
:[
|  A source (default)
:  100 MiB
|  Its files
:  2,000
|  Those given to a compiler as {sources}
:  900, with 24 KiB of names
|  A compiler's CPU time (default)
:  30 s; Kotlin 120 s; ICPC 60 s
|  Its time on the wall clock
:  Three times that
|  Its memory (default), files and tasks
:  2 GiB, 1 GiB, 1,024
|  *A run, where the problem sets nothing*
:[
|  Time
:  10 s
|  Time of a checker, referee or grader
:  60 s
|  Memory cap
:  1 GiB
|  Memory cap, over a stated limit
:  A sixteenth and 8 MiB more
|  Stack
:  The memory limit, or 128 MiB
|  Output, and any one file
:  64 MiB
|  Files in _/tmp_
:  128 MiB
|  Threads and processes
:  256
|  Open files
:  1,024
|  *The cage*
:[
|  A command and its environment
:  1,024 words, 32 KiB
|  A run's folders, with _/tmp_ and _/var/tmp_
:  24
|  Files in a copied folder
:  1,000,000
|  Waiting for the host's totals
:  10 minutes
|  Lanes in _cage.ini_
:  1,024
|  Paths under one of its keys
:  24
|  One of its lines
:  199 bytes
|  *Archives*
:[
|  A submission, packed
:  20 MiB
|  A submission, unpacked
:  100 MiB, 2,000 entries
|  A class's export or a problem, packed
:  1 GiB
|  The same, unpacked
:  4 GiB, 100,000 entries
|  One file, except in a class's export
:  50 MiB
|  A path
:  1,024 bytes, 16 levels
|  *Images*
:[
|  A Dockerfile
:  1 MiB, 500 variables
|  Its values
:  64 KiB each, 16 MiB in all
|  Its braces
:  32 levels
|  All variables of a language
:  14 KiB
|  An image
:  16 GiB, 2,000,000 entries
|  Its layers
:  128
|  Folders copied for a build
:  4 GiB
|  A build's CPU time
:  120 s
|  *Authoring*
:[
|  pandoc
:  20 s of CPU time, 1 GiB
|  An input that *hunt* generates
:  10 s, 64 MiB
|  Its reference solution
:  10 s, or the problem's limit
|  Its *--runs* and *--more*
:  10,000,000
|  *A class*
:[
|  A student's source
:  16 MiB
|  Archives unpacked for one student
:  10
|  A score or a penalty
:  100,000
|  *timeout*
:  3,600 s
|  A command in _grade.yaml_
:  16 KiB
|  *A match*
:[
|  Seats
:  16
|  Length
:  86,400 s
|  Matches in a tournament
:  1,000,000
|  A bot's line
:  64 KiB
|  What a bot writes unasked
:  1 MiB
|  A referee's line
:  1 MiB
|  A referee's silence outside an *ask*
:  10 s
|  Input that either leaves unread
:  16 MiB
|  A line from a contest's runner
:  16 MiB
|  *The service*
:[
|  Submissions by one user (default)
:  10 in 60 s
|  Unfinished submissions (default)
:  10,000; up to 1,000,000
|  A request (default)
:  1 MiB; up to 64 MiB
|  Time to send it (default)
:  30 s
|  Connections
:  2,000
|  Waiting for a result in one request
:  300 s
|  Submissions in one list
:  1,000
|  Name of a problem or file; idempotency key
:  200 bytes
|  A user's name
:  100 bytes
|  A source that *submit* reads
:  16 MiB
|  A problem's files
:  100,000
|  A problem that is sent to a worker
:  2,040 MiB
|  A worker's result; an answer to *submit*
:  64 MiB
|  *What is kept; the rest is cut*
:[
|  Standard error, and a compiler's log
:  64 KiB
|  Each text of a failed test
:  16 KiB
|  Each text of an accepted public test
:  4 KiB
|  Such texts of accepted tests; of all tests
:  1 MiB; 3 MiB
|  A message, beyond that
:  200 bytes
|  A script checker's feedback
:  4 KiB
|  Outputs shown to a _summary.sh_
:  64 MiB
|  A suite's faults and warnings
:  20 of each
|  A YAML file's faults
:  10
|  The guard's findings
:  50
|  An excerpt or a message in a report
:  4 KiB
|  A difference
:  400 lines
|  _report.html_
:  500,000 bytes
|  Accepted tests that unfold there
:  40
|  Excerpts and messages in JSON
:  About 1 MiB
|  Tests listed on a terminal
:  30
|  A statement's included files and pictures
:  200 files; 32 MiB
|  Its examples
:  100, and 1 MiB of each file
|  What *validate* searches for CRLF
:  64 KiB of each file
|  A match's transcript
:  256 MiB
|  The build cache
:  2 GiB, 2,000 entries

# SEE ALSO

*cagejudge*(1), *cagejudge-verdicts*(7), *cagejudge-archives*(7), *cage.ini*(5)
