/* MOJ packages; see cagejudge-package(5). */
#pragma once

#include "formats/load.h"

/* Whether a folder has any of the parts of a package. */
gboolean moj_recognise(const char *dir);
/* `options` may be NULL. No tests is ERROR_NO_TESTS; no time limit sets needs_calibration. */
Problem *moj_load(const char *dir, const LoadOptions *options, GError **error);
/* For a package that is being written: it gets one test, with no data, that has its checker and referee. */
Problem *moj_load_scripts_only(const char *dir, GError **error);

/* 16 hex digits over all that can move a time limit; with `all_solutions`, over the other solutions too. */
char *moj_checksum(const char *dir, gboolean all_solutions, GError **error);

/* The name in tl.HOST: $HOSTNAME, or else the system's. */
const char *moj_host(void);

/*
 * Replaces tl.HOST and tl with the limits by both methods. `slowest` goes from the id of each language that
 * passed to a double, in seconds. `table_text` may be NULL; it receives the files' text even if they cannot be
 * written.
 */
gboolean moj_publish_limits(const Problem *problem, GHashTable *slowest, char **table_text, GError **error);

/* Has the program built with testlib.h: the one beside it, or else the host's. Fails only if it needs one. */
gboolean moj_include_testlib(Program *program, GError **error);
/* A C++ checker or validator with MOJ's flags and testlib.h. */
Program *moj_testlib_program(const char *path, GError **error);
