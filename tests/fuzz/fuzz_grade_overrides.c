#include "formats/grade_overrides.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autofree char *text = g_strndup(bytes, size);
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) overrides = overrides_parse(text, "overrides.csv", &error);

	g_assert_true((overrides == NULL) == (error != NULL));
	for (guint i = 0; overrides != NULL && i < overrides->len; i++) {
		const Override *override = overrides->pdata[i];

		g_assert_true(override->score >= 0 && override->line > i && override->reason != NULL);
	}
	return 0;
}
