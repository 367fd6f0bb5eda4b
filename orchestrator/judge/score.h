/* The one scorer. It takes the tests' results in order, and knows which of the later tests they skip. */
#pragma once

#include "model/result.h"

/* A member of a group, as the group sees it. */
typedef struct {
	Verdict verdict;
	double score;
	gboolean complete;
	const Test *decider;
} Mark;

/* Sets the verdict and score of a group that has a grader, from `marks` (Mark) of the members that ran. */
typedef gboolean (*GradeFunction)(const GArray *marks, GroupResult *group, gpointer data, GError **error);

typedef struct Scorer Scorer;

/* `only` is NULL, or globs that name the tests to run. */
Scorer *scorer_new(Result *result, gboolean run_all, GStrv only, GradeFunction grade, gpointer data);
void scorer_free(Scorer *scorer);

/* Whether the results so far skip a test that has not been added. Once true it stays so. Any thread may ask. */
gboolean scorer_skips(const Scorer *scorer, const Test *test);
/* Scores the test's entry in the result. Every test is added in order, also one that was skipped. */
void scorer_add(Scorer *scorer, const Test *test);
/* Gives the result its verdict and score. */
void scorer_finish(Scorer *scorer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorer, scorer_free)
