cage-security(7)

# NAME

cage-security - what cagejudge promises, how, and how to check it

# WHO IS TRUSTED

[[ *Party*
:[ *Trusted with*
:[ *Not trusted with*
|  Admin
:  The kernel, the cage, the policy and what it names, who may call
:  Nothing is withheld
|  Caller
:  Its own files and verdicts; any limit up to the ceilings
:  Root, files it cannot already reach, other callers' lanes, well-formed frames
|  Author
:  That problem's tests, limits and verdicts; what is submitted to it
:  The host, the caller, other problems
|  Submission
:  Its input and its scratch space
:  Anything else, from the compiler's first step on

# PROCESSES

The _keeper_ is the cage as the caller started it. It stays root, validates frames
and passes them on. For each run it forks an _init_, pid 1 of fresh namespaces,
which builds the sandbox and keeps the clocks. Init forks the _program_, which
joins the cgroup, gives up every privilege, loads the filter and waits. Only then
does anything that the caller chose get executed.

Init waits on nothing of the caller's while the run goes on. A caller that stalls
the keeper therefore cannot lengthen a run.

# PROMISES

Each promise is checked under the same name by *cagejudge-stress*(1), from outside
the cage and against a control. The project's tests take the layers out of the
cage one at a time, in a virtual machine, and see that the check then fails.

## Against a caller

*P1* Only the admin sets policy and decides who calls.
	The policy's path is compiled in; it and its folders must be root's. The
	cage's mode admits one group. _Check:_ planted policies change nothing.

*P2* Inherited state has no effect.
	Environment, descriptors, signals, umask, limits, priority, timer slack
	and keyring are reset; CPU affinity is kept. _Check:_ a start with odd settings.

*P3* A malformed request runs nothing.
	Frames have a fixed size, and one function checks all of a request first.
	_Check:_ each bad frame is refused, and its pipes are closed.

*P4* The cage reads and writes nothing on the caller's say-so.
	Requests hold no host paths. Streams are pipes or files, and are only
	passed on. _Check:_ a folder, a socket and a terminal are refused.

*P5* A caller mounts only its own folders and the policy's.
	The descriptor whose owner and file system were checked is the one that
	is cloned, without submounts. _Check:_ another's folder is refused.

*P6* A mount never gains rights or leaks to the host.
	Flags are only added; propagation is private; targets are opened without
	links. _Check:_ the run's and the host's mount tables.

*P7* A caller's own root gives no privilege.
	The cage is static, and reads nothing from a root. _Check:_ roots with
	links for _/proc_ or _/etc_ are refused.

*P8* A run holds no privilege.
	A leased uid and gid, no groups, empty capability sets, *no_new_privs*,
	verified before the filter is loaded. _Check:_ the host's _/proc_.

*P9* Ceilings hold per run and in total.
	Requests are refused, not trimmed; lanes reserve in a ledger. _Check:_ one
	unit over, and one lane too many.

*P10* No two live lanes share a uid.
	A lock on a row of the ledger. A new holder first removes a dead one's
	cgroups. _Check:_ lanes that start together.

*P11* A caller cannot halt supervision or leave a run behind.
	The keeper's real uid is root. It leaves the caller's session, and on v2
	its cgroup, and watches its socket and its pid. _Check:_ the caller is
	stopped, then killed.

*P12* A missing layer stops the run.
	Every step dies with its own name. _Check:_ a layer that cannot be set up.

## What a run never does

*R1* Read host files that it was not given.
	Its mount namespace never held the host's root. _Check:_ world-readable
	canaries.

*R2* Start with the host's identity or secrets in view.
	Masks are renewed for each run; accounts and host name are made up.
	_Check:_ tokens in masked files and in the environment.

*R3* Change host files or its input.
	Binds are read-only, and input is a sealed copy. _Check:_ world-writable
	canaries.

*R4* Fill the host's storage.
	All that it can write is one tmpfs, capped in bytes and files. _Check:_
	writing twice each cap.

*R5* Reach a network or a host socket.
	An empty network namespace, and only local sockets. An MPI run has a fresh
	one with its own loopback. _Check:_ four kinds of listener hear nothing.

*R6* See or signal other processes.
	Its own pid namespace, _/proc_, process group and uid. _Check:_ a canary
	process.

*R7* Pass data to another run through the kernel.
	A fresh ipc namespace and tmpfs; no keyrings, watches or, in tests, file
	locks. _Check:_ a token in each kind of object.

*R8* Outlive its result.
	Init kills and reaps the namespace before it reports. _Check:_ a detached
	child's pipe is closed.

*R9* Exceed its task limit.
	_pids.max_. _Check:_ the host counts while it tries for twice as many.

*R10* Exceed its memory limit.
	The cgroup covers all its processes and files, with no swap. _Check:_
	touching twice the limit.

*R11* Exceed or hide its time.
	The cgroup's CPU time and a monotonic clock; *SIGKILL*. The filter keeps it
	on its CPUs. _Check:_ spinning, sleeping and unwaited children.

*R12* Forge its measurement.
	Results travel on a socket that it never holds. _Check:_ fake reports and
	exit codes.

*R13* Get blamed for memory that is not its own.
	The caller pays for input and output. The verdict needs a kill at the
	run's own limit, or a resident peak above it. _Check:_ streaming four times
	the limit.

*R14* Make a system call outside its profile.
	*cage-seccomp*(5). _Check:_ each denied family, with inert arguments.

*R15* Dump core on the host.
	The core limit is locked at 1 byte, which also stops a piped collector.
	_Check:_ a crash.

## What comes out

*S1* Copying out stays inside the run's folders.
	*openat2*(2), with no links or mounts. _Check:_ a link to a canary.

*S2* Only regular files come out, and none can stall the judge.
	Caps on size, count and depth. _Check:_ a FIFO, a sparse file, a deep tree.

*S3* Copies carry no authority.
	New files with fixed modes. _Check:_ set-id bits and odd names.

*S4* Output is bounded.
	Both streams are pipes, counted as they are drained. _Check:_ floods.

*S5* Text from a run is only data.
	One module escapes for JSON, HTML and terminals. _Check:_ markup and
	control bytes.

*S6* An author's code never runs as the caller.
	Every script, and a _conf_ that uses the shell, is a run. _Check:_ hooks that
	write to a canary.

*S7* Answers stay away from the submission.
	Checkers and referees have cages of their own, and a problem that lies open
	in a system folder is not judged. _Check:_ a token in the answer.

*S8* A fault of judging is never a contestant's verdict.
	It is a Judge Error. _Check:_ checkers that crash or overrun.

*S9* Interactive blame is repeatable.
	The orchestrator holds the pipes, and so fixes the order. _Check:_ early
	exits and deadlocks, many times over.

# READING THE CAGE

Every line that has privilege is in _cage/_, at most 1,500 of them. Read
*cage-protocol*(7), and then:

[[ *File*
:[ *Ask*
|  cage.h, protocol.h
:  What crosses the boundary?
|  main.c, util.c
:  Can anything inherited, or any path, be the caller's choice?
|  policy.c
:  Can a mistake widen a ceiling?
|  frames.c, request.c
:  Is every field bounded, and every descriptor closed?
|  keeper.c, lease.c
:  Does every way out clear up?
|  cgroup.c, mounts.c
:  Is each layer there before the program is?
|  program.c
:  Is privilege gone before the command is looked up?
|  init.c, scratch.c
:  Can the run touch its measurement?

# OUT OF SCOPE

- Flaws of the kernel or the processor that allowed calls can reach. Keep the
  host patched, with nothing else of value on it.
- Covert channels between runs that cooperate, and slowdown through shared
  caches and memory bandwidth.
- A hostile admin; a caller that falsifies its own verdicts, or takes every
  lane; an author whose checker is wrong or prints the answers.
- A host file that is replaced _during_ a run: the kernel drops its mask until the
  next run, and only its permissions protect it. A dedicated root avoids this.
- General facts in _/proc_, such as the processor, the size of memory and the
  names of mount sources.
- A program that exits when one huge allocation is refused gets Runtime Error,
  not Memory Limit Exceeded.

# SEE ALSO

*cage*(8), *cage.ini*(5), *cagejudge-stress*(1), *cagejudge-doctor*(1)
