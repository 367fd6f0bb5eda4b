/* However a text is saved, it is made plain in the same way. */
#include "formats/text.h"

static void check_saved_as(const char *plain, const char *mark, const char *line_end)
{
	g_auto(GStrv) lines = g_strsplit(plain, "\n", -1);
	g_autofree char *body = g_strjoinv(line_end, lines);
	g_autofree char *saved = g_strconcat(mark, body, NULL);

	g_assert_cmpstr(text_make_plain(saved), ==, plain);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autofree char *plain = text_make_plain(g_strndup(size > 0 ? bytes : "", size));

	g_assert_true(strlen(plain) <= size && strstr(plain, "\r\n") == NULL);
	if (strchr(plain, '\r') == NULL) {
		check_saved_as(plain, TEXT_UTF8_MARK, "\r\n");
		check_saved_as(plain, TEXT_UTF8_MARK, "\r");
	}
	return 0;
}
