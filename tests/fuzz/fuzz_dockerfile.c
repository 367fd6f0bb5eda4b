/* Whatever a Dockerfile sets reaches the language's run unchanged, or is refused. */
#include "formats/dockerfile.h"
#include "formats/image_language.h"
#include "formats/languages.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *body = g_strndup(size > 0 ? (const char *)data : "", size);
	/* The start leads inputs into the instruction that matters most. */
	g_autofree char *text = g_strconcat("ENV RUN_COMMAND=", body, NULL);
	g_auto(GStrv) base = image_default_variables();
	g_auto(GStrv) variables = dockerfile_parse(text, "Dockerfile", base, NULL);
	g_autofree char *ini = variables != NULL ? image_language_text("x", variables, "/root", "sh", NULL) : NULL;
	g_autoptr(Language) language = ini != NULL ? language_parse("x", ini, "lang.ini", NULL) : NULL;

	if (ini == NULL)
		return 0;
	g_assert(language != NULL);
	g_assert(g_strv_equal((const char *const *)language->run.environment, (const char *const *)variables));
	g_assert(strcmp(language->run.command[2], image_variable(variables, "RUN_COMMAND")) == 0);
	return 0;
}
