/* How a match ended. */
#pragma once

#include "match/terms.h"
#include "report/json.h"

typedef struct {
	char *bot;
	double score;
	guint rank;
	char *forfeit, *detail; /* each may be NULL */
	gint64 time_us;         /* on its clock */
	gint64 cpu_us, memory_kb;
} Finish;

typedef struct {
	guint32 seed;
	char *fault; /* why the match is void, or NULL. A void match has no scores, ranks or forfeits. */
	guint count;
	Finish seats[SEATS_MAX];
} Outcome;

void outcome_free(Outcome *outcome);
/* Fills in the ranks, from the scores and forfeits. */
void outcome_rank(Outcome *outcome);
/* What a seat gets in a tournament. */
double outcome_points(const Outcome *outcome, guint seat);

cJSON *outcome_json(const Outcome *outcome);
/* The scores, ranks and forfeits of a finished match. NULL for any other text. */
Outcome *outcome_parse(const char *text, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)
