cagejudge-image(1)

# NAME

cagejudge-image - make a language of a Dockerfile or an image

# SYNOPSIS

*cagejudge image add* _NAME_ [*--dockerfile* _FILE_] [*--rootfs* _PATH_] [*--tag* _TAG_] [*--json*]

*cagejudge image show* _NAME_|_DOCKERFILE_ [*--json*]

*cagejudge image list* [*--json*]

*cagejudge image remove* _NAME_

# DESCRIPTION

Bot contests define each language by the variables of a Dockerfile. *add* makes
an ordinary language of them for this account, which *--lang* _NAME_ selects for
any problem or match. No image is built or pulled, and no daemon is needed.
Adding a name again replaces it. An installed language's name is refused.

*show* prints the variables. With *--json* each stands under its name in lower
case, and as written under _environment_; _compiled_ and _root_ are added.

*remove* deletes the language, and its unpacked root if no other uses that.

# VARIABLES

They start from these defaults. The image's own come next, and then the
Dockerfile's. All are passed to the build and the run.

*RUN_COMMAND*
	Starts the solution. Without it, the file is not a language.

*COMPILATION_COMMAND*, *COMPILED_FILE_PATH*
	Builds the solution; and the one file that it makes.

*SOLUTION_CODE_PATH* = /opt/client/solution
	The folder of the sources.

*SOLUTION_CODE_ENTRYPOINT*
	The main file, relative to that. Without it, only archives are taken.

*MOUNT_POINT* = /opt/client/code
	Where the built file is when it runs.

*PATH*, *HOME* = /root
	As in Docker.

Of a Dockerfile, *ENV*, *ARG* and *FROM* are read, with Docker's rules for quotes,
continued lines, _$X_, _${X}_, _${X:-word}_ and _${X:+word}_. The last stage
counts, and inherits from an earlier one that it names. Nothing else is followed:
what *RUN* and *COPY* would make must be in the root already.

# THE ROOT

*--rootfs* is one of these. A tar may be compressed with gzip, zstd or xz.

- A folder, which is used in place. Missing mount points are made in it.
- An OCI layout, as a folder or a tar. *--tag* picks one of several images.
- The output of *docker save*.
- Any other tar, as from *docker export* or *cagejudge-sysroot*(7).

An image is checked by *skopeo*(1) and unpacked by *umoci*(1), once, into
_$XDG_DATA_HOME/cagejudge/roots_. Owners, special files and set-id bits are
dropped, and everything is made readable.

Without *--rootfs*, the host's toolchain is used. _/opt/client_ in every variable
then becomes _/tmp/client_, and *HOME* is _/tmp_.

# BUILDING AND RUNNING

. An archive is unpacked into *SOLUTION_CODE_PATH*; a single file becomes the
  entry point. A file that the image has there wins, with a warning in the log.
. *COMPILATION_COMMAND* runs once, from _/opt/client_, under bash or else sh,
  with no network. That folder, the sources and *HOME* are writable copies, which
  are then thrown away. In them, a link becomes a copy of its target in the root.
. It must exit with 0, and leave a regular file at *COMPILED_FILE_PATH*.
  Anything else is a Compilation Error, which shows both of its streams.
. *RUN_COMMAND* runs from *SOLUTION_CODE_PATH*, in a fresh cage each time. Only
  _/tmp_ and _/var/tmp_ are writable.

# LIMITS

See *cagejudge-limits*(7). A build has the memory and files of any compiler.

# EXIT STATUS

0 when all is well, 2 for bad usage or a bad Dockerfile or image, and 3 for a fault
of the host.

# EXAMPLE

Define C17 on a root of its own, in a file called _Dockerfile_:

```
FROM debian:bookworm
RUN apt-get update && apt-get install -y gcc libc6-dev
ENV SOLUTION_CODE_ENTRYPOINT=main.c COMPILED_FILE_PATH=/opt/client/a.out
ENV COMPILATION_COMMAND='gcc -std=c17 -O2 $SOLUTION_CODE_PATH/*.c -lm'
ENV RUN_COMMAND='$MOUNT_POINT'
```

Make the root, here without Docker, and add the language. Where Docker is at hand,
*docker build -t c17 . && docker save c17 >c17.tar* does the first step.

```
share=/usr/local/share/cagejudge
bash $share/mojtools/make-sysroot.sh --pkgs 'gcc libc6-dev' --out c17.tar
cagejudge image add c17 --dockerfile Dockerfile --rootfs c17.tar
```

Judge a file, and then an archive:

```
cp -R $share/examples/pairs .
cagejudge run pairs pairs/sols/good/count.c --lang c17
zip -j bot.zip pairs/sols/good/count.c
cagejudge run pairs bot.zip --lang c17
```

# SEE ALSO

*cagejudge-match*(1), *cagejudge-run*(1), *cagejudge-lang*(5),
*cagejudge-archives*(7), *cagejudge-sysroot*(7)
