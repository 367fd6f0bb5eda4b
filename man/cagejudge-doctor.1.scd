cagejudge-doctor(1)

# NAME

cagejudge-doctor - say what this host lacks, and how to mend it

# SYNOPSIS

*cagejudge doctor* [*--root* _DIR_] [*--json*]

*check-deps.sh* [*--rootfs* _DIR_] [*--quiet*]

# DESCRIPTION

Reads the host's settings, and prints for each what it found. Where something is
wrong, it says why that matters and gives the remedy. It changes nothing. Run it
as the account that judges, and then run *cagejudge-stress*(1).

*FAIL* means that judging is unsafe or impossible, and *WARN* that it is less
safe, less fair, or lacks a language. *INCONCLUSIVE* is a value that cannot be
read, as a virtual machine's CPU speed cannot.

# CHECKS

These fail:

*kernel*
	Linux is older than 5.15.

*setuid*
	The cage is not setuid root for its group alone, or is on a nosuid mount,
	or the caller has no_new_privs.

*group*
	The account is not in the group cagejudge, or has not logged in since it
	joined.

*policy*
	Somebody other than root can change the policy, the cage, its filters or
	its leases, or a folder above them.

*cgroups*
	The memory, pids or CPU accounting controller is missing, or on v2 the
	policy's cgroup is.

*swap*
	There is swap without swap accounting. With accounting, it warns.

*uids*
	The ids of runs belong to an account, a group or a subordinate range.

*roots*
	A root of the policy, or that of *--root*, is missing, or holds a socket
	or a FIFO.

*cage*
	An empty bash script does not run in the cage. This shows whether
	namespaces, seccomp and the mount calls really work.

These warn:

*core-pattern*
	Cores go to a program. If they go to a socket, it fails.

*suid-dumpable*, *hard-links*, *symbolic-links*
	The kernel's protection is off.

*totals*, *hard-limits*
	The policy allows more than the host has, or than the cage can grant.

*tmpdir*
	The temporary folder is noexec. If it cannot be written to, it fails.

*overcommit*, *tracing*
	A setting breaks the JVM, Go, the sanitizers or MPI.

*huge-pages*, *defragmentation*, *governor*, *boost*, *smt*, *core-kinds*, *throttle*
	A setting makes the same work take different times.

*lang-*_ID_
	A language's toolchain is missing, or does not tell its version in the
	cage.

*randomisation* only says whether addresses are randomised.

# OPTIONS

*--root* _DIR_
	Looks for toolchains in this root, and not on the host.

*--json*
	Prints one object. *checks* has the *id*, *title*, *status*, *detail* and
	*remedy* of each. Beside it stand *ok* and the counts *passed*,
	*warnings*, *inconclusive* and *failed*.

# EXIT STATUS

0 if nothing failed, and otherwise 1. 2 for bad usage.

*check-deps.sh* is the same, for MOJ's installer. It also requires C++, for
checkers and referees, and the programs that MOJ's agent calls. It exits with the
number of failures, or with 2 for a bad option.

# SEE ALSO

*cagejudge*(1), *cagejudge-stress*(1), *cage*(8), *cage.ini*(5)
