/* The judge on problems that are made in memory, with shell scripts in the real cage. */
#include "box/files.h"
#include "check/moj.h"
#include "formats/languages.h"
#include "judge/banner.h"
#include "judge/judge.h"

#include <fcntl.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static GBytes *bytes_of(const char *text)
{
	return g_bytes_new(text, strlen(text));
}

static Program *script(const char *text)
{
	Program *program = program_new(NULL, language_find("sh", NULL));

	program->name = g_strdup("main.sh");
	program->source.bytes = bytes_of(text);
	return program;
}

static Checker *add_checker(Problem *problem, Convention convention, const char *text)
{
	Checker *checker = checker_new_program(text != NULL ? script(text) : NULL, convention);

	problem_keep_checker(problem, checker);
	return checker;
}

/* Test N has the input and the answer N, from 1, and is worth 10 points. */
static Problem *echo_problem(guint tests)
{
	Problem *problem = problem_new("test", "echo", NULL);
	const Checker *lines = problem_keep_checker(problem, moj_lines_checker_new());

	problem->score_kind = SCORE_POINTS;
	for (guint i = 1; i <= tests; i++) {
		g_autofree char *number = g_strdup_printf("%u\n", i);
		Test *test = problem_add_test(problem, problem->root, "test");

		test->input.bytes = bytes_of(number);
		test->answer.bytes = bytes_of(number);
		test->checker = lines;
		test->points = 10;
		test->limits.time_s = 20;
	}
	return problem;
}

static Test *test_at(const Problem *problem, guint index)
{
	return problem->tests->pdata[index];
}

static Result *judge_with(const Problem *problem, const char *text, const JudgeOptions *options)
{
	g_autoptr(Program) program = script(text);

	return judge_submission(problem, program, options);
}

/* `expected` is like "AC 10". */
static void expect(const char *rule, const Problem *problem, const char *text, const char *expected)
{
	g_autoptr(Result) result = judge_with(problem, text, NULL);
	g_autofree char *found = g_strdup_printf("%s %g", verdict_code(result->verdict), result->score);

	if (strcmp(found, expected) != 0)
		fail_msg("%s: expected %s, found %s (%s)", rule, expected, found,
		         result->error != NULL ? result->error->message : "no error");
}

static void test_conventions(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule;
		Convention convention;
		ScoreUse scores;
		const char *checker, *expected;
	} cases[] = {
#define ICPC(scores) CONVENTION_ICPC, SCORES_##scores
		{ "testlib's order", CONVENTION_TESTLIB, 0, "[ \"$(cat $1 $2 $3 | xargs)\" = '1 out 1' ]",
		  "AC 10" },
		{ "testlib's failure", CONVENTION_TESTLIB, 0, "exit 3", "JE 0" },
		{ "a script's order", CONVENTION_SCORE_LINE, 0, "[ $(cat $3) = out ]", "AC 10" },
		{ "the last score line wins", CONVENTION_SCORE_LINE, 0, "echo score=1; echo ' score = .25 '",
		  "PC 2.5" },
		{ "a score of 0 is wrong", CONVENTION_SCORE_LINE, 0, "echo score=0", "WA 0" },
		{ "so is exit 2, whatever the score", CONVENTION_SCORE_LINE, 0, "echo score=7; exit 2", "WA 0" },
		{ "a score is a share", CONVENTION_SCORE_LINE, 0, "echo score=7", "JE 0" },
		{ "a validator reads the output", ICPC(IGNORED), "[ $(cat) = out ] && [ $3 != ${3%/} ] && exit 42",
		  "AC 10" },
		{ "43 rejects", ICPC(IGNORED), "exit 43", "WA 0" },
		{ "0 is a failure", ICPC(IGNORED), "exit 0", "JE 0" },
		{ "a score can be ignored", ICPC(IGNORED), "echo 3 >$3/score.txt; exit 42", "AC 10" },
		{ "a score replaces the points", ICPC(OPTIONAL), "echo 3.5 >$3/score.txt; exit 42", "AC 3.5" },
		{ "but cannot pass them", ICPC(OPTIONAL), "echo 11 >$3/score.txt; exit 42", "JE 0" },
		{ "a multiplier scales them", ICPC(OPTIONAL), "echo 0.5 >$3/score_multiplier.txt; exit 42",
		  "AC 5" },
		{ "not both", ICPC(OPTIONAL), "echo 1 | tee $3/score.txt $3/score_multiplier.txt; exit 42",
		  "JE 0" },
		{ "none beside a rejection", ICPC(OPTIONAL), "echo 1 >$3/score.txt; exit 43", "JE 0" },
		{ "none where it is forbidden", ICPC(FORBIDDEN), "echo 1 >$3/score.txt; exit 42", "JE 0" },
		{ "one where it is required", ICPC(REQUIRED), "exit 42", "JE 0" },
		{ "a score is a number", ICPC(REQUIRED), "echo nan >$3/score.txt; exit 42", "JE 0" },
		{ "in a regular file", ICPC(REQUIRED), "ln -s $1 $3/score.txt; exit 42", "JE 0" },
		{ "one pass is the default", ICPC(IGNORED), "touch $3/nextpass.in; exit 42", "JE 0" },
		{ "a checker has a memory limit", ICPC(IGNORED), "head -c 200M /dev/zero | tail -n 1; exit 42",
		  "JE 0" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Problem) problem = echo_problem(1);
		Checker *checker = add_checker(problem, cases[i].convention, cases[i].checker);

		checker->scores = cases[i].scores;
		checker->limits.memory_kb = 32768;
		test_at(problem, 0)->checker = checker;
		test_at(problem, 0)->points_bound = TRUE;
		expect(cases[i].rule, problem, "echo out", cases[i].expected);
	}
}

