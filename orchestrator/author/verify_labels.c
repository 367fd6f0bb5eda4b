/* Holds a result against its solution's label, and the times against the limit. */
#include "author/verify_parts.h"

#include "judge/calibrate.h"
#include "judge/tool.h"
#include "model/error.h"
#include "report/words.h"

#include <math.h>

#define SCORE_SLACK 1e-6
#define WORDS_MAX 600
#define RUN_FAILURES (VERDICTS_FAILING & ~VERDICT_BIT(VERDICT_COMPILE_ERROR) & ~VERDICT_BIT(VERDICT_JUDGE_ERROR))

static const Expectation *expectation_at(const Solution *solution, guint index)
{
	return &g_array_index(solution->expectations, Expectation, index);
}

gboolean label_needs_all_tests(const Solution *solution)
{
	for (guint i = 0; i < solution->expectations->len; i++) {
		const Expectation *expectation = expectation_at(solution, i);
		VerdictSet failures = expectation->permitted & RUN_FAILURES;

		if (expectation->scope != NULL || expectation->required != 0 || expectation->message != NULL ||
		    (failures != 0 && failures != RUN_FAILURES))
			return TRUE;
	}
	return FALSE;
}

static char *name_verdicts(VerdictSet verdicts)
{
	static const Verdict named[] = { VERDICT_ACCEPTED, VERDICT_WRONG_ANSWER, VERDICT_TIME_LIMIT,
		                         VERDICT_RUNTIME_ERROR };
	GString *text = g_string_new(NULL);

	for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
		if (verdict_is_in(named[i], verdicts))
			g_string_append_printf(text, "%s%s", text->len > 0 ? " or " : "", verdict_label(named[i]));
	return g_string_free(text, FALSE);
}

static char *complain(VerdictSet wanted, Verdict verdict, const TestResult *test)
{
	g_autofree char *names = name_verdicts(wanted);
	const char *message = test != NULL && verdict != VERDICT_TIME_LIMIT ? test->check.message : NULL;
	g_autofree char *words = g_strstrip(g_utf8_make_valid(
		message != NULL ? message : "", message != NULL ? (gssize)MIN(strlen(message), WORDS_MAX) : 0));

	return g_strdup_printf("expected %s, but got %s%s%s%s%s", *names != '\0' ? names : "no verdict at all",
	                       verdict_label(verdict), test != NULL ? " on " : "",
	                       test != NULL ? test->test->name : "", *words != '\0' ? ": " : "", words);
}

static char *check_tests(const Expectation *expectation, const Result *result, gboolean partly)
{
	const char *scope = expectation->scope != NULL ? expectation->scope : "the problem";
	gboolean has_required = expectation->required == 0, has_message = expectation->message == NULL;
	g_autofree char *names = name_verdicts(expectation->required);

	for (guint i = 0; i < result->tests->len; i++) {
		const TestResult *test = result_test(result, i);

		if (test->verdict == VERDICT_SKIPPED || !icpc_glob_matches(expectation->scope, test->test->name))
			continue;
		if (!verdict_is_in(test->verdict, expectation->permitted))
			return complain(expectation->permitted, test->verdict, test);
		has_required |= verdict_is_in(test->verdict, expectation->required);
		has_message = has_message || (test->check.message != NULL &&
		                              strstr(test->check.message, expectation->message) != NULL);
	}
	if (!has_required && !partly)
		return g_strdup_printf("expected %s on some test of %s, but got it on none", names, scope);
	return has_message || partly ? NULL
	                             : g_strdup_printf("expected the validator to say '%s'", expectation->message);
}

static char *check_score(const Expectation *expectation, const Result *result)
{
	for (guint i = 0; i < result->groups->len; i++) {
		const GroupResult *group = result_group(result, i);
		const Group *parent = group->group->parent;
		double score = parent == NULL ? result->score : group->score;

		if (!icpc_glob_matches(expectation->scope, group->group->id) ||
		    (parent != NULL && icpc_glob_matches(expectation->scope, parent->id)) ||
		    (score >= expectation->min_score - SCORE_SLACK &&
		     score <= expectation->max_score + SCORE_SLACK))
			continue;
		return g_strdup_printf("expected a score from %g to %g%s%s, but got %g", expectation->min_score,
		                       expectation->max_score, parent != NULL ? " on " : "", group->group->id,
		                       score);
	}
	return NULL;
}

static char *check_expectation(const Expectation *expectation, const Result *result, gboolean partly)
{
	char *complaint;

	if (!partly && expectation->overall != 0 && !verdict_is_in(result->verdict, expectation->overall))
		return complain(expectation->overall, result->verdict,
		                result->decider != NULL ? result_test(result, result->decider->index) : NULL);
	complaint = check_tests(expectation, result, partly);
	return complaint != NULL || partly ? complaint : check_score(expectation, result);
}

static char *quote_compiler(const Result *result)
{
	g_autofree char *log = tool_text(result->compile_log);
	const char *first = log != NULL ? strstr(log, "rror") : NULL;

	while (first != NULL && first > log && first[-1] != '\n')
		first--;
	if (first == NULL)
		first = log != NULL ? log : "";
	return g_strdup_printf("does not compile: %.*s", (int)MIN(strcspn(first, "\n"), WORDS_MAX), first);
}

static char *find_fault(const Solution *solution, const Result *result, gboolean partly)
{
	char *complaint = NULL;

	if (result->verdict == VERDICT_JUDGE_ERROR)
		return g_strdup(result->error != NULL ? result->error->message : verdict_label(result->verdict));
	for (guint i = 0; i < solution->expectations->len && complaint == NULL; i++) {
		if (result->verdict != VERDICT_COMPILE_ERROR)
			complaint = check_expectation(expectation_at(solution, i), result, partly);
		else if (verdict_is_in(VERDICT_COMPILE_ERROR, expectation_at(solution, i)->overall))
			return NULL;
	}
	return result->verdict == VERDICT_COMPILE_ERROR ? quote_compiler(result) : complaint;
}

