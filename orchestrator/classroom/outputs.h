/* The files that grading leaves. Each appears whole or not at all. */
#pragma once

#include "classroom/roster.h"

typedef struct {
	char *summary, *review, *overview, *feedback, *memos;
	int lock_fd;
} Outputs;

/* Makes the folders, and keeps other processes out of them. A place inside the assignment is ERROR_USAGE. */
Outputs *outputs_open(const Roster *roster, const char *folder, GError **error);
void outputs_free(Outputs *outputs);
gboolean outputs_write(const Outputs *outputs, const Roster *roster, GError **error);
/* Removes the files of a folder that match the glob, unless `kept` has their name. */
void outputs_prune(const char *folder, const char *glob, GHashTable *kept);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outputs, outputs_free)
