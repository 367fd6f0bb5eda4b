#include "box/files.h"
#include "cli/agent_watch.h"
#include "cli/command.h"
#include "cli/mojtools.h"
#include "formats/languages.h"
#include "formats/moj.h"
#include "formats/moj_logs.h"
#include "judge/ready.h"
#include "report/work_folder.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

/* The agent removes whatever the first line names, so the path must be absolute and fit on one line. */
static char *make_work_folder(GError **error)
{
	const char *wanted = shim_variable("TMPDIR", "/tmp");
	g_autofree char *here = g_get_current_dir();
	g_autofree char *path =
		g_build_filename(g_path_is_absolute(wanted) ? "/" : here, wanted, "cagejudge.XXXXXX", NULL);

	if (strchr(path, '\n') != NULL)
		fail_with(error, ERROR_HOST, "TMPDIR holds a newline");
	else if (g_mkdtemp(path) == NULL)
		fail_errno(error, "cannot make a work folder in %s", wanted);
	else
		return g_steal_pointer(&path);
	return NULL;
}

static char *output_path(const Test *test, gpointer folder)
{
	return work_folder_output_path(folder, test);
}

static void on_test(const Result *result [[maybe_unused]], const TestResult *test, gpointer folder)
{
	work_folder_add_test(folder, test);
}

/* A lost line only keeps the CPUs from another job until this one ends. */
static void release_lane(guint lane, gpointer folder [[maybe_unused]])
{
	const char *path = shim_variable("MOJ_RELEASE_FILE", NULL);
	auto_fd int fd = path != NULL ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666) : -1;

	if (fd >= 0)
		dprintf(fd, "%u\n", lane);
}

static Result *judge(const Problem *problem, const WorkJob *job, const char *path, WorkFolder *folder,
                     GError **error)
{
	gboolean calibrating = shim_variable("MOJ_CALIBRATING", NULL) != NULL;
	g_autofree char *build_dir = g_build_filename(path, "cagefiles", NULL);
	g_autoptr(Program) program = submission_load(problem, job->source, job->language, error);
	g_auto(GStrv) cpu_lists = shim_cpu_lists();
	JudgeOptions options = {
		.run_all = g_str_equal(job->run_all, "y"),
		.lanes = shim_variable("MOJ_PARALLEL", NULL) != NULL ? problem->max_lanes : 0,
		.cpu_lists = cpu_lists,
		.judge_other_limit = calibrating && shim_variable("MOJ_CALIB_ALT", NULL) != NULL,
		.ask_version = job->problem_id != NULL && !calibrating,
		.build_dir = build_dir,
		.data = folder,
		.output_path = output_path,
		.on_test = on_test,
		.on_lane_done = release_lane,
	};

	if (program == NULL)
		return NULL;
	if (problem->needs_calibration) {
		fail_with(error, ERROR_NO_TIME_LIMIT, "%s has no tl file; calibrate it", job->package);
		return NULL;
	}
	if (mkdir(build_dir, 0755) != 0) {
		fail_errno(error, "cannot make %s", build_dir);
		return NULL;
	}
	program->needs_extension = TRUE;
	return judge_submission(problem, program, &options);
}

static MojVerdict judge_into(const char *path, const WorkJob *job)
{
	const Language *language = language_find(job->language, NULL);
	LoadOptions load = { .language = language != NULL ? language->id : job->language };
	g_autoptr(GError) error = NULL;
	g_autoptr(WorkFolder) folder = work_folder_open(path, job, &error);
	g_autoptr(Problem) problem = folder != NULL ? moj_load(job->package, &load, &error) : NULL;
	g_autoptr(Result) result = problem != NULL ? judge(problem, job, path, folder, &error) : NULL;

	if (result != NULL && work_folder_finish(folder, result, &error))
		return moj_verdict(result);
	cli_fail(error);
	if (folder != NULL)
		work_folder_fail(folder, error, NULL);
	return moj_verdict_of_error(error, job->language);
}

static int run(int argc, char **argv)
{
	g_auto(MojVerdict) verdict = {};
	g_autoptr(GError) error = NULL;
	g_autofree char *language = NULL;
	g_autofree char *path = NULL;

	if (argc < 4)
		return shim_usage("build-and-test.sh LANGUAGE SOURCE PACKAGE [y]");
	agent_watch_start();
	language = g_ascii_strdown(argv[1], -1);
	path = make_work_folder(&error);
	puts(path != NULL ? path : "");
	fflush(stdout);
	if (path == NULL)
		verdict = moj_verdict_of_error(error, language);
	else
		verdict = judge_into(path, &(WorkJob){ .problem_id = shim_variable("MOJ_PROBLEM_ID", NULL),
		                                       .package = argv[3],
		                                       .language = language,
		                                       .source = argv[2],
		                                       .run_all = argc > 4 && *argv[4] != '\0' ? argv[4] : "no",
		                                       .cpu_groups = g_getenv("MOJ_CPU_GROUPS") });
	puts(verdict.line);
	return verdict.exit_status;
}

const Command shim_build_and_test = { .name = "build-and-test.sh", .run = run };
