cagejudge-lang(5)

# NAME

cagejudge-lang - the languages, how a program is built, and lang.ini

# DESCRIPTION

A language is a folder, named by its id, that holds _lang.ini_ and a
hello-world. The installed ones are in _share/cagejudge/lang_. A folder in
_$XDG_DATA_HOME/cagejudge/lang_ adds a language for that account, or hides the
installed one of the same id. An id is lower-case letters, digits and "\_+-".

[[ *Id*
:[ *Language*
:[ *Toolchain*
|  apl
:  APL
:  Dyalog, from its maker, in _/opt/mdyalog_
|  c, cpp
:  C, C++20
:  gcc, g++
|  cs
:  C#
:  mono-mcs, mono-runtime
|  go
:  Go
:  gccgo
|  hs
:  Haskell
:  ghc
|  java
:  Java
:  default-jdk-headless
|  js
:  JavaScript
:  nodejs
|  kt
:  Kotlin
:  *kotlinc*, in the path or in _/opt/kotlin/bin_, and a JDK
|  ml
:  OCaml
:  ocaml
|  pas
:  Pascal
:  fp-compiler
|  php
:  PHP
:  php-cli
|  pl
:  Prolog
:  swi-prolog-nox
|  py
:  Python
:  pypy3, or else python3
|  riscv
:  RISC-V assembly
:  A JRE, and _rars1_5.jar_ in _$MOJ_RARS_CACHE_, _$XDG_CACHE_HOME/moj_ or _/opt/rars_
|  rs
:  Rust
:  rustc
|  sh
:  Bash
:  bash
|  spim
:  MIPS assembly
:  spim

Names in plain type are Debian packages. Toolchains come from the host's system
folders, or from the root that the problem or *CAGE_ROOT* names; see
*cagejudge-sysroot*(7). For a language from a Dockerfile, see
*cagejudge-image*(1).

C is compiled in the default standard of that gcc, which is C23 for GCC 16. A
compiler outside _/usr_ and _/opt/gcc_ needs a *system* line in *cage.ini*(5).

# BUILDING

A source is one file, a folder, or a zip or tar archive. In a submitted folder, a
link may lead only to another of its files.

A lone file may have any name. ASCII characters outside "A-Za-z0-9.\_+-", and a
leading dot or hyphen, become "\_". A name without one of the language's
extensions gets the first; _build-and-test.sh_ does so only for C and C++, and
gives Compilation Error for the rest. A Java file is named after its public class.

Of several files, all with the language's extensions are sources, at any depth.
The _entry_ is the one that the problem names, or else the one called _main_, or
else the first that matches *entry_pattern*.

The compiler runs in a cage, in _/tmp/rwdir_. The program runs in _/tmp/dir_,
which is read-only. A problem's own _prep.sh_, _compile.sh_ and _run.sh_ replace
these steps; see *cagejudge-mojtools*(7).

A source that is refused gets Compilation Error. If a limit stopped the compiler,
the log's last line names it. Before a source is blamed, the compiler must build
the language's hello-world, and after exit code 127 that must start too: a missing
or broken toolchain is a judge error.
Languages with no compile step (apl, js, pl, riscv, sh, spim) show syntax errors
when they run.

A sanitized build of C or C++ has AddressSanitizer and
UndefinedBehaviorSanitizer, whose reports name the faulty line.

# THE CACHE

_$XDG_CACHE_HOME/cagejudge/builds_ keeps authors' checkers, referees, generators
and solutions, by the digest of their files, command and compiler. A submission
is never kept. Any number of judges may share the cache, and it may be deleted
when none is running. If it cannot be written, or others could write it, the
judge works without it.

It also keeps what *[precompile]* makes: a precompiled _bits/stdc++.h_, and
class-data archives for the JVM. These are made the second time that they are
wanted, once for each toolchain and set of flags, in a cage that holds nothing
of any submission. Runs see them read-only.

# LANG.INI

Lines are _[section]_, _key = value_, or comments that start with "#" or ";". A
list is words, quoted as in a shell; no shell runs. An indented line, or a
repeated key, goes on with the list. A pattern is a PCRE, matched against bytes.

## [language]

*name*, *aliases*, *extensions*
	For people; other ids; and the endings of its files, with the dot.

*force_extension* = yes
	A lone source always gets the first extension.

*plain_text* = yes
	Sources lose a byte-order mark, and their lines end in LF. One in UTF-16 is
	refused; without this key it gets a note in the log.

*name_pattern*
	Its first group captures the name that a lone source must have.

*entry*, *entry_pattern*
	The entry's fixed name; or what tells it from other sources.

*packages*
	The Debian packages to suggest when the toolchain is missing.

*needs*
	Paths that must exist, beyond the commands.

*binds*
	Host folders that the toolchain reads. Each must be a bind in
	*cage.ini*(5). On another root they are not used.

*root*
	A root of the language's own, relative to its folder.

*overlays*
	Folders of the root in which the program is built and run, as in an image.
	They are copied, and the sources are added at the *folder* of *[run]*.

*supply*, *supply_from*
	A file to put beside the source, and the host paths where it may be. A
	path may start with _$VARIABLE_.

## [version], [compile], [precompile] and [run]

Only *[run]* is required. Reports show the first line that *[version]* prints,
less any target before the tool's name. Each takes these keys.

*command*
	The words to execute.

*environment*
	_NAME=value_ words.

*tools*
	Programs, of which *{tool}* is the first that is installed.

*folder*, *cwd*
	Where the program's files are in the cage, and the working folder.

*precompiled*
	The words of *{precompiled}*.

## [compile] also takes

*flags*, *sanitize_flags*
	The words of *{flags}*. A problem may replace the first.

*program*
	Globs, in which "\*" also matches "/". The first file that the compiler
	leaves and that matches is *{program}*. Without this key the step only
	checks the source, and the entry is the program.

*program_markers*
	Byte strings, with C's escapes. A match that holds them all is preferred.

*program_mount*
	With *overlays*, makes *program* one absolute path. That file alone is kept, and runs from
	this path.

*writable*
	With *overlays*, more folders of the root that the compiler may write.

*seconds*, *memory_mb*
	The limits, where the problem sets none.

## [precompile] also takes

*when*
	A pattern that every source must match.

Its command runs in _/tmp/precompiled_, a copy of the language's folder
_precompile_. Later steps find what it leaves at the same path.

## [run] also takes

*out_of_memory*
	Text on standard error that makes a failed run Memory Limit Exceeded.

*interactive_tools*
	These replace *tools* in MOJ's interactive problems.

*sanitize_environment*
	More variables, for a sanitized build.

*drop_first_lines*, *drop_last_lines*, *drop_carriage_returns*
	What to remove from the output, such as a simulator's banner.

## Placeholders

[[ *Placeholder*
:[ *Becomes*
|  {sources}, {flags}, {precompiled}
:  Any number of words. Each must be a word by itself
|  {others}
:  Likewise, the sources but the entry; none after an author's _compile.sh_
|  {entry}, {stem}
:  The entry, with and without its extension
|  {program}, {class}
:  What runs; and that as a class name
|  {folder}, {tool}
:  As above
|  {memory_mb}, {stack_kb}
:  The step's limits; 500 and 131072 if there are none. They may be scaled, as in {stack_kb\*7/8}

Other braces are plain text.

# LIMITS

*cagejudge-limits*(7) has the figures. A _compile.sh_ gets its seconds on the wall
clock. One that was cut off while it waited for a CPU is tried twice more, and is
then a Judge Error. In a full cache, the least recently used entries go first.

# EXAMPLE

_~/.local/share/cagejudge/lang/perl/lang.ini_, beside a _hello.perl_:

```
[language]
name = Perl
extensions = .perl

[compile]
command = perl -c {entry}

[run]
command = perl {program}
```

# SEE ALSO

*cagejudge*(1), *cagejudge-image*(1), *cagejudge-limits*(7), *cage.ini*(5)
