/* A first problem, which validates and judges as it is. */
#pragma once

#include <glib.h>

typedef struct {
	gboolean icpc;
	const char *title, *author;
} NewProblem;

/* The folder must be absent or empty. */
gboolean new_problem_write(const char *folder, const NewProblem *wanted, GError **error);
