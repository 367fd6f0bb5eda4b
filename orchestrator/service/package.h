/* A problem's files, as a tar that is the same whenever their names and bytes are. */
#pragma once

#include "service/edition.h"

#define PACKAGE_MAX_BYTES ((gint64)2040 * 1024 * 1024)
#define PACKAGE_MAX_ENTRIES 100000

/* A text that changes when a file of the problem does. No file is read. */
char *package_stamp(const Edition *edition, GError **error);
/* Sets the edition's digest, once. With a `folder`, the tar is kept there as a nameless file, for workers. */
gboolean package_seal(Edition *edition, const char *folder, GError **error);
/* Where the problem is within its package: "." or a suite's file. */
const char *package_entry(const Edition *edition);
