/* From paths to what judge_submission() takes: a problem that has time limits, and a program. */
#pragma once

#include "formats/load.h"
#include "judge/calibrate.h"

/*
 * Loads a problem of any format, and calibrates it first if it has no time limit. The limits go into a MOJ
 * package where it can be written; otherwise the measurements go into the user's cache. `load` and
 * `callback` may be NULL. Of `judge`, only the lanes count, and a time_s, which makes calibration needless.
 */
Problem *problem_load_ready(const char *path, const LoadOptions *load, const JudgeOptions *judge,
                            SolutionCallback callback, gpointer data, GError **error);

/* The steps of that, for a caller that always calibrates. The first ignores stored and fixed limits. */
Problem *problem_load_trial(const char *path, const LoadOptions *load, GError **error);
/*
 * Stores what calibrate_measure() found on `trial`, and loads the problem with the limits that follow.
 * `table` may be NULL; it receives the text of a MOJ package's tl. *unsaved says why that was not written.
 */
Problem *problem_load_measured(const char *path, const LoadOptions *load, const Problem *trial, GHashTable *slowest,
                               char **table, GError **unsaved, GError **error);

/*
 * A file or folder as a submission. `language` is an id or an alias, or NULL to go by the extension; one
 * that is unknown is ERROR_NO_LANGUAGE. `problem` may be NULL.
 */
Program *submission_load(const Problem *problem, const char *path, const char *language, GError **error);
