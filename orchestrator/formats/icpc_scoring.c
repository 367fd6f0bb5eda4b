/* How groups are scored: by graders in the legacy format, by max_score and its kin in the current one. */
#include "formats/icpc_parts.h"

#include "check/number.h"
#include "model/error.h"

#include <math.h>

const Yml *scope_get(const Scope *scope, const char *key)
{
	for (; scope != NULL; scope = scope->parent)
		if (yml_get(scope->top, key) != NULL)
			return yml_get(scope->top, key);
	return NULL;
}

static const Member *member_at(const Group *group, guint index)
{
	return &g_array_index(group->members, Member, index);
}

static gboolean is_sample(const Group *group)
{
	return g_str_equal(group->id, "sample") || g_str_has_prefix(group->id, "sample/");
}

static gboolean is_secret(const Group *group)
{
	return g_str_equal(group->id, "secret");
}

/* The most that its members can give it; infinite if one of them has no bound. */
static double best_score(const Group *group)
{
	double sum = 0, least = INFINITY, most = -INFINITY;
	guint count = 0;

	for (guint i = 0; i < group->members->len; i++) {
		const Member *member = member_at(group, i);
		double points = member->test != NULL ? member->test->points : member->group->points;

		if (member->group != NULL && member->group->ignored)
			continue;
		sum += points;
		least = MIN(least, points);
		most = MAX(most, points);
		count++;
	}
	if (count == 0 || group->aggregation == AGGREGATE_SUM)
		return sum;
	return group->aggregation == AGGREGATE_MIN   ? least
	       : group->aggregation == AGGREGATE_MAX ? most
	                                             : sum / count;
}

/* ---- The legacy format */

static gboolean read_bound(const char *word, double *bound)
{
	*bound = *word == '-' ? -INFINITY : INFINITY;
	return g_str_equal(word + (*word == '-' || *word == '+'), "inf") || number_parse(word, strlen(word), bound);
}

static void read_range(Group *group, const Yml *range)
{
	g_auto(GStrv) words = yml_words(range);

	if (range != NULL && (g_strv_length(words) != 2 || !read_bound(words[0], &group->lowest) ||
	                      !read_bound(words[1], &group->highest) || group->lowest > group->highest))
		yml_fail(range, "must be the lowest and the highest score, such as 0 100");
}

static void ignore_sample(Group *root)
{
	for (guint i = 0; i < root->members->len; i++)
		member_at(root, i)->group->ignored = is_sample(member_at(root, i)->group);
}

static void read_grader_flags(Group *group, const Yml *given)
{
	static const struct {
		const char *word;
		int aggregation, decision;
	} flags[] = {
		{ "sum", AGGREGATE_SUM, -1 },           { "avg", AGGREGATE_AVERAGE, -1 },
		{ "min", AGGREGATE_MIN, -1 },           { "max", AGGREGATE_MAX, -1 },
		{ "worst_error", -1, DECIDE_BY_WORST }, { "no_errors", -1, DECIDE_BY_WORST },
		{ "first_error", -1, DECIDE_BY_FIRST }, { "always_accept", -1, DECIDE_ACCEPTED },
	};
	g_auto(GStrv) words = yml_words(given);

	for (GStrv word = words; *word != NULL; word++) {
		size_t i = 0;

		while (i < G_N_ELEMENTS(flags) && !g_str_equal(*word, flags[i].word))
			i++;
		if (i < G_N_ELEMENTS(flags) && flags[i].aggregation >= 0)
			group->aggregation = (Aggregation)flags[i].aggregation;
		else if (i < G_N_ELEMENTS(flags))
			group->decision = (Decision)flags[i].decision;
		else if (g_str_equal(*word, "accept_if_any_accepted"))
			group->accept_if_any = TRUE;
		else if (!g_str_equal(*word, "ignore_sample"))
			yml_fail(given,
			         "the default grader has no flag '%.100s'; correct it, or set 'grading: custom'",
			         *word);
		else if (group->parent == NULL)
			ignore_sample(group);
	}
}

