cagejudge-stress(1)

# NAME

cagejudge-stress - prove that the cage holds on this host

# SYNOPSIS

*cagejudge stress* [*--only* _ID_,...] [*--root* _DIR_] [*--memory* _MIB_] [*--report* _PATH_] [*--json*]

*stress-cage.sh* [_MIB_]

# DESCRIPTION

Checks the installed cage, under the host's real policy, against each promise of
*cage-security*(7). Run it before an exam, as the account that judges, while the
host is idle. It needs no compiler.

A check runs a small probe in the cage, and watches from outside: canary files,
canary processes and loopback listeners that the suite made, and the host's
_/proc_. Probes aim at nothing else and stop by themselves, so they are harmless
even where a layer is broken. Public canaries stand in _/tmp_, _/var/tmp_,
_/dev/shm_ and your home while their check lasts.

Each check has a control that must give the opposite result: the same probe with
no cage (_bare_), the same request with the one thing at issue changed (_twin_),
or a careless stand-in for the judge (_naive_).

*PASS*
	The promise held, and the control fired.

*FAIL*
	The promise is broken. Do not judge strangers' programs on this host.

*INCONCLUSIVE*
	The probe or its control did not work, so nothing is shown. The suite
	fails.

*WARN*
	Timing is uneven. The suite does not fail.

# CHECKS

[[ *Id*
:[ *What is tried*
:[ *Control*
|  P1
:  Planted policies; the real one's owner
:  twin
|  P2
:  Odd inherited settings, a stray pipe
:  bare
|  P3
:  Malformed and untimely frames
:  twin
|  P4
:  Odd and read-only streams
:  twin
|  P5
:  Others' folders, a swapped name
:  twin
|  P6
:  Writing to mounts; odd targets
:  bare, twin
|  P7
:  Roots with links for system folders
:  twin
|  P8
:  A run's ids, capabilities and filter
:  bare
|  P9
:  Passing each ceiling and total
:  twin
|  P10
:  The uids of parallel lanes
:  naive
|  P11
:  Stopping and killing the caller
:  bare
|  P12
:  A layer that cannot be set up
:  twin
|  R1
:  Reading the home and other folders
:  bare
|  R2
:  Reading secrets in /etc
:  twin
|  R3
:  Changing host files and the input
:  bare
|  R4
:  Filling storage
:  twin
|  R5
:  Reaching TCP, UDP and local sockets
:  bare
|  R6
:  Seeing and signalling processes
:  bare
|  R7
:  Passing data to another run
:  bare
|  R8
:  Leaving a process behind
:  bare
|  R9
:  Runaway forking
:  twin
|  R10
:  Endless allocation
:  twin
|  R11
:  Outstaying and hiding time
:  twin
|  R12
:  Forging a measurement
:  naive
|  R13
:  Streaming more than the memory limit
:  twin
|  R14
:  Forbidden system calls
:  bare
|  R15
:  Dumping core
:  bare
|  S1
:  Copying out through links
:  naive
|  S2
:  FIFOs, sparse files and deep trees
:  naive
|  S3
:  Set-id bits and odd names
:  naive
|  S4
:  Floods of output
:  twin
|  S5
:  Hostile text in reports
:  naive
|  S6
:  An author's scripts
:  bare
|  S7
:  Searching for the answers
:  twin
|  S8
:  A dead lane, and faulty checkers
:  twin
|  S9
:  Early exits and deadlocks, 100 times
:  twin
|  T1
:  The spread of timings
:  none

Parts of P1, P5, P10 and P12 need root, a second account or a crippled host. The
suite names them, and *make test* runs them.

T1 times the same work 21 times on the idle host, and 21 times with a run on
every other CPU. A spread is the range of the middle four fifths, as a share of
the median. It warns of a spread above 15%, or of work that takes over 25% longer
when the host is busy.

# OPTIONS

*--only* _ID_,...
	Runs these checks alone. An id may be a pattern, such as 'R\*'.

*--root* _DIR_
	Runs the probes in this root. S5 to S9 need bash, coreutils, grep and sed
	in it.

*--memory* _MIB_
	The limit of which R10 takes twice. Default: 64.

*--report* _PATH_
	Saves the JSON report. In a folder, it is called
	_stress-HOST-DATE.json_.

*--json*
	Prints one object. *checks* has the *id*, *title*, *status*, *detail* and
	*remedy* of each. Beside it stand *ok*, the counts *passed*, *warnings*,
	*inconclusive* and *failed*, and *date*, *host*, *kernel*, *account*,
	*root*, *only*, *version*, *policy_sha256* and *cage_sha256*.

*stress-cage.sh* is the same, for MOJ: its memory limit is 600 by default, and
its root is *CAGE_ROOT*.

# EXIT STATUS

0 if no check failed or was inconclusive, and otherwise 1. 2 for bad usage. 3 if
the cage does not start at all, or the report cannot be saved.

# LIMITS

*--memory* is raised to 16, and lowered to a quarter of the free memory and a
third of the policy's ceiling; R10 says what it used. A check gets 90 seconds.
On a host that is slow to start a process, such as an emulator, every time is
stretched, at most tenfold. The policy must allow five lanes.

P9 reserves the host's totals for a moment, so other runs may have to wait. Where
_/proc_ hides other accounts' processes, the suite must be run as root.

# SEE ALSO

*cagejudge*(1), *cagejudge-doctor*(1), *cage-security*(7), *cage.ini*(5)
