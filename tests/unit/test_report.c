#include "report/diff.h"
#include "report/escape.h"
#include "report/json.h"
#include "report/report.h"
#include "report/report_env.h"
#include "report/words.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Excerpt excerpt_of(const char *text)
{
	return (Excerpt){ .bytes = g_bytes_new(text, strlen(text)), .size = (gint64)strlen(text), .line = 1 };
}

/* Tests named `stem` and a number, each in a group of its own if `grouped`. */
static Problem *problem_of(guint tests, const char *stem, gboolean grouped)
{
	Problem *problem = problem_new("test", stem, "/nowhere");

	problem->reveal = REVEAL_FULL;
	for (guint i = 0; i < tests; i++) {
		g_autofree char *name = g_strdup_printf("%s%u", stem, i);
		Group *group = grouped ? problem_add_group(problem, problem->root, name) : problem->root;

		group->listed = grouped;
		problem_add_test(problem, group, name)->limits.time_s = 1;
	}
	return problem;
}

static Result *result_of(const Problem *problem, Verdict verdict)
{
	Result *result = result_new(problem, &(Program){ .name = "main.c" });

	result->verdict = verdict;
	for (guint i = 0; i < problem->tests->len; i++) {
		result_test(result, i)->verdict = verdict;
		result_test(result, i)->time_us = 1000;
	}
	return result;
}

static void fill(TestResult *test, const char *text, const char *output)
{
	test->input = excerpt_of(text);
	test->answer = excerpt_of(text);
	test->errors = excerpt_of(text);
	test->output = excerpt_of(output);
	test->check.message = g_strdup(text);
}

static char *all_forms(const Result *result, Audience audience)
{
	g_autoptr(View) view = view_new(result, audience);
	g_autoptr(cJSON) object = report_json(view);
	g_autofree char *json = json_text(object), *text = report_terminal(view, FALSE), *page = report_html(view);

	return g_strconcat(json, text, page, NULL);
}

static void test_escaping(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *text, *html, *terminal;
	} cases[] = {
		{ "markup is quoted", "<a b=\"'\">&", "&lt;a b=&#34;&#39;&#34;&gt;&amp;", "<a b=\"'\">&" },
		{ "an escape shows", "\033[2J\r\177", "␛[2J␍␡", "␛[2J␍␡" },
		{ "lines and tabs stay", "a\tb\n", "a\tb\n", "a\tb\n" },
		{ "letters stay", "ação 漢", "ação 漢", "ação 漢" },
		{ "a stray byte is replaced", "a\377b\303", "a�b�", "a�b�" },
		{ "a C1 control is replaced", "\302\233", "�", "�" },
		{ "a broken character hides no markup", "\342<", "�&lt;", "�<" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GString) html = g_string_new(NULL), terminal = g_string_new(NULL);

		escape_html(html, cases[i].text, -1);
		escape_terminal(terminal, cases[i].text, -1);
		if (strcmp(html->str, cases[i].html) != 0 || strcmp(terminal->str, cases[i].terminal) != 0)
			fail_msg("%s: %s, %s", cases[i].rule, html->str, terminal->str);
	}
}

static void test_json_text_is_valid_and_inert(void **state [[maybe_unused]])
{
	g_autoptr(cJSON) string = json_string("a\0\377\033\302\233\177", 7);
	g_autofree char *text = json_text(string);

	assert_string_equal(text, "\"a��\\u001b\\u009b\\u007f\"");
}

static void test_figures(void **state [[maybe_unused]])
{
	assert_string_equal(words_time(1440).text, "1.4 ms");
	assert_string_equal(words_time(312400).text, "312 ms");
	assert_string_equal(words_time(999900).text, "1.00 s");
	assert_string_equal(words_size(17).text, "17 B");
	assert_string_equal(words_size(1536 * 1024).text, "1.5 MiB");
	assert_string_equal(words_score(100.0 / 3).text, "33.33");
	assert_string_equal(words_score(-0.001).text, "0");
}

