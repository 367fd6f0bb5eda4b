/* What a simulator prints around a program's own output. */
#pragma once

#include "model/language.h"

/* `language` may be NULL. */
gboolean banner_exists(const Language *language);
/* Appends the file `from` to `to`, less what the language drops. */
gboolean banner_remove(const Language *language, int from, int to, GError **error);
