/* The time limits that MOJ's site shows. */
#pragma once

#include "author/index.h"

/* Language to seconds, as text: the largest among the judges, else the package's tl; then TLOVERRIDE. */
cJSON *index_limits(const char *package, const IndexOptions *options, GError **error);
/* The site has one name for py, py2 and py3. */
const char *index_language(const char *key);
