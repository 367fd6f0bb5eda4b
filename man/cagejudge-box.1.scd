cagejudge-box(1)

# NAME

cagejudge-box - run one command in a cage

# SYNOPSIS

*cagejudge box* [_OPTION_...] [*--*] _COMMAND_ [_ARGUMENT_...]

# DESCRIPTION

Runs _COMMAND_ as a submission would be run, and says on standard error how it
ended and what it used. It serves other judges, and shows what a program meets
in the cage.

The command sees the host's system folders, read-only, and an empty _/tmp_ and
_/var/tmp_. Its environment is *PATH*=/usr/local/bin:/usr/bin:/bin, *HOME*=/tmp,
*TMPDIR*=/tmp and *LANG*=C.UTF-8. _COMMAND_ is looked up inside the cage.

Standard input is passed on if it is a pipe, and is a sealed copy of the whole
file if it is a file. From a terminal it is empty. Standard error is printed
when the run has ended. On a terminal so is standard output, and control
characters in both are made visible.

# OPTIONS

Times and sizes may have fractions. A default is lowered to the ceiling in
*cage.ini*(5); a value that you give is refused if it is above it.

*--time* _SECONDS_
	CPU time of all its processes. Default: 10, or the ceiling if *--wall* is
	given.

*--wall* _SECONDS_
	Time on the clock. Default: three times *--time*, and at least 30.

*--memory* _MIB_
	Memory of all its processes, and the files that they write. Default: 512.

*--stack* _MIB_
	Default: 8.

*--address-space* _MIB_
	Of each process. Default: no limit.

*--output* _MIB_
	Size of standard output, and of each file. Default: 64.

*--scratch* _MIB_, *--files* _N_
	Size and number of the files that it makes. Copies come on top.
	Default: 256 and 4096.

*--tasks* _N_
	Processes and threads at once. Default: 64.

*--open-files* _N_
	Of each process. Default: 256.

*--root* _DIR_
	A root file system in place of the host's folders: one that you own, or
	that the policy names. It needs the folders _/dev_, _/proc_ and _/tmp_.

*--dir* _DIR_[:_AT_]
	Shows a folder, read-only, at the absolute path _AT_. That is by default
	its own name in _/tmp_, and must exist in the root or lie in a writable
	folder. The folder is mounted if you own it and everybody may read what it
	holds; otherwise it is copied.

*--bind* _DIR_
	Shows, at its own path, a folder that is among the policy's binds.

*--writable* _AT_
	Puts an empty writable folder over _AT_.

*--copy* _PATH_[:_AT_]
	Gives the run a copy of a file or folder, which it may change. Links are
	followed.

*--copy-out* _PATH_[:_AT_]
	Afterwards, copies what the run left at _AT_ to _PATH_. Only regular files
	and folders come out, with mode 644 or 755.

*--cwd* _AT_
	The working folder. Default: _/tmp_.

*--env* _NAME_=_VALUE_
	Sets a variable.

*--profile* _NAME_
	The system calls allowed: *test* (the default), *compile*, *sanitizer* or
	*mpi*.

*--repeat* _N_
	Runs the command _N_ times, each in a fresh sandbox, and prints the
	sustained rate. It stops at a run that fails, and reports the last run.
	Input from a pipe is not read.

*-q*, *--quiet*
	Leaves out the closing line.

*--json*
	Prints one object, with *ending*, *exit_code*, *signal*, *cpu_ms*,
	*wall_ms*, *memory_kb*, *stdout*, *stderr*, *runs* and *ms_per_run*. The
	ending is *exit*, *signal*, *cpu*, *wall*, *memory*, *output* or
	*unstarted*; with the last, *exit_code* is the error number.

The options that name folders, files and variables may be repeated.

# EXIT STATUS

0 if the command exited with 0 within its limits, and 1 if it ended in any other
way. 2 for bad usage, or files that cannot be copied out. 3 if the cage refused
or failed.

# LIMITS

*cagejudge-limits*(7) has the figures. What is copied out is no larger than the
run's scratch space. Long standard error loses its middle. While other runs take up
the host's totals, a run waits.

Input from a file is held in memory during the run, at the caller's expense.

# EXAMPLES

Compile in one cage, and run in another:

```
cagejudge box --profile compile --copy a.c --copy-out a.out -- gcc a.c
cagejudge box --time 1 --memory 64 --copy a.out -- ./a.out <input.txt
```

# SEE ALSO

*cagejudge*(1), *cage*(8), *cage.ini*(5), *cage-protocol*(7)
