/* The submission's side of a trial. */
#pragma once

#include "judge/trial.h"

/* What runs it, with the test's limits, arguments and files. This starts the stopwatch. */
Spec *player_spec(Trial *trial);
/* The verdict that the way it ended gives, time aside; skipped for a clean run. */
Verdict player_verdict(const Trial *trial);
/* Runs it on the trial's input, and notes all that the run gave but the check. */
gboolean player_run_batch(Trial *trial, GError **error);
