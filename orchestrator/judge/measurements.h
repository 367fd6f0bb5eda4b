/* What calibration measured on a problem that cannot store its limits, and why it may have measured nothing. */
#pragma once

#include "model/result.h"

/*
 * The tables of calibrate_measure(), in the user's cache, by host, root and the problem's content. A cache that
 * fails only costs time, so there are no errors. The first returns NULL if it has none.
 */
GHashTable *measurements_find(const char *path, const char *root);
void measurements_save(const char *path, const char *root, GHashTable *slowest);

/* Why a right solution did not pass. It is ERROR_HOST if that is not the problem's fault. */
GError *calibration_failure(const Solution *solution, const Result *result);
/* Says that no solution passed. `failure` is that of the first, or NULL if there are none. Returns FALSE. */
gboolean calibration_refuse(const Problem *problem, const GError *failure, GError **error);
