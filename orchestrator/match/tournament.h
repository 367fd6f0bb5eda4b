/* A round robin, whose finished matches are kept in a folder so that it can be taken up again. */
#pragma once

#include "match/entrant.h"
#include "match/standings.h"

typedef struct {
	Terms terms;
	const Entrant *referee;
	const GPtrArray *bots; /* Entrant */
	guint seats, rounds;
	guint jobs;  /* 0 for as many as leave each bot a CPU */
	gint64 seed; /* negative for the folder's, or else a random one */
	const char *folder;
	/* Called in order, one at a time. */
	void (*on_match)(guint done, guint count, const char *folder, const Outcome *outcome);
} Tournament;

typedef struct {
	guint32 seed;
	guint played, kept, voided; /* matches: finished now, finished earlier, and void */
	GArray *standings;
} Tally;

/* Refuses a tournament that has a bot twice, too few bots or too many matches. */
gboolean tournament_check(const Tournament *tournament, GError **error);
/* Also writes the standings into the folder. */
gboolean tournament_play(const Tournament *tournament, Tally *tally, GError **error);
cJSON *tally_json(const Tally *tally);
void tally_clear(Tally *tally);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)
