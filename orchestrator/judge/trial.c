#include "judge/trial.h"

#include "formats/text.h"
#include "judge/bounds.h"
#include "judge/checking.h"
#include "judge/excerpt.h"
#include "judge/interact.h"
#include "judge/player.h"
#include "judge/validator.h"
#include "model/error.h"

#include <fcntl.h>

/* Sanitizers cost time and memory that the program is not to blame for. */
#define SANITIZER_COST 4

static void forget_run(Trial *trial)
{
	g_clear_pointer(&trial->errors, g_bytes_unref);
	g_clear_pointer(&trial->left, temp_folder_free);
	g_clear_pointer(&trial->for_next, temp_folder_free);
	check_clear(&trial->check);
	trial->verdict = VERDICT_SKIPPED;
	trial->beats_time = FALSE;
}

static void trial_clear(Trial *trial)
{
	forget_run(trial);
	data_clear(&trial->input);
	g_clear_pointer(&trial->handed, temp_folder_free);
	close_fd(&trial->output_fd);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static Limits limits_of(const Judging *judging, const Test *test)
{
	Limits limits = test_limits(test, judging->rules);

	if (judging->options->time_s > 0) {
		limits.time_s = judging->options->time_s;
		limits.grace_s = 0;
		limits.wall_s = 0;
	}
	if (judging->options->sanitize) {
		gint64 most_kb = (gint64)judging->offer.ceilings[LIMIT_MEMORY_KB];

		limits.time_s *= SANITIZER_COST;
		limits.wall_s *= SANITIZER_COST;
		limits.memory_kb = MIN(limits.memory_kb * SANITIZER_COST, most_kb);
		limits.memory_cap_kb = MIN(limits.memory_cap_kb * SANITIZER_COST, most_kb);
	}
	return bounds_of_submission(limits, &judging->offer);
}

/* 0 unless the test is judged by the other calibration method's limit too. */
static double other_limit_s(const Trial *trial)
{
	const Judging *judging = trial->judging;

	if (!judging->options->judge_other_limit || judging->rules->other_time_s <= 0)
		return 0;
	return judging->rules->other_time_s + trial->watch.limits.grace_s;
}

static double limit_s(const Trial *trial)
{
	return trial->watch.limits.time_s + trial->watch.limits.grace_s;
}

static gboolean is_late(const Trial *trial)
{
	return reading_is_over(&trial->reading, MAX(limit_s(trial), other_limit_s(trial)));
}

static int open_output(const char *path, GError **error)
{
	int fd = path != NULL ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : memory_file_new(error);

	if (fd < 0 && path != NULL)
		fail_errno(error, "%s", path);
	return fd;
}

static gboolean run_once(Trial *trial, GError **error)
{
	forget_run(trial);
	if (file_size(trial->output_fd) > 0 &&
	    (ftruncate(trial->output_fd, 0) < 0 || lseek(trial->output_fd, 0, SEEK_SET) < 0))
		return fail_errno(error, "cannot empty the output file");
	return trial->test->referee != NULL ? interact(trial, error) : player_run_batch(trial, error);
}

static gboolean run_unspoilt(Trial *trial, GError **error)
{
	while (run_once(trial, error)) {
		if (!trial->reading.spoilt || trial->beats_time)
			return TRUE;
		if (!stopwatch_retry(&trial->watch, &trial->reading))
			return fail_with(error, ERROR_HOST,
			                 "the host is too busy: the program never got its time on a CPU");
	}
	return FALSE;
}

static gboolean run_pass(Trial *trial, GError **error)
{
	if (!run_unspoilt(trial, error))
		return FALSE;
	if (trial->verdict != VERDICT_SKIPPED || is_late(trial) || trial->usage.ending == ENDED_BY_CALLER)
		return TRUE;
	if (!checking_run(trial, judging_checker(trial->judging, trial->test), error))
		return FALSE;
	trial->verdict = trial->check.verdict;
	return TRUE;
}

/* The result shows the largest time and memory of any pass, and the ending of the last. */
static void note_pass(const Trial *trial, TestResult *result)
{
	Usage before = result->usage;

	result->usage = trial->usage;
	result->usage.cpu_us = MAX(before.cpu_us, trial->usage.cpu_us);
	result->usage.wall_us = MAX(before.wall_us, trial->usage.wall_us);
	result->usage.memory_kb = MAX(before.memory_kb, trial->usage.memory_kb);
	result->time_us = MAX(result->time_us, trial->reading.time_us);
}

static gboolean run_passes(Trial *trial, TestResult *result, GError **error)
{
	guint most = MAX(trial->test->passes, 1);

	for (guint pass = 1; run_pass(trial, error); pass++) {
		note_pass(trial, result);
		if (trial->for_next == NULL || trial->verdict != VERDICT_ACCEPTED || is_late(trial))
			return TRUE;
		if (pass == most)
			return fail_with(error, ERROR_PROBLEM, "the validator asked for more than %u %s", most,
			                 most == 1 ? "pass" : "passes");
		validator_next_pass(trial);
	}
	return FALSE;
}

static Verdict verdict_within(const Trial *trial, const TestResult *result, double seconds)
{
	Reading slowest = { .time_us = result->time_us, .cut_off = trial->reading.cut_off };

	return !trial->beats_time && reading_is_over(&slowest, seconds) ? VERDICT_TIME_LIMIT : trial->verdict;
}

static void conclude(Trial *trial, TestResult *result)
{
	result->verdict = verdict_within(trial, result, limit_s(trial));
	if (other_limit_s(trial) > 0)
		result->other_verdict = verdict_within(trial, result, other_limit_s(trial));
	result->check = trial->check;
	trial->check = (Check){};
	if (result->verdict == VERDICT_RUNTIME_ERROR) {
		g_autofree char *how = usage_describe(&result->usage);

		check_clear(&result->check);
		result->check.message = g_strconcat("the program was ended by ", how, NULL);
	}
	result->errors = excerpt_of_bytes(trial->errors);
	excerpts_take(result,
	              trial->test->referee == NULL || file_size(trial->output_fd) > 0 ? trial->output_fd : -1);
}

/* Only a failure pays for a look at whether the test's own files are to blame. */
static gboolean vet_failure(const Trial *trial, TestResult *result, GError **error)
{
	const Checker *checker = judging_checker(trial->judging, trial->test);

	if (checker != NULL && !checking_has_answer(trial->test, checker, error))
		return FALSE;
	if (text_has_crlf(&trial->test->input)) {
		g_autofree char *said = result->check.message;

		result->check.message = g_strconcat(said != NULL ? said : "", said != NULL ? "\n" : "",
		                                    "the input has CRLF line ends, which reach the program", NULL);
	}
	/* A program that prints a byte-order mark itself has not been tripped by one. */
	return trial->judging->problem->marked_data || text_mark_of(trial->output_fd) != NULL ||
	       text_vet_test(trial->test, checker, error);
}

gboolean trial_run(const Judging *judging, const char *output_path, int cancel_fd, TestResult *result,
                   GError **error)
{
	const Test *test = result->test;
	g_auto(Trial) trial = { .judging = judging,
		                .test = test,
		                .cancel_fd = cancel_fd,
		                .output_fd = open_output(output_path, error),
		                .watch = { .limits = limits_of(judging, test),
		                           .cpus = judging->problem->cpus_per_test },
		                .input = { g_strdup(test->input.path),
		                           test->input.bytes != NULL ? g_bytes_ref(test->input.bytes) : NULL } };

	trial.watch.overrun_s = MAX(judging->options->overrun_s, other_limit_s(&trial));
	result->limits = trial.watch.limits;
	if (trial.output_fd < 0 || !run_passes(&trial, result, error))
		return FALSE;
	conclude(&trial, result);
	return !verdict_fails(result->verdict) || result->verdict == VERDICT_JUDGE_ERROR ||
	       vet_failure(&trial, result, error);
}
