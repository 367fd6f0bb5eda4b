/* One match: the referee's orders, carried out against the clocks. */
#pragma once

#include "match/entrant.h"
#include "match/outcome.h"

#define MATCH_RESULT_FILE "result.json"

typedef struct {
	Terms terms;
	guint32 seed;
	const Entrant *referee;
	const GPtrArray *bots; /* Entrant, by seat */
	const char *folder;    /* if set, it receives the logs, the transcript and, last, the result */
	const char *replay;    /* if set, the transcript goes here instead */
} Fixture;

/* A referee's fault gives a void outcome. NULL means that the match could not start, or be saved. */
Outcome *match_play(const Fixture *fixture, GError **error);