static void test_diff_lines_up(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *answer, *output;
		gboolean output_goes_on;
		const char *rows; /* same, changed, missing, extra */
	} cases[] = {
		{ "one line changes", "a\nb\nc\n", "a\nx\nc\n", FALSE, "=!=" },
		{ "a missing line shifts nothing", "a\nb\nc\nd\n", "a\nc\nd\n", FALSE, "=-==" },
		{ "an extra line shifts nothing", "a\nb\n", "x\na\nb\n", FALSE, "+==" },
		{ "no output", "a\nb\n", "", FALSE, "--" },
		{ "lines past an excerpt are not missing", "a\nbcd\ne\n", "a\nb", TRUE, "==" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(TestResult) test = { .answer = excerpt_of(cases[i].answer),
			                    .output = excerpt_of(cases[i].output) };
		g_autoptr(GString) rows = g_string_new(NULL);
		g_auto(Diff) diff = {};

		test.output.size += cases[i].output_goes_on;
		diff = diff_new(&test.answer, &test.output);
		for (guint k = 0; k < diff.rows->len; k++) {
			const DiffRow *row = diff_row(&diff, k);

			g_string_append_c(rows, row->same           ? '='
			                        : !row->output.text ? '-'
			                        : !row->answer.text ? '+'
			                                            : '!');
		}
		if (strcmp(rows->str, cases[i].rows) != 0)
			fail_msg("%s: %s", cases[i].rule, rows->str);
	}
}

static void test_the_difference_shown_is_the_checkers(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = problem_of(1, "t", FALSE);
	g_autoptr(Result) result = result_of(problem, VERDICT_WRONG_ANSWER);
	g_autofree char *forms = NULL;

	fill(result_test(result, 0), "1.0\n7 8\n", "1.00\n7 9\n");
	result_test(result, 0)->check.output_offset = 7;
	forms = all_forms(result, AUDIENCE_JUDGE);
	assert_non_null(strstr(forms, "in line 2\n    expected  7 8\n    output    7 9\n"));
	assert_non_null(strstr(forms, "<td>1<td>1.00<tr>"));
	assert_non_null(strstr(forms, "7 <mark>9</mark>"));
}

static void test_reports_are_bounded_and_keep_the_decider(void **state [[maybe_unused]])
{
	g_autofree char *quotes = g_strnfill(70000, '"'), *newlines = g_strnfill(70000, '\n');
	g_autoptr(Problem) problem = problem_of(10000, quotes + 70000 - 300, TRUE);
	g_autoptr(Result) result = result_of(problem, VERDICT_WRONG_ANSWER);
	g_autoptr(View) view = NULL;
	g_autoptr(cJSON) object = NULL;
	g_autofree char *page = NULL, *text = NULL;

	for (guint i = 0; i < 400; i++) {
		fill(result_test(result, i), quotes + 60000, i % 2 ? newlines + 60000 : quotes + 60001);
		problem_warn(problem, "%s", quotes + 60000);
		g_ptr_array_add(result->findings, g_strdup(quotes + 60000));
	}
	g_bytes_unref(result->compile_log);
	result->compile_log = g_bytes_new(quotes, 70000);
	fill(result_test(result, 9999), "right", "the decider's output");
	result->decider = problem->tests->pdata[9999];
	view = view_new(result, AUDIENCE_JUDGE);
	page = report_html(view);
	text = report_terminal(view, FALSE);
	object = report_json(view);
	assert_in_range(strlen(page), 300000, REPORT_PAGE_MAX_BYTES);
	assert_in_range(strlen(text), 1000, 40000);
	assert_non_null(strstr(page, "the decider&#39;s output"));
	assert_non_null(strstr(text, "the decider's output"));
	assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(object, "tests")), 10000);
	assert_null(cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(object, "tests"), 399), "input"));
	assert_non_null(
		cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(object, "tests"), 9999), "input"));
}

static void test_any_bytes_give_valid_text(void **state [[maybe_unused]])
{
	static const char alphabet[] = "ab \n\n\r\033<\303\251\342\200\377";
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < 500; round++) {
		char texts[2][24] = {};
		g_autoptr(Problem) problem = NULL;
		g_autoptr(Result) result = NULL;
		g_autofree char *forms = NULL;

		for (int side = 0; side < 2; side++)
			for (int at = g_rand_int_range(random, 0, 24); at-- > 0;)
				texts[side][at] = alphabet[g_rand_int_range(random, 0, sizeof alphabet - 1)];
		problem = problem_of(1, texts[0], TRUE);
		result = result_of(problem, VERDICT_WRONG_ANSWER);
		fill(result_test(result, 0), texts[0], texts[1]);
		forms = all_forms(result, AUDIENCE_JUDGE);
		assert_true(g_utf8_validate(forms, -1, NULL));
		assert_null(strpbrk(forms, "\033\r"));
	}
}

