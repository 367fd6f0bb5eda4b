/* A MOJ package's scripts/validator.cpp, tried on every input. */
#pragma once

#include "model/problem.h"

#include <cJSON.h>

/*
 * Its row of .calib-sols.json. The verdict is "none", "ok", "invalid" or "error"; whatever goes wrong is the last.
 * VALIDATOR_TL and VALIDATOR_BUDGET give the seconds for one input and for all, the build included.
 */
cJSON *input_validator_run(const Problem *problem);
