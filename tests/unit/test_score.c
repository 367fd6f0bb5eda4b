/* The scorer alone, and under the scheduler. */
#include "judge/schedule.h"
#include "judge/score.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A letter for each Verdict. */
static const char letters[] = ".APWTMORCJ";

static Verdict verdict_of(char letter)
{
	return (Verdict)(strchr(letters, letter) - letters);
}

static Result *result_for(const Problem *problem)
{
	return result_new(problem, &(Program){});
}

static void add(Scorer *scorer, Result *result, guint index, Verdict verdict)
{
	TestResult *test = result_test(result, index);

	if (!scorer_skips(scorer, test->test)) {
		test->verdict = verdict;
		test->check = (Check){ .verdict = verdict, .has_share = verdict == VERDICT_PARTIAL, .share = 0.5 };
	}
	scorer_add(scorer, test->test);
}

/* The tests' verdicts, the result's and its score, as "AW.. W 10". */
static char *describe(const Result *result)
{
	GString *text = g_string_new(NULL);

	for (guint i = 0; i < result->tests->len; i++)
		g_string_append_c(text, letters[result_test(result, i)->verdict]);
	g_string_append_printf(text, " %c %g", letters[result->verdict], result->score);
	return g_string_free(text, FALSE);
}

static Result *score_serially(const Problem *problem, const char *runs, gboolean run_all, GStrv only)
{
	Result *result = result_for(problem);
	g_autoptr(Scorer) scorer = scorer_new(result, run_all, only, NULL, NULL);

	for (guint i = 0; i < problem->tests->len; i++)
		add(scorer, result, i, verdict_of(runs[i]));
	scorer_finish(scorer);
	return result;
}

typedef struct {
	const char *rule, *runs, *expected;
	Group root, first, second; /* only their settings */
	gboolean depends, interleaved, run_all, as_percentage;
	double penalty;
	const char *only;
} Case;

static void configure(Group *group, const Group *settings)
{
	group->aggregation = settings->aggregation;
	group->decision = settings->decision;
	group->accept_if_any = settings->accept_if_any;
	group->ignored = settings->ignored;
	group->points = settings->points;
	group->base = settings->base;
	group->floor = settings->floor != 0 ? settings->floor : group->floor;
	group->highest = settings->highest != 0 ? settings->highest : group->highest;
	group->stop_on = settings->stop_on;
	group->always_stop_on = settings->always_stop_on;
	group->stops_by_member = settings->stops_by_member;
}

/* Two groups of two tests, t0 to t3, worth 10 points each. A time limit is worse than a wrong answer. */
static Problem *problem_of(const Case *row)
{
	Problem *problem = problem_new("test", "test", "/");
	Group *groups[] = { problem_add_group(problem, problem->root, "first"),
		            problem_add_group(problem, problem->root, "second") };

	problem->score_kind = row->as_percentage ? SCORE_TESTS : SCORE_POINTS;
	problem->severity[VERDICT_TIME_LIMIT] = problem->severity[VERDICT_MEMORY_LIMIT] = 1;
	configure(problem->root, &row->root);
	configure(groups[0], &row->first);
	configure(groups[1], &row->second);
	if (row->depends)
		g_ptr_array_add(groups[1]->prerequisites, groups[0]);
	for (guint i = 0; i < 4; i++) {
		g_autofree char *name = g_strdup_printf("t%u", i);
		Test *test = problem_add_test(problem, groups[row->interleaved ? i % 2 : i / 2], name);

		test->points = 10;
		test->failure_points = -row->penalty;
	}
	return problem;
}

#define STOPS .stop_on = VERDICTS_FAILING
#define ALL .aggregation = AGGREGATE_ALL, .points = 50

