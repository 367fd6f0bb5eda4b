#pragma once

#include "model/problem.h"

typedef struct {
	const char *root;        /* the root of every language for which the problem names none */
	gboolean calibrating;    /* an author's fixed limits give way to measured ones */
	double trial_time_s;     /* if set, stands in for the stored limits */
	const char *language;    /* the submission's id, for a conf that reads $LANGUAGE; may be NULL */
	const char *limits_text; /* a table from moj_publish_limits(), which beats every stored one */
} LoadOptions;

/*
 * Loads a problem of whatever format `path` has; `options` may be NULL. A problem with no time
 * limit yet loads, with needs_calibration set.
 */
Problem *problem_load(const char *path, const LoadOptions *options, GError **error);
