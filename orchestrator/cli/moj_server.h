/* What the shims for MOJ's server share: its folders, by its variables, and indexing in them. */
#pragma once

#include <glib.h>

/* $VARIABLE/part, where an unset variable is ~/moj/`usual`. `part` may be NULL. */
char *server_folder(const char *variable, const char *usual, const char *part);
/* The id that the second argument gives, or else the package's own. */
char *server_id(int argc, char **argv);
/* Publishes a package's entry, and says so on standard output. */
gboolean server_index(const char *package, const char *id, GError **error);
