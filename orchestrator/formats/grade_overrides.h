/* A teacher's overrides.csv; see cagejudge-grade(5). */
#pragma once

#include <glib.h>

typedef struct {
	char *student, *problem, *reason;
	double score;
	guint line;
} Override;

/* A list of Override, from text whose lines end in LF or CR. An error is ERROR_PROBLEM: "PATH:LINE: cause". */
GPtrArray *overrides_parse(const char *text, const char *path, GError **error);
