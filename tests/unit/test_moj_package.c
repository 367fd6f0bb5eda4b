#include "box/temp.h"
#include "formats/moj.h"
#include "formats/moj_links.h"
#include "formats/moj_number.h"
#include "formats/moj_score.h"
#include "formats/moj_settings.h"
#include "formats/moj_shell.h"
#include "formats/text.h"
#include "model/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <sys/stat.h>

#include <cmocka.h>

static void put(const char *dir, const char *name, const char *text)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);
	g_autofree char *folder = g_path_get_dirname(path);

	assert_int_equal(g_mkdir_with_parents(folder, 0755), 0);
	assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

static void put_link(const char *dir, const char *name, const char *target)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	assert_int_equal(symlink(target, path), 0);
}

static char *package_with(const char *conf, const char *tl)
{
	char *dir = temp_folder_new(NULL);

	put(dir, "conf", conf);
	put(dir, "tl", tl);
	put(dir, "tests/input/t1", "1\n");
	put(dir, "tests/output/t1", "1\n");
	return dir;
}

static void assert_refused(const char *dir, const char *words)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Problem) problem = moj_load(dir, NULL, &error);

	assert_null(problem);
	if (!g_error_matches(error, JUDGE_ERROR, ERROR_PROBLEM) || strstr(error->message, words) == NULL)
		fail_msg("expected '%s', found '%s'", words, error != NULL ? error->message : "no error");
}

static void test_plain_settings(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *text, *value; /* NULL where bash is needed */
	} cases[] = {
		{ "a bare value", "A=1.5", "1.5" },
		{ "the last assignment wins", "A=1\n\n  # note\n\tA=2 # why\n", "2" },
		{ "quotes join", "A='a $b'\"c d\"e", "a $bc de" },
		{ "a hash inside a word is no comment", "A=a#b", "a#b" },
		{ "the table's declaration is plain", "declare -A TLKATTIS\nA=1", "1" },
		{ "an expansion needs bash", "A=\"$B\"", NULL },
		{ "arithmetic needs bash", "A=$((1+1))", NULL },
		{ "two commands need bash", "A=1; B=2", NULL },
		{ "blanks around the sign need bash", "A = 1", NULL },
		{ "an open quote needs bash", "A='1", NULL },
		{ "an open subscript needs bash", "A[1=1", NULL },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(MojSettings) settings = moj_settings_parse("conf", cases[i].text);

		if (g_strcmp0(settings != NULL ? moj_setting(settings, "A") : NULL, cases[i].value) != 0)
			fail_msg("%s", cases[i].rule);
	}
}

