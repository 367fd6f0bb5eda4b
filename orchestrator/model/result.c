#include "model/result.h"

Result *result_new(const Problem *problem, const Program *program)
{
	Result *result = g_new0(Result, 1);
	const Rules *rules = problem_rules(problem, program->language);

	result->problem = problem;
	result->language = program->language;
	result->source_name = g_strdup(program->name);
	result->score_max = problem->score_kind == SCORE_TESTS ? 100 : problem->root->points;
	result->tests = g_array_new(FALSE, TRUE, sizeof(TestResult));
	g_array_set_clear_func(result->tests, (GDestroyNotify)test_result_clear);
	g_array_set_size(result->tests, problem->tests->len);
	for (guint i = 0; i < problem->tests->len; i++) {
		result_test(result, i)->test = problem->tests->pdata[i];
		result_test(result, i)->limits = test_limits(problem->tests->pdata[i], rules);
	}
	result->groups = g_array_new(FALSE, TRUE, sizeof(GroupResult));
	g_array_set_size(result->groups, problem->groups->len);
	for (guint i = 0; i < problem->groups->len; i++)
		result_group(result, i)->group = problem->groups->pdata[i];
	result->compile_log = g_bytes_new(NULL, 0);
	result->findings = g_ptr_array_new_with_free_func(g_free);
	result->trace = g_string_new(NULL);
	result->started_at_us = g_get_real_time();
	return result;
}

void result_free(Result *result)
{
	const Summary *summary = &result->summary;
	char *texts[] = { result->source_name, result->root,  result->toolchain, summary->line,    summary->label,
		          summary->code,       summary->kind, summary->groups,   summary->correct, summary->total };

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		g_free(texts[i]);
	g_clear_error(&result->error);
	g_array_unref(result->tests);
	g_array_unref(result->groups);
	g_bytes_unref(result->compile_log);
	g_bytes_unref(result->compile_output);
	g_ptr_array_unref(result->findings);
	g_string_free(result->trace, TRUE);
	g_free(result);
}

void result_fail(Result *result, GError *error)
{
	result->verdict = VERDICT_JUDGE_ERROR;
	result->score = 0;
	if (result->error == NULL)
		result->error = error;
	else
		g_error_free(error);
}

TestResult *result_test(const Result *result, guint index)
{
	return &g_array_index(result->tests, TestResult, index);
}

GroupResult *result_group(const Result *result, guint index)
{
	return &g_array_index(result->groups, GroupResult, index);
}

void excerpt_clear(Excerpt *excerpt)
{
	g_clear_pointer(&excerpt->bytes, g_bytes_unref);
}

void test_result_clear(TestResult *test)
{
	check_clear(&test->check);
	excerpt_clear(&test->input);
	excerpt_clear(&test->output);
	excerpt_clear(&test->answer);
	excerpt_clear(&test->errors);
}

int usage_status(const Usage *usage)
{
	if (usage->ending == ENDED_UNSTARTED)
		return 127;
	return usage->signal != 0 ? 128 + usage->signal : usage->exit_code;
}

gboolean usage_is_success(const Usage *usage)
{
	return usage->ending == ENDED_BY_EXIT && usage->exit_code == 0;
}

char *usage_describe(const Usage *usage)
{
	switch (usage->ending) {
	case ENDED_BY_EXIT:
		return g_strdup_printf("exit code %d", usage->exit_code);
	case ENDED_BY_SIGNAL:
		return g_strdup_printf("signal %d (%s)", usage->signal, g_strsignal(usage->signal));
	case ENDED_BY_CPU:
		return g_strdup("the CPU time limit");
	case ENDED_BY_WALL:
		return g_strdup("the wall time limit");
	case ENDED_BY_MEMORY:
		return g_strdup("the memory limit");
	case ENDED_BY_OUTPUT:
		return g_strdup("the output limit");
	case ENDED_BY_CALLER:
		return g_strdup("the judge");
	default:
		return g_strdup_printf("a failure to start (%s)", g_strerror(usage->exit_code));
	}
}
