/* A package's entry in the index of MOJ's practice site; see cagejudge-index(1). */
#pragma once

#include <cJSON.h>
#include <glib.h>

typedef struct {
	const char *id;
	const char *limits_folder; /* where the server keeps what the judges calibrated; may be NULL */
	gboolean force_private;
} IndexOptions;

/* PARENT#NAME, from the package's path. */
char *index_default_id(const char *package);
/* FOLDER/ID.json. An id that would lead elsewhere is ERROR_USAGE. */
char *index_path(const char *folder, const char *id, GError **error);
/* Writes it at once, making folders on the way. */
gboolean index_write(const char *path, const cJSON *value, GError **error);

cJSON *index_entry(const char *package, const IndexOptions *options, GError **error);
/*
 * Writes the entry beside `public_folder`, and into it if the problem is public. A private problem leaves
 * that folder even if the rest fails. Returns the entry.
 */
cJSON *index_publish(const char *package, const IndexOptions *options, const char *public_folder, GError **error);
