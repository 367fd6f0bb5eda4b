/* Runs and scores all the tests of a submission that has been built. */
#pragma once

#include "judge/judging.h"

/* `logs` is NULL, or a folder that receives MOJ's files for each test. */
void loop_run(const Judging *judging, const char *logs, Result *result);
