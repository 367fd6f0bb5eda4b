#include "report/view.h"

#include "report/escape.h"

typedef enum { SHOW_COUNT, SHOW_ROW, SHOW_DETAIL, SHOW_ALL } Showing;

/* The one place that decides what of a test reaches whom. */
static Showing showing_of(const Problem *problem, const Test *test, Audience audience)
{
	if (audience == AUDIENCE_JUDGE)
		return SHOW_ALL;
	if (problem->reveal == REVEAL_NONE || test->visibility == VISIBILITY_HIDDEN)
		return SHOW_COUNT;
	return problem->reveal == REVEAL_FULL && test->visibility == VISIBILITY_PUBLIC ? SHOW_DETAIL : SHOW_ROW;
}

/* An author's program may have read other tests, and a judge error may quote anything. */
static gboolean message_is_ours(const Result *result, const TestResult *test)
{
	const Checker *checker = problem_rules(result->problem, result->language)->checker;

	for (checker = checker != NULL ? checker : test->test->checker; checker != NULL; checker = checker->next)
		if (checker->function == NULL)
			return FALSE;
	return test->test->referee == NULL && test->verdict != VERDICT_JUDGE_ERROR;
}

static const char *listed_group_of(const Test *test)
{
	for (const Group *group = test->group; group != NULL; group = group->parent)
		if (group->listed)
			return group->id;
	return NULL;
}

static const Excerpt *if_kept(const Excerpt *excerpt)
{
	return excerpt->bytes != NULL ? excerpt : NULL;
}

static const char *if_said(const char *text)
{
	return text != NULL && *text != '\0' ? text : NULL;
}

void test_view_set_data(TestView *row, const TestResult *test)
{
	row->input = if_kept(&test->input);
	row->output = if_kept(&test->output);
	row->answer = if_kept(&test->answer);
	row->errors = test->errors.size > 0 ? if_kept(&test->errors) : NULL;
	row->output_offset = test->check.output_offset;
}

static void add_detail(View *view, TestView *row, const TestResult *test)
{
	if (test->verdict != VERDICT_SKIPPED && !usage_is_success(&test->usage)) {
		g_autofree char *ending = usage_describe(&test->usage);

		row->ending = g_string_chunk_insert_const(view->texts, ending);
	}
	test_view_set_data(row, test);
}

static void add_test(View *view, const Result *result, const TestResult *test, Showing showing)
{
	TestView row = { .name = test->test->name,
		         .group = listed_group_of(test->test),
		         .verdict = test->verdict,
		         .decides = test->test == result->decider,
		         .loose = test->check.loose,
		         .score = test->score,
		         .score_max = test->test->points,
		         .time_us = test->time_us,
		         .cpu_us = test->usage.cpu_us,
		         .wall_us = test->usage.wall_us,
		         .memory_kb = test->usage.memory_kb,
		         .time_limit_s = test->limits.time_s,
		         .memory_limit_kb = test->limits.memory_kb };

	if (showing == SHOW_ALL || test->verdict != VERDICT_JUDGE_ERROR)
		row.feedback = if_said(test->check.feedback);
	if (showing >= SHOW_DETAIL)
		add_detail(view, &row, test);
	if (showing == SHOW_ALL || (showing == SHOW_DETAIL && message_is_ours(result, test)))
		row.message = if_said(test->check.message);
	view_add_test(view, &row);
}

static void add_group(View *view, const Problem *problem, const GroupResult *group, Audience audience)
{
	GroupView row = { .id = group->group->id,
		          .name = group->group->name != NULL ? group->group->name : group->group->id,
		          .label = verdict_label(group->verdict),
		          .verdict = group->verdict,
		          .score = group->score,
		          .score_max = group->group->points };

	if (group->decider != NULL && showing_of(problem, group->decider, audience) == SHOW_COUNT) {
		row.label = "Failed";
		row.verdict = VERDICT_WRONG_ANSWER;
	}
	g_array_append_val(view->groups, row);
}

