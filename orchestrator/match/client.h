/* Plays a caged bot against a runner that speaks miniaicups' protocol. We hold the socket; the bot has no network.
 */
#pragma once

#include "match/entrant.h"
#include "match/terms.h"

typedef struct {
	Terms terms; /* the clock of a move is the runner's */
	const char *host;
	int port, id;
	gboolean forwards_errors;
} Client;

typedef struct {
	guint received, sent; /* lines */
	const char *forfeit;  /* NULL if the runner hung up, or the bot left with exit code 0 */
	char *detail;         /* of the forfeit; may be NULL */
	GString *errors;      /* the start of the bot's standard error */
} Visit;

/* SIGPIPE must be ignored. */
gboolean client_play(const Client *client, const Entrant *bot, Visit *visit, GError **error);
void visit_clear(Visit *visit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Visit, visit_clear)
