#include "service/values.h"

#include "formats/digest.h"

#define NAME_MAX_BYTES 200

cJSON *member_of(const cJSON *object, const char *key)
{
	return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *member_text(const cJSON *object, const char *key)
{
	return cJSON_GetStringValue(member_of(object, key));
}

double member_number(const cJSON *object, const char *key)
{
	return cJSON_GetNumberValue(member_of(object, key));
}

void json_add_time(cJSON *object, const char *key, gint64 epoch_ms)
{
	g_autoptr(GDateTime) time = epoch_ms > 0 ? g_date_time_new_from_unix_utc(epoch_ms / 1000) : NULL;
	g_autofree char *seconds = time != NULL ? g_date_time_format(time, "%FT%T") : NULL;
	g_autofree char *text = time != NULL ? g_strdup_printf("%s.%03dZ", seconds, (int)(epoch_ms % 1000)) : NULL;

	json_add_text(object, key, text);
}

gint64 count_parse(const char *text)
{
	guint64 number;

	return text != NULL && g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, &number, NULL) ? (gint64)number
	                                                                                          : -1;
}

char *sha256_of(const void *bytes, gsize size)
{
	g_autoptr(Digest) digest = digest_new();

	digest_add_bytes(digest, bytes, size);
	return digest_finish(digest);
}

gboolean text_is_plain(const char *text, gsize most)
{
	if (text == NULL || *text == '\0' || strlen(text) > most || !g_utf8_validate(text, -1, NULL))
		return FALSE;
	while (*text != '\0' && !g_unichar_iscntrl(g_utf8_get_char(text)))
		text = g_utf8_next_char(text);
	return *text == '\0';
}

gboolean name_is_plain(const char *name)
{
	return text_is_plain(name, NAME_MAX_BYTES) && strchr(name, '/') == NULL && *name != '.' && *name != '-';
}
