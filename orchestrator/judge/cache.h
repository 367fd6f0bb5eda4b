/*
 * Folders kept under $XDG_CACHE_HOME/cagejudge, by key. Any number of processes may share it. An entry
 * appears whole, never changes, and stays while it is held. The least recently used go first.
 */
#pragma once

#include <glib.h>

typedef struct CacheEntry CacheEntry;

/* Fills an empty folder. FALSE keeps nothing. */
typedef gboolean (*CacheFill)(const char *folder, gpointer data);

/* NULL if it is absent. */
CacheEntry *cache_find(const char *key);
/*
 * Finds the entry, or else fills it. If someone else is doing so, this waits or gives up. A cache
 * that cannot be used gives NULL too, and `fill` is then not called.
 */
CacheEntry *cache_obtain(const char *key, gboolean wait, CacheFill fill, gpointer data);
const char *cache_entry_path(const CacheEntry *entry);
void cache_entry_free(CacheEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CacheEntry, cache_entry_free)
