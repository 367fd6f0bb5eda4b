#include "report/json.h"

#include "report/words.h"

cJSON *json_string(const char *text, gssize size)
{
	g_autofree char *valid = NULL;

	if (text == NULL)
		return cJSON_CreateNull();
	valid = g_utf8_make_valid(text, size);
	return cJSON_CreateString(valid);
}

cJSON *json_add(cJSON *object, const char *key, cJSON *value)
{
	cJSON_AddItemToObjectCS(object, key, value);
	return value;
}

cJSON *json_append_object(cJSON *array)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddItemToArray(array, object);
	return object;
}

void json_add_text(cJSON *object, const char *key, const char *text)
{
	json_add(object, key, json_string(text, -1));
}

void json_add_number(cJSON *object, const char *key, double number)
{
	json_add(object, key, cJSON_CreateNumber(number));
}

void json_add_score(cJSON *object, const char *key, double score)
{
	json_add_number(object, key, score_rounded(score));
}

void json_add_flag(cJSON *object, const char *key, gboolean flag)
{
	json_add(object, key, cJSON_CreateBool(flag));
}

void json_add_texts(cJSON *object, const char *key, const GPtrArray *texts)
{
	cJSON *array = json_add(object, key, cJSON_CreateArray());

	for (guint i = 0; texts != NULL && i < texts->len; i++)
		cJSON_AddItemToArray(array, json_string(texts->pdata[i], -1));
}

/* cJSON escapes the C0 controls, but leaves DEL and C1, on which terminals act too. */
char *json_text(const cJSON *value)
{
	g_autofree char *raw = cJSON_PrintUnformatted(value);
	GString *text;

	if (strpbrk(raw, "\xc2\x7f") == NULL)
		return g_steal_pointer(&raw);
	text = g_string_sized_new(strlen(raw));
	for (const guchar *at = (const guchar *)raw; *at != '\0'; at++)
		if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
			g_string_append_printf(text, "\\u%04x", *++at);
		else if (*at == 0x7f)
			g_string_append(text, "\\u007f");
		else
			g_string_append_c(text, (char)*at);
	return g_string_free(text, FALSE);
}