static char *doubt_score(const Solution *solution, const Result *result)
{
	const Problem *problem = result->problem;
	double best = problem->lower_is_better ? problem->root->lowest : result->score_max;
	gboolean is_best = fabs(result->score - best) <= SCORE_SLACK;

	if (problem->score_kind != SCORE_POINTS || !isfinite(best) || result->verdict != VERDICT_ACCEPTED)
		return NULL;
	if (is_best && g_str_equal(solution->category, "partially_accepted"))
		return g_strdup("gets the best score; add a harder test, or move it to accepted");
	if (!is_best && solution->timing == TIMING_LOWER_BOUND)
		return g_strdup_printf("scores %g, and the best is %g", result->score, best);
	return NULL;
}

/* A sanitized run is slow and may end early, so only what the sanitizer finds counts. */
static void check_sanitized(Row *row, const Result *result)
{
	char **notice = row->solution->timing == TIMING_LOWER_BOUND ? &row->detail : &row->warning;

	if (result->verdict >= VERDICT_COMPILE_ERROR)
		row->detail = find_fault(row->solution, result, TRUE);
	for (guint i = 0; i < result->tests->len && *notice == NULL; i++) {
		const TestResult *test = result_test(result, i);
		g_autofree char *finding = test->verdict == VERDICT_RUNTIME_ERROR
		                                   ? sanitizer_finding(row->solution->program, test->errors.bytes)
		                                   : NULL;

		if (finding != NULL)
			*notice = g_strdup_printf("on %s, %s", test->test->name, finding);
		else if (notice == &row->detail &&
		         (test->verdict == VERDICT_WRONG_ANSWER || test->verdict == VERDICT_RUNTIME_ERROR))
			*notice = complain(VERDICT_BIT(VERDICT_ACCEPTED), test->verdict, test);
	}
}

Bound label_bound(const Solution *solution, const Result *result, TimingRole role)
{
	Bound bound = {};

	for (guint i = 0; i < result->tests->len; i++) {
		const TestResult *test = result_test(result, i);
		gboolean cut_off = test->usage.ending == ENDED_BY_CPU || test->usage.ending == ENDED_BY_WALL;

		if (test->verdict != VERDICT_SKIPPED && calibrate_bounds(solution, test->test, role) &&
		    (cut_off != bound.cut_off ? cut_off : test->time_us >= bound.time_us))
			bound = (Bound){ TRUE, i, test->time_us, cut_off };
	}
	return bound;
}

void label_check(Row *row, const Result *result, gboolean partly)
{
	g_clear_pointer(&row->detail, g_free);
	g_clear_pointer(&row->warning, g_free);
	row->verdict = result->verdict;
	row->score = result->score;
	row->score_max = result->score_max;
	row->slowest_us = 0;
	for (guint i = 0; i < result->tests->len; i++) {
		row->cells[i] = (Cell){ result_test(result, i)->verdict, result_test(result, i)->time_us };
		row->slowest_us = MAX(row->slowest_us, row->cells[i].time_us);
	}
	if (row->sanitized) {
		check_sanitized(row, result);
	} else {
		row->detail = find_fault(row->solution, result, partly);
		row->warning = row->detail == NULL && !partly ? doubt_score(row->solution, result) : NULL;
	}
	row->standing = row->detail == NULL                                              ? ROW_AS_LABELLED
	                : g_error_matches(result->error, JUDGE_ERROR, ERROR_NO_LANGUAGE) ? ROW_UNTRIED
	                                                                                 : ROW_FAILED;
}

double row_share(const Row *row, gint64 time_us)
{
	return row->limit_s > 0 ? (double)time_us / 1e6 / row->limit_s : 0;
}

static double upper_share(const Row *row)
{
	return row_share(row, row->upper.time_us) + (row->upper.cut_off ? 1e6 : 0);
}

static void find_extremes(Verification *verification)
{
	for (guint i = 0; i < verification->rows->len; i++) {
		const Row *row = verification->rows->pdata[i], *slowest = verification->slowest;

		if (row->lower.exists && (slowest == NULL || row_share(row, row->lower.time_us) >
		                                                     row_share(slowest, slowest->lower.time_us)))
			verification->slowest = row;
		if (row->upper.exists &&
		    (verification->fastest == NULL || upper_share(row) < upper_share(verification->fastest)))
			verification->fastest = row;
	}
}

void label_check_margins(Verification *verification)
{
	const IcpcPackage *package = verification->package;
	const LimitFormula *formula = &package->problem->calibration.formula;
	/* The current ICPC format makes both margins a rule. */
	NoticeStatus status = package->settings != NULL && !package->kind.legacy ? NOTICE_FAIL : NOTICE_WARN;
	const Row *slowest, *fastest;

	find_extremes(verification);
	slowest = verification->slowest;
	fastest = verification->fastest;
	if (slowest != NULL && package->kind.time_limit_s > 0 && slowest->standing == ROW_AS_LABELLED &&
	    row_share(slowest, slowest->lower.time_us) * formula->factor > 1)
		notices_add(verification->notices, "time_limit", status,
		            "%s takes %s, and the limit must be %g times that; raise time_limit", slowest->name,
		            words_time(slowest->lower.time_us).text, formula->factor);
	if (fastest != NULL && fastest->standing == ROW_AS_LABELLED && upper_share(fastest) < formula->margin)
		notices_add(verification->notices, "time_limit", status,
		            "%s takes only %s, and should take %g times the limit; add a larger test",
		            fastest->name, words_time(fastest->upper.time_us).text, formula->margin);
}