static void test_plain_settings_mean_what_they_do_to_bash(void **state [[maybe_unused]])
{
	static const char *const pieces[] = { "a", "1.5", "#",  "*", "=", "{a,b}", "[",  "!",  "é", " ",
		                              "'", "\"",  "''", "~", "$", "\\",    "\t", " #", ":" };
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(MojSettings) ours = NULL, bashs = NULL;
	g_autofree char *expected = NULL, *found = NULL;

	for (int i = 0; i < 2000; i++) {
		g_autoptr(GString) line = g_string_new(NULL);
		g_autoptr(MojSettings) plain = NULL;

		g_string_printf(line, "TLMOD[k%d.sum]=", i);
		for (int count = g_rand_int_range(random, 0, 6); count > 0; count--)
			g_string_append(line, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
		plain = moj_settings_parse("conf", line->str);
		if (plain != NULL)
			g_string_append_printf(text, "%s\n", line->str);
	}
	g_string_append(text, "ULIMITS[-s]=1\nULIMITS[-f]=2\nULIMITS[-u]=3\n");
	ours = moj_settings_parse("conf", text->str);
	bashs = moj_shell_evaluate("conf", text->str, NULL, NULL, NULL);
	assert_non_null(bashs);
	assert_true(g_hash_table_size(ours->values) > 500);
	expected = moj_settings_to_bash(bashs);
	found = moj_settings_to_bash(ours);
	assert_string_equal(found, expected);
}

static void test_arithmetic(void **state [[maybe_unused]])
{
	static const char *const malformed[] = { "", ".", "1,5", "1.2.3", "1e3", "2s", "1+", "(1", "1/0", "0x10" };
	g_autofree char *deep = g_strnfill(1000000, '(');
	double number;

	assert_true(moj_arithmetic(" 10+1.5 * (3 - -1) / .5 ", &number) && number == 22);
	assert_false(moj_arithmetic(deep, &number));
	for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
		if (moj_arithmetic(malformed[i], &number))
			fail_msg("%s", malformed[i]);
}

static void test_time_limits(void **state [[maybe_unused]])
{
	static const char both[] = "TL[py]=1\nTL[c]=2\nTL[default]=1\ndeclare -A TLKATTIS\nTLKATTIS[default]=4\n";
	static const struct {
		const char *rule, *conf, *tl;
		double time_s, grace_s;
	} cases[] = {
		{ "py3 stands in for py, before py2", "", "TL[py2]=2\nTL[py3]=.5\nTL[default]=9", 0.5, 0 },
		{ "the sum comes before the mult", "TLMOD[py.mult]=2\nTLMOD[py.sum]=1", both, 4, 0 },
		{ "a mult is joined as text", "TLMOD[py.mult]='3+1'", "TL[default]=2", 7, 0 },
		{ "an override is final", "TLMOD[py.sum]=1\nTLOVERRIDE[default]=3\nTLOVERRIDE[py3]=8", both, 8, 0 },
		{ "an unfit override is passed over", "TLOVERRIDE[py]=2s", both, 1, 0 },
		{ "the default drift", "TLMOD[default.drift]=.5", both, 1, 0.5 },
		{ "a language's drift wins", "TLMOD[default.drift]=.5\nTLMOD[py.drift]=0", both, 1, 0 },
		{ "Kattis's half", "TLMETHOD=kattis", both, 4, 0 },
		{ "MOJ's half stands in for it", "TLMETHOD=kattis", "TL[default]=3", 3, 0 },
		{ "unified takes the largest", "TLUNIFIED=y", both, 2, 0 },
		{ "with no default, the largest stands in", "", "TL[c]=1\nTL[java]=3", 3, 0 },
		{ "a mark and CRLF change nothing", "\xef\xbb\xbfTLMOD[py.sum]=1\r\n", "TL[py]=1\r\n", 2, 0 },
		{ "unknown keys are no error", "PUBLIC=no\nWHAT[ever]=x", both, 1, 0 },
		{ "real shell has its meaning", "for l in c py; do TLMOD[$l.sum]=$((2 * 3)); done", both, 7, 0 },
		{ "real shell knows the language", "[[ $LANGUAGE == py ]] && TLOVERRIDE=([py]=6)", both, 6, 0 },
		{ "a tl file may use it too", "", "TL[default]=$(echo 5)", 5, 0 },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(TempFolder) dir = package_with(cases[i].conf, cases[i].tl);
		g_autoptr(Problem) problem = moj_load(dir, &(LoadOptions){ .language = "py" }, NULL);
		const Rules *rules = problem != NULL ? problem_rules(problem, &(Language){ .id = "py" }) : NULL;

		if (rules == NULL || rules->time_s != cases[i].time_s || rules->grace_s != cases[i].grace_s)
			fail_msg("%s", cases[i].rule);
	}
}

static void test_unfit_values_are_named(void **state [[maybe_unused]])
{
	static const struct {
		const char *conf, *tl, *words;
	} cases[] = {
		{ "MEMLIMITMB=256M", "", "conf: MEMLIMITMB=256M: write a whole number" },
		{ "MEMLIMITMB=$((1 << 62))", "", "MEMLIMITMB=4611686018427387904" },
		{ "ULIMITS[-s]=-1", "", "ULIMITS[-s]=-1" },
		{ "TLMOD[calibrafactor]=1,35", "", "calibrafactor]=1,35" },
		{ "TLMOD[c.sum]=-5", "TL[default]=1", "TLMOD[c.sum]=-5" },
		{ "", "TL[c]=86401", "tl: TL[c]=86401" },
		{ "exit 0", "", "bash did not reach its end" },
		{ "sleep 60", "", "it may take 10 s" },
		{ "printf -v A %2000000s", "", "1024 KiB" },
		{ "CAGE_ROOT_C=/var", "", "offers no such root" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(TempFolder) dir = package_with(cases[i].conf, cases[i].tl);

		assert_refused(dir, cases[i].words);
	}
}

static void test_a_line_that_bash_rejects_is_reported(void **state [[maybe_unused]])
{
	g_autoptr(TempFolder) dir = package_with("A=1\nMEMLIMITMB = 64\n", "");
	g_autoptr(Problem) problem = moj_load(dir, NULL, NULL);

	assert_true(problem->needs_calibration);
	assert_int_equal(problem->warnings->len, 2);
	assert_non_null(strstr(problem->warnings->pdata[0], "/conf:2: passed over; write NAME=value"));
	assert_non_null(strstr(problem->warnings->pdata[1], "/conf: line 2: MEMLIMITMB"));
}

static void test_resources(void **state [[maybe_unused]])
{
	g_autoptr(TempFolder) dir = package_with("MEMLIMITMB=1024\nULIMITS[-v]=5\nULIMITS[-s]=9\nSTACKLIMITMB="
	                                         "2\nTLCLOCK=cpu\nWALLTL=7\nCPUNEEDED=65",
	                                         "");
	g_autoptr(Problem) problem = moj_load(dir, NULL, NULL);
	const Limits *limits = &((const Test *)problem->tests->pdata[0])->limits;

	assert_int_equal(limits->memory_cap_kb, 1088 * 1024);
	assert_int_equal(limits->address_kb, 0);
	assert_int_equal(limits->stack_kb, 2048);
	assert_true(limits->clock == TIMED_BY_CPU && limits->wall_s == 7);
	assert_int_equal(problem->cpus_per_test, 1);
}

static void test_published_limits_load_again(void **state [[maybe_unused]])
{
	g_autoptr(TempFolder) dir =
		package_with("TLMOD[calibrafactor]=10+2\nKATTIS_TIME_RESOLUTION=.1\nTLMETHOD=kattis", "");
	g_autoptr(Problem) before = moj_load(dir, NULL, NULL), after = NULL;
	g_autoptr(GHashTable) slowest = g_hash_table_new(g_str_hash, g_str_equal);
	g_autofree char *text = NULL;

	g_hash_table_insert(slowest, "py", &(double){ 0.45 });
	g_hash_table_insert(slowest, "c", &(double){ 0.001 });
	assert_true(moj_publish_limits(before, slowest, &text, NULL));
	assert_string_equal(strchr(text, '\n'),
	                    "\nTL[c]=10.04\nTL[py]=10.92\nTL[default]=10.04\ndeclare -A TLKATTIS\n"
	                    "TLKATTIS[c]=0.1\nTLKATTIS[py]=0.9\nTLKATTIS[default]=0.1\n");
	after = moj_load(dir, NULL, NULL);
	assert_true(after->default_rules.time_s == 0.1 && after->default_rules.other_time_s == 10.04);
}

static void test_groups(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *text, *test;
		double points; /* of the test's group; -1 for a refusal */
	} cases[] = {
		{ "a stem beats an earlier glob", "?* - 0\nhard* - 7 pontos", "hard12", 7 },
		{ "the whole name beats the stem", "a1 - 3\na* - 0", "a1", 3 },
		{ "the last stem wins", "a* - 0\na* - 4", "a1", 4 },
		{ "the first glob wins", "x, *_1 - 5\n* - 0", "a_1", 5 },
		{ "hyphens may be in a pattern", "set-1-* - 6 pontos (2 tests)", "set-1-a", 6 },
		{ "blanks are not needed", "set-1*-8", "set-1", 8 },
		{ "comments and other lines are skipped", "# a - 1\nnote\n\na - 9", "a", 9 },
		{ "a test needs a group", "b* - 0", "a", -1 },
		{ "a group with points needs a test", "a - 1\nb - 1", "a", -1 },
		{ "points are bounded", "a - 99999999999999999999", "a", -1 },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Problem) problem = problem_new("moj", "", "/");
		g_autoptr(GPtrArray) names = g_ptr_array_new();
		double points = -1;

		g_ptr_array_add(names, (char *)cases[i].test);
		if (moj_score_add_tests(problem, "score", cases[i].text, names, NULL))
			points = ((const Test *)problem->tests->pdata[0])->group->points;
		if (points != cases[i].points)
			fail_msg("%s", cases[i].rule);
	}
}

