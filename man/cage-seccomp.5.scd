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
:  *ptrace*(2) within the run, to stop threads and read their registers; switching off address randomisation
|  mpi
:  MPI problems
:  File locks; TCP on the run's own loopback; copies between its processes

No profile has mounts, namespaces, *clone3*(2), io_uring, file watches, keyrings,
*bpf*(2), *perf_event_open*(2), *userfaultfd*(2) or other socket families. Changing
the CPU affinity or the priority succeeds and does nothing. *sendfile*(2) fails
with *EINVAL*, on which libraries read and write instead.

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

A value is a number, or a constant that the shipped profiles use. Rules may not give
one call different actions for the same arguments. A profile has 4,096 rules at
most, counting each call and each value of a list.

# CHANGING A PROFILE

The cage loads compiled filters, and never reads the text. As root:

```
cd SYSCONFDIR/cagejudge/seccomp
editor test.policy
PREFIX/libexec/cagejudge/compile-filter test.policy \\
	PREFIX/libexec/cagejudge/filters/test.bpf
```

The compiler tries the filter against the text, for every call and for arguments
near each value that the text names, and writes nothing if they differ. Then run
*cagejudge stress*. An upgrade keeps your text, and compiles it again.

# SEE ALSO

*cage*(8), *cage.ini*(5), *seccomp*(2)
