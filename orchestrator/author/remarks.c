#include "author/remarks.h"

#define LISTED_MAX 8

static void remark_free(gpointer pointer)
{
	Remark *remark = pointer;

	g_free(remark->detail);
	g_free(remark->moj_word);
	g_free(remark);
}

GPtrArray *remarks_new(void)
{
	return g_ptr_array_new_with_free_func(remark_free);
}

Remark *remarks_add(GPtrArray *remarks, const char *id, RemarkStatus status, const char *format, ...)
{
	Remark *remark = g_new(Remark, 1);
	va_list arguments;

	va_start(arguments, format);
	*remark = (Remark){ .id = id, .status = status, .detail = g_strdup_vprintf(format, arguments) };
	va_end(arguments);
	g_ptr_array_add(remarks, remark);
	return remark;
}

gboolean remarks_check(GPtrArray *remarks, const char *id, gboolean passed, const char *format, ...)
{
	g_autofree char *detail = NULL;
	va_list arguments;

	va_start(arguments, format);
	detail = passed ? g_strdup("") : g_strdup_vprintf(format, arguments);
	va_end(arguments);
	remarks_add(remarks, id, passed ? REMARK_PASS : REMARK_FAIL, "%s", detail);
	return passed;
}

guint remarks_count(const GPtrArray *remarks, RemarkStatus status)
{
	guint count = 0;

	for (guint i = 0; i < remarks->len; i++)
		count += ((const Remark *)remarks->pdata[i])->status == status;
	return count;
}

char *remarks_list(const GPtrArray *texts)
{
	GString *list = g_string_new(NULL);

	for (guint i = 0; i < MIN(texts->len, LISTED_MAX); i++)
		g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", (const char *)texts->pdata[i]);
	if (texts->len > LISTED_MAX)
		g_string_append_printf(list, " and %u more", texts->len - LISTED_MAX);
	return g_string_free(list, FALSE);
}
