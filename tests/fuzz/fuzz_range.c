#include "check/number.h"
#include "check/range.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autofree char *text = g_strndup(size > 0 ? bytes : "", size);
	g_autoptr(GError) error = NULL;
	g_autoptr(Range) range = range_parse(text, &error);
	double number;

	g_assert_true((range == NULL) == (error != NULL));
	g_assert_true(range == NULL || range_holds(range, 0.0) == range_holds(range, -0.0));
	g_assert_true(!number_parse(bytes, size, &number) || number == g_ascii_strtod(text, NULL));
	return 0;
}
