#include "author/calibration.h"

#include "author/calibration_record.h"
#include "author/input_validator.h"
#include "formats/moj_about.h"
#include "judge/calibrate.h"
#include "model/error.h"

#define OVERRUN_MAX_S 30.0
#define OVERRUN_SLACK_S 0.5

typedef struct {
	const CalibrationOptions *options;
	JudgeOptions judge;
	Record *record;
	GError *failure; /* of the first right solution that failed */
} Run;

static void run_clear(Run *run)
{
	record_free(run->record);
	g_clear_error(&run->failure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static gboolean excludes_accepted(VerdictSet verdicts)
{
	return verdicts != 0 && (verdicts & VERDICT_BIT(VERDICT_ACCEPTED)) == 0;
}

static gboolean must_fail(const Solution *solution)
{
	for (guint i = 0; i < solution->expectations->len; i++) {
		const Expectation *expectation = &g_array_index(solution->expectations, Expectation, i);

		if (excludes_accepted(expectation->overall) || excludes_accepted(expectation->required))
			return TRUE;
	}
	return FALSE;
}

static const char *surprise_of(const Solution *solution, const Result *result)
{
	if (solution->timing == TIMING_LOWER_BOUND)
		return calibrate_accepts(result) ? NULL : "must be accepted, so it sets no time limit";
	if (result->verdict == VERDICT_JUDGE_ERROR || result->verdict == VERDICT_COMPILE_ERROR)
		return "could not be tried";
	if (!must_fail(solution))
		return result->verdict != VERDICT_ACCEPTED && g_str_equal(solution->category, "pass")
		               ? "should pass, but fails"
		               : NULL;
	if (result->verdict != VERDICT_ACCEPTED)
		return NULL;
	return solution->timing == TIMING_UPPER_BOUND
	               ? "should be too slow, but passes: add a larger test, or tighten the limit"
	               : "should fail, but passes: add a test that it gets wrong";
}

static void take_result(const Solution *solution, Result *taken, gpointer data)
{
	g_autoptr(Result) result = taken;
	Run *run = data;
	Trial trial = { .solution = solution,
		        .result = result,
		        .measured = solution->timing == TIMING_LOWER_BOUND,
		        .surprise = surprise_of(solution, result) };

	if (trial.measured && trial.surprise != NULL && run->failure == NULL)
		run->failure = calibration_failure(solution, result);
	record_add(run->record, &trial, run->judge.overrun_s);
	run->options->on_trial(&trial, run->options->data);
}

/* Long enough to tell the verdict by either method, and whether a slow solution clears the margin. */
static double overrun_of(const Problem *problem, const Solution *solution)
{
	const Calibration *calibration = &problem->calibration;
	const Rules *rules = problem_rules(problem, solution->program->language);
	Limits limits = test_limits(problem->tests->pdata[0], rules);
	double own = limits.time_s * MAX(calibration->formula.margin, 1);
	double other = rules->other_time_s * MAX(calibration->other_formula.margin, 1);

	return MIN(OVERRUN_MAX_S, MAX(own, other) + limits.grace_s + OVERRUN_SLACK_S);
}

static void try_other_solutions(Run *run, const Problem *problem)
{
	g_autoptr(GPtrArray) others = g_ptr_array_new();

	for (guint i = 0; i < problem->solutions->len; i++) {
		Solution *solution = problem->solutions->pdata[i];

		if (solution->timing == TIMING_LOWER_BOUND)
			continue;
		g_ptr_array_add(others, solution);
		if (run->options->for_agent)
			run->judge.overrun_s = MAX(run->judge.overrun_s, overrun_of(problem, solution));
	}
	run->judge.run_all = TRUE;
	run->judge.judge_other_limit = run->options->for_agent;
	judge_solutions(problem, others, &run->judge, take_result, run);
}

static void validate_inputs(Run *run, const Problem *problem)
{
	cJSON *row = input_validator_run(problem);

	cJSON_AddItemToArray(run->record->rows, row);
	for (const cJSON *test = cJSON_GetObjectItem(row, "tests")->child; test != NULL; test = test->next) {
		const char *name = moj_json_text(test, "name"), *message = moj_json_text(test, "msg");
		g_autofree char *why = NULL;

		if (g_strcmp0(moj_json_text(test, "code"), "OK") == 0)
			continue;
		why = g_strdup_printf("the input validator gives %s on %s: %s", moj_json_text(test, "code"), name,
		                      message != NULL ? message : "it does not say why");
		run->options->on_invalid(why, run->options->data);
	}
}

/* A host that cannot judge at all must not replace good limits with the default one. */
static gboolean may_publish(const Run *run, const Problem *trial, GHashTable *slowest, GError **error)
{
	if (g_hash_table_size(slowest) > 0 ||
	    (run->options->for_agent && !g_error_matches(run->failure, JUDGE_ERROR, ERROR_HOST)))
		return TRUE;
	return calibration_refuse(trial, run->failure, error);
}

cJSON *calibration_run(const char *path, const CalibrationOptions *options, GError **error)
{
	LoadOptions load = { .root = options->root, .calibrating = TRUE };
	g_auto(Run) run = {
		.options = options,
		.judge = { .lanes = options->lanes, .cpu_lists = options->cpu_lists, .cache_build = TRUE },
		.record = record_new()
	};
	g_autoptr(Problem) trial = problem_load_trial(path, &load, error);
	g_autoptr(Problem) problem = NULL;
	g_autoptr(GHashTable) slowest = NULL;
	g_autoptr(GError) unsaved = NULL;
	g_autofree char *table = NULL;
	gboolean stores;

	if (trial == NULL)
		return NULL;
	if (!options->only_good && g_str_equal(trial->format, "moj"))
		validate_inputs(&run, trial);
	slowest = calibrate_measure(trial, &run.judge, take_result, &run);
	if (!may_publish(&run, trial, slowest, error))
		return NULL;
	problem = problem_load_measured(path, &load, trial, slowest, &table, &unsaved, error);
	if (problem == NULL)
		return NULL;
	options->on_limits(problem, slowest, table, unsaved, options->data);
	stores = table != NULL && unsaved == NULL;
	/* Also now, so that a calibration that is killed leaves no old record beside the new limits. */
	if (stores && !record_publish(run.record, problem->directory, error))
		return NULL;
	if (!options->only_good) {
		try_other_solutions(&run, problem);
		if (stores && !record_publish(run.record, problem->directory, error))
			return NULL;
	}
	return g_steal_pointer(&run.record->rows);
}