static void test_sizes_are_bounded(void **state [[maybe_unused]])
{
	g_autoptr(TempFolder) dir = package_with("", "");
	g_autoptr(GString) score = g_string_new(NULL);
	g_autofree char *conf = g_strnfill(TEXT_MAX_BYTES + 1, '#');

	for (int i = 0; i <= MOJ_MAX_PATTERNS; i++)
		g_string_append(score, "t* ");
	put(dir, "tests/score", g_string_append(score, "- 1")->str);
	assert_refused(dir, "more than 20000 patterns");
	put(dir, "conf", conf);
	assert_refused(dir, "larger than 16 MiB");
}

static void test_counts_are_bounded(void **state [[maybe_unused]])
{
	g_autoptr(TempFolder) dir = package_with("", "");
	g_autoptr(GString) score = g_string_new(NULL), deep = g_string_new("sols");

	for (int i = 0; i < 100000; i++) {
		g_autofree char *path = g_strdup_printf("%s/tests/input/%d", dir, i);

		assert_int_equal(mknod(path, S_IFREG | 0644, 0), 0);
		if (i < MOJ_MAX_PATTERNS - 1)
			g_string_append(score, "x ");
		if (i == MOJ_MAX_PATTERNS) {
			put(dir, "tests/score", g_string_append(score, "* - 1")->str);
			assert_refused(dir, "too many patterns for so many tests");
		}
	}
	assert_refused(dir, "more than 100000 tests");
	for (int i = 0; i < 40; i++)
		g_string_append(deep, "/a");
	put(dir, deep->str, "");
	assert_refused(dir, "more than 32 folders deep");
}

