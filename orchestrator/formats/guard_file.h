/* A language's guard.ini, and a submission held against it; see cagejudge-suite(5). */
#pragma once

#include "check/guard.h"
#include "model/language.h"

/* Each gives a guard that knows and bans nothing where the language has no such file. `language` may be NULL. */
Guard *guard_load(const Language *language, GError **error);
/* Only how the language writes comments and strings, for a caller with bans of its own. */
Guard *guard_load_dialect(const Language *language, GError **error);

/* Adds a line such as "main.c:3:5: call of system" for each finding in a file, a folder or an archive. */
gboolean guard_inspect(const Program *program, GPtrArray *findings, GError **error);
