/*
 * Each problem goes through stages, whose jobs share the lanes with those of the next problems: it is loaded; if it
 * has no time limit, the solutions that bound it are measured; then all are judged. What was measured is
 * remembered, so it does not run twice.
 */
#include "author/verify_parts.h"

#include "formats/moj.h"
#include "formats/moj_about.h"
#include "judge/measurements.h"
#include "judge/ready.h"
#include "judge/schedule.h"
#include "model/error.h"

#include <fnmatch.h>

#define PROGRESS_US (G_USEC_PER_SEC / 10)
#define USUAL_OVERRUN 2

typedef struct {
	const VerifyOptions *options;
	Pool *pool;
	GMutex mutex; /* guards every Verification, and the counts in every Task */
	GCond changed;
} Session;

typedef struct {
	Session *session;
	guint rank;
	Verification *verification;
	Keys *keys;
	const Problem *limited; /* the problem with its time limit */
	Problem *reloaded;
	GHashTable *slowest;
	GPtrArray *attempts;
	guint measuring, unfinished; /* jobs */
} Task;

typedef struct {
	Task *task;
	Row *row;
	Memory *memory;
	const JudgeOptions *options; /* of the judging under way */
	gboolean is_shown;
} Attempt;

static void row_free(gpointer pointer)
{
	Row *row = pointer;

	g_free(row->name);
	g_free(row->cells);
	g_free(row->detail);
	g_free(row->warning);
	g_free(row);
}

static void verification_free(gpointer pointer)
{
	Verification *verification = pointer;

	g_free(verification->path);
	g_clear_error(&verification->error);
	g_clear_pointer(&verification->package, icpc_package_free);
	g_ptr_array_unref(verification->rows);
	g_ptr_array_unref(verification->notices);
	g_free(verification);
}

static void attempt_free(gpointer pointer)
{
	g_clear_pointer(&((Attempt *)pointer)->memory, memory_close);
	g_free(pointer);
}

static const Problem *problem_of(const Task *task)
{
	return task->verification->package->problem;
}

/* ---- One solution */

static gboolean recall(TestResult *test, gpointer data)
{
	Attempt *attempt = data;
	const JudgeOptions *options = attempt->options;
	double limit_s = options->time_s > 0 ? options->time_s : test->limits.time_s + test->limits.grace_s;

	/* A summary script reads the outputs, which are not kept. */
	if (problem_of(attempt->task)->summary_script == NULL &&
	    memory_recall(attempt->memory, keys_of_test(attempt->task->keys, test->test),
	                  options->sanitize ? G_MAXDOUBLE : limit_s, options->overrun_s, test))
		return TRUE;
	g_atomic_int_inc(&attempt->row->runs);
	return FALSE;
}

static void on_test(const Result *result G_GNUC_UNUSED, const TestResult *test, gpointer data)
{
	Attempt *attempt = data;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&attempt->task->session->mutex);
	gboolean has_run = test->usage.ended_at_us != 0;

	if (has_run)
		memory_store(attempt->memory, keys_of_test(attempt->task->keys, test->test), test);
	if (attempt->is_shown)
		attempt->row->cells[test->test->index] = (Cell){ test->verdict, test->time_us };
}

static Result *judge(Attempt *attempt, const Problem *problem, JudgeOptions options, gboolean is_shown)
{
	const Program *program = ((const Solution *)problem->solutions->pdata[attempt->row->index])->program;
	Session *session = attempt->task->session;
	Result *result;

	if (program->language == NULL) {
		result = result_new(problem, program);
		result_fail(result,
		            g_error_new_literal(JUDGE_ERROR, ERROR_NO_LANGUAGE, "its language is not known here"));
		return result;
	}
	if (attempt->memory == NULL)
		attempt->memory = memory_open(keys_of_program(problem, program, attempt->row->sanitized),
		                              session->options->fresh);
	g_mutex_lock(&session->mutex);
	attempt->row->standing = is_shown ? ROW_RUNNING : attempt->row->standing;
	g_mutex_unlock(&session->mutex);
	options.cache_build = TRUE;
	options.sanitize = attempt->row->sanitized;
	options.data = attempt;
	options.recall = recall;
	options.on_test = on_test;
	attempt->options = &options;
	attempt->is_shown = is_shown;
	result = judge_submission(problem, program, &options);
	attempt->options = NULL;
	return result;
}

/* These two are called with the mutex held. */
static void note_host_fault(Task *task, const GError *error)
{
	if (error != NULL && (error->domain != JUDGE_ERROR || error->code >= ERROR_BUSY) &&
	    task->verification->error == NULL)
		task->verification->error = g_error_copy(error);
}

