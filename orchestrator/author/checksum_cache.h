/* Packages' checksums, which are computed again only when a file that they cover was touched. */
#pragma once

#include <glib.h>

typedef struct ChecksumCache ChecksumCache;

/* A missing or broken file is an empty cache. */
ChecksumCache *checksum_cache_open(const char *path);
/* The cache owns the text, which is empty if the package cannot be read. */
const char *checksum_cache_get(ChecksumCache *cache, const char *id, const char *package);
/* Keeps only what was asked for. A failure costs no more than time. */
void checksum_cache_save(const ChecksumCache *cache, const char *path);
void checksum_cache_free(ChecksumCache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChecksumCache, checksum_cache_free)
