/* What a client sends to the server, and what a server sends to `cagejudge submit`. */
#include "service/form.h"
#include "service/retell.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size)
{
	g_autofree char *text = g_string_free(g_string_new_len((const char *)bytes, (gssize)size), FALSE);
	g_autofree char *told = NULL;
	g_auto(Form) form = {};

	if (form_parse(text, size, &form, NULL))
		g_assert_true(form.problem != NULL &&
		              (form.filename == NULL || strchr(form.filename, '/') == NULL));
	told = retell_submission(form.json, FALSE);
	g_assert_null(strchr(told, '\033'));
	return 0;
}