static void end_job(Task *task)
{
	task->unfinished--;
	g_cond_broadcast(&task->session->changed);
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

static void judge_job(gpointer data, guint lanes)
{
	Attempt *attempt = data;
	Task *task = attempt->task;
	Row *row = attempt->row;
	const VerifyOptions *wanted = task->session->options;
	double margin = task->limited->calibration.formula.margin;
	gboolean is_timed = !row->sanitized && wanted->tests == NULL;
	JudgeOptions options = { .lanes = lanes,
		                 .run_all = wanted->run_all || label_needs_all_tests(row->solution),
		                 .only = wanted->tests,
		                 .overrun_s = row->solution->timing == TIMING_UPPER_BOUND
		                                      ? row->limit_s * (margin > 1 ? margin : USUAL_OVERRUN)
		                                      : 0 };
	g_autoptr(Result) result = judge(attempt, task->limited, options, TRUE);
	Bound upper = is_timed ? find_upper_bound(attempt, result, options) : (Bound){ 0 };
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&task->session->mutex);

	label_check(row, result, wanted->tests != NULL);
	row->upper = upper;
	row->lower = is_timed ? label_bound(row->solution, result, TIMING_LOWER_BOUND) : (Bound){ 0 };
	/* A busy host may be to blame, so such a run gets another chance next time. */
	for (guint i = 0; row->standing == ROW_FAILED && i < result->tests->len; i++)
		if (row->cells[i].verdict == VERDICT_TIME_LIMIT)
			memory_forget(attempt->memory, keys_of_test(task->keys, result_test(result, i)->test));
	g_clear_pointer(&attempt->memory, memory_close);
	note_host_fault(task, result->error);
	end_job(task);
}

/* ---- One problem. Functions that add jobs are called with the mutex held. */

static void add_job(Task *task, JobFunction function, Attempt *attempt)
{
	const Problem *problem = problem_of(task);

	task->unfinished++;
	pool_add(task->session->pool, task->rank, problem->max_lanes > 0 ? problem->max_lanes : G_MAXUINT,
	         problem->cpus_per_test, function, attempt);
}

static double limit_under(const Problem *problem, const Rules *rules)
{
	double most = 0;

	for (guint i = 0; i < problem->tests->len; i++)
		most = MAX(most, test_limits(problem->tests->pdata[i], rules).time_s);
	return most;
}

/* Those that take longest start first, so that no lane is left alone with one at the end. */
static void add_judging(Task *task, Problem *problem)
{
	/* Other solutions run meanwhile, so a second try would be no fairer. */
	problem->rerun_time_limits = FALSE;
	task->limited = problem;
	task->verification->limit_s = limit_under(problem, &problem->default_rules);
	for (int role = TIMING_UPPER_BOUND, turn = 0; turn < 3; role = (role + 1) % 3, turn++) {
		for (guint i = 0; i < task->attempts->len; i++) {
			Attempt *attempt = task->attempts->pdata[i];
			const Solution *solution = problem->solutions->pdata[attempt->row->index];

			if ((int)solution->timing != role)
				continue;
			attempt->row->limit_s =
				limit_under(problem, problem_rules(problem, solution->program->language));
			add_job(task, judge_job, attempt);
		}
	}
}

static void limit_job(gpointer data, guint lanes G_GNUC_UNUSED)
{
	Task *task = data;
	Verification *verification = task->verification;
	LoadOptions load = { .root = task->session->options->root };
	gboolean measured = g_hash_table_size(task->slowest) > 0;
	g_autoptr(GError) error = NULL;

	if (measured)
		task->reloaded = problem_load_measured(verification->path, &load, problem_of(task), task->slowest,
		                                       NULL, NULL, &error);
	g_mutex_lock(&task->session->mutex);
	if (task->reloaded != NULL && task->reloaded->tests->len == problem_of(task)->tests->len &&
	    task->reloaded->solutions->len == problem_of(task)->solutions->len)
		add_judging(task, task->reloaded);
	else
		notices_add(verification->notices, "time_limit", NOTICE_FAIL, "%s",
		            error != NULL ? error->message
		            : measured    ? "the package changed meanwhile; verify it again"
		                       : "no right solution passes, so there is no limit to judge the others by");
	end_job(task);
	g_mutex_unlock(&task->session->mutex);
}

static void end_measuring(Task *task)
{
	if (--task->measuring > 0)
		return;
	task->unfinished++;
	pool_add(task->session->pool, 0, 1, 1, limit_job, task);
}

