/* Reading cage.ini, without privilege. */
#pragma once

#include <glib.h>

/* Every value of a key in cage.ini, in order. The cage's own reader is the one that judges the file. */
GStrv policy_values(const char *section, const char *key);
/* Its last value, or NULL. */
char *policy_value(const char *section, const char *key);
/* The same as a number, with a share of the host's memory worked out; 0 for none. */
guint64 policy_number(const char *section, const char *key);
