#include "formats/guard_file.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	static const char *const homes[] = { "lang/cpp", "lang/py", "lang/java", "lang/php", "lang/js" };
	static Guard *guards[G_N_ELEMENTS(homes)];

	for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
		g_autoptr(GArray) findings = NULL;

		if (guards[i] == NULL)
			guards[i] = guard_load(&(Language){ .home = (char *)homes[i] }, NULL);
		g_assert_true(guards[i]->bans->len > 0);
		findings = guard_scan(guards[i], (Span){ bytes, size });
		g_assert_true(findings->len <= GUARD_MAX_FINDINGS);
	}
	return 0;
}
