#include "formats/suite.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Problem) problem = suite_parse("/nonexistent/suite.json", bytes, size, &error);

	g_assert_true((problem == NULL) == (error != NULL));
	for (guint i = 0; problem != NULL && i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		g_assert_true(test->index == i && test->checker != NULL && test->points >= 0);
	}
	return 0;
}