static void measure_job(gpointer data, guint lanes)
{
	Attempt *attempt = data;
	Task *task = attempt->task;
	JudgeOptions options = { .lanes = lanes };
	gboolean is_bound = calibrate_options(problem_of(task), attempt->row->solution, &options);
	g_autoptr(Result) result = is_bound ? judge(attempt, problem_of(task), options, TRUE) : NULL;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&task->session->mutex);

	if (is_bound) {
		calibrate_note(task->slowest, attempt->row->solution, result);
		label_check(attempt->row, result, options.only != NULL);
		note_host_fault(task, result->error);
	}
	g_strfreev(options.only);
	end_measuring(task);
	end_job(task);
}

static void validate_job(gpointer data, guint lanes G_GNUC_UNUSED)
{
	Task *task = data;
	g_autoptr(GPtrArray) notices = notices_new();
	g_autoptr(GError) error = NULL;

	validators_try(task->verification->package, task->keys, task->session->options, notices, &error);
	g_mutex_lock(&task->session->mutex);
	g_ptr_array_extend_and_steal(task->verification->notices, g_steal_pointer(&notices));
	note_host_fault(task, error);
	end_job(task);
	g_mutex_unlock(&task->session->mutex);
}

static gboolean is_chosen(const VerifyOptions *options, const Solution *solution, const char *name)
{
	for (GStrv glob = options->solutions; glob != NULL && *glob != NULL; glob++)
		if (icpc_glob_matches(*glob, name) || fnmatch(*glob, solution->program->name, 0) == 0)
			return TRUE;
	return options->solutions == NULL;
}

static gboolean bounds_from_below(const Problem *problem, const Solution *solution)
{
	for (guint i = 0; i < problem->tests->len; i++)
		if (calibrate_bounds(solution, problem->tests->pdata[i], TIMING_LOWER_BOUND))
			return TRUE;
	return FALSE;
}

static void add_row(Task *task, guint index, const char *name, gboolean sanitized)
{
	const Problem *problem = problem_of(task);
	Row row = { .name = g_strconcat(name, sanitized ? " (sanitized)" : "", NULL),
		    .solution = problem->solutions->pdata[index],
		    .index = index,
		    .sanitized = sanitized,
		    .cells = g_new0(Cell, problem->tests->len) };
	Attempt attempt = { .task = task, .row = g_memdup2(&row, sizeof row) };

	g_ptr_array_add(task->verification->rows, attempt.row);
	g_ptr_array_add(task->attempts, g_memdup2(&attempt, sizeof attempt));
}

static void add_rows(Task *task)
{
	const VerifyOptions *options = task->session->options;
	const Problem *problem = problem_of(task);
	guint chosen = 0;

	for (guint i = 0; i < problem->solutions->len; i++) {
		const Solution *solution = problem->solutions->pdata[i];
		const Language *language = solution->program->language;
		g_autofree char *name = g_build_filename(solution->category, solution->program->name, NULL);
		gboolean is_wanted = is_chosen(options, solution, name);

		chosen += is_wanted;
		if (is_wanted || (problem->needs_calibration && bounds_from_below(problem, solution)))
			add_row(task, i, name, FALSE);
		if (is_wanted && options->sanitize && solution->timing != TIMING_UPPER_BOUND && language != NULL &&
		    language->sanitize_flags != NULL)
			add_row(task, i, name, TRUE);
	}
	if (chosen == 0)
		notices_add(task->verification->notices, "solutions", NOTICE_FAIL,
		            options->solutions != NULL ? "none has such a name"
		                                       : "there is no labelled solution; add a right one");
}

static void start(Task *task)
{
	Problem *problem = task->verification->package->problem;

	for (guint i = 0; i < problem->warnings->len; i++)
		notices_add(task->verification->notices, "package", NOTICE_WARN, "%s",
		            (char *)problem->warnings->pdata[i]);
	add_rows(task);
	task->verification->inferred = problem->needs_calibration;
	if (problem->needs_calibration) {
		problem->rerun_time_limits = FALSE;
		task->measuring = 1;
		for (guint i = 0; i < task->attempts->len; i++) {
			Attempt *attempt = task->attempts->pdata[i];

			if (attempt->row->sanitized || !bounds_from_below(problem, attempt->row->solution))
				continue;
			task->measuring++;
			add_job(task, measure_job, attempt);
		}
		end_measuring(task);
	} else {
		add_judging(task, problem);
	}
	task->unfinished++;
	pool_add(task->session->pool, task->rank, 1, 1, validate_job, task);
}

