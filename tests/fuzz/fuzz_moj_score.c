#include "formats/moj_score.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size)
{
	static const char *const tests[] = { "1", "easy1", "set-1-a" };
	g_autofree char *text = g_strndup((const char *)bytes, size);
	g_autoptr(Problem) problem = problem_new("moj", "", "/");
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
		g_ptr_array_add(names, (char *)tests[i]);
	if (moj_score_add_tests(problem, "score", text, names, NULL))
		g_assert_true(problem->tests->len == names->len && problem->groups->len <= names->len + 1);
	return 0;
}
