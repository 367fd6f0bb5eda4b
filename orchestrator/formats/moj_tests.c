#include "formats/moj_parts.h"

#include "formats/moj_about.h"
#include "formats/moj_score.h"
#include "formats/text.h"
#include "model/error.h"

#define MAX_TESTS 100000

static int compare_samples_first(gconstpointer left, gconstpointer right)
{
	const char *one = *(const char *const *)left, *other = *(const char *const *)right;
	int samples = g_str_has_prefix(other, "sample") - g_str_has_prefix(one, "sample");

	return samples != 0 ? samples : strverscmp(one, other);
}

static gboolean add_tests(const MojLoad *load, const GPtrArray *names, GError **error)
{
	Problem *problem = load->problem;
	g_autofree char *path = problem->summary_script == NULL ? moj_find(load, "tests/score", NULL) : NULL;
	g_autofree char *text = path != NULL ? text_read_settings(path, error) : NULL;

	if (path != NULL)
		return text != NULL && moj_score_add_tests(problem, path, text, names, error);
	for (guint i = 0; i < names->len; i++) {
		Test *test = problem_add_test(problem, problem->root, names->pdata[i]);

		test->points = problem->score_kind == SCORE_TESTS ? 1 : 0;
		problem->root->points += test->points;
	}
	return TRUE;
}

static void fill_tests(const MojLoad *load, const GPtrArray *answer_names)
{
	g_autoptr(GHashTable) answers = g_hash_table_new(g_str_hash, g_str_equal);
	const Problem *problem = load->problem;

	for (guint i = 0; i < answer_names->len; i++)
		g_hash_table_add(answers, answer_names->pdata[i]);
	for (guint i = 0; i < problem->tests->len; i++) {
		Test *test = problem->tests->pdata[i];

		test->input.path = g_strconcat(problem->directory, "/tests/input/", test->name, NULL);
		if (g_hash_table_contains(answers, test->name))
			test->answer.path = g_strconcat(problem->directory, "/tests/output/", test->name, NULL);
		test->limits = load->pattern.limits;
		test->checker = load->pattern.checker;
		test->referee = load->pattern.referee;
		test->passes = load->pattern.passes;
	}
}

/* A submitter may see the data only of the tests that the statement shows anyway. */
static void set_visibility(const Problem *problem)
{
	g_autoptr(GPtrArray) examples = moj_example_names(problem->directory);
	g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < examples->len; i++)
		g_hash_table_add(shown, examples->pdata[i]);
	for (guint i = 0; i < problem->tests->len; i++) {
		Test *test = problem->tests->pdata[i];

		test->visibility =
			g_hash_table_contains(shown, test->name) ? VISIBILITY_PUBLIC : VISIBILITY_SUMMARY;
	}
}

gboolean moj_load_tests(MojLoad *load, GError **error)
{
	const Problem *problem = load->problem;
	g_autoptr(GPtrArray) inputs = moj_list(load, "tests/input", error);
	g_autoptr(GPtrArray) answers = inputs != NULL ? moj_list(load, "tests/output", error) : NULL;

	if (answers == NULL)
		return FALSE;
	if (inputs->len == 0)
		return fail_with(error, ERROR_NO_TESTS, "%s/tests/input holds no test", problem->directory);
	if (inputs->len > MAX_TESTS)
		return fail_with(error, ERROR_PROBLEM, "%s/tests/input holds more than %d tests",
		                 problem->directory, MAX_TESTS);
	if (problem->root->decision == DECIDE_BY_FIRST)
		g_ptr_array_sort(inputs, compare_samples_first);
	if (!add_tests(load, inputs, error))
		return FALSE;
	fill_tests(load, answers);
	set_visibility(problem);
	return TRUE;
}
