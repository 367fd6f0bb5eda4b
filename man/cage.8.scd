cage(8)

# NAME

cage - isolate and measure one process tree at a time

# SYNOPSIS

_PREFIX_/libexec/cagejudge/*cage*

# DESCRIPTION

The cage is the only part of cagejudge that has privilege. It is setuid root,
with mode 4750 and group *cagejudge*: the members of that group are the accounts
that may call it. It has no options and reads no environment variable. The
orchestrator starts it and speaks *cage-protocol*(7) with it; to run one command
by hand, use *cagejudge-box*(1).

Each run gets:

- its own pid, mount, ipc and uts namespaces, and a network namespace with
  nothing in it;
- a read-only root, with secrets in _/etc_ emptied, and a size-capped tmpfs for
  whatever it may write;
- a fresh cgroup that caps memory, swap and tasks, and counts CPU time;
- a uid that no other live lane has, no capabilities, and *no_new_privs*;
- an allowlist of system calls; see *cage-seccomp*(5);
- resource limits, and only the environment that the request gives.

If any of these cannot be set up, nothing runs, and the refusal names the step.
No caller can pass the ceilings of *cage.ini*(5).

Time, memory and the exit status are measured outside the run. A run keeps the
caller's CPU affinity and cannot change it.

# THE HOST

The cage needs Linux 5.15 or later, on x86-64 or arm64. *cagejudge doctor* says
what a host lacks.

On *cgroup v2*, runs live beneath the cgroup that the policy names.
*cagejudge-runs.service* holds it, and the install enables that unit. Without
systemd, make a cgroup that root owns, with the memory and pids controllers
available to it, and name it in the policy.

On *cgroup v1*, runs live beneath the caller's own memory, pids and cpuacct
cgroups, which root must own.

A host with swap needs swap accounting. A host without *CAP_SYS_RESOURCE*, such
as some containers, cannot raise a hard limit that the caller has lowered; the
refusal names the limit.

# FILES

_SYSCONFDIR_/cagejudge/cage.ini
	The policy.

_PREFIX_/libexec/cagejudge/filters/
	The compiled system call profiles.

/run/cagejudge/
	The ledger of leased uids and reserved totals. A lease is a lock, so it
	ends with its holder.

Each of these, and every folder above it, must belong to root, be writable by
nobody else, and not be a link.

# SEE ALSO

*cagejudge*(1), *cage.ini*(5), *cage-protocol*(7), *cage-security*(7)
