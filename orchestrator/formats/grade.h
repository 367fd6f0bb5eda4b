/* A class's grade.yaml; see cagejudge-grade(5). */
#pragma once

#include "check/guard.h"
#include "formats/yml.h"
#include "model/problem.h"

#define GRADE_MAX_SCORE 100000

/* What a test's checkers were made from, as it was written. Each text may be NULL. */
typedef struct {
	const char *output, *disallowed, *checker, *command, *expected;
	gint64 length_limit;
} Demand;

/* One entry of the file. Its problem's root group holds max_score as `base`, and min_score as `floor`. */
typedef struct {
	Problem *problem;
	GArray *demands; /* Demand, one for each test */
	GStrv deny_list;
	const Yml *entry;

	/* Only assignment_load() sets these. */
	const Language *language;
	Guard *guard; /* bans the deny list, where that is matched as code; else NULL */
	gboolean has_own_flags;
} Task;

typedef struct {
	YmlFile *file;
	char *directory;  /* with its links resolved */
	GPtrArray *tasks; /* Task */
	GRegex *merge_pattern;
	guint name_distance;
	const char *encoding; /* or NULL */
} Assignment;

/* Reads the settings in a folder, and finds each task's language. Faults of the settings are ERROR_PROBLEM. */
Assignment *assignment_load(const char *directory, GError **error);
/* The first half of that, which asks nothing of the host's languages. `path` only names the text in errors. */
Assignment *assignment_parse(const char *text, const char *path, const char *directory, GError **error);
void assignment_free(Assignment *assignment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignment, assignment_free)
