cage.ini(5)

# NAME

cage.ini - what the cage allows on this host

# DESCRIPTION

The policy is _SYSCONFDIR_/cagejudge/cage.ini. Its path is fixed when the cage is
built. A change holds for lanes that start after it, so restart *cagejudge
serve* and its workers. Upgrades keep an edited policy; the shipped one is in
_PREFIX_/share/cagejudge/policy.

Nothing has a default. An unknown key or a bad value stops every run, with a
message that gives the line. Comments start with ";" or "#". Do not indent a
line: that continues the one before.

Numbers are whole, and at least 1. A key that ends in *\_kb* is in KiB, or is a
share of the host's memory, such as *80%*. Paths are absolute, and hold no
links, "." or "..".

# [host]

*first_uid*, *lanes*
	Runs take their uid and gid from this range, one for each live lane. No
	account or subordinate range may overlap it. In a
	container, choose a range that is mapped.

*cgroup*
	On cgroup v2, where the cgroups of runs are made; see *cage*(8).

*profile*
	A system call profile that callers may ask for: *test*, *compile*,
	*sanitizer* or *mpi*. One line each. Remove the last two if no problem
	needs them.

# [run]

The most that one run may ask for. A request for more is refused, not trimmed.

[[ *Key*
:[ *Limits*
|  cpu_ms
:  CPU time of all its processes
|  wall_ms
:  Time on the clock
|  memory_kb
:  Memory of all its processes, and of the files that they write
|  stack_kb, address_kb
:  Each process's stack and address space. 2^37 KiB of the latter is unlimited
|  file_kb
:  The size of a file
|  scratch_kb, scratch_files
:  All its writable folders together
|  tasks
:  Processes and threads at once
|  open_files
:  Descriptors of each process

# [total]

The most that all lanes may hold at once, whoever calls. It takes the same
keys, and needs *memory_kb*, *scratch_kb* and *tasks*. A lane reserves the limits
of its run before the run starts. One that would pass a total is refused, and
the orchestrator waits and asks again.

# [folders]

Each key may be repeated. The folders must belong to root, as must
those above them, and must hold no socket or FIFO, which a read-only mount does
not block.

*system*
	A folder of the root that a run gets unless it names another. One that
	the host lacks is left out, and a link such as _/bin_ is copied.

*bind*
	A folder that a run may ask for, read-only, at its own path: a toolchain
	outside the system folders, or something that a package's _prep.sh_ asks
	for.

*root*
	A tree that a run may have as its root. A caller may also use any tree of
	its own.

*mask*
	A file or folder that is emptied in every root. _/etc/passwd_ and
	_/etc/group_ are always replaced by one made-up line. Runs can read
	whatever else in the system folders is world-readable: mask anything
	secret that is. A problem that runs could read there is not judged.

# SEE ALSO

*cage*(8), *cage-seccomp*(5), *cagejudge-doctor*(1), *cagejudge-limits*(7)
