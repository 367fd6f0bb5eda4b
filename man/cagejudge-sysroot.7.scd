cagejudge-sysroot(7)

# NAME

cagejudge-sysroot - roots of toolchains, and make-sysroot.sh

# SYNOPSIS

*bash* _MOJTOOLS_DIR_/*make-sysroot.sh* [_options_]

# DESCRIPTION

A run sees the host's system folders, unless it is given a _root_: a tree with
its own compilers and libraries. Every judge host can then have the same
versions, and needs no compiler of its own.

*CAGE_ROOT* names the root, in the environment or in a package's _conf_.
*CAGE_ROOT_JAVA* and the like name one for a language, and win. *cagejudge run*
also takes *--root*. The tree must belong to the account that judges, or be a
*root* in *cage.ini*(5). It must be readable by all, and have the folders _dev_,
_proc_ and _tmp_. A language whose compiler it lacks is a missing toolchain.

*make-sysroot.sh* builds such a tree with *mmdebstrap*(1), and needs no container
engine. Run it as the account that judges, which needs a range in _/etc/subuid_
and the package uidmap; or run it as root, and give the tree to that account.

# OPTIONS

*--out* _PATH_
	A folder, or a file that ends in _.tar_, _.tar.gz_, _.tar.xz_ or
	_.tar.zst_. The default is _~/moj-sysroot_. A root that is there already is
	moved aside once the new one is whole. Any other content is refused.

*--base* _debian:SUITE_, *--base* _ubuntu:RELEASE_
	The default is _debian:bookworm_. The host needs that system's keyring.

*--pkgs* _LIST_
	These packages, in place of the default: every packaged language of
	*cagejudge-lang*(5), Open MPI, and the tools that packages' scripts use.

*--kotlin* _DIR_
	Copies a Kotlin compiler, which has _bin/kotlinc_, to _/opt/kotlin_.

*--apl* _DEB_
	Installs Dyalog APL from its maker's package.

*--mirror* _URL_, *--mirror* _FILE_
	A mirror, or a file of apt sources. It may be repeated.

*--no-export*
	Only checks that the packages are available.

*--tag* _NAME_
	Ignored, since no image is made.

# EXIT STATUS

0 when the root is built, 1 when that failed, and 2 for a bad option.

# EXAMPLE

```
bash "$MOJTOOLS_DIR/make-sysroot.sh" --out ~/root --pkgs 'g++ make python3'
cagejudge run pairs solution.cpp --root ~/root
```

# SEE ALSO

*cagejudge-lang*(5), *cagejudge-image*(1), *cagejudge-mojtools*(7), *cage.ini*(5)
