/* Empties the pipe of a run's standard output or standard error, within a cap. */
#pragma once

#include <glib.h>

typedef struct {
	int pipe;         /* not ours to close; -1 once there is no more to read */
	int destination;  /* -1 keeps the bytes */
	gint64 cap, size; /* size counts all that was read */
	gboolean cuts;    /* past the cap it drops the middle, instead of stopping */
	gboolean grown;
	GString *text;
	GBytes *bytes;
} Drain;

/* Reads what is there now, or a fair share of it if more keeps coming. */
gboolean drain_some(Drain *drain, GError **error);
/* For when no writer is left. */
gboolean drain_rest(Drain *drain, GError **error);
gboolean drain_overflowed(const Drain *drain);
/* What was kept, followed by a NUL. */
GBytes *drain_bytes(Drain *drain);
void drain_clear(Drain *drain);
