/* tests/score: groups of tests that earn all of their points or none. */
#pragma once

#include "model/problem.h"

#define MOJ_MAX_PATTERNS 20000

/* Adds the tests of these names in this order, each to its group. `path` is for messages. */
gboolean moj_score_add_tests(Problem *problem, const char *path, const char *text, const GPtrArray *names,
                             GError **error);
