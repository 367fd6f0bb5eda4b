/* Looks for an input on which a candidate fails; see cagejudge-hunt(1). */
#pragma once

#include "judge/judge.h"

typedef struct {
	guint64 made, distinct; /* inputs */
	Verdict verdict;        /* skipped until the candidate fails; the rest is about its smallest failure */
	guint64 seed;
	gint64 bytes;
	char *message;
	char *input, *answer, *output; /* where those are saved */
} Quarry;

typedef struct {
	const Problem *problem;
	const Program *generator, *reference, *candidate;
	GStrv arguments; /* for the generator, after the seed */
	guint64 first_seed;
	guint64 runs; /* the most inputs to make before a failure */
	guint64 more; /* how many to make after the first one */
	const char *folder;
	JudgeOptions judge; /* for the candidate */
	void (*on_progress)(const Quarry *quarry);
} Hunt;

/* A failure is saved as soon as it is seen, in place of the larger one before it. */
gboolean hunt_run(const Hunt *hunt, Quarry *quarry, GError **error);
void quarry_clear(Quarry *quarry);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Quarry, quarry_clear)
