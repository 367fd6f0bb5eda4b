/* An author's program, run outside the judging of any submission. */
#pragma once

#include "judge/build.h"

/* What runs it within `limits`, whose zero fields take a tool's defaults. */
Spec *standalone_spec(const Build *build, Limits limits, GError **error);
