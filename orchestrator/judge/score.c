#include "judge/score.h"

#include "model/error.h"

#include <math.h>

/* Sums of decimal fractions miss their bounds by a hair. */
#define SCORE_SLACK 1e-9

typedef struct {
	guint waiting;      /* tests beneath it that have not been added */
	gboolean settled;   /* its result is final */
	Verdict stopped_by; /* what made its own stop rule act, if anything did */
	gint stopped;       /* atomic */
	gint flawed;        /* atomic: a test beneath it was wanted, and not accepted */
} GroupState;

struct Scorer {
	Result *result;
	gboolean run_all;
	GStrv only;
	GradeFunction grade;
	gpointer data;
	GroupState *groups;
};

Scorer *scorer_new(Result *result, gboolean run_all, GStrv only, GradeFunction grade, gpointer data)
{
	const Problem *problem = result->problem;
	Scorer *scorer = g_new(Scorer, 1);

	*scorer = (Scorer){ result, run_all, only, grade, data, g_new0(GroupState, problem->groups->len) };
	for (guint i = 0; i < problem->tests->len; i++)
		for (const Group *group = result_test(result, i)->test->group; group != NULL; group = group->parent)
			scorer->groups[group->index].waiting++;
	return scorer;
}

void scorer_free(Scorer *scorer)
{
	g_free(scorer->groups);
	g_free(scorer);
}

static GroupState *state_of(const Scorer *scorer, const Group *group)
{
	return &scorer->groups[group->index];
}

static gboolean is_wanted(const Scorer *scorer, const Test *test)
{
	for (GStrv glob = scorer->only; glob != NULL && *glob != NULL; glob++)
		if (test_is_named(test, *glob))
			return TRUE;
	return scorer->only == NULL;
}

static gboolean is_closed(const Scorer *scorer, const Group *group)
{
	for (guint i = 0; i < group->prerequisites->len; i++)
		if (g_atomic_int_get(&state_of(scorer, group->prerequisites->pdata[i])->flawed))
			return TRUE;
	return g_atomic_int_get(&state_of(scorer, group)->stopped);
}

gboolean scorer_skips(const Scorer *scorer, const Test *test)
{
	for (const Group *group = test->group; group != NULL; group = group->parent)
		if (is_closed(scorer, group))
			return TRUE;
	return !is_wanted(scorer, test);
}

static Mark mark_of(const Scorer *scorer, const Member *member)
{
	const GroupResult *group;

	if (member->group == NULL) {
		const TestResult *test = result_test(scorer->result, member->test->index);

		return (Mark){ test->verdict, test->score, test->verdict != VERDICT_SKIPPED, member->test };
	}
	group = result_group(scorer->result, member->group->index);
	return (Mark){ group->verdict, group->score, group->complete, group->decider };
}

static gboolean outranks(const Problem *problem, Decision decision, const Mark *one, const Mark *other)
{
	if ((one->verdict == VERDICT_JUDGE_ERROR) != (other->verdict == VERDICT_JUDGE_ERROR))
		return one->verdict == VERDICT_JUDGE_ERROR;
	if (decision == DECIDE_BY_WORST && problem->severity[one->verdict] != problem->severity[other->verdict])
		return problem->severity[one->verdict] > problem->severity[other->verdict];
	return one->decider != NULL && other->decider != NULL && one->decider->index < other->decider->index;
}

static void decide(const Problem *problem, const GArray *marks, GroupResult *result)
{
	const Group *group = result->group;
	gboolean forgiven = group->decision == DECIDE_ACCEPTED;
	const Mark *failure = NULL;

	for (guint i = 0; i < marks->len; i++) {
		const Mark *mark = &g_array_index(marks, Mark, i);

		if (mark->verdict == VERDICT_ACCEPTED)
			forgiven |= group->accept_if_any;
		else if (failure == NULL || outranks(problem, group->decision, mark, failure))
			failure = mark;
	}
	result->verdict = VERDICT_ACCEPTED;
	if (failure != NULL && (!forgiven || failure->verdict == VERDICT_JUDGE_ERROR)) {
		result->verdict = failure->verdict;
		result->decider = failure->decider;
	}
}