static gboolean set_grader(const IcpcLoad *load, Group *group, const Scope *scope, GError **error)
{
	g_autoptr(GPtrArray) graders = icpc_list_tools(load, "graders", error);

	if (graders == NULL)
		return FALSE;
	if (graders->len != 1) {
		yml_fail(scope_get(scope, "grading"), "graders/ must hold one program, and it holds %u",
		         graders->len);
		return TRUE;
	}
	group->grader = icpc_tool(load, graders->pdata[0], error);
	group->grader_arguments = yml_words(scope_get(scope, "grader_flags"));
	return group->grader != NULL;
}

static void set_stop_rule(const IcpcLoad *load, Group *group, const Scope *scope)
{
	group->stops_by_member = TRUE;
	if (yml_choice(scope_get(scope, "on_reject"), "break continue", 0) == 1)
		return;
	/* Asking for all tests must change neither verdict nor score, so it goes on only where it cannot. */
	if (load->scoring || group->grader != NULL || group->accept_if_any) {
		group->always_stop_on = VERDICTS_FAILING;
		return;
	}
	group->stop_on = VERDICTS_FAILING;
	if (group->decision == DECIDE_BY_WORST)
		group->decision = DECIDE_BY_FIRST;
}

static gboolean close_legacy_group(const IcpcLoad *load, Group *group, const Scope *scope, GError **error)
{
	double accepted = yml_number(scope_get(scope, "accept_score"), -ICPC_MAX_SCORE, ICPC_MAX_SCORE, 1);
	double rejected = yml_number(scope_get(scope, "reject_score"), -ICPC_MAX_SCORE, ICPC_MAX_SCORE, 0);
	gboolean is_open = FALSE;

	for (guint i = 0; i < group->members->len; i++) {
		Test *test = member_at(group, i)->test;

		if (test == NULL)
			continue;
		test->points = accepted;
		test->failure_points = rejected;
		is_open |= load->kind.scored_by_validator;
	}
	if (yml_choice(scope_get(scope, "grading"), "default custom", 0) == 0)
		read_grader_flags(group, scope_get(scope, "grader_flags"));
	else if (!set_grader(load, group, scope, error))
		return FALSE;
	set_stop_rule(load, group, scope);
	if (!load->scoring)
		return TRUE;
	read_range(group, scope_get(scope, "range"));
	group->points = is_open || group->grader != NULL ? group->highest : MIN(best_score(group), group->highest);
	return TRUE;
}

/* ---- The current format */

static void read_requirements(const Problem *problem, Group *group, const Yml *names)
{
	for (guint i = 0; i < yml_count(names); i++) {
		const char *name = yml_text(yml_item(names, i), "");
		Group *found = NULL;

		for (guint j = 1; j < group->index; j++)
			if (g_str_equal(((Group *)problem->groups->pdata[j])->id, name))
				found = problem->groups->pdata[j];
		if (found != NULL && found != group->parent &&
		    (is_sample(found) || found->aggregation == AGGREGATE_ALL))
			g_ptr_array_add(group->prerequisites, found);
		else if (found != NULL || !g_str_equal(name, "sample"))
			yml_fail(names,
			         "'%.100s' must be sample, or an earlier pass-fail group such as secret/easy",
			         name);
	}
}

void icpc_refuse_scoring_keys(const Yml *top, const char *why)
{
	static const char *const keys[] = { "max_score", "score_aggregation", "require_pass" };

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		if (yml_get(top, keys[i]) != NULL)
			yml_fail(yml_get(top, keys[i]), "%s", why);
}

