/* What each bot of a tournament has won. */
#pragma once

#include "match/outcome.h"

typedef struct {
	const char *bot;
	guint rank; /* shared by equal points and score */
	double points, score;
	guint matches, forfeits;
} Standing;

void standing_add(Standing *standing, const Outcome *outcome, guint seat);
/* Sorts an array of Standing, best first, and fills in the ranks. */
void standings_sort(GArray *standings);
cJSON *standings_json(const GArray *standings);
char *standings_csv(const GArray *standings);
