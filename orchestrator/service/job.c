#include "service/job.h"

#include "box/lane.h"
#include "box/temp.h"
#include "formats/moj.h"
#include "judge/ready.h"
#include "model/error.h"
#include "report/report.h"

#include <fcntl.h>
#include <sys/statvfs.h>

#define ROOM_BYTES ((guint64)4 * 1024 * 1024)

typedef struct {
	JobProgress callback;
	gpointer data;
} Watcher;

void job_free(Job *job)
{
	g_free(job->problem);
	g_free(job->language);
	g_free(job->filename);
	g_bytes_unref(job->source);
	g_free(job);
}

/* The submission's own record tells its problem and language, also while there is no result. */
static cJSON *result_json(const Result *result, Audience audience)
{
	g_autoptr(View) view = view_new(result, audience);
	cJSON *object = report_json(view);

	cJSON_DeleteItemFromObjectCaseSensitive(object, "problem");
	cJSON_DeleteItemFromObjectCaseSensitive(object, "language");
	cJSON_DeleteItemFromObjectCaseSensitive(object, "source");
	return object;
}

static cJSON *outcome_of_result(const Result *result)
{
	cJSON *outcome = cJSON_CreateObject();

	json_add(outcome, "whole", result_json(result, AUDIENCE_JUDGE));
	json_add(outcome, "shown", result_json(result, AUDIENCE_SUBMITTER));
	json_add_text(outcome, "host", moj_host());
	json_add_flag(outcome, "passing", result->error != NULL && error_is_passing(result->error));
	return outcome;
}

cJSON *outcome_of_error(const GError *error)
{
	g_autoptr(Problem) problem = problem_new("none", "none", "/");
	g_autoptr(Program) program = program_new("/none", NULL);
	g_autoptr(Result) result = NULL;

	problem->reveal = REVEAL_NONE;
	result = result_new(problem, program);
	result_fail(result, g_error_copy(error));
	return outcome_of_result(result);
}

gboolean outcome_is_valid(const cJSON *outcome)
{
	const char *verdict = member_text(member_of(outcome, "whole"), "verdict");

	return verdict_of_label(verdict) != VERDICT_COUNT &&
	       g_strcmp0(verdict, member_text(member_of(outcome, "shown"), "verdict")) == 0;
}

gboolean outcome_is_passing(const cJSON *outcome)
{
	return cJSON_IsTrue(member_of(outcome, "passing"));
}

static void on_test(const Result *result, const TestResult *test, gpointer data)
{
	const Watcher *watcher = data;

	watcher->callback(test->test->index + 1, result->tests->len, watcher->data);
}

static Program *write_source(const Job *job, const Problem *problem, const char *folder, GError **error)
{
	g_autofree char *path = g_build_filename(folder, job->filename, NULL);

	if (!file_put(AT_FDCWD, path, g_bytes_get_data(job->source, NULL), g_bytes_get_size(job->source), error))
		return NULL;
	return submission_load(problem, path, job->language, error);
}

static cJSON *judge(const Job *job, Edition *edition, Watcher *watcher, GError **error)
{
	const Problem *problem = edition_ready(edition, job->language, error);
	g_autoptr(TempFolder) folder = problem != NULL ? temp_folder_new(error) : NULL;
	g_autoptr(Program) program = folder != NULL ? write_source(job, problem, folder, error) : NULL;
	g_autoptr(Result) result = NULL;
	JudgeOptions options = { .lanes = 1, .data = watcher };
	gboolean alone;

	if (program == NULL)
		return NULL;
	if (problem->reveal != REVEAL_NONE) {
		options.on_test = on_test;
		watcher->callback(0, problem->tests->len, watcher->data);
	}
	alone = problem->cpus_per_test > 1;
	machine_enter(alone);
	result = judge_submission(problem, program, &options);
	machine_leave(alone);
	return outcome_of_result(result);
}

cJSON *job_judge(const Job *job, Edition *edition, JobProgress progress, gpointer data)
{
	g_autoptr(GError) error = NULL;
	cJSON *outcome = judge(job, edition, &(Watcher){ progress, data }, &error);

	if (outcome == NULL)
		outcome = outcome_of_error(error);
	json_add_text(outcome, "package", edition->digest);
	return outcome;
}

gboolean lanes_warm(guint count, GError **error)
{
	g_autoptr(GPtrArray) lanes = g_ptr_array_new_with_free_func((GDestroyNotify)lane_release);
	Lane *lane = lane_take(error);

	while (lane != NULL) {
		g_ptr_array_add(lanes, lane);
		lane = lanes->len < count ? lane_try_take(NULL) : NULL;
	}
	return lanes->len > 0;
}

void await_room(const char *folder)
{
	struct statvfs disk;

	/* A filesystem with no set size has no blocks. */
	while (statvfs(folder, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < ROOM_BYTES) {
		g_warning("%s is full; judging waits", folder);
		g_usleep(G_USEC_PER_SEC / 4);
	}
}
