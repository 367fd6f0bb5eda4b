/* TOJ-V2 suites; see cagejudge-suite(5). */
#pragma once

#include "formats/load.h"

#define SUITE_MAX_BYTES ((gsize)64 * 1024 * 1024)
#define SUITE_MAX_CASES 10000

/* Whether a path is a .json file, or a folder with problem.json. */
gboolean suite_recognise(const char *path);
/* `options` may be NULL. An error names every faulty field, one on each line. */
Problem *suite_load(const char *path, const LoadOptions *options, GError **error);
/* The same from the file's text. `path` is absolute, and need not exist; its folder holds the data. */
Problem *suite_parse(const char *path, const char *text, gsize size, GError **error);
