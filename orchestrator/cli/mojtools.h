/* What the shims share: mojtools' exit codes, and the variables of MOJ's agent. */
#pragma once

#include <glib.h>

/* Both write to standard error. The first returns 1, and the second `code`. */
int shim_usage(const char *usage);
int shim_fail(const GError *error, int code);

/* As in a shell, an empty variable counts as unset. */
const char *shim_variable(const char *name, const char *otherwise);
/* The lists of MOJ_CPU_GROUPS, or NULL. */
GStrv shim_cpu_lists(void);
