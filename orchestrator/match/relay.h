/*
 * A referee and bots at one table, each talking to us in lines. This holds them to their limits on memory, CPU
 * time and traffic; what the lines mean, and the clocks of moves, are the caller's.
 */
#pragma once

#include "judge/table.h"
#include "match/channel.h"
#include "match/entrant.h"
#include "match/terms.h"

typedef struct {
	const Entrant *entrant;
	Channel channel;
	Limits limits;
	guint seat;          /* at the table */
	Box *box;            /* NULL until the start, and for a bot that did not compile */
	gboolean has_ended;  /* all that it wrote is in the channel */
	guint banner_lines;  /* of its language, still to come */
	const char *forfeit; /* NULL while a bot is in */
	char *detail;        /* of the forfeit; may be NULL */
} Party;

typedef struct {
	Terms terms;
	Table *table;
	Party *referee;     /* may be NULL */
	GPtrArray *bots;    /* Party */
	GPtrArray *parties; /* both */
	gint64 started_us;
	gint64 now_us;    /* when the last wait ended */
	gboolean is_over; /* what a bot does now is not held against it */
} Relay;

/* Starts the referee, which may be NULL, and each bot that compiled. `errors_fd`, unless -1, is the bots' stderr.
 */
Relay *relay_start(const Terms *terms, const Entrant *referee, const GPtrArray *bots, int errors_fd,
                   GError **error);
void relay_free(Relay *relay);

/* The most descriptors of the caller's own that a wait takes. */
#define RELAY_EXTRA_FDS 3
/*
 * Writes what is queued, and waits for news, for one of `extra`, or until `deadline_us` (0 for none). A match that
 * outlasts its terms is a failure.
 */
gboolean relay_wait(Relay *relay, GPollFD *extra, guint extra_count, gint64 deadline_us, GError **error);
/* Gives everyone end of input, and a second to leave. Then each box has ended. */
gboolean relay_finish(Relay *relay, GError **error);
/* Waits for the referee's next line. A referee that has none in time is a failure. */
gboolean relay_hear_referee(Relay *relay, Span *line, GError **error);

/* Its next line, if one has come. */
gboolean party_take(Party *party, Span *line);
/* Puts a bot out and ends its run. The first reason stands. Takes `detail`, which may be NULL. */
void party_forfeit(Party *bot, const char *reason, char *detail);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relay, relay_free)