static void test_a_checker_that_hangs_fails_once(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(1000);
	Checker *checker = add_checker(problem, CONVENTION_TESTLIB, "sleep 600");

	checker->limits = (Limits){ .clock = TIMED_BY_WALL, .time_s = 0.3 };
	problem_add_rules(problem, "sh")->checker = checker;
	expect("it is killed", problem, "cat", "JE 0");
}

static void test_every_checker_must_accept_and_words_are_kept(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(1);
	Checker *first = add_checker(problem, CONVENTION_ICPC,
	                             "echo -n $4 >$3/judgemessage.txt; echo -n team >$3/teammessage.txt; exit 42");
	g_autoptr(Result) result = NULL;

	first->arguments = g_strsplit("judge", " ", -1);
	first->next = test_at(problem, 0)->checker;
	test_at(problem, 0)->checker = first;
	expect("the second rejects", problem, "echo 2", "WA 0");
	result = judge_with(problem, "cat", NULL);
	assert_string_equal(result_test(result, 0)->check.message, "judge");
	assert_string_equal(result_test(result, 0)->check.feedback, "team");
}

static void test_passes(void **state [[maybe_unused]])
{
	/* It wants each number doubled, until 8. Its notes last from pass to pass. */
	static const char validator[] =
		"read -r in <$1; $4 $in; read -r out; [ \"$out\" = $((2 * in)) ] || exit 43;"
		"echo >>$3/notes; wc -l <$3/notes >$3/score.txt;"
		"[ $out = 8 ] || echo $out >$3/nextpass.in; exit 42";

	for (int interactive = 0; interactive < 2; interactive++) {
		g_autoptr(Problem) problem = echo_problem(1);
		Checker *checker = add_checker(problem, CONVENTION_ICPC, validator);
		Test *test = test_at(problem, 0);

		checker->arguments = g_strsplit("echo", " ", -1);
		checker->scores = SCORES_REQUIRED;
		test->checker = interactive ? NULL : checker;
		test->referee = interactive ? checker : NULL;
		test->passes = 3;
		expect("each pass is fresh", problem, "read -r n; mkdir /tmp/mine && echo $((2 * n))", "AC 3");
		expect("a later pass can fail", problem, "read -r n; echo 2", "WA 0");
		test->passes = 2;
		expect("too many passes", problem, "read -r n; echo $((2 * n))", "JE 0");
	}
}