static void test_links_stay_in_the_package(void **state [[maybe_unused]])
{
	g_autoptr(TempFolder) dir = package_with("", ""), other = package_with("", "");
	g_autofree char *answer = g_build_filename(other, "tests/output/t1", NULL);
	g_autoptr(Problem) inner = NULL, trusting = NULL;

	put(dir, "data/t2", "");
	put_link(dir, "data/ring", "..");
	put_link(dir, "tests/input/t2", "../../data/t2");
	inner = moj_load(dir, NULL, NULL);
	assert_int_equal(inner->tests->len, 2);

	put_link(dir, "data/t3", answer);
	put_link(dir, "tests/input/t3", "../../data/t3");
	assert_refused(dir, "tests/input/t3 leads out of the package");
	g_setenv(MOJ_TRUSTED_VARIABLE, other, TRUE);
	trusting = moj_load(dir, NULL, NULL);
	g_unsetenv(MOJ_TRUSTED_VARIABLE);
	assert_int_equal(trusting->tests->len, 3);
}

static void test_first_rule_orders_tests_naturally(void **state [[maybe_unused]])
{
	static const char *const order[] = { "sample1", "a2", "a10", "t1" };
	g_autoptr(TempFolder) dir = package_with("", "");
	g_autoptr(Problem) problem = NULL;

	put(dir, "tests/input/a10", "");
	put(dir, "tests/input/a2", "");
	put(dir, "tests/input/sample1", "");
	put(dir, "tests/input/.hidden", "");
	g_setenv("MOJ_VERDICT_RULE", "first", TRUE);
	problem = moj_load(dir, NULL, NULL);
	g_unsetenv("MOJ_VERDICT_RULE");
	assert_int_equal(problem->tests->len, G_N_ELEMENTS(order));
	for (guint i = 0; i < G_N_ELEMENTS(order); i++)
		assert_string_equal(((const Test *)problem->tests->pdata[i])->name, order[i]);
}

static gboolean moves_checksum(const char *name, const char *text, gboolean all_solutions)
{
	g_autoptr(TempFolder) dir = package_with("A=1\n", "");
	g_autofree char *before = moj_checksum(dir, all_solutions, NULL), *after = NULL;

	put(dir, name, text);
	after = moj_checksum(dir, all_solutions, NULL);
	return !g_str_equal(before, after);
}

static void test_checksum_covers_what_moves_a_limit(void **state [[maybe_unused]])
{
	assert_false(moves_checksum("conf", " TLMETHOD =kattis\nA=1\nFUNCTION_LANGS=c\nSAMPLE=no", FALSE));
	assert_true(moves_checksum("conf", "A=1\nSAMPLES=no\n", FALSE));
	assert_false(moves_checksum("scripts/validator.cpp", "x", FALSE));
	assert_true(moves_checksum("scripts/validator.cpp", "x", TRUE));
	assert_false(moves_checksum("sols/upcoming/a.c", "x", FALSE));
	assert_true(moves_checksum("sols/upcoming/a.c", "x", TRUE));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_plain_settings),
		cmocka_unit_test(test_plain_settings_mean_what_they_do_to_bash),
		cmocka_unit_test(test_arithmetic),
		cmocka_unit_test(test_time_limits),
		cmocka_unit_test(test_unfit_values_are_named),
		cmocka_unit_test(test_a_line_that_bash_rejects_is_reported),
		cmocka_unit_test(test_resources),
		cmocka_unit_test(test_published_limits_load_again),
		cmocka_unit_test(test_groups),
		cmocka_unit_test(test_sizes_are_bounded),
		cmocka_unit_test(test_counts_are_bounded),
		cmocka_unit_test(test_links_stay_in_the_package),
		cmocka_unit_test(test_first_rule_orders_tests_naturally),
		cmocka_unit_test(test_checksum_covers_what_moves_a_limit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
