#include "judge/loop.h"

#include "box/tree.h"
#include "formats/moj_logs.h"
#include "judge/excerpt.h"
#include "judge/grader.h"
#include "judge/schedule.h"
#include "judge/trial.h"
#include "model/error.h"

#include <fcntl.h>

/* A run that is too slow by more than this is not run again. */
#define DOUBT_FACTOR 2
#define DOUBT_MARGIN_S 0.2
/* Outputs beyond this, in all, are not shown to a summary script. */
#define LOGGED_OUTPUT_MAX ((gint64)64 * 1024 * 1024)

typedef struct {
	const Judging *judging;
	Result *result;
	Scorer *scorer;
	const char *logs;
	GMutex callback_mutex;
	/* By the index of the first of some twins: the TestResult of the one that ran, or NULL. Atomic. */
	gpointer *twin_results;
	gint committed; /* atomic */

	/* Only commits use these. */
	gboolean rerunning, slowness_confirmed;
	gsize excerpt_bytes;
	gint64 logged_output;
} Loop;

typedef struct {
	TestResult result;
	GError *error;
	char *output_path;
} Outcome;

static void outcome_free(Outcome *outcome)
{
	test_result_clear(&outcome->result);
	g_clear_error(&outcome->error);
	g_free(outcome->output_path);
	g_free(outcome);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

static const Test *test_at(const Loop *loop, guint index)
{
	return loop->judging->problem->tests->pdata[index];
}

static gboolean skips(guint index, gpointer data)
{
	const Loop *loop = data;

	return scorer_skips(loop->scorer, test_at(loop, index));
}

/* A twin has no output of its own, so it runs where outputs are kept. */
static const Test *twin_of(const Loop *loop, const Test *test)
{
	return loop->judging->options->output_path == NULL && loop->logs == NULL ? test->twin : NULL;
}

static gboolean defers(guint index, gpointer data)
{
	Loop *loop = data;
	const Test *twin = twin_of(loop, test_at(loop, index));

	if (twin == NULL)
		return FALSE;
	if (twin->index >= (guint)g_atomic_int_get(&loop->committed) && !scorer_skips(loop->scorer, twin))
		return TRUE;
	return g_atomic_pointer_get(&loop->twin_results[twin->index]) != NULL;
}

static char *logged_output_path(const Loop *loop, const Test *test)
{
	return g_strconcat(loop->logs, "/", test->name, "-team_output", NULL);
}

static char *output_path(Loop *loop, const Test *test)
{
	const JudgeOptions *options = loop->judging->options;
	g_autoptr(GMutexLocker) locker = NULL;

	if (options->output_path == NULL)
		return loop->logs != NULL ? logged_output_path(loop, test) : NULL;
	locker = g_mutex_locker_new(&loop->callback_mutex);
	return options->output_path(test, options->data);
}

static gpointer run(guint index, int cancel_fd, gpointer data)
{
	Loop *loop = data;
	const JudgeOptions *options = loop->judging->options;
	Outcome *outcome = g_new0(Outcome, 1);

	outcome->result.test = test_at(loop, index);
	outcome->result.limits = test_limits(outcome->result.test, loop->judging->rules);
	if (options->recall != NULL && options->recall(&outcome->result, options->data))
		return outcome;
	outcome->output_path = output_path(loop, outcome->result.test);
	if (!trial_run(loop->judging, outcome->output_path, cancel_fd, &outcome->result, &outcome->error)) {
		outcome->result.verdict = VERDICT_JUDGE_ERROR;
		check_clear(&outcome->result.check);
		outcome->result.check.message = g_strdup(outcome->error->message);
		g_prefix_error(&outcome->error, "test %s: ", outcome->result.test->name);
	}
	return outcome;
}

static void discard(gpointer pointer, gpointer data [[maybe_unused]])
{
	g_autoptr(Outcome) outcome = pointer;

	if (outcome->output_path != NULL)
		unlink(outcome->output_path);
}

static void lane_done(guint lane, gpointer data)
{
	Loop *loop = data;
	const JudgeOptions *options = loop->judging->options;

	g_mutex_lock(&loop->callback_mutex);
	if (options->on_lane_done != NULL)
		options->on_lane_done(lane, options->data);
	g_mutex_unlock(&loop->callback_mutex);
}

/* Neighbours slow a run through caches and memory, and no clock can tell that from work. */
static gboolean is_doubtful(const Loop *loop, const TestResult *test)
{
	double limit_s = test->limits.time_s + test->limits.grace_s, time_s = (double)test->time_us / 1e6;
	gboolean idled =
		test->limits.clock == TIMED_BY_CPU && test->usage.ending == ENDED_BY_WALL && time_s < limit_s;

	return test->verdict == VERDICT_TIME_LIMIT && loop->judging->problem->rerun_time_limits &&
	       !loop->slowness_confirmed && !loop->rerunning && !idled &&
	       time_s < MAX(DOUBT_FACTOR * limit_s, limit_s + DOUBT_MARGIN_S);
}

static void copy_twin(const TestResult *twin, TestResult *copy)
{
	const Test *test = copy->test;
	Excerpt *excerpts[] = { &copy->input, &copy->output, &copy->answer, &copy->errors };

	*copy = *twin;
	copy->test = test;
	copy->check.message = g_strdup(twin->check.message);
	copy->check.feedback = g_strdup(twin->check.feedback);
	for (size_t i = 0; i < G_N_ELEMENTS(excerpts); i++)
		if (excerpts[i]->bytes != NULL)
			g_bytes_ref(excerpts[i]->bytes);
}

static void take_outcome(Loop *loop, Outcome *outcome, TestResult *slot)
{
	const Test *first = slot->test->twin != NULL ? slot->test->twin : slot->test;

	*slot = outcome->result;
	outcome->result = (TestResult){};
	slot->rerun = loop->rerunning;
	loop->slowness_confirmed |= slot->rerun && slot->verdict == VERDICT_TIME_LIMIT;
	loop->rerunning = FALSE;
	if (outcome->error != NULL)
		result_fail(loop->result, g_steal_pointer(&outcome->error));
	g_atomic_pointer_set(&loop->twin_results[first->index], slot);
}

static gboolean write_logs(Loop *loop, const TestResult *test, const char *output, GError **error)
{
	g_autofree char *logged = logged_output_path(loop, test->test);
	auto_fd int dir_fd = open(loop->logs, O_PATH | O_DIRECTORY | O_CLOEXEC);
	auto_fd int output_fd = open(output, O_RDONLY | O_CLOEXEC);

	loop->logged_output += file_size(output_fd);
	if (loop->logged_output > LOGGED_OUTPUT_MAX)
		unlink(logged);
	else if (output_fd >= 0 && strcmp(output, logged) != 0 &&
	         !tree_copy_in(&(Data){ .path = (char *)output }, dir_fd, strrchr(logged, '/') + 1, FALSE, error))
		return FALSE;
	return moj_write_test_logs(dir_fd, test, error);
}

static void publish(Loop *loop, TestResult *test, const Outcome *outcome)
{
	const JudgeOptions *options = loop->judging->options;
	GError *error = NULL;

	if (loop->logs != NULL && outcome != NULL && !write_logs(loop, test, outcome->output_path, &error))
		result_fail(loop->result, error);
	g_mutex_lock(&loop->callback_mutex);
	if (options->on_test != NULL)
		options->on_test(loop->result, test, options->data);
	g_mutex_unlock(&loop->callback_mutex);
	excerpts_fit(test, &loop->excerpt_bytes);
}

/* Fills the test's entry in the result. FALSE if that takes a run of its own first. */
static gboolean resolve(Loop *loop, Outcome *outcome, TestResult *slot)
{
	const Test *twin = twin_of(loop, slot->test);
	const TestResult *same = twin != NULL ? g_atomic_pointer_get(&loop->twin_results[twin->index]) : NULL;

	if (same != NULL) {
		copy_twin(same, slot);
		return TRUE;
	}
	if (outcome == NULL)
		return FALSE;
	if (is_doubtful(loop, &outcome->result)) {
		loop->rerunning = TRUE;
		return FALSE;
	}
	take_outcome(loop, outcome, slot);
	return TRUE;
}

static gboolean commit(guint index, gpointer pointer, gpointer data)
{
	Loop *loop = data;
	g_autoptr(Outcome) outcome = pointer;
	TestResult *slot = result_test(loop->result, index);

	if (!skips(index, loop) && !resolve(loop, outcome, slot))
		return FALSE;
	g_atomic_int_inc(&loop->committed);
	scorer_add(loop->scorer, slot->test);
	if (slot->verdict != VERDICT_SKIPPED)
		publish(loop, slot, outcome);
	return TRUE;
}

void loop_run(const Judging *judging, const char *logs, Result *result)
{
	const JudgeOptions *options = judging->options;
	g_autoptr(Scorer) scorer =
		scorer_new(result, options->run_all, options->only, grader_run, (gpointer)judging);
	g_autofree gpointer *twin_results = g_new0(gpointer, result->tests->len);
	Loop loop = { judging, result, scorer, logs, .twin_results = twin_results };
	Workload workload = { .jobs = result->tests->len,
		              .lanes = result->lanes,
		              .cpu_lists = options->cpu_lists,
		              .data = &loop,
		              .skips = skips,
		              .defers = defers,
		              .run = run,
		              .discard = discard,
		              .lane_done = lane_done,
		              .commit = commit };
	GError *error = NULL;

	g_mutex_init(&loop.callback_mutex);
	for (guint lane = workload.lanes; options->cpu_lists != NULL && options->cpu_lists[lane] != NULL; lane++)
		lane_done(lane, &loop);
	if (schedule_run(&workload, &error))
		scorer_finish(scorer);
	else
		result_fail(result, error);
	g_mutex_clear(&loop.callback_mutex);
}
