/* Judging a problem's labelled solutions, and the times that limits are derived from. */
#pragma once

#include "judge/judge.h"

/* Takes the result. A solution of no known language gets a judge error of ERROR_NO_LANGUAGE. */
typedef void (*SolutionCallback)(const Solution *solution, Result *result, gpointer data);

/*
 * Judges `solutions` (Solution) several at a time, each on a lane of its own, within options->lanes and
 * options->cpu_lists. The callback gets them in the order given, one at a time. The options' callbacks
 * and build_dir are not used.
 */
void judge_solutions(const Problem *problem, const GPtrArray *solutions, const JudgeOptions *options,
                     SolutionCallback callback, gpointer data);

/*
 * Judges the solutions that bound the limit from below, under the problem's trial limit. Returns a table
 * from language id to the time of its slowest accepted test (a double, in seconds), for each language that
 * has a passing solution. The callback may be NULL.
 */
GHashTable *calibrate_measure(const Problem *problem, const JudgeOptions *options, SolutionCallback callback,
                              gpointer data);

/* Whether such a solution's result lets its language pass. */
gboolean calibrate_accepts(const Result *result);
