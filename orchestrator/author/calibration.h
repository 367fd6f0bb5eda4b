/* A whole calibration: measure the right solutions, publish the limits, and try the other solutions on them. */
#pragma once

#include "judge/ready.h"

#include <cJSON.h>

/* One labelled solution, judged. */
typedef struct {
	const Solution *solution;
	const Result *result;
	gboolean measured;    /* it is a right solution, on which limits are measured */
	const char *surprise; /* if its verdict does not fit its folder: how, as the end of a sentence */
} Trial;

typedef struct {
	const char *root;
	guint lanes;
	GStrv cpu_lists;
	gboolean only_good;
	gboolean for_agent; /* publish even if no solution passes, and judge by the other method too */

	gpointer data;
	/* The input validator refused a test, or could not run. */
	void (*on_invalid)(const char *why, gpointer data);
	void (*on_trial)(const Trial *trial, gpointer data);
	/* The problem under its new limits. `table` is a MOJ package's tl, or NULL; `unsaved` may be NULL. */
	void (*on_limits)(const Problem *problem, GHashTable *slowest, const char *table, const GError *unsaved,
	                  gpointer data);
} CalibrationOptions;

/* Returns the rows of .calib-sols.json, which a MOJ package also receives, with .calib-reports. */
cJSON *calibration_run(const char *path, const CalibrationOptions *options, GError **error);
