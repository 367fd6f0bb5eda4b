#pragma once

#include <glib.h>

/* A number in any C base, or the name of a constant that profiles may use. */
gboolean constant_parse(const char *word, guint64 *value, GError **error);