/* `unrun` members count as scores of 0. */
static double aggregate(const Group *group, const GArray *marks, guint unrun)
{
	double sum = 0, least = unrun > 0 ? 0 : INFINITY, most = unrun > 0 ? 0 : -INFINITY;
	gboolean all = unrun == 0;

	for (guint i = 0; i < marks->len; i++) {
		const Mark *mark = &g_array_index(marks, Mark, i);

		sum += mark->score;
		least = MIN(least, mark->score);
		most = MAX(most, mark->score);
		all &= mark->verdict == VERDICT_ACCEPTED && mark->complete;
	}
	if (group->aggregation == AGGREGATE_ALL)
		return all ? group->points : 0;
	if (group->aggregation == AGGREGATE_SUM || marks->len == 0)
		return sum;
	if (group->aggregation == AGGREGATE_AVERAGE)
		return sum / (marks->len + unrun);
	return group->aggregation == AGGREGATE_MIN ? least : most;
}

static gboolean is_above(double score, double bound)
{
	return score - bound > SCORE_SLACK * MAX(1, fabs(score));
}

static gboolean fold(const Scorer *scorer, const GArray *marks, guint unrun, GroupResult *result, GError **error)
{
	const Group *group = result->group;

	decide(scorer->result->problem, marks, result);
	if (result->verdict == VERDICT_JUDGE_ERROR)
		return TRUE;
	if (group->grader == NULL)
		result->score = MAX(group->base + aggregate(group, marks, unrun), group->floor);
	else if (!scorer->grade(marks, result, scorer->data, error))
		return FALSE;
	if (result->verdict == VERDICT_ACCEPTED)
		result->decider = NULL;
	/* The score beside a failure is often a plain 0, whatever the range. */
	if (is_above(result->score, group->highest) ||
	    (result->verdict == VERDICT_ACCEPTED && result->complete && is_above(group->lowest, result->score)))
		return fail_with(error, ERROR_PROBLEM, "the score %g is outside the range from %g to %g",
		                 result->score, group->lowest, group->highest);
	return TRUE;
}

static void fail(Scorer *scorer, GError *error)
{
	result_fail(scorer->result, error);
	g_atomic_int_set(&state_of(scorer, scorer->result->problem->root)->stopped, TRUE);
}

/* Makes a group's result final. Tests beneath it that have not been added will be skipped. */
static void settle(Scorer *scorer, const Group *group)
{
	GroupState *state = state_of(scorer, group);
	GroupResult *result = result_group(scorer->result, group->index);
	g_autoptr(GArray) marks = NULL;
	GError *error = NULL;
	guint unrun = 0;

	if (state->settled)
		return;
	state->settled = result->complete = TRUE;
	marks = g_array_new(FALSE, FALSE, sizeof(Mark));
	for (guint i = 0; i < group->members->len; i++) {
		const Member *member = &g_array_index(group->members, Member, i);
		Mark mark;

		if (member->group != NULL)
			settle(scorer, member->group);
		mark = mark_of(scorer, member);
		if (member->group != NULL && member->group->ignored && mark.verdict != VERDICT_JUDGE_ERROR)
			continue;
		result->complete &= mark.complete;
		if (mark.verdict == VERDICT_SKIPPED)
			unrun++;
		else
			g_array_append_val(marks, mark);
	}
	if (marks->len == 0 && unrun > 0)
		return;
	/* What a group's own stop rule skips is left out of its average or minimum. */
	if (fold(scorer, marks, state->stopped_by != VERDICT_SKIPPED ? 0 : unrun, result, &error))
		return;
	g_prefix_error(&error, "group '%s': ", group->name);
	result->verdict = VERDICT_JUDGE_ERROR;
	result->score = 0;
	fail(scorer, error);
}

static void stop_if_listed(Scorer *scorer, const Group *group, Verdict verdict)
{
	GroupState *state = state_of(scorer, group);
	VerdictSet listed = group->always_stop_on | (scorer->run_all ? 0 : group->stop_on);

	if (verdict_fails(verdict) && verdict_is_in(verdict, listed) && !state->settled) {
		state->stopped_by = verdict;
		g_atomic_int_set(&state->stopped, TRUE);
	}
}

