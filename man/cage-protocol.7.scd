cage-protocol(7)

# NAME

cage-protocol - the frames that the cage and its caller exchange

# DESCRIPTION

The caller makes a *SOCK_SEQPACKET* pair and executes *cage*(8), with no
arguments and with one end as both standard input and standard output. It must
not make the cage the leader of a process group. That process is a _lane_. It
lasts until the socket is closed or the caller dies; it then ends its runs,
removes their cgroups and exits.

A frame is one of the structs of _cage/protocol.h_, whole, in the host's byte
order. Each begins with the protocol's version, its type and the number of a
run. The caller chooses the numbers; 0 is none. Descriptors ride with a frame as
*SCM_RIGHTS*.

```
cage   HELLO                     once
caller PREPARE n + descriptors
cage   READY n [+ scratch]       the sandbox stands; nothing has run
caller START n
caller STOP n                    optional
cage   ENDED n                   no process of the run is left
```

A lane holds two runs at most, and starts one at a time, so the next can be
prepared while the last one goes on. Every PREPARE is closed by exactly one
ENDED or REFUSED with its number. The cage never waits to send: a caller that
leaves its socket full loses the lane.

# FRAMES

*HELLO*
	What the policy offers: the lane's uid, the cgroup version, a bit for
	each permitted profile, the ceiling of each limit, and the paths of the
	system folders, the binds and the roots. A lane that cannot start sends
	REFUSED instead, and exits.

*PREPARE*
	Builds a sandbox; see *REQUESTS*.

*READY*
	With *FLAG_SHARE_SCRATCH* it carries a descriptor of the scratch file
	system.

*START*
	Executes the command, and starts the clocks. It is valid for a run that
	is READY while no other is going.

*STOP*
	Ends the run, or drops it if it has not started; ENDED follows. For a run
	that is already closed it does nothing.

*ENDED*
	See *RESULTS*.

*REFUSED*
	_reason_ names the cause. A refused run is closed. A _status_ of *EBUSY*
	means that the host's lanes or totals are taken, and that the same frame
	may pass later. A frame that is malformed or out of order is refused with
	run 0, unless it is a PREPARE of the right size with a new number; the
	lane goes on.

# REQUESTS

Every limit is at least 1 and at most its ceiling; nothing is trimmed. An
_address_kb_ of 2^37 or more sets no limit on address space. Unused mounts and
flag bits are zero.

_strings_ holds NUL-ended strings, in this order: the working directory, each
mount's target, the arguments, and the whole environment. A command without a
slash is looked up in that environment's *PATH*, inside the cage.

The descriptors are the three standard streams, each a pipe or a regular file,
and then a directory for each *SOURCE_CALLER*, the root first.

[[ *Source*
:[ *As the root*
:[ *As a mount*
|  SOURCE_HOST
:  The policy's system folders
:  Refused
|  SOURCE_CALLER
:  A directory that the caller owns
:  The same
|  SOURCE_POLICY
:  The policy's root number _index_
:  Its bind number _index_; the target is empty, and means its own path
|  SOURCE_SCRATCH
:  Refused
:  A writable folder

All but scratch is read-only. Mounts are made in order. A target is an absolute
path with no links and no empty, "." or ".." parts. It must exist in the root,
or lie beneath an earlier scratch mount. The host root has _/tmp_, _/var/tmp_
and the binds' paths. Any other root needs _/dev_ and _/proc_. _/dev/shm_ is a
link to _/tmp_.

# SCRATCH

A run has one tmpfs, capped by _scratch_kb_ and _scratch_files_. Its paths mirror
the run's: _tmp/a_ there is the run's _/tmp/a_. The cage makes a folder for every
target, owned by the caller, with mode 1777. These count as files.

Between READY and START the caller may fill it. At START, whatever is
world-writable and not sticky is given to the run's uid; the run can read the
rest, but not change or remove it. Before ENDED, what the run owns is made
readable by all, down to 64 levels. The descriptor stays good after the run.

# RESULTS

_end_ says why the run ended. The first that holds is given:

[[ *End*
:[ *Meaning*
|  END_NO_EXEC
:  The command could not be executed; _status_ is errno
|  END_MEMORY
:  The kernel killed one of its processes at _memory_kb_
|  END_CPU, END_WALL, END_STOPPED
:  The cage killed it at that limit or on STOP, or it was past the limit
|  END_OUTPUT
:  It died of SIGXFSZ, which a write past _file_kb_ raises
|  END_SIGNAL, END_EXIT
:  The first process ended by itself

Otherwise _status_ is the first process's wait status. When that process ends,
all others are killed. A run that the host killed for want of memory is REFUSED.

_cpu_us_ is the cgroup's CPU time since START, _wall_us_ the time from START to the
end of the first process, and _queued_us_ the part of that in which its first
thread waited for a CPU. _peak_kb_ is the largest resident size of any one
process.

# SEE ALSO

*cage*(8), *cage.ini*(5), *cage-security*(7)
