#pragma once

#include <glib.h>

/* The files beneath a folder, as relative paths: a folder's own first, in byte order. Hidden ones are left out. */
GPtrArray *walk_files(const char *folder, GError **error);
