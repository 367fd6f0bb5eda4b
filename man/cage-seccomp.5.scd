cage-seccomp(5)

# NAME

cage-seccomp - the system calls that a run may make

# DESCRIPTION

A profile is an allowlist. A call that it does not list fails with *ENOSYS*, so
that libraries fall back as they do on an older kernel. A call of a foreign ABI,
such as i386 or x32, kills the process.

[[ *Profile*
:[ *For*
:[ *Beyond files, memory, processes, signals, clocks and local sockets*
|  test
:  Submissions, checkers, scripts
:  Nothing
|  compile
:  Compilers
:  File locks
|  sanitizer
:  Sanitized builds
:  *ptrace*(2) within the run; switching off address randomisation
|  mpi
:  MPI problems
:  File locks; TCP on the run's own loopback; copies between its processes

No profile has mounts, namespaces, *clone3*(2), io_uring, file watches, keyrings,
*bpf*(2), *perf_event_open*(2), *userfaultfd*(2) or other socket families. Changing
the CPU affinity or the priority succeeds and does nothing.

# FORMAT

A line is a rule, and "#" starts a comment.

*allow* _CALL_... [*if* _CONDITION_ [*and* _CONDITION_]...]
	The calls go through. A call that this architecture lacks is left out.

*fail* _ERRNO_ _CALL_... [*if* ...]
	They fail with that error.

*ignore* _CALL_... [*if* ...]
	They return 0 and do nothing.

*include* _FILE_
	The rules of a file in the same folder, one level deep.

A condition is an argument's number, from 0 to 5, and then one of:

```
= VALUE...       it is one of these
!= VALUE
> VALUE
lacks VALUE...   it has none of these bits
```

A value is a number, or a constant that the shipped profiles use. A rule without
a condition overrides those with one for the same call.

# CHANGING A PROFILE

The cage loads compiled filters, and never reads the text. As root:

```
cd SYSCONFDIR/cagejudge/seccomp
editor test.policy
PREFIX/libexec/cagejudge/compile-filter test.policy \\
	PREFIX/libexec/cagejudge/filters/test.bpf
```

Then run *cagejudge stress*. An upgrade keeps your text, and compiles it again.

# SEE ALSO

*cage*(8), *cage.ini*(5), *seccomp*(2)
