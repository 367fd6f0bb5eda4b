/*
 * `unpack BYTES FILE_BYTES ENTRIES [skip]` unpacks standard input into the working folder. It runs only in a cage.
 * With `skip`, an entry of a bad name or kind is passed over, with a line about it on standard output.
 */
#pragma once

#include <glib.h>

/* The exit code for an archive that is at fault; standard error says why. */
#define UNPACK_REFUSED 10
#define ENTRY_MAX_DEPTH 16
#define ENTRY_MAX_BYTES 1024

/*
 * Sets *path to the entry's name without empty and "." parts, and returns NULL; or returns why the name is
 * refused. The path is empty for the archive's top.
 */
const char *entry_name_clean(const char *name, gboolean is_zip, char **path);
/* Whether a clean path is one of the files that macOS adds. */
gboolean entry_is_litter(const char *path);