static void add_counts(View *view, const Result *result, Audience audience)
{
	view->counted = TRUE;
	view->accepted = result->accepted;
	view->total = result->tests->len;
	for (guint i = 0; i < result->groups->len; i++)
		if (result_group(result, i)->group->listed)
			add_group(view, result->problem, result_group(result, i), audience);
	for (guint i = 0; i < result->tests->len; i++) {
		Showing showing = showing_of(result->problem, result_test(result, i)->test, audience);

		if (showing != SHOW_COUNT)
			add_test(view, result, result_test(result, i), showing);
	}
}

View *view_new_empty(void)
{
	View *view = g_new0(View, 1);

	view->groups = g_array_new(FALSE, FALSE, sizeof(GroupView));
	view->tests = g_array_new(FALSE, FALSE, sizeof(TestView));
	view->texts = g_string_chunk_new(256);
	return view;
}

View *view_new(const Result *result, Audience audience)
{
	const Problem *problem = result->problem;
	View *view = view_new_empty();

	view->problem = problem->title != NULL ? problem->title : problem->name;
	view->source = result->source_name;
	view->language = result->language != NULL ? result->language->id : NULL;
	view->toolchain = if_said(result->toolchain);
	view->verdict = result->verdict;
	view->score = result->score;
	view->score_max = result->score_max;
	view->compile_log = g_bytes_get_size(result->compile_log) > 0 ? result->compile_log : NULL;
	view->findings = result->findings;
	if (audience == AUDIENCE_JUDGE) {
		view->summary = if_said(result->summary.line);
		view->error = result->error != NULL ? result->error->message : NULL;
		view->warnings = problem->warnings;
	} else if (result->verdict == VERDICT_JUDGE_ERROR) {
		view->error = "The fault lies with the judge or the problem, and not with the submission.";
	}
	if (audience == AUDIENCE_JUDGE || problem->reveal != REVEAL_NONE)
		add_counts(view, result, audience);
	return view;
}

void view_free(View *view)
{
	g_array_unref(view->groups);
	g_array_unref(view->tests);
	g_string_chunk_free(view->texts);
	g_free(view);
}

void view_add_test(View *view, const TestView *test)
{
	g_array_append_vals(view->tests, test, 1);
	view->time_us = MAX(view->time_us, test->time_us);
	view->memory_kb = MAX(view->memory_kb, test->memory_kb);
}

const TestView *view_test(const View *view, guint index)
{
	return &g_array_index(view->tests, TestView, index);
}

const GroupView *view_group(const View *view, guint index)
{
	return &g_array_index(view->groups, GroupView, index);
}

gboolean test_view_failed(const TestView *test)
{
	return verdict_fails(test->verdict);
}

double test_view_time_share(const TestView *test)
{
	return test->time_limit_s > 0 ? (double)test->time_us / 1e6 / test->time_limit_s : 0;
}

gboolean test_view_has_diff(const TestView *test)
{
	return (test->verdict == VERDICT_WRONG_ANSWER || test->verdict == VERDICT_PARTIAL || test->loose) &&
	       test->output != NULL && test->answer != NULL && test->answer->size > 0;
}

const TestView *view_failure(const View *view)
{
	const TestView *first = NULL;

	for (guint i = 0; i < view->tests->len; i++) {
		const TestView *test = view_test(view, i);

		if (test_view_failed(test) && (first == NULL || test->decides))
			first = test;
	}
	return first;
}

Shown text_shown(const char *text, gsize size, gsize most)
{
	if (size <= most)
		return (Shown){ size > 0 ? text : "", size, FALSE };
	return (Shown){ text, character_start(text, most), TRUE };
}

Shown excerpt_shown(const Excerpt *excerpt)
{
	Shown shown = text_shown(g_bytes_get_data(excerpt->bytes, NULL), g_bytes_get_size(excerpt->bytes),
	                         VIEW_TEXT_BYTES);

	shown.more = excerpt->offset + (gint64)shown.size < excerpt->size;
	return shown;
}

gboolean view_has_tests(const View *view)
{
	if (view->verdict == VERDICT_JUDGE_ERROR)
		return view->accepted > 0 || view_failure(view) != NULL;
	return view->counted && view->verdict != VERDICT_COMPILE_ERROR;
}
