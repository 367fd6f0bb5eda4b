#include "formats/languages.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *body = g_strndup(size > 0 ? (const char *)data : "", size);
	g_autofree char *text = g_strconcat("[run]\ncommand = ", body, NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(Language) language = language_parse("x", text, "lang.ini", &error);

	g_assert(language != NULL ? language->run.command[0] != NULL : error != NULL);
	return 0;
}
