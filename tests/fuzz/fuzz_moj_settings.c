#include "formats/moj_number.h"
#include "formats/moj_settings.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size)
{
	g_autofree char *text = g_strndup((const char *)bytes, size);
	g_autoptr(MojSettings) settings = moj_settings_parse("conf", text);
	double number, same;

	if (moj_decimal(text, &number))
		g_assert_true(moj_arithmetic(text, &same) && same == number);
	if (moj_arithmetic(text, &number) && number >= 0 && number < 1e9)
		g_free(moj_seconds_text(number));
	if (settings != NULL) {
		g_strfreev(moj_setting_keys(settings, "TL"));
		g_free(moj_settings_to_bash(settings));
	}
	return 0;
}
