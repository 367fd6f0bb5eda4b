#include "formats/moj_stubs.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size)
{
	g_autofree char *text = g_strndup((const char *)bytes, size);

	if (moj_script_kind(text) == SCRIPT_RANK_SUMMARY)
		g_assert_true(moj_script_uses(text, "summary-score.sh"));
	return 0;
}