static void test_what_a_submitter_sees(void **state [[maybe_unused]])
{
	static const struct {
		Reveal reveal;
		Visibility visibility;
		gboolean row, detail;
	} cases[] = {
		{ REVEAL_FULL, VISIBILITY_PUBLIC, TRUE, TRUE },
		{ REVEAL_FULL, VISIBILITY_SUMMARY, TRUE, FALSE },
		{ REVEAL_FULL, VISIBILITY_HIDDEN, FALSE, FALSE },
		{ REVEAL_SUMMARY, VISIBILITY_PUBLIC, TRUE, FALSE },
		{ REVEAL_SUMMARY, VISIBILITY_SUMMARY, TRUE, FALSE },
		{ REVEAL_SUMMARY, VISIBILITY_HIDDEN, FALSE, FALSE },
		{ REVEAL_NONE, VISIBILITY_PUBLIC, FALSE, FALSE },
		{ REVEAL_NONE, VISIBILITY_SUMMARY, FALSE, FALSE },
		{ REVEAL_NONE, VISIBILITY_HIDDEN, FALSE, FALSE },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Problem) problem = problem_of(1, "case", FALSE);
		g_autoptr(Result) result = result_of(problem, VERDICT_WRONG_ANSWER);
		g_autofree char *seen = NULL, *all = NULL;

		problem->reveal = cases[i].reveal;
		((Test *)problem->tests->pdata[0])->visibility = cases[i].visibility;
		fill(result_test(result, 0), "SECRET", "SECRET too");
		result_test(result, 0)->check.feedback = g_strdup("ADVICE");
		problem_warn(problem, "PRIVATE");
		result->summary.line = g_strdup("PRIVATE");
		result->error = g_error_new_literal(G_FILE_ERROR, 0, "PRIVATE");
		seen = all_forms(result, AUDIENCE_SUBMITTER);
		all = all_forms(result, AUDIENCE_JUDGE);
		assert_int_equal(strstr(seen, "case0") != NULL, cases[i].row);
		assert_int_equal(strstr(seen, "ADVICE") != NULL, cases[i].row);
		assert_int_equal(strstr(seen, "SECRET") != NULL, cases[i].detail);
		assert_int_equal(strstr(seen, "\"passed\"") != NULL, cases[i].reveal != REVEAL_NONE);
		assert_null(strstr(seen, "PRIVATE"));
		assert_true(strstr(all, "SECRET") != NULL && strstr(all, "PRIVATE") != NULL);
	}
}

static void test_report_env_keeps_any_value_on_one_line(void **state [[maybe_unused]])
{
	static const char *const names[] = { "a.c", "it's $(x) `y`.c", "a\nTL_LANG=9\\'\377" };
	g_autoptr(GError) cause = g_error_new_literal(G_FILE_ERROR, 0, "broken");
	g_auto(MojVerdict) verdict = moj_verdict_of_error(cause, "c");

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autoptr(GString) env = report_env_text(&(WorkJob){ .source = names[i] }, NULL, &verdict);
		g_autoptr(GHashTable) values = report_env_parse(env->str);

		assert_string_equal(g_hash_table_lookup(values, "SRCBASENAME"), names[i]);
		assert_null(strstr(env->str, "TL_LANG=9"));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_escaping),
		cmocka_unit_test(test_json_text_is_valid_and_inert),
		cmocka_unit_test(test_figures),
		cmocka_unit_test(test_diff_lines_up),
		cmocka_unit_test(test_the_difference_shown_is_the_checkers),
		cmocka_unit_test(test_reports_are_bounded_and_keep_the_decider),
		cmocka_unit_test(test_any_bytes_give_valid_text),
		cmocka_unit_test(test_what_a_submitter_sees),
		cmocka_unit_test(test_report_env_keeps_any_value_on_one_line),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
