#include "judge/calibrate.h"

#include "formats/icpc.h"
#include "judge/schedule.h"
#include "model/error.h"

typedef struct {
	const Problem *problem;
	const GPtrArray *solutions;
	JudgeOptions options; /* for one solution */
	SolutionCallback callback;
	gpointer data;
} Batch;

static gboolean skips_none(guint index [[maybe_unused]], gpointer data [[maybe_unused]])
{
	return FALSE;
}

static gpointer judge_one(guint index, int cancel_fd [[maybe_unused]], gpointer data)
{
	const Batch *batch = data;
	const Program *program = ((const Solution *)batch->solutions->pdata[index])->program;
	Result *result;

	if (program->language != NULL)
		return judge_submission(batch->problem, program, &batch->options);
	result = result_new(batch->problem, program);
	result_fail(result, g_error_new(JUDGE_ERROR, ERROR_NO_LANGUAGE, "%s: no known language", program->name));
	return result;
}

static gboolean hand_over(guint index, gpointer result, gpointer data)
{
	const Batch *batch = data;

	batch->callback(batch->solutions->pdata[index], result, batch->data);
	return TRUE;
}

void judge_solutions(const Problem *problem, const GPtrArray *solutions, const JudgeOptions *options,
                     SolutionCallback callback, gpointer data)
{
	Batch batch = { problem, solutions, *options, callback, data };
	gboolean pins = options->cpu_lists != NULL && options->cpu_lists[0] != NULL;
	Workload workload = { .jobs = solutions->len,
		              .lanes = CLAMP(solutions->len, 1, judge_lanes(problem, options)),
		              .cpu_lists = pins ? options->cpu_lists : NULL,
		              .data = &batch,
		              .skips = skips_none,
		              .run = judge_one,
		              .commit = hand_over };
	g_autoptr(GError) error = NULL;

	batch.options.lanes = 1;
	batch.options.cpu_lists = NULL;
	batch.options.build_dir = NULL;
	batch.options.output_path = NULL;
	batch.options.on_test = NULL;
	batch.options.recall = NULL;
	batch.options.on_lane_done = NULL;
	if (schedule_run(&workload, &error))
		return;
	for (guint i = 0; i < solutions->len; i++) {
		Result *result = result_new(problem, ((const Solution *)solutions->pdata[i])->program);

		result_fail(result, g_error_copy(error));
		hand_over(i, result, &batch);
	}
}

gboolean calibrate_accepts(const Result *result)
{
	return result->verdict == VERDICT_ACCEPTED ||
	       (result->verdict == VERDICT_TIME_LIMIT && result->problem->calibration.tolerate_time_limit);
}

typedef struct {
	GHashTable *slowest;
	SolutionCallback callback;
	gpointer data;
} Measurement;

gboolean calibrate_bounds(const Solution *solution, const Test *test, TimingRole role)
{
	gboolean is_detailed = FALSE;

	for (guint i = 0; i < solution->expectations->len; i++) {
		const Expectation *expectation = &g_array_index(solution->expectations, Expectation, i);

		if (expectation->timing == role && icpc_glob_matches(expectation->scope, test->name))
			return TRUE;
		is_detailed |= expectation->timing != TIMING_NONE;
	}
	return !is_detailed && solution->timing == role;
}

gboolean calibrate_options(const Problem *problem, const Solution *solution, JudgeOptions *options)
{
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();
	guint count = 0;

	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		if (!calibrate_bounds(solution, test, TIMING_LOWER_BOUND))
			continue;
		g_strv_builder_add(names, test->name);
		count++;
	}
	options->only = count > 0 && count < problem->tests->len ? g_strv_builder_end(names) : NULL;
	options->time_s = problem->calibration.trial_s;
	options->run_all |= problem->calibration.tolerate_time_limit || solution->timing != TIMING_LOWER_BOUND;
	return count > 0;
}

void calibrate_note(GHashTable *slowest, const Solution *solution, const Result *result)
{
	double *slowest_s;

	if (solution->timing == TIMING_LOWER_BOUND ? !calibrate_accepts(result)
	                                           : result->verdict >= VERDICT_COMPILE_ERROR)
		return;
	slowest_s = g_hash_table_lookup(slowest, result->language->id);
	if (slowest_s == NULL) {
		slowest_s = g_new0(double, 1);
		g_hash_table_insert(slowest, g_strdup(result->language->id), slowest_s);
	}
	for (guint i = 0; i < result->tests->len; i++)
		if (result_test(result, i)->verdict != VERDICT_TIME_LIMIT)
			*slowest_s = MAX(*slowest_s, (double)result_test(result, i)->time_us / 1e6);
}

/* In some formats a solution that is wrong, but not slow, must fit the limit too. */
static void measure_others(const Problem *problem, const JudgeOptions *options, GHashTable *slowest)
{
	for (guint i = 0; i < problem->solutions->len; i++) {
		const Solution *solution = problem->solutions->pdata[i];
		JudgeOptions trial = { .lanes = options->lanes,
			               .cpu_lists = options->cpu_lists,
			               .cache_build = TRUE };
		g_autoptr(Result) result = NULL;

		if (solution->timing == TIMING_LOWER_BOUND || solution->program->language == NULL ||
		    !calibrate_options(problem, solution, &trial))
			continue;
		result = judge_submission(problem, solution->program, &trial);
		calibrate_note(slowest, solution, result);
		g_strfreev(trial.only);
	}
}

static void measure_one(const Solution *solution, Result *result, gpointer data)
{
	const Measurement *measurement = data;

	calibrate_note(measurement->slowest, solution, result);
	if (measurement->callback != NULL)
		measurement->callback(solution, result, measurement->data);
	else
		result_free(result);
}

GHashTable *calibrate_measure(const Problem *problem, const JudgeOptions *options, SolutionCallback callback,
                              gpointer data)
{
	Measurement measurement = { g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), callback,
		                    data };
	g_autoptr(GPtrArray) solutions = g_ptr_array_new();
	JudgeOptions trial = *options;

	for (guint i = 0; i < problem->solutions->len; i++)
		if (((const Solution *)problem->solutions->pdata[i])->timing == TIMING_LOWER_BOUND)
			g_ptr_array_add(solutions, problem->solutions->pdata[i]);
	trial.time_s = problem->calibration.trial_s;
	trial.run_all |= problem->calibration.tolerate_time_limit;
	judge_solutions(problem, solutions, &trial, measure_one, &measurement);
	if (g_hash_table_size(measurement.slowest) > 0)
		measure_others(problem, options, measurement.slowest);
	return measurement.slowest;
}

GError *calibration_failure(const Solution *solution, const Result *result)
{
	const GError *cause = result->error;

	return g_error_new(JUDGE_ERROR, is_host_fault(cause) ? ERROR_HOST : ERROR_NO_TIME_LIMIT, "%s/%s got %s%s%s",
	                   solution->category, solution->program->name, verdict_label(result->verdict),
	                   cause != NULL ? ": " : "", cause != NULL ? cause->message : "");
}

gboolean calibration_refuse(const Problem *problem, const GError *failure, GError **error)
{
	if (failure == NULL)
		return fail_with(error, ERROR_NO_TIME_LIMIT,
		                 "%s has no right solution to measure a time limit on; add one, or set a limit",
		                 problem->directory);
	return fail_with(error, (ErrorCode)failure->code,
	                 "%s: no right solution passes, so no time limit was set: %s", problem->directory,
	                 failure->message);
}
