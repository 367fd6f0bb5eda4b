/*
 * Each problem goes through stages, whose jobs share the lanes with those of the next problems: it is loaded; if it
 * has no time limit, the solutions that bound it are measured; then all are judged. What was measured is
 * remembered, so it does not run twice.
 */
#include "author/verify_parts.h"

#include "judge/ready.h"
#include "judge/schedule.h"
#include "model/error.h"

#define PROGRESS_US (G_USEC_PER_SEC / 10)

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
	GPtrArray *entries;
	guint measuring, unfinished; /* jobs */
} Task;

/* What a job on one row is given. */
typedef struct {
	Task *task;
	Attempt attempt;
} Entry;

static void entry_free(gpointer entry)
{
	attempt_clear(&((Entry *)entry)->attempt);
	g_free(entry);
}

static const Problem *problem_of(const Task *task)
{
	return task->verification->package->problem;
}

/* Functions that count, add or end jobs are called with the mutex held. */
static void note_host_fault(Task *task, const GError *error)
{
	if (is_host_fault(error) && task->verification->error == NULL)
		task->verification->error = g_error_copy(error);
}

static void end_job(Task *task)
{
	task->unfinished--;
	g_cond_broadcast(&task->session->changed);
}

static void judge_job(gpointer data, guint lanes)
{
	Entry *entry = data;
	g_autoptr(Result) result = attempt_judge(&entry->attempt, entry->task->limited, lanes);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&entry->task->session->mutex);

	note_host_fault(entry->task, result->error);
	end_job(entry->task);
}

static void add_job(Task *task, JobFunction function, Entry *entry)
{
	const Problem *problem = problem_of(task);

	task->unfinished++;
	pool_add(task->session->pool, task->rank, problem->max_lanes > 0 ? problem->max_lanes : G_MAXUINT,
	         problem->cpus_per_test, function, entry);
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
		for (guint i = 0; i < task->entries->len; i++) {
			Entry *entry = task->entries->pdata[i];
			Row *row = entry->attempt.row;
			const Solution *solution = problem->solutions->pdata[row->index];

			if ((int)solution->timing != role)
				continue;
			row->limit_s = limit_under(problem, problem_rules(problem, solution->program->language));
			add_job(task, judge_job, entry);
		}
	}
}

static void limit_job(gpointer data, guint lanes [[maybe_unused]])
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
		            : measured ? "the package changed meanwhile; verify it again"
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
	Entry *entry = data;
	Task *task = entry->task;
	g_autoptr(Result) result = attempt_measure(&entry->attempt, problem_of(task), lanes);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&task->session->mutex);

	calibrate_note(task->slowest, entry->attempt.row->solution, result);
	note_host_fault(task, result->error);
	end_measuring(task);
	end_job(task);
}

static void validate_job(gpointer data, guint lanes [[maybe_unused]])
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

static void add_measuring(Task *task, Problem *problem)
{
	problem->rerun_time_limits = FALSE;
	task->measuring = 1;
	for (guint i = 0; i < task->entries->len; i++) {
		Entry *entry = task->entries->pdata[i];
		const Row *row = entry->attempt.row;

		if (row->sanitized || !solution_bounds_from_below(problem, row->solution))
			continue;
		task->measuring++;
		add_job(task, measure_job, entry);
	}
	end_measuring(task);
}

static void start(Task *task)
{
	Session *session = task->session;
	Verification *verification = task->verification;
	Problem *problem = verification->package->problem;

	for (guint i = 0; i < problem->warnings->len; i++)
		notices_add(verification->notices, "package", NOTICE_WARN, "%s",
		            (char *)problem->warnings->pdata[i]);
	verification_add_rows(verification, session->options);
	for (guint i = 0; i < verification->rows->len; i++) {
		Entry entry = { task,
			        { .row = verification->rows->pdata[i],
			          .keys = task->keys,
			          .wanted = session->options,
			          .mutex = &session->mutex } };

		g_ptr_array_add(task->entries, g_memdup2(&entry, sizeof entry));
	}
	verification->inferred = problem->needs_calibration;
	(problem->needs_calibration ? add_measuring : add_judging)(task, problem);
	task->unfinished++;
	pool_add(session->pool, task->rank, 1, 1, validate_job, task);
}

static void load_job(gpointer data, guint lanes [[maybe_unused]])
{
	Task *task = data;
	const char *path = task->verification->path;
	GError *error = NULL;
	IcpcPackage *package = package_load(path, &(LoadOptions){ .root = task->session->options->root }, &error);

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
	*task = (Task){ .session = session,
		        .rank = rank,
		        .verification = verification_new(path),
		        .slowest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		        .entries = g_ptr_array_new_with_free_func(entry_free),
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
	g_ptr_array_unref(task->entries);
	g_hash_table_unref(task->slowest);
	g_clear_pointer(&task->keys, keys_free);
	g_clear_pointer(&task->reloaded, problem_free);
}

GPtrArray *verify_problems(GStrv paths, const VerifyOptions *options)
{
	guint count = g_strv_length(paths);
	GPtrArray *verifications = g_ptr_array_new_with_free_func((GDestroyNotify)verification_free);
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
