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

/* Whether the solution's time on a test bounds the limit in that way. */
gboolean calibrate_bounds(const Solution *solution, const Test *test, TimingRole role);
/* The parts of calibrate_measure(). The first is FALSE for a solution that is no lower bound; free `only`. */
gboolean calibrate_options(const Problem *problem, const Solution *solution, JudgeOptions *options);
void calibrate_note(GHashTable *slowest, const Solution *solution, const Result *result);

/* Why a right solution did not pass. It is ERROR_HOST if that is not the problem's fault. */
GError *calibration_failure(const Solution *solution, const Result *result);
/* Says that no solution passed. `failure` is that of the first, or NULL if there are none. Returns FALSE. */
gboolean calibration_refuse(const Problem *problem, const GError *failure, GError **error);
