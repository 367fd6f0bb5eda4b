#include "service/retell.h"

#include "report/report.h"
#include "service/values.h"

#define NUMBER_MAX 1e15

static double number_of(const cJSON *object, const char *key)
{
	double number = member_number(object, key);

	return ABS(number) < NUMBER_MAX ? number : 0;
}

static const char *text_of(const cJSON *object, const char *key)
{
	const char *text = member_text(object, key);

	return text != NULL ? text : "";
}

static Verdict verdict_of(const cJSON *object, Verdict otherwise)
{
	Verdict verdict = verdict_of_label(member_text(object, "verdict"));

	return verdict != VERDICT_COUNT ? verdict : otherwise;
}

static void excerpt_free(gpointer excerpt)
{
	excerpt_clear(excerpt);
	g_free(excerpt);
}

static const Excerpt *excerpt_of(const cJSON *test, const char *key, GPtrArray *excerpts)
{
	const cJSON *object = member_of(test, key);
	const char *text = member_text(object, "text");
	Excerpt *excerpt;

	if (text == NULL)
		return NULL;
	excerpt = g_new(Excerpt, 1);
	*excerpt = (Excerpt){ .bytes = g_bytes_new_static(text, strlen(text)),
		              .size = (gint64)number_of(object, "size"),
		              .line = (gint64)number_of(object, "line") };
	g_ptr_array_add(excerpts, excerpt);
	return excerpt;
}

static void add_test(View *view, const cJSON *test, GPtrArray *excerpts)
{
	view_add_test(view, &(TestView){ .name = text_of(test, "name"),
	                                 .group = member_text(test, "group"),
	                                 .verdict = verdict_of(test, VERDICT_SKIPPED),
	                                 .decides = verdict_of(test, VERDICT_SKIPPED) == view->verdict &&
	                                            view_failure(view) == NULL,
	                                 .score = number_of(test, "score"),
	                                 .score_max = number_of(test, "score_max"),
	                                 .time_us = (gint64)(number_of(test, "time_ms") * 1e3),
	                                 .memory_kb = (gint64)number_of(test, "memory_kb"),
	                                 .time_limit_s = number_of(test, "time_limit_ms") / 1e3,
	                                 .feedback = member_text(test, "feedback"),
	                                 .ending = member_text(test, "ended_by"),
	                                 .message = member_text(test, "message"),
	                                 .input = excerpt_of(test, "input", excerpts),
	                                 .output = excerpt_of(test, "output", excerpts),
	                                 .answer = excerpt_of(test, "expected", excerpts),
	                                 .errors = excerpt_of(test, "stderr", excerpts),
	                                 .output_offset = 0 });
}

static void add_group(View *view, const cJSON *group)
{
	Verdict verdict = verdict_of(group, VERDICT_COUNT);
	GroupView row = { .id = text_of(group, "id"),
		          .name = text_of(group, "name"),
		          .label = verdict != VERDICT_COUNT ? verdict_label(verdict) : "Failed",
		          .verdict = verdict_of(group, VERDICT_WRONG_ANSWER),
		          .score = number_of(group, "score"),
		          .score_max = number_of(group, "score_max") };

	g_array_append_val(view->groups, row);
}

char *retell_submission(const cJSON *submission, gboolean colour)
{
	const char *said = text_of(submission, "compile_output");
	g_autoptr(GBytes) log = *said != '\0' ? g_bytes_new_static(said, strlen(said)) : NULL;
	g_autoptr(GPtrArray) excerpts = g_ptr_array_new_with_free_func(excerpt_free);
	g_autoptr(GPtrArray) findings = g_ptr_array_new();
	g_autoptr(View) view = view_new_empty();
	const cJSON *item;

	view->problem = text_of(submission, "problem");
	view->source = text_of(submission, "source");
	view->language = text_of(submission, "language");
	view->verdict = verdict_of(submission, VERDICT_JUDGE_ERROR);
	view->score = number_of(submission, "score");
	view->score_max = number_of(submission, "score_max");
	view->summary = member_text(submission, "summary");
	view->error = member_text(submission, "error");
	view->compile_log = log;
	view->findings = findings;
	view->counted = member_of(submission, "total") != NULL;
	view->accepted = (guint)number_of(submission, "passed");
	view->total = (guint)number_of(submission, "total");
	cJSON_ArrayForEach(item, member_of(submission, "guard"))
		g_ptr_array_add(findings, cJSON_IsString(item) ? item->valuestring : "");
	cJSON_ArrayForEach(item, member_of(submission, "groups")) add_group(view, item);
	cJSON_ArrayForEach(item, member_of(submission, "tests")) add_test(view, item, excerpts);
	return report_terminal(view, colour);
}
