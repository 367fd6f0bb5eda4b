/*
 * A package that is being written. It grows in a hidden folder, and appears only when it is whole. The first
 * failure is kept and later calls do nothing, so a writer checks once, when it publishes.
 */
#pragma once

#include "model/data.h"

typedef struct {
	char *target, *folder;
	gboolean made_target;
	GError *error;
	GPtrArray *losses; /* text: what a conversion could not carry */
} Draft;

/* The target must be absent, or an empty folder. */
Draft *draft_open(const char *target, GError **error);
gboolean draft_publish(Draft *draft, GError **error);
void draft_free(Draft *draft);

/* Names are relative to the package; folders on the way are made. */
void draft_write(Draft *draft, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Copies a file or a folder, following links. */
void draft_copy(Draft *draft, const char *from, const char *name_format, ...) G_GNUC_PRINTF(3, 4);
/* From a path within share/cagejudge. */
void draft_copy_installed(Draft *draft, const char *from, const char *name);
/* Gives a file a second name, or copies it where the system refuses that. */
void draft_link(Draft *draft, const char *from, const char *name);

/* Notes a loss, once however often it is told. */
void draft_lose(Draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)
