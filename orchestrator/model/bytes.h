/* What a run printed, as text. In both, NULL counts as no bytes. */
#pragma once

#include <glib.h>

/* At most `most` of the bytes. NUL, and what is not UTF-8, becomes U+FFFD. */
char *bytes_text(GBytes *bytes, gsize most);
gboolean bytes_hold(GBytes *bytes, const char *text);
