/* Small conversions that the service's parts share. */
#pragma once

#include "model/verdict.h"
#include "report/json.h"

/* An object's member, or NULL, NAN or NULL if it has another type. `object` may be NULL. */
const char *member_text(const cJSON *object, const char *key);
double member_number(const cJSON *object, const char *key);
cJSON *member_of(const cJSON *object, const char *key);

/* As RFC 3339 in UTC; 0 gives null. */
void json_add_time(cJSON *object, const char *key, gint64 epoch_ms);

/* A decimal number that is not negative, or else -1. `text` may be NULL. */
gint64 count_parse(const char *text);
char *sha256_of(const void *bytes, gsize size);
/* UTF-8 of 1 to `most` bytes, with no control character. */
gboolean text_is_plain(const char *text, gsize most);
/* Such a text that names a file in its folder, and passes for neither a hidden file nor an option. */
gboolean name_is_plain(const char *name);
