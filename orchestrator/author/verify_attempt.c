/* Judges one row's solution, running only the tests whose results are not remembered. */
#include "author/verify_parts.h"

#include "judge/calibrate.h"
#include "model/error.h"

#define USUAL_OVERRUN 2

/* One judging. */
typedef struct {
	Attempt *attempt;
	const Problem *problem;
	const JudgeOptions *options;
	gboolean is_shown;
} Watch;

static gboolean recall(TestResult *test, gpointer data)
{
	const Watch *watch = data;
	const Attempt *attempt = watch->attempt;
	const JudgeOptions *options = watch->options;
	double limit_s = options->time_s > 0 ? options->time_s : test->limits.time_s + test->limits.grace_s;

	/* A summary script reads the outputs, which are not kept. */
	if (watch->problem->summary_script == NULL &&
	    memory_recall(attempt->memory, keys_of_test(attempt->keys, test->test),
	                  options->sanitize ? G_MAXDOUBLE : limit_s, options->overrun_s, test))
		return TRUE;
	g_atomic_int_inc(&attempt->row->runs);
	return FALSE;
}

static void on_test(const Result *result [[maybe_unused]], const TestResult *test, gpointer data)
{
	const Watch *watch = data;
	const Attempt *attempt = watch->attempt;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(attempt->mutex);
	gboolean has_run = test->usage.ended_at_us != 0;

	if (has_run)
		memory_store(attempt->memory, keys_of_test(attempt->keys, test->test), test);
	if (watch->is_shown)
		attempt->row->cells[test->test->index] = (Cell){ test->verdict, test->time_us };
}

static Result *judge(Attempt *attempt, const Problem *problem, JudgeOptions options, gboolean is_shown)
{
	Row *row = attempt->row;
	const Program *program = ((const Solution *)problem->solutions->pdata[row->index])->program;
	Watch watch = { attempt, problem, &options, is_shown };
	Result *result;

	if (program->language == NULL) {
		result = result_new(problem, program);
		result_fail(result, g_error_new_literal(JUDGE_ERROR, ERROR_NO_LANGUAGE,
		                                        "its language is not known here; see cagejudge-lang(5)"));
		return result;
	}
	if (attempt->memory == NULL)
		attempt->memory =
			memory_open(keys_of_program(problem, program, row->sanitized), attempt->wanted->fresh);
	g_mutex_lock(attempt->mutex);
	row->standing = is_shown ? ROW_RUNNING : row->standing;
	g_mutex_unlock(attempt->mutex);
	options.cache_build = TRUE;
	options.sanitize = row->sanitized;
	options.data = &watch;
	options.recall = recall;
	options.on_test = on_test;
	return judge_submission(problem, program, &options);
}

Result *attempt_measure(Attempt *attempt, const Problem *problem, guint lanes)
{
	JudgeOptions options = { .lanes = lanes };
	Result *result;

	calibrate_options(problem, attempt->row->solution, &options);
	result = judge(attempt, problem, options, TRUE);
	g_mutex_lock(attempt->mutex);
	label_check(attempt->row, result, options.only != NULL);
	g_mutex_unlock(attempt->mutex);
	g_strfreev(options.only);
	return result;
}

/* Judging stops at the first test that is too slow, and a later one may be slower by far. */
static Bound find_upper_bound(Attempt *attempt, const Result *result, JudgeOptions options)
{
	const Solution *solution = attempt->row->solution;
	Bound bound = label_bound(solution, result, TIMING_UPPER_BOUND);
	g_autoptr(Result) longer = NULL;

	if (!bound.exists || bound.cut_off || result->verdict != VERDICT_TIME_LIMIT)
		return bound;
	options.time_s = options.overrun_s;
	longer = judge(attempt, result->problem, options, FALSE);
	return longer->error == NULL ? label_bound(solution, longer, TIMING_UPPER_BOUND) : bound;
}

Result *attempt_judge(Attempt *attempt, const Problem *problem, guint lanes)
{
	Row *row = attempt->row;
	const VerifyOptions *wanted = attempt->wanted;
	double margin = problem->calibration.formula.margin;
	gboolean is_timed = !row->sanitized && wanted->tests == NULL;
	JudgeOptions options = { .lanes = lanes,
		                 .run_all = wanted->run_all || label_needs_all_tests(row->solution),
		                 .only = wanted->tests,
		                 .overrun_s = row->solution->timing == TIMING_UPPER_BOUND
		                                      ? row->limit_s * (margin > 1 ? margin : USUAL_OVERRUN)
		                                      : 0 };
	Result *result = judge(attempt, problem, options, TRUE);
	Bound upper = is_timed ? find_upper_bound(attempt, result, options) : (Bound){};
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(attempt->mutex);

	label_check(row, result, wanted->tests != NULL);
	row->upper = upper;
	row->lower = is_timed ? label_bound(row->solution, result, TIMING_LOWER_BOUND) : (Bound){};
	/* A busy host may be to blame, so such a run gets another chance next time. */
	for (guint i = 0; row->standing == ROW_FAILED && i < result->tests->len; i++)
		if (row->cells[i].verdict == VERDICT_TIME_LIMIT)
			memory_forget(attempt->memory, keys_of_test(attempt->keys, result_test(result, i)->test));
	attempt_clear(attempt);
	return result;
}

void attempt_clear(Attempt *attempt)
{
	g_clear_pointer(&attempt->memory, memory_close);
}
