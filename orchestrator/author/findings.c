#include "author/findings.h"

#define LISTED_MAX 8

static void finding_free(gpointer pointer)
{
	Finding *finding = pointer;

	g_free(finding->detail);
	g_free(finding->moj_word);
	g_free(finding);
}

GPtrArray *findings_new(void)
{
	return g_ptr_array_new_with_free_func(finding_free);
}

Finding *findings_add(GPtrArray *findings, const char *id, FindingStatus status, const char *format, ...)
{
	Finding *finding = g_new(Finding, 1);
	va_list arguments;

	va_start(arguments, format);
	*finding = (Finding){ .id = id, .status = status, .detail = g_strdup_vprintf(format, arguments) };
	va_end(arguments);
	g_ptr_array_add(findings, finding);
	return finding;
}

gboolean findings_check(GPtrArray *findings, const char *id, gboolean passed, const char *format, ...)
{
	g_autofree char *detail = NULL;
	va_list arguments;

	va_start(arguments, format);
	detail = passed ? g_strdup("") : g_strdup_vprintf(format, arguments);
	va_end(arguments);
	findings_add(findings, id, passed ? FINDING_PASS : FINDING_FAIL, "%s", detail);
	return passed;
}

guint findings_count(const GPtrArray *findings, FindingStatus status)
{
	guint count = 0;

	for (guint i = 0; i < findings->len; i++)
		count += ((const Finding *)findings->pdata[i])->status == status;
	return count;
}

char *findings_list(const GPtrArray *texts)
{
	GString *list = g_string_new(NULL);

	for (guint i = 0; i < MIN(texts->len, LISTED_MAX); i++)
		g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", (const char *)texts->pdata[i]);
	if (texts->len > LISTED_MAX)
		g_string_append_printf(list, " and %u more", texts->len - LISTED_MAX);
	return g_string_free(list, FALSE);
}
