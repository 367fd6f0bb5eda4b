#include "report/report.h"
#include "report/report_env.h"

/* The two halves of the input are the output and the answer; the whole is a report.env. */
int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autoptr(GBytes) front = g_bytes_new(bytes, size / 2),
			  back = g_bytes_new(bytes + size / 2, size - size / 2);
	const Excerpt output = { front, 0, (gint64)(size / 2 + size % 3), 1 },
		      answer = { back, 0, (gint64)size, 1 };
	g_autofree char *text = g_strndup(size > 0 ? bytes : "", size), *page = NULL, *screen = NULL;
	g_autoptr(View) view = view_new_empty();

	view->counted = TRUE;
	view->total = 1;
	view_add_test(view, &(TestView){ .name = text,
	                                 .verdict = VERDICT_WRONG_ANSWER,
	                                 .output = &output,
	                                 .answer = &answer,
	                                 .message = text,
	                                 .output_offset = (gint64)size % 7 });
	page = report_html(view);
	screen = report_terminal(view, FALSE);
	g_assert_true(g_utf8_validate(page, -1, NULL) && strstr(page, "<script") == NULL);
	g_assert_true(g_utf8_validate(screen, -1, NULL) && strpbrk(screen, "\033\r") == NULL);
	g_hash_table_unref(report_env_parse(text));
	return 0;
}
