/* JSON that is valid whatever bytes a text holds. Keys are not copied, so each must be a literal. */
#pragma once

#include "formats/json_parse.h"

/* NULL gives null. Bytes that are not UTF-8, and NUL, become U+FFFD. A negative size means a C string. */
cJSON *json_string(const char *text, gssize size);

/* Takes the value, and returns it. */
cJSON *json_add(cJSON *object, const char *key, cJSON *value);
/* Appends an empty object, and returns it. */
cJSON *json_append_object(cJSON *array);
void json_add_text(cJSON *object, const char *key, const char *text);
void json_add_number(cJSON *object, const char *key, double number);
void json_add_score(cJSON *object, const char *key, double score); /* rounded to two places */
void json_add_flag(cJSON *object, const char *key, gboolean flag);
void json_add_texts(cJSON *object, const char *key, const GPtrArray *texts);

/* One line, without its newline, that is safe on a terminal too. Free it with g_free(). */
char *json_text(const cJSON *value);
