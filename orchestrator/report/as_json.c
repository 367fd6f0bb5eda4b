#include "report/json.h"
#include "report/report.h"

/* For all tests' data and messages together. */
#define DETAIL_BYTES ((gssize)1024 * 1024)

static void add_milliseconds(cJSON *object, const char *key, gint64 us)
{
	json_add_number(object, key, (double)us / 1e3);
}

static cJSON *spend(Shown shown, gssize *budget)
{
	/* The constant stands for the keys and nodes around a text. */
	*budget -= (gssize)shown.size + 640;
	return json_string(shown.text, (gssize)shown.size);
}

static void add_message(cJSON *object, const char *key, const char *text, gssize *budget)
{
	if (text != NULL)
		json_add(object, key, spend(text_shown(text, strlen(text), VIEW_TEXT_BYTES), budget));
}

static void add_excerpt(cJSON *parent, const char *key, const Excerpt *excerpt, gssize *budget)
{
	cJSON *object;

	if (excerpt == NULL)
		return;
	object = json_add(parent, key, cJSON_CreateObject());
	json_add(object, "text", spend(excerpt_shown(excerpt), budget));
	json_add_number(object, "line", (double)MAX(excerpt->line, 1));
	json_add_number(object, "size", (double)excerpt->size);
	json_add_flag(object, "truncated", excerpt->offset > 0 || excerpt_shown(excerpt).more);
}

static void add_detail(cJSON *object, const TestView *test, gssize *budget)
{
	add_message(object, "feedback", test->feedback, budget);
	add_message(object, "message", test->message, budget);
	add_message(object, "ended_by", test->ending, budget);
	add_excerpt(object, "input", test->input, budget);
	add_excerpt(object, "expected", test->answer, budget);
	add_excerpt(object, "output", test->output, budget);
	add_excerpt(object, "stderr", test->errors, budget);
}

static cJSON *test_json(const TestView *test)
{
	cJSON *object = cJSON_CreateObject();

	json_add_text(object, "name", test->name);
	if (test->group != NULL)
		json_add_text(object, "group", test->group);
	json_add_text(object, "verdict", verdict_label(test->verdict));
	json_add_score(object, "score", test->score);
	json_add_score(object, "score_max", test->score_max);
	add_milliseconds(object, "time_ms", test->time_us);
	add_milliseconds(object, "time_limit_ms", (gint64)(test->time_limit_s * 1e6 + 0.5));
	add_milliseconds(object, "cpu_ms", test->cpu_us);
	add_milliseconds(object, "wall_ms", test->wall_us);
	json_add_number(object, "memory_kb", (double)test->memory_kb);
	return object;
}

static void add_tests(cJSON *parent, const View *view)
{
	cJSON *array = json_add(parent, "tests", cJSON_CreateArray());
	const TestView *failure = view_failure(view);
	gssize for_failed = DETAIL_BYTES * 3 / 4, for_others = DETAIL_BYTES / 4;

	for (guint i = 0; i < view->tests->len; i++) {
		const TestView *test = view_test(view, i);
		gssize *budget = test_view_failed(test) ? &for_failed : &for_others;
		cJSON *object = test_json(test);

		if (*budget > 0 || test == failure)
			add_detail(object, test, budget);
		cJSON_AddItemToArray(array, object);
	}
}

static void add_groups(cJSON *parent, const View *view)
{
	cJSON *array = json_add(parent, "groups", cJSON_CreateArray());

	for (guint i = 0; i < view->groups->len; i++) {
		const GroupView *group = view_group(view, i);
		cJSON *object = json_append_object(array);

		json_add_text(object, "id", group->id);
		json_add_text(object, "name", group->name);
		json_add_text(object, "verdict", group->label);
		json_add_score(object, "score", group->score);
		json_add_score(object, "score_max", group->score_max);
	}
}

cJSON *report_json(const View *view)
{
	cJSON *object = cJSON_CreateObject();
	gsize size = 0;
	const char *log = view->compile_log != NULL ? g_bytes_get_data(view->compile_log, &size) : "";

	json_add_text(object, "verdict", verdict_label(view->verdict));
	if (view->verdict == VERDICT_JUDGE_ERROR)
		json_add(object, "score", cJSON_CreateNull());
	else
		json_add_score(object, "score", view->score);
	json_add_score(object, "score_max", view->score_max);
	json_add_text(object, "problem", view->problem);
	json_add_text(object, "source", view->source);
	json_add_text(object, "language", view->language);
	if (view->summary != NULL)
		json_add_text(object, "summary", view->summary);
	if (view->error != NULL)
		json_add_text(object, "error", view->error);
	json_add(object, "compile_output", json_string(log, (gssize)size));
	json_add_texts(object, "guard", view->findings);
	json_add_texts(object, "warnings", view->warnings);
	if (!view->counted)
		return object;
	json_add_number(object, "passed", view->accepted);
	json_add_number(object, "total", view->total);
	add_milliseconds(object, "time_ms", view->time_us);
	json_add_number(object, "memory_kb", (double)view->memory_kb);
	add_groups(object, view);
	add_tests(object, view);
	return object;
}