/* Settles the groups that a test's result ends, from the inside out. */
static void settle_upwards(Scorer *scorer, const Group *group)
{
	for (; group != NULL; group = group->parent) {
		const GroupState *state = state_of(scorer, group);
		const GroupResult *result = result_group(scorer->result, group->index);

		if (state->settled || (state->waiting > 0 && state->stopped_by == VERDICT_SKIPPED))
			continue;
		settle(scorer, group);
		if (group->parent != NULL && !group->ignored)
			stop_if_listed(scorer, group->parent, result->verdict);
	}
}

static void score_test(Scorer *scorer, TestResult *result)
{
	const Test *test = result->test;
	const Check *check = &result->check;

	if (result->verdict != VERDICT_ACCEPTED && result->verdict != VERDICT_PARTIAL)
		result->score = result->verdict == VERDICT_JUDGE_ERROR ? 0 : test->failure_points;
	else if (!check->has_score)
		result->score =
			test->points * (check->has_share ? check->share : result->verdict == VERDICT_ACCEPTED);
	else if (!test->points_bound || !is_above(check->score, test->points))
		result->score = check->score;
	else {
		result->verdict = VERDICT_JUDGE_ERROR;
		g_free(result->check.message);
		result->check.message = g_strdup_printf("the checker gave %g points, and the most is %g",
		                                        check->score, test->points);
	}
	if (result->verdict == VERDICT_JUDGE_ERROR)
		fail(scorer, g_error_new(JUDGE_ERROR, ERROR_PROBLEM, "test %s: %s", test->name,
		                         check->message != NULL ? check->message : "the checker failed"));
	scorer->result->accepted += result->verdict == VERDICT_ACCEPTED;
}

void scorer_add(Scorer *scorer, const Test *test)
{
	TestResult *result = result_test(scorer->result, test->index);
	gboolean flaw;

	if (result->verdict != VERDICT_SKIPPED)
		score_test(scorer, result);
	flaw = result->verdict != VERDICT_ACCEPTED && is_wanted(scorer, test);
	for (const Group *group = test->group; group != NULL; group = group->parent) {
		state_of(scorer, group)->waiting--;
		if (flaw)
			g_atomic_int_set(&state_of(scorer, group)->flawed, TRUE);
	}
	for (const Group *group = test->group; group != NULL; group = group->ignored ? NULL : group->parent)
		if (group == test->group || !group->stops_by_member)
			stop_if_listed(scorer, group, result->verdict);
	settle_upwards(scorer, test->group);
}

static double percentage(const Result *result)
{
	const Group *root = result->problem->root;
	double share = root->points > 0 ? result_group(result, root->index)->score / root->points
	                                : (double)result->accepted / MAX(result->tests->len, 1);

	return floor(100 * share + SCORE_SLACK);
}

/* For a result in which only ignored groups ran, or nothing did. */
static void decide_by_tests(Scorer *scorer)
{
	Result *result = scorer->result;

	result->verdict = VERDICT_ACCEPTED;
	for (guint i = 0; i < result->tests->len && result->decider == NULL; i++) {
		if (verdict_fails(result_test(result, i)->verdict)) {
			result->verdict = result_test(result, i)->verdict;
			result->decider = result_test(result, i)->test;
		}
	}
	if (result->decider == NULL && result->accepted == 0)
		fail(scorer, g_error_new_literal(JUDGE_ERROR, ERROR_USAGE, "no test has such a name"));
}

void scorer_finish(Scorer *scorer)
{
	Result *result = scorer->result;
	const Problem *problem = result->problem;
	const GroupResult *root = result_group(result, problem->root->index);

	settle(scorer, problem->root);
	result->decider = root->decider;
	if (result->error != NULL)
		return;
	result->verdict = root->verdict;
	if (root->verdict == VERDICT_SKIPPED)
		decide_by_tests(scorer);
	result->score = problem->score_kind == SCORE_TESTS ? percentage(result) : root->score;
	if (problem->score_kind == SCORE_RANK)
		result->score_max = result->score;
}
