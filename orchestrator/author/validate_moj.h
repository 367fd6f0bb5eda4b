/* The checks that MOJ's server knows by name, in its order. They read files, so they work on a package that does
 * not load. */
#pragma once

#include "author/notices.h"
#include "model/problem.h"

/* The two values of good_sol_accepts when it passes. */
#define MOJ_ALL_ACCEPTED "todas Accepted"
#define MOJ_LEFT_TO_JUDGES "verificado na calibração (juiz)"

void validate_moj_parts(GPtrArray *notices, const char *package);
void validate_moj_statement(GPtrArray *notices, const char *package);
/* `problem` may be NULL. */
void validate_moj_scripts(GPtrArray *notices, const char *package, const Problem *problem);
void validate_moj_tests(GPtrArray *notices, const char *package);
