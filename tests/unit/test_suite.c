#include "formats/json_parse.h"
#include "formats/suite.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* For the sake of the rows below, ' stands for ". */
static Problem *parse(const char *text, GError **error)
{
	g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');

	return suite_parse("/usr/share/s.json", json, strlen(json), error);
}

static Problem *parse_members(const char *members, GError **error)
{
	g_autofree char *text = g_strdup_printf("{'version':2,%s}", members);

	return parse(text, error);
}

static void assert_refused(const char *members, const char *words)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Problem) problem = parse_members(members, &error);

	if (problem != NULL || strstr(error->message, words) == NULL)
		fail_msg("expected '%s', found '%s'", words, error != NULL ? error->message : "no error");
}

static void test_faults_name_their_field(void **state [[maybe_unused]])
{
	static const char *const cases[][2] = {
		{ "'cases':[]", "s.json: cases: must be an array of 1 to 10000" },
		{ "'cases':[null]", "cases[0]: must be an object" },
		{ "'cases':[{'out':''},{'group':'x','out':''}]", "cases[1].group: no group \"x\"" },
		{ "'cases':[{'out':1,'points':-1}]",
		  "cases[0].points: must be a number from 0 to 1e+12\ns.json: cases[0].out: must be a string" },
		{ "'cases':[{}]", "cases[0].out: the checker needs an expected output" },
		{ "'cases':[{'id':'case-2','out':''},{'out':''}]", "cases[1].id: \"case-2\" is repeated" },
		{ "'cases':[{'id':'@a','out':''}]", "cases[0].id: must not start with @" },
		{ "'cases':[{'in':'','in_file':'x','out':''}]", "cases[0]: has both in and in_file" },
		{ "'cases':[{'out_file':'/bin/sh'}]", "cases[0].out_file: \"/bin/sh\" must be relative" },
		{ "'cases':[{'out_file':'../bin/env'}]", "leaves the suite's folder" },
		{ "'cases':[{'out_file':'.'}]", "not a regular file" },
		{ "'cases':[{'out_file':'no such'}]", "No such file" },
		{ "'cases':[{'out':'','time_limit_ms':1.5}]",
		  "time_limit_ms: must be a whole number from 1 to 600000" },
		{ "'policy':{'reveal':'all'},'cases':[{'out':''}]", "policy.reveal: \"all\" is not one of" },
		{ "'defaults':{'checker':'float'},'cases':[{'out':''}]", "defaults.checker: must be an object" },
		{ "'cases':[{'dvx':['0>1','=3']}]", "cases[0].dvx[1]: " },
		{ "'cases':[{'out':'1 2','checker':{'type':'fields','rules':[{}]}}]",
		  "row 1 of the expected output has 2" },
		{ "'groups':[{'id':'a'}],'cases':[{'out':''}]", "groups[0]: \"a\" has no cases" },
		{ "'groups':[{'id':'a','depends_on':['a']}],'cases':[{'out':'','group':'a'}]", "cycle: a -> a" },
		{ "'groups':[{'id':'x','depends_on':['a']},{'id':'a','depends_on':['b']},{'id':'b','depends_on':['"
		  "a']}]",
		  "cycle: a -> b -> a" },
		{ "'cases':[{'out':'','out':'1'}]", "cases[0].out: the key is repeated" },
		{ "'cases':[{'out':'a\\u0000'}]", "in_file" },
		{ "'cases':[{'out':'a\\uZZZZ'}]", "four hex digits" },
		{ "'cases':[{'out':'\351'}]", "not UTF-8" },
		{ "\n// none\n'cases':[]", "line 2, column 1: JSON has no comments" },
		{ "\n'cases':[{},]", "line 2, column 13: not valid JSON" },
		{ "'cases':[{'out':''}]} {", "not valid JSON" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_refused(cases[i][0], cases[i][1]);
}

static char *repeated(const char *start, const char *item, guint count, const char *end)
{
	GString *text = g_string_new(start);

	while (count-- > 0)
		g_string_append(text, item);
	return g_string_free(g_string_append(text, end), FALSE);
}

static void test_the_limits(void **state [[maybe_unused]])
{
	g_autofree char *most = repeated("'cases':[", "{'out':''},", SUITE_MAX_CASES - 1, "{'out':''}]");
	g_autofree char *more = repeated("'cases':[", "{'out':''},", SUITE_MAX_CASES, "{'out':''}]");
	g_autofree char *deep = repeated("'x':", "[", JSON_MAX_DEPTH, "");
	g_autofree char *wide = repeated("'x':[", "0,", JSON_MAX_VALUES, "0]");
	g_autofree char *long_id = repeated("'cases':[{'out':'','id':'", "x", 1001, "'}]");
	g_autoptr(Problem) problem = parse_members(most, NULL);

	assert_int_equal(problem->tests->len, SUITE_MAX_CASES);
	assert_refused(more, "1 to 10000 cases");
	assert_refused(deep, "64 levels");
	assert_refused(wide, "1000000 values");
	assert_refused(long_id, "1000 bytes");
}

static void test_points_and_order(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *members, *plan, *warning;
	} cases[] = {
		{ "a group's rest, then the rest of 100",
		  "'groups':[{'id':'A','points':30}],'cases':[{'id':'a','group':'A','points':10},{'id':'b','group':"
		  "'A'},"
		  "{'id':'c','group':'A'},{'id':'d'},{'id':'e','points':null}]",
		  "a=10 b=10 c=10 d=35 e=35 of 100", NULL },
		{ "the total need not be 100", "'cases':[{'id':'a','points':150},{'id':'b'}]", "a=150 b=0 of 150",
		  "cases[1]: no points are left" },
		{ "an all group keeps its points",
		  "'groups':[{'id':'A','points':30,'mode':'all'}],'cases':[{'id':'a','group':'A','points':5}]",
		  "a=5 of 30", "add up to 5" },
		{ "a sum group is its cases",
		  "'groups':[{'id':'A','points':30}],'cases':[{'id':'a','group':'A','points':5}]", "a=5 of 5",
		  "add up to 5" },
		{ "a case waits for dependencies, and no longer",
		  "'groups':[{'id':'B','depends_on':['A']},{'id':'A'}],'cases':[{'id':'b','group':'B'},{'id':'x'},"
		  "{'id':'a','group':'A'},{'id':'c','group':'B'},{'id':'d','group':'A'}],'colour':1",
		  "x=20 a=20 d=20 b=20 c=20 of 100", "colour: unknown key" },
		{ "dv says how it is read", "'cases':[{'id':'a','dv':'[-3>9,-1>7]'}]", "a=100 of 100",
		  "[-3,9] [-1,7]" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *members =
			g_strconcat("'defaults':{'checker':{'type':'range','expr':'>0'}},", cases[i].members, NULL);
		g_autoptr(Problem) problem = parse_members(members, NULL);
		g_autoptr(GString) plan = g_string_new(NULL);

		for (guint k = 0; k < problem->tests->len; k++) {
			const Test *test = problem->tests->pdata[k];

			assert_int_equal(test->index, k);
			g_string_append_printf(plan, "%s=%g ", test->name, test->points);
		}
		g_string_append_printf(plan, "of %g", problem->root->points);
		if (strcmp(plan->str, cases[i].plan) != 0 || problem->warnings->len != (cases[i].warning != NULL) ||
		    (cases[i].warning != NULL && strstr(problem->warnings->pdata[0], cases[i].warning) == NULL))
			fail_msg("%s: %s", cases[i].rule, plan->str);
	}
}

static void test_a_record_with_a_sample(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = parse("\357\273\277{'title':'Sum','sample_input':'1 "
	                                   "2','sample_output':'3',\r\n'test_cases':'{\\'version\\':2,"
	                                   "\\'cases\\':[{\\'out\\':\\'4\\',\\'time_limit_ms\\':500}]}'}",
	                                   NULL);
	const Test *sample = problem->tests->pdata[0], *test = problem->tests->pdata[1];

	assert_string_equal(problem->title, "Sum");
	assert_string_equal(sample->name, "@sample");
	assert_true(sample->points == 0 && sample->visibility == VISIBILITY_PUBLIC && sample->limits.time_s == 2);
	assert_true(test->points == 100 && test->visibility == VISIBILITY_SUMMARY);
	assert_true(test->limits.time_s == 0.5 && test->limits.wall_s == 2 && test->limits.output_kb == 8192);
	assert_true(problem->reveal == REVEAL_SUMMARY && problem->guard == GUARD_BLOCK);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_faults_name_their_field),
		cmocka_unit_test(test_the_limits),
		cmocka_unit_test(test_points_and_order),
		cmocka_unit_test(test_a_record_with_a_sample),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