void icpc_open_group(const IcpcLoad *load, Group *group, const Scope *scope)
{
	static const Aggregation aggregations[] = { AGGREGATE_ALL, AGGREGATE_SUM, AGGREGATE_MIN };
	const Yml *most = yml_get(scope->top, "max_score");

	if (load->has_graders)
		return;
	group->decision = DECIDE_BY_FIRST;
	group->ignored = load->scoring && is_sample(group);
	if (!load->scoring || group->ignored || group->parent == NULL) {
		icpc_refuse_scoring_keys(scope->top, load->scoring ? ICPC_ONLY_SECRET_SCORES
		                                                   : "needs 'type: scoring' in problem.yaml");
		group->stop_on = load->scoring ? 0 : VERDICTS_FAILING;
		return;
	}
	group->aggregation = aggregations[yml_choice(yml_get(scope->top, "score_aggregation"), "pass-fail sum min",
	                                             is_secret(group))];
	group->points = is_secret(group) && most == NULL ? 100 : INFINITY;
	if (most != NULL && g_strcmp0(yml_text(most, NULL), "unbounded") != 0)
		group->points = yml_number(most, 0, ICPC_MAX_SCORE, 0);
	group->lowest = 0;
	group->highest = group->points;
	group->stop_on = group->aggregation == AGGREGATE_SUM ? 0 : VERDICTS_FAILING;
	read_requirements(load->problem, group, yml_get(scope->top, "require_pass"));
}

static gboolean close_current_group(const IcpcLoad *load, Group *group, GError **error)
{
	guint count = group->members->len, tests = 0;

	if (!load->scoring || group->ignored)
		return TRUE;
	for (guint i = 0; i < count; i++) {
		Test *test = member_at(group, i)->test;

		tests += test != NULL;
		if (test == NULL || isinf(group->points) || group->aggregation == AGGREGATE_ALL)
			continue;
		test->points = group->aggregation == AGGREGATE_SUM ? group->points / count : group->points;
		test->points_bound = TRUE;
	}
	if (group->parent == NULL) {
		group->points = best_score(group);
		return TRUE;
	}
	if (tests > 0 && tests < count)
		return fail_with(error, ERROR_PROBLEM,
		                 "%s/data/%s holds both tests and groups; put each test in a folder that has a "
		                 "test_group.yaml",
		                 load->top, group->id);
	if (count == 0 && !is_secret(group))
		return fail_with(error, ERROR_PROBLEM, "%s/data/%s holds no test; add one, or remove it", load->top,
		                 group->id);
	if (isinf(group->points) && (group->aggregation == AGGREGATE_ALL || (tests > 0 && !load->kind.custom) ||
	                             (!is_secret(group) && !isinf(group->parent->points))))
		return fail_with(error, ERROR_PROBLEM,
		                 "%s/data/%s/test_group.yaml: say what the group is worth, as 'max_score: 20'",
		                 load->top, group->id);
	if (tests == 0 && group->aggregation != AGGREGATE_ALL && best_score(group) > group->points * (1 + 1e-9))
		return fail_with(error, ERROR_PROBLEM,
		                 "%s/data/%s/test_group.yaml: its groups are worth %g, so set 'max_score: %g'",
		                 load->top, group->id, best_score(group), best_score(group));
	return TRUE;
}

/* ---- Both */

ScoreUse icpc_score_use(const IcpcLoad *load, const Group *group)
{
	if (load->has_graders)
		return load->kind.scored_by_validator ? SCORES_REQUIRED
		       : load->kind.legacy            ? SCORES_IGNORED
		                                      : SCORES_OPTIONAL;
	if (!load->scoring || is_sample(group))
		return SCORES_IGNORED;
	if (group->aggregation == AGGREGATE_ALL)
		return SCORES_FORBIDDEN;
	return isinf(group->points) ? SCORES_REQUIRED : SCORES_OPTIONAL;
}

static void finish_scoring(Problem *problem)
{
	problem->score_kind = isinf(problem->root->points) ? SCORE_RANK : SCORE_POINTS;
	for (guint i = 0; i < problem->groups->len; i++) {
		Group *group = problem->groups->pdata[i];

		group->listed = group->parent != NULL && is_secret(group->parent);
		if (!isfinite(group->points))
			group->points = 0;
	}
}

gboolean icpc_close_group(const IcpcLoad *load, Group *group, const Scope *scope, GError **error)
{
	if (!(load->has_graders ? close_legacy_group(load, group, scope, error)
	                        : close_current_group(load, group, error)))
		return FALSE;
	if (group->parent == NULL && load->scoring)
		finish_scoring(load->problem);
	return TRUE;
}