static const Case cases[] = {
	{ "points add up", "AWAA", .expected = "AWAA W 30" },
	{ "a share earns its part", "APAA", .expected = "APAA P 35" },
	{ "the worst verdict wins", "WATA", .expected = "WATA T 20" },
	{ "the earlier test wins a tie, across groups", "AMTA", "AMTA M 20", .interleaved = TRUE },
	{ "the first failure can win", "WATA", "WATA W 20", .root = { .decision = DECIDE_BY_FIRST } },
	{ "a group can accept always", "WWAA", "WWAA A 20", .first = { .decision = DECIDE_ACCEPTED } },
	{ "one accepted member can do", "AAWW", "AAWW A 20", .root = { .accept_if_any = TRUE } },
	{ "a judge error is not forgiven, and ends all", "AJAA", "AJ.. J 0",
	  .root = { .decision = DECIDE_ACCEPTED } },
	{ "nor is it ignored", "JAAA", "J... J 0", .first = { .ignored = TRUE } },
	{ "all or nothing", "AAAW", "AAAW W 50", .first = { ALL }, .second = { ALL } },
	{ "the minimum", "APAA", "APAA P 25", .first = { .aggregation = AGGREGATE_MIN } },
	{ "the maximum", "WPAA", "WPAA W 25", .first = { .aggregation = AGGREGATE_MAX } },
	{ "the average", "APAA", "APAA P 27.5", .first = { .aggregation = AGGREGATE_AVERAGE } },
	{ "penalties come off the base", "WWAW", "WWAW W 12", .root = { .base = 5 }, .penalty = 1 },
	{ "but not below the floor", "WWWW", "WWWW W 1", .root = { .base = 5, .floor = 1 }, .penalty = 2 },
	{ "a score out of range is a judge error", "AAAA", "AA.. J 0", .first = { .highest = 15 } },
	{ "an ignored group neither scores nor stops",
	  "WAAA",
	  "WAAA A 20",
	  .root = { STOPS },
	  { .ignored = TRUE } },
	{ "the root stops at a test of any group", "WAAA", "W... W 0", .root = { STOPS } },
	{ "or after the group", "WAAA", "WA.. W 10", .root = { STOPS, .stops_by_member = TRUE } },
	{ "a group stops only itself", "WAAA", "W.AA W 20", .first = { STOPS } },
	{ "all tests can be asked for", "WAAA", "WAAA W 30", .root = { STOPS }, .run_all = TRUE },
	{ "some stops hold even then", "TWAA", "TW.. T 0",
	  .root = { .always_stop_on = VERDICT_BIT(VERDICT_WRONG_ANSWER) }, .run_all = TRUE },
	{ "a group cut short earns no points",
	  "AWAA",
	  "AW.. W 0",
	  .root = { STOPS },
	  { ALL },
	  .interleaved = TRUE },
	{ "nor a minimum",
	  "AWAA",
	  "AW.. W 0",
	  .root = { STOPS },
	  { .aggregation = AGGREGATE_MIN },
	  .interleaved = TRUE },
	{ "a failed dependency skips a group", "APAA", "AP.. P 15", .depends = TRUE, .run_all = TRUE },
	{ "a passed one does not", "AAAW", "AAAW W 30", .depends = TRUE },
	{ "nor one that was not asked for", "WWAA", "...A A 10", .depends = TRUE, .only = "*3" },
	{ "asking for no test is an error", "AAAA", ".... J 0", .only = "none" },
	{ "a percentage is rounded down", "AAWW", "AAWW W 66", .root = { .points = 30 }, .as_percentage = TRUE },
};

static void test_rules(void **state [[maybe_unused]])
{
	for (const Case *row = cases; row < cases + G_N_ELEMENTS(cases); row++) {
		char *only[] = { (char *)row->only, NULL };
		g_autoptr(Problem) problem = problem_of(row);
		g_autoptr(Result) result =
			score_serially(problem, row->runs, row->run_all, row->only != NULL ? only : NULL);
		g_autofree char *found = describe(result);

		if (strcmp(found, row->expected) != 0)
			fail_msg("%s: expected '%s', found '%s'", row->rule, row->expected, found);
	}
}

static void test_no_tests_earn_the_base(void **state [[maybe_unused]])
{
	g_autoptr(Problem) problem = problem_new("test", "test", "/");
	g_autoptr(Result) result = NULL;

	problem->score_kind = SCORE_POINTS;
	problem->root->base = 5;
	result = score_serially(problem, "", FALSE, NULL);
	assert_int_equal(result->verdict, VERDICT_ACCEPTED);
	assert_true(result->score == 5);
}

#define RANDOM_TESTS 90

typedef struct {
	Result *result;
	Scorer *scorer;
	char runs[RANDOM_TESTS];
	guint delays_us[RANDOM_TESTS];
	gboolean doubted[RANDOM_TESTS];
	gint running, alive, crowded, lanes_done;
	gint rerun; /* 1 + the job that is to run alone */
	guint next;
} Race;

static gboolean race_skips(guint job, gpointer data)
{
	const Race *race = data;

	return scorer_skips(race->scorer, result_test(race->result, job)->test);
}