static gboolean add_moj_validator(IcpcPackage *package, GError **error)
{
	const Problem *problem = package->problem;
	g_autofree char *path = moj_file(problem->directory, "scripts/validator.cpp");
	Program *program = path != NULL ? moj_testlib_program(path, error) : NULL;

	if (program == NULL)
		return path == NULL;
	package->input_validators = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
	g_ptr_array_add(package->input_validators, program);
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		g_ptr_array_add(
			specimen_add(&package->specimens, SPECIMEN_VALID_INPUT, test->name, test->input.path)
				->arguments,
			NULL);
	}
	return TRUE;
}

static IcpcPackage *load_package(const char *path, const LoadOptions *load, GError **error)
{
	g_autoptr(IcpcPackage) package = NULL;

	if (!moj_recognise(path) && icpc_recognise(path))
		return icpc_package_load(path, load, error);
	package = g_new0(IcpcPackage, 1);
	package->problem = problem_load(path, load, error);
	if (package->problem == NULL || (moj_recognise(path) && !add_moj_validator(package, error)))
		return NULL;
	return g_steal_pointer(&package);
}

static void load_job(gpointer data, guint lanes G_GNUC_UNUSED)
{
	Task *task = data;
	const char *path = task->verification->path;
	GError *error = NULL;
	IcpcPackage *package = load_package(path, &(LoadOptions){ .root = task->session->options->root }, &error);

	task->keys = package != NULL ? keys_new(package->problem, path) : NULL;
	g_mutex_lock(&task->session->mutex);
	task->verification->package = package;
	task->verification->error = error;
	if (package != NULL)
		start(task);
	end_job(task);
	g_mutex_unlock(&task->session->mutex);
}

static void task_begin(Task *task, Session *session, guint rank, const char *path)
{
	Verification verification = { .path = g_strdup(path),
		                      .rows = g_ptr_array_new_with_free_func(row_free),
		                      .notices = notices_new() };

	*task = (Task){ .session = session,
		        .rank = rank,
		        .verification = g_memdup2(&verification, sizeof verification),
		        .slowest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		        .attempts = g_ptr_array_new_with_free_func(attempt_free),
		        .unfinished = 1 };
	pool_add(session->pool, rank, 1, 1, load_job, task);
}

static void task_await(Task *task)
{
	Session *session = task->session;
	const VerifyOptions *options = session->options;

	g_mutex_lock(&session->mutex);
	while (task->unfinished > 0)
		if (!g_cond_wait_until(&session->changed, &session->mutex, g_get_monotonic_time() + PROGRESS_US) &&
		    task->verification->package != NULL)
			options->on_progress(task->verification, options->data);
	g_mutex_unlock(&session->mutex);
	if (task->verification->package != NULL)
		label_check_margins(task->verification);
	options->on_done(task->verification, options->data);
}

static void task_clear(Task *task)
{
	g_ptr_array_unref(task->attempts);
	g_hash_table_unref(task->slowest);
	g_clear_pointer(&task->keys, keys_free);
	g_clear_pointer(&task->reloaded, problem_free);
}

GPtrArray *verify_problems(GStrv paths, const VerifyOptions *options)
{
	guint count = g_strv_length(paths);
	GPtrArray *verifications = g_ptr_array_new_with_free_func(verification_free);
	g_autofree Task *tasks = g_new(Task, count);
	Session session = { .options = options,
		            .pool = pool_new(options->lanes > 0 ? options->lanes : schedule_cpus()) };

	g_mutex_init(&session.mutex);
	g_cond_init(&session.changed);
	for (guint i = 0; i < count; i++)
		task_begin(&tasks[i], &session, i + 1, paths[i]);
	for (guint i = 0; i < count; i++) {
		task_await(&tasks[i]);
		g_ptr_array_add(verifications, tasks[i].verification);
	}
	pool_free(session.pool);
	for (guint i = 0; i < count; i++)
		task_clear(&tasks[i]);
	g_cond_clear(&session.changed);
	g_mutex_clear(&session.mutex);
	return verifications;
}

guint verification_failures(const Verification *verification)
{
	guint count = notices_count(verification->notices, NOTICE_FAIL) + (verification->error != NULL);

	for (guint i = 0; i < verification->rows->len; i++)
		count += ((const Row *)verification->rows->pdata[i])->standing == ROW_FAILED;
	return count;
}

guint verification_warnings(const Verification *verification)
{
	guint count = notices_count(verification->notices, NOTICE_WARN);

	for (guint i = 0; i < verification->rows->len; i++) {
		const Row *row = verification->rows->pdata[i];

		count += row->standing == ROW_UNTRIED || row->warning != NULL;
	}
	return count;
}