static void test_graders(void **state [[maybe_unused]])
{
	static const char *const cases[][3] = {
		{ "it gets lines and arguments", "[ \"$(xargs) $1\" = 'AC 10 WA 0 flag' ] && echo AC 7.5",
		  "AC 7.5" },
		{ "it can reject", "echo TLE 1", "TLE 1" },
		{ "it must exit 0", "echo AC 1; exit 1", "JE 0" },
		{ "and print one line", "cat", "JE 0" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Problem) problem = echo_problem(2);

		problem->root->grader = script(cases[i][1]);
		problem->root->grader_arguments = g_strsplit("flag", " ", -1);
		expect(cases[i][0], problem, "echo 1", cases[i][2]);
	}
}

static void test_files_arguments_and_a_check_after_the_run(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(1);
	Checker *after = add_checker(problem, CONVENTION_AFTER_RUN, NULL);
	Test *test = test_at(problem, 0);

	test->arguments = g_strsplit("a b,c", ",", -1);
	named_data_add(&test->files, "deep/given", NULL);
	((NamedData *)test->files->pdata[0])->data.bytes = bytes_of("1\n");
	expect("files and arguments", problem, "[ \"$1\" = 'a b' ] && echo >>deep/given && cat deep/given",
	       "AC 10");
	expect("an exit code counts", problem, "cat; exit 3", "RE 0");
	test->any_exit = TRUE;
	expect("unless any will do", problem, "cat; kill -SEGV $$", "AC 10");
	after->arguments = g_strsplit("bash,-c,echo start; cat made", ",", -1);
	test->checker = after;
	expect("the check sees what the run left", problem, "cp deep/given made", "AC 10");
	expect("and not its output", problem, "cat", "WA 0");
	expect("a link is the submission's fault", problem, "ln -s deep/given made", "WA 0");
}

static void test_twins_share_a_run(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(0);
	const Checker *lines = problem->checkers->pdata[0];
	Group *stopping = problem_add_group(problem, problem->root, "stopping");
	g_autoptr(Result) result = NULL;

	/* The first of the twins is skipped, so the second has to run. */
	stopping->stop_on = VERDICTS_FAILING;
	for (guint i = 0; i < 4; i++) {
		Test *test = problem_add_test(problem, i < 2 ? stopping : problem->root, "test");

		test->answer.bytes = bytes_of(i == 0 ? "no" : "");
		test->checker = lines;
		test->points = i;
		test->twin = i > 1 ? test_at(problem, 1) : NULL;
	}
	result = judge_with(problem, "true", &(JudgeOptions){ .lanes = 3 });
	assert_int_equal(result_test(result, 1)->verdict, VERDICT_SKIPPED);
	assert_int_equal(result_test(result, 3)->usage.ended_at_us, result_test(result, 2)->usage.ended_at_us);
	assert_true(result->score == 2 + 3);
}

static void test_the_other_limit_and_a_rerun(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(2);
	g_autoptr(Result) other = NULL, rerun = NULL;

	for (guint i = 0; i < 2; i++)
		test_at(problem, i)->limits.clock = TIMED_BY_WALL;
	problem->default_rules = (Rules){ .time_s = 0.05, .other_time_s = 20 };
	other = judge_with(problem, "sleep 0.6; echo 1", &(JudgeOptions){ .judge_other_limit = TRUE });
	assert_int_equal(other->verdict, VERDICT_TIME_LIMIT);
	assert_int_equal(result_test(other, 0)->other_verdict, VERDICT_ACCEPTED);
	assert_int_equal(result_test(other, 1)->other_verdict, VERDICT_WRONG_ANSWER);

	for (guint i = 0; i < 2; i++)
		test_at(problem, i)->limits.clock = TIMED_BY_CPU;
	rerun = judge_with(problem, "while :; do :; done", NULL);
	assert_true(result_test(rerun, 0)->rerun && !result_test(rerun, 1)->rerun);
}

static void count_lane(guint lane, gpointer data)
{
	*(guint *)data += lane;
}

static void test_lanes_are_pinned_and_released(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(4);
	g_autofree char *cpu = g_strdup_printf("%d", sched_getcpu());
	char *lists[] = { cpu, cpu, cpu, NULL };
	guint released = 0;
	JudgeOptions options = { .lanes = 2, .cpu_lists = lists, .on_lane_done = count_lane, .data = &released };
	g_autoptr(Result) result = judge_with(problem, "[ $(nproc) = 1 ] && cat", &options);

	assert_int_equal(result->accepted, 4);
	assert_int_equal(released, 1 + 2);
}

