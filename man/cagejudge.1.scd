cagejudge(1)

# NAME

cagejudge - judge programs that strangers wrote

# SYNOPSIS

*cagejudge* _command_ [_option_...] [_argument_...]

*cagejudge* *--help* | *--version*

# DESCRIPTION

cagejudge compiles a submission, runs it on a problem's tests, compares, scores
and reports. It has no privilege. Every program that it starts, the problem
author's too, runs in a sandbox made by the setuid *cage*(8), which only members
of the group *cagejudge* may use.

# COMMANDS

*cagejudge --help* lists them all. Each takes *--help*, and has a page named
*cagejudge-*_command_(1).

*run*, *calibrate*
	Judge one submission; measure a problem's time limits on its right
	solutions.

*doctor*, *stress*
	Say what this host lacks; prove that the cage holds on it.

*new*, *verify*, *hunt*, *validate*, *render*
	Start a problem; check its labelled solutions; find an input on which one
	fails; check it before it is published; make its statement's page. See
	*cagejudge-authoring*(7).

*import*, *export*
	Turn an ICPC package into a MOJ one, and back.

*checksum*, *index*
	Print a MOJ package's digest; make its entry for MOJ's index.

*grade*
	Grades a whole class.

*match*, *image*
	Play bots against each other; make a language of a Dockerfile or an image.

*serve*, *token*, *submit*, *worker*
	Judge over HTTP; manage its tokens; send it a submission; judge for it on
	another machine.

*box*
	Runs one command in the cage.

*mojtools* _script_ [_argument_...]
	Does what mojtools' _script_ does. The scripts in
	_share/cagejudge/mojtools_ call this.

# OUTPUT

Results go to standard output; errors, warnings and progress go to standard
error. Progress and colour appear only on a terminal. Control characters in
other people's text are shown as visible signs.

A command that reports takes *--json*, and then prints one JSON value on one
line. If it cannot do its job, that value is

	{"error": "_message_", "error_kind": "_kind_"}

where _kind_ is *usage*, *problem*, *content* (a file that is refused),
*language* (a missing toolchain), *busy* or *host*.

Ctrl-C ends a command at once. Its runs end and its temporary files go.

# EXIT STATUS

*0*
	Accepted, or all is well.

*1*
	Judged and not accepted, or a check failed.

*2*
	Bad usage or a bad problem.

*3*
	A judge error, which is never the submission's fault.

# ENVIRONMENT

*NO_COLOR*
	If not empty, there is no colour.

*TMPDIR*
	Where temporary files go.

*XDG_CACHE_HOME*
	The parent of the folder _cagejudge_, which holds authors' programs once
	built, and measured times. It may be deleted whenever nothing is running.

*HOSTNAME*
	The name in a MOJ package's _tl.HOST_, in place of the system's.

*CAGE_ROOT*, *CAGE_ROOT_*_LANG_
	For MOJ packages, the tree that holds compilers and libraries, in place of
	the host's.

# EXAMPLES

```
cp -R /usr/local/share/cagejudge/examples/pairs .
cagejudge calibrate pairs
cagejudge run pairs pairs/sols/wrong/overflow.c
```

# SEE ALSO

Problems: *cagejudge-package*(5), *cagejudge-icpc*(5), *cagejudge-suite*(5),
*cagejudge-checkers*(7)

Submissions and results: *cagejudge-lang*(5), *cagejudge-archives*(7),
*cagejudge-verdicts*(7), *cagejudge-report*(5)

Hosts: *cage-security*(7), *cage*(8), *cagejudge-mojtools*(7),
*cagejudge-sysroot*(7), *cagejudge-limits*(7), *cagejudge-performance*(7)

The code: *cagejudge-internals*(7)
