/* A problem as its files stood at one moment, loaded once and shared by all threads. */
#pragma once

#include "judge/cache.h"
#include "model/problem.h"

typedef struct {
	char *path;
	Problem *problem; /* it may lack time limits */
	char *digest;     /* of its package, once that is known */

	GMutex mutex;
	GHashTable *ready; /* language id to Problem */
	int package_fd;    /* the package for workers, or -1 */
	CacheEntry *kept;  /* holds the files of a worker, or is NULL */
} Edition;

Edition *edition_load(const char *path, GError **error);
Edition *edition_ref(Edition *edition);
void edition_unref(Edition *edition);

/* The problem with time limits for this host, calibrated if need be. It is the edition's. */
const Problem *edition_ready(Edition *edition, const char *language, GError **error);

/* Judgings share the machine. One that enters alone waits for the others to leave, and keeps new ones out. */
void machine_enter(gboolean alone);
void machine_leave(gboolean alone);

/* Whether the fault is this host's, and so may be gone later or elsewhere. */
gboolean error_is_passing(const GError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_unref)
