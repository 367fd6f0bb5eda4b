cagejudge-cage-run(1)

# NAME

cagejudge-cage-run - mojtools' cage-run.sh, on cagejudge's cage

# SYNOPSIS

*cage-run.sh* *-r* _script_ *-T* _seconds_ *-s* _file_ *-t* _file_ *-B* _file_
{*-w* _dir_ | *-d* _dir_ *-i* _file_ *-o* _file_} [_option_...]

# DESCRIPTION

Runs one script in a cage, as _/tmp/script_, starting in _/_. MOJ's agent asks
toolchains for their versions this way. For new work, use *cagejudge-box*(1).

Standard input, if it is a file or a pipe, and standard output pass through.
Standard error is passed on when the script ends.

# OPTIONS

They come in any order.

*-r*, *--run-script-file* _file_
	The script, which must be executable.

*-T*, *--time-limit* _seconds_
	When it is killed, by the clock.

*-d*, *--directory* _dir_; *-i*, *--input-file* _file_
	_/tmp/dir_ and _/tmp/in_, read-only.

*-o*, *--output-file* _file_; *-s*, *--stderr-log-file* _file_
	Receive _/tmp/out_ and _/tmp/stderrlog_, which start empty.

*-w*, *--rw-dir* _dir_
	Copied to _/tmp/rwdir_, and back over _dir_ afterwards. A file that the script
	deletes stays in _dir_. If it leaves a link or a special file, nothing is
	copied back and the exit status is 125.

*-t*, *--time-log-file* _file_; *-B*, *--bwrap-time-file* _file_
	Both receive the lines *real*, *user*, *sys*, *res* and *cpu*, as measured
	from outside.

*-b*, *--bind* _path_
	Shown read-only at the same path, unless the root has it. It may be repeated.

*-R*, *--cage-root* _dir_
	The root. By default *CAGE_ROOT*, or else the host's system folders.

*-M*, *--memlimit* _MiB_
	The memory cap; 2048 by default.

*-C*, *--cpus* _list_
	The CPUs to run on. A bad list gives a warning and no pinning.

*-S*, *--shield-cpu* _list_; *-U*, *--shield-user* _name_
	Accepted as a pair, and ignored.

# ENVIRONMENT

*MOJ_CAGE_FSIZE*
	The largest file, in KiB; 256000 by default. All files may take twice that.

*MOJ_CAGE_CPUSEC*
	A limit on CPU time, in seconds.

# EXIT STATUS

The script's; 128 + _n_ for signal _n_; 124 when time runs out; 125 if the cage
fails. Before any run: 1 for a missing *-i* or *-r* file; 2 for a stray argument
or a script that is not executable; 3 for a missing or bad option; 4 for a root
that is no folder.

# LIMITS

*cagejudge-limits*(7) has the figures. Long standard error loses its middle. A limit
above the policy's ceiling is refused; see *cage*(8).

# SEE ALSO

*cagejudge-box*(1), *cagejudge-mojtools*(7)
