/* An author's bash script that was written to be sourced, such as prep.sh or summary.sh, run in a cage. */
#pragma once

#include "box/spec.h"

/* Where the script finds things. Each is also in a variable, as mojtools has it. */
#define SOURCED_PACKAGE "/tmp/package" /* $PROBLEMTEMPLATEDIR, read-only */
#define SOURCED_WORK "/tmp/work"       /* $workdirbase, writable */
#define SOURCED_TOOLS "/tmp/mojtools"  /* the working folder, read-only */

typedef struct {
	const char *script;           /* on the host */
	const char *const *arguments; /* its $1 and so on; may be NULL */
	const char *package;          /* on the host; may be NULL */
	const char *work;          /* a host folder that $workdirbase starts as a copy of; NULL for an empty one */
	const char *work_name;     /* if set, the copy is $workdirbase/NAME, and is copied back afterwards */
	const char *variables;     /* bash that runs first; may be NULL */
	const char *const *wanted; /* the variables to return */
	GString *trace;            /* receives what it printed or gave to LOG, bounded; may be NULL */
} SourcedScript;

/*
 * Returns name to value, for those wanted variables that are set; an array's items are joined by spaces.
 * As with `source`, the script's own status does not count. One that exits, or reaches a limit, is ERROR_PROBLEM.
 */
GHashTable *script_source(const SourcedScript *script, GError **error);
