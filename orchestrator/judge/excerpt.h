/* The pieces of a test's files that a result keeps, within one budget for the whole result. */
#pragma once

#include "model/result.h"

/* Cuts input, output and answer, for a test that failed or is public. `output_fd` may be -1. */
void excerpts_take(TestResult *result, int output_fd);
/* Shortens or drops what the test holds, and adds the rest to *spent, which starts at 0. */
void excerpts_fit(TestResult *result, gsize *spent);
/* The whole of `bytes`. */
Excerpt excerpt_of_bytes(GBytes *bytes);
