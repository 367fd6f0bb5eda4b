/* The list of who owns each problem on a MOJ server; see cagejudge-index(1). */
#pragma once

#include <glib.h>

typedef struct {
	const char *problems; /* holds REPOSITORY/PROBLEM */
	const char *state;    /* holds jsons, and receives the list and the cache of checksums */
	const char *limits;   /* holds ID.json for each problem that was calibrated */
} OwnersFolders;

#define OWNERS_FILE "problem-owners.json"

gboolean owners_publish(const OwnersFolders *folders, guint *count, GError **error);
