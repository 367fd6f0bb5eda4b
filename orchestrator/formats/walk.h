#pragma once

#include <glib.h>

/* The files beneath a folder, as relative paths: a folder's own first, in byte order. Hidden ones are left out. */
GPtrArray *walk_files(const char *folder, GError **error);
/*
 * For a stranger's folder, before it is copied: a special file, or a link to anything but a file of that
 * same folder, is ERROR_CONTENT.
 */
gboolean walk_check_contained(const char *folder, GError **error);
