#include "author/notices.h"

#define LISTED_MAX 8

static void notice_free(gpointer pointer)
{
	Notice *notice = pointer;

	g_free(notice->detail);
	g_free(notice->moj_word);
	g_free(notice);
}

GPtrArray *notices_new(void)
{
	return g_ptr_array_new_with_free_func(notice_free);
}

Notice *notices_add(GPtrArray *notices, const char *id, NoticeStatus status, const char *format, ...)
{
	Notice *notice = g_new(Notice, 1);
	va_list arguments;

	va_start(arguments, format);
	*notice = (Notice){ .id = id, .status = status, .detail = g_strdup_vprintf(format, arguments) };
	va_end(arguments);
	g_ptr_array_add(notices, notice);
	return notice;
}

gboolean notices_check(GPtrArray *notices, const char *id, gboolean passed, const char *format, ...)
{
	g_autofree char *detail = NULL;
	va_list arguments;

	va_start(arguments, format);
	detail = passed ? g_strdup("") : g_strdup_vprintf(format, arguments);
	va_end(arguments);
	notices_add(notices, id, passed ? NOTICE_PASS : NOTICE_FAIL, "%s", detail);
	return passed;
}

guint notices_count(const GPtrArray *notices, NoticeStatus status)
{
	guint count = 0;

	for (guint i = 0; i < notices->len; i++)
		count += ((const Notice *)notices->pdata[i])->status == status;
	return count;
}

char *notices_list(const GPtrArray *texts)
{
	GString *list = g_string_new(NULL);

	for (guint i = 0; i < MIN(texts->len, LISTED_MAX); i++)
		g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", (const char *)texts->pdata[i]);
	if (texts->len > LISTED_MAX)
		g_string_append_printf(list, " and %u more", texts->len - LISTED_MAX);
	return g_string_free(list, FALSE);
}

const char *notice_status_word(NoticeStatus status)
{
	static const char *const words[] = { [NOTICE_PASS] = "PASS",
		                             [NOTICE_FAIL] = "FAIL",
		                             [NOTICE_WARN] = "WARN" };

	return words[status];
}

cJSON *notices_json(const GPtrArray *notices)
{
	cJSON *checks = cJSON_CreateArray();

	for (guint i = 0; i < notices->len; i++) {
		const Notice *notice = notices->pdata[i];
		cJSON *check = json_append_object(checks);

		json_add_text(check, "id", notice->id);
		json_add_text(check, "status", notice_status_word(notice->status));
		json_add_text(check, "detail", notice->detail);
	}
	return checks;
}
