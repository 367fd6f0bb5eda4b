/*
 * A MOJ package as its compare.sh sees it. Scripts and top-level files are a copy that it may write to, and
 * what the first check leaves there, such as a compiled checker, is kept for the submission's other tests.
 * Of the tests' data it sees only the test at hand, so that a check costs no more than its own files.
 */
#pragma once

#include "box/box.h"

typedef struct Package Package;

Package *package_new(const char *directory, GError **error);
void package_free(Package *package);

/* Where the cage has a file of the package, or NULL for a path outside it. */
char *package_path(const char *directory, const char *host_path);
/* These two may be called from any thread. */
void package_place(Package *package, Spec *spec);
void package_keep(Package *package, const Spec *spec, const Box *box);
