#include "model/bytes.h"

char *bytes_text(GBytes *bytes, gsize most)
{
	gsize size = 0;
	const char *start = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

	return g_utf8_make_valid(size > 0 ? start : "", (gssize)MIN(size, most));
}

gboolean bytes_hold(GBytes *bytes, const char *text)
{
	gsize size = 0;
	const void *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

	return size > 0 && memmem(data, size, text, strlen(text)) != NULL;
}