static gpointer race_run(guint job, int cancel_fd [[maybe_unused]], gpointer data)
{
	Race *race = data;
	gboolean is_rerun = g_atomic_int_get(&race->rerun) == (gint)job + 1;
	gint beside = g_atomic_int_add(&race->running, 1);

	if (race->delays_us[job] > 0)
		g_usleep(race->delays_us[job]);
	beside += g_atomic_int_add(&race->running, -1) - 1;
	if (is_rerun && beside > 0)
		g_atomic_int_inc(&race->crowded);
	g_atomic_int_inc(&race->alive);
	return race->doubted[job] && !is_rerun ? (gpointer) "?" : &race->runs[job];
}

static void race_discard(gpointer outcome [[maybe_unused]], gpointer data)
{
	g_atomic_int_add(&((Race *)data)->alive, -1);
}

static void race_lane_done(guint lane [[maybe_unused]], gpointer data)
{
	g_atomic_int_inc(&((Race *)data)->lanes_done);
}

static gboolean race_commit(guint job, gpointer outcome, gpointer data)
{
	Race *race = data;
	const char *letter = outcome != NULL ? outcome : ".";

	g_assert_cmpuint(job, ==, race->next);
	if (outcome != NULL)
		race_discard(outcome, race);
	if (*letter == '?') {
		g_atomic_int_set(&race->rerun, (gint)job + 1);
		return FALSE;
	}
	add(race->scorer, race->result, race->next++, verdict_of(*letter));
	return TRUE;
}

static Problem *random_problem(GRand *random)
{
	Problem *problem = problem_new("test", "test", "/");
	Group *group = problem->root;

	problem->score_kind = SCORE_POINTS;
	problem->root->stop_on = g_rand_int_range(random, 0, 4) == 0 ? VERDICT_BIT(VERDICT_TIME_LIMIT) : 0;
	for (guint i = 0; i < RANDOM_TESTS; i++) {
		if (g_rand_int_range(random, 0, 8) == 0) {
			Group *before = group;

			group = problem_add_group(problem, g_rand_boolean(random) ? group : problem->root, "group");
			group->aggregation = g_rand_int_range(random, 0, AGGREGATE_AVERAGE + 1);
			group->stop_on = g_rand_int(random) & VERDICTS_FAILING;
			group->stops_by_member = g_rand_boolean(random);
			group->points = 100;
			if (group->parent != before && g_rand_boolean(random))
				g_ptr_array_add(group->prerequisites, before);
		}
		problem_add_test(problem, group, "test")->points = i;
	}
	return problem;
}

static void run_race(const Problem *problem, GRand *random, Race *race)
{
	g_autoptr(Scorer) scorer = scorer_new(race->result, FALSE, NULL, NULL, NULL);
	Workload workload = { .jobs = problem->tests->len,
		              .lanes = (guint)g_rand_int_range(random, 1, 7),
		              .data = race,
		              .skips = race_skips,
		              .run = race_run,
		              .discard = race_discard,
		              .lane_done = race_lane_done,
		              .commit = race_commit };

	race->scorer = scorer;
	for (guint i = 0; i < RANDOM_TESTS; i++) {
		race->runs[i] = "PWTAAAAAAAAAAAAAAAAAAAAA"[g_rand_int_range(random, 0, 24)];
		race->delays_us[i] =
			g_rand_int_range(random, 0, 4) == 0 ? (guint)g_rand_int_range(random, 1, 400) : 0;
		race->doubted[i] = g_rand_int_range(random, 0, 20) == 0;
	}
	assert_true(schedule_run(&workload, NULL));
	scorer_finish(scorer);
	race->scorer = NULL;
	assert_int_equal(race->lanes_done, workload.lanes - 1);
}

static void test_any_finishing_order_gives_the_serial_result(void **state [[maybe_unused]])
{
	for (guint32 seed = 1; seed <= 150; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(Problem) problem = random_problem(random);
		g_autoptr(Result) parallel = result_for(problem);
		g_autoptr(Result) serial = NULL;
		g_autofree char *found = NULL, *expected = NULL;
		Race race = { .result = parallel };

		run_race(problem, random, &race);
		serial = score_serially(problem, race.runs, FALSE, NULL);
		found = describe(parallel);
		expected = describe(serial);
		if (strcmp(found, expected) != 0 || parallel->decider != serial->decider)
			fail_msg("seed %u: expected '%s', found '%s'", seed, expected, found);
		assert_int_equal(race.alive, 0);
		assert_int_equal(race.crowded, 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_rules),
		cmocka_unit_test(test_no_tests_earn_the_base),
		cmocka_unit_test(test_any_finishing_order_gives_the_serial_result),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
