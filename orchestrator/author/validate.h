/* The quality gate that a problem passes before it is published; see cagejudge-validate(1). */
#pragma once

#include "author/notices.h"

typedef struct {
	const char *root;
	guint lanes;
	gboolean skip_solutions;
	gboolean as_moj; /* whatever else the folder may look like */
} ValidateOptions;

/* Returns a list of Notice, or NULL if the path is no problem at all or the host failed. It writes nothing. */
GPtrArray *validate_problem(const char *path, const ValidateOptions *options, GError **error);
