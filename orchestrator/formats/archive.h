/* Zip, tar and gzipped tar from strangers, unpacked in a cage; see cagejudge-archives(7). */
#pragma once

#include "model/data.h"

typedef struct {
	gint64 packed_bytes, unpacked_bytes, file_bytes, entries;
} ArchiveLimits;

extern const ArchiveLimits archive_submission_limits; /* 20 MiB, 100 MiB, 50 MiB, 2,000 */
extern const ArchiveLimits archive_bundle_limits;     /* a class or a problem: 1 GiB, 4 GiB, 50 MiB, 100,000 */

/* By content, never by name. Kinds that are refused, such as RAR, count too, so that the refusal names them. */
gboolean archive_recognise(const Data *data);
/*
 * Unpacks into `folder`, which is made if need be. It then holds only regular files and folders. A refused
 * archive is ERROR_CONTENT, names the entry, and writes nothing. The caller must hold no lane that this waits for.
 */
gboolean archive_unpack(const Data *archive, const char *folder, const ArchiveLimits *limits, GError **error);
/*
 * The same for the files of many people: an entry of a bad name or kind is only left out. *skipped receives a
 * line for each, "NAME: why".
 */
gboolean archive_unpack_skipping(const Data *archive, const char *folder, const ArchiveLimits *limits,
                                 GStrv *skipped, GError **error);
/* The path of `folder` beneath its wrapping folders: it goes down while there is one child and no `wanted` (or
 * NULL). */
char *archive_unwrap(const char *folder, const char *wanted);
