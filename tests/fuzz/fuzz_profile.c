#include "filters/profile.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
	g_autoptr(GError) error = NULL;
	g_autoptr(GArray) rules = profile_parse(text, "profile", NULL, &error);

	g_assert((rules == NULL) == (error != NULL));
	for (guint i = 0; rules != NULL && i < rules->len; i++)
		g_assert(g_array_index(rules, CallRule, i).count <= CALL_ARGUMENTS);
	return 0;
}
