/* JSON that others wrote. */
#pragma once

#include <cJSON.h>
#include <glib.h>

#define JSON_MAX_DEPTH 64
#define JSON_MAX_VALUES 1000000

/*
 * Skips a byte-order mark. Refuses what cJSON would take and get wrong: a repeated key, the escape \u0000, text
 * that is not UTF-8. An error is ERROR_PROBLEM, and gives the line or the key.
 */
cJSON *json_parse(const char *text, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)