static void test_excerpts_show_the_difference_within_a_budget(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(300);
	g_autoptr(GString) numbers = g_string_new(NULL);
	g_autoptr(Result) result = NULL;
	const Excerpt *output;
	gsize kept = 0;

	for (guint i = 1; i <= 9000; i++)
		g_string_append_printf(numbers, "%u\n", i == 1000 ? 0 : i);
	for (guint i = 0; i < problem->tests->len; i++) {
		data_clear(&test_at(problem, i)->answer);
		test_at(problem, i)->answer.bytes = g_bytes_new_static(numbers->str, numbers->len);
	}
	result = judge_with(problem, "exec seq 9000", NULL);
	output = &result_test(result, 0)->output;
	assert_int_equal(output->line, 997);
	assert_true(g_str_has_prefix(g_bytes_get_data(output->bytes, NULL), "997\n998\n999\n1000\n"));
	assert_true(g_str_has_prefix(g_bytes_get_data(result_test(result, 0)->answer.bytes, NULL),
	                             "997\n998\n999\n0\n"));
	for (guint i = 0; i < result->tests->len; i++)
		kept += result_test(result, i)->output.bytes != NULL;
	assert_in_range(kept, 80, 110);
}

static guint count_descriptors(void)
{
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, "/proc/self/fd", NULL);

	return names->len;
}

static void judge_failures(Problem *problem)
{
	const Checker *failing = add_checker(problem, CONVENTION_ICPC, "exit 1");

	expect("a crash", problem, "kill -SEGV $$", "RE 0");
	test_at(problem, 0)->referee = failing;
	expect("a failed referee", problem, "cat", "JE 0");
	test_at(problem, 0)->referee = NULL;
	problem->default_rules.checker = failing;
	expect("a failed checker", problem, "cat", "JE 0");
	problem->default_rules.checker = NULL;
	expect("and then a right answer", problem, "cat", "AC 10");
}

static void test_failures_leave_no_descriptor(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = echo_problem(1);
	guint before;

	judge_failures(problem);
	before = count_descriptors();
	for (guint i = 0; i < 10; i++)
		judge_failures(problem);
	assert_in_range(count_descriptors(), 0, before);
}

static void test_banners(void **state [[maybe_unused]])
{
	static const struct {
		Language language;
		const char *printed, *kept;
	} cases[] = {
		{ { .drop_first_lines = 2 }, "a\nb\nc\nd", "c\nd" },
		{ { .drop_first_lines = 1, .drop_last_lines = 2 }, "a\nb\n\nd\n", "b\n" },
		{ { .drop_last_lines = 1 }, "a\nb", "a\n" },
		{ { .drop_first_lines = 2, .drop_last_lines = 2 }, "a\nb\nc\n", "" },
		{ { .drop_carriage_returns = TRUE }, "a\r\n\rb", "a\nb" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GBytes) printed = bytes_of(cases[i].printed), kept = NULL;
		auto_fd int from = data_open(&(Data){ .bytes = printed }, NULL), to = memory_file_new(NULL);

		assert_true(banner_remove(&cases[i].language, from, to, NULL));
		kept = file_read(to, 0, 100, NULL);
		assert_string_equal(g_bytes_get_data(kept, NULL), cases[i].kept);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_conventions),
		cmocka_unit_test(test_a_checker_that_hangs_fails_once),
		cmocka_unit_test(test_every_checker_must_accept_and_words_are_kept),
		cmocka_unit_test(test_passes),
		cmocka_unit_test(test_graders),
		cmocka_unit_test(test_files_arguments_and_a_check_after_the_run),
		cmocka_unit_test(test_twins_share_a_run),
		cmocka_unit_test(test_the_other_limit_and_a_rerun),
		cmocka_unit_test(test_lanes_are_pinned_and_released),
		cmocka_unit_test(test_excerpts_show_the_difference_within_a_budget),
		cmocka_unit_test(test_failures_leave_no_descriptor),
		cmocka_unit_test(test_banners),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
