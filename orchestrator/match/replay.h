/* Feeds a transcript's answers to a referee, with no bots, and compares what it writes. */
#pragma once

#include "match/entrant.h"

typedef struct {
	guint compared;  /* lines of the referee that agreed */
	gboolean is_cut; /* the transcript lacks the end of the match */
	guint line;      /* the first of the transcript that differs, or 0 */
	char *recorded;  /* its text */
	char *found;     /* what the referee wrote in its place, or NULL */
	char *fault;     /* or else why it wrote nothing */
} Replay;

/* A difference is no failure. A file that is not a whole transcript is ERROR_PROBLEM. */
gboolean replay_check(const char *path, const Entrant *referee, Replay *replay, GError **error);
void replay_clear(Replay *replay);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)
