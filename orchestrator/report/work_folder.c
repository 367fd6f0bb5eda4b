#include "report/work_folder.h"

#include "box/files.h"
#include "model/error.h"
#include "report/escape.h"
#include "report/report.h"
#include "report/report_env.h"

#include <fcntl.h>
#include <fnmatch.h>

#define TRACE_MARGIN "  | "
#define TRACE_LINES 2000
#define TRACE_ERROR_LINES 20
/* Past this, the trace gets no more of the tests' own text. */
#define TRACE_QUOTE_BYTES ((gsize)1024 * 1024)
/* NAME_MAX, less the longest ending. */
#define STEM_BYTES 240

struct WorkFolder {
	char *path;
	int fd;
	WorkJob job;
	GString *trace;
	GError *error; /* the first that a test's logs met */
};

static gboolean is_ours(const char *name)
{
	static const char *const globs[] = { "report.env",    "report.html",   "run-trace.log", "log.verdictal[lt]",
		                             "compile.log.*", "*-team_output", "*-stderr" };

	for (size_t i = 0; i < G_N_ELEMENTS(globs); i++)
		if (fnmatch(globs[i], name, 0) == 0)
			return TRUE;
	return g_regex_match_simple("-log\\.(timelog|verdict|compare|exectime|wallkill)$", name, 0, 0);
}

gboolean work_folder_empty(const char *path, GError **error)
{
	auto_fd int fd = open(path, O_DIRECTORY | O_CLOEXEC);
	g_autoptr(GPtrArray) names = NULL;

	if (fd < 0)
		return fail_errno(error, "%s", path);
	if (faccessat(fd, "report.env", F_OK, 0) != 0)
		return TRUE;
	names = folder_list(fd, ".", error);
	for (guint i = 0; names != NULL && i < names->len; i++)
		if (is_ours(names->pdata[i]))
			unlinkat(fd, names->pdata[i], 0);
	return names != NULL;
}

WorkFolder *work_folder_open(const char *path, const WorkJob *job, GError **error)
{
	int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	WorkFolder *folder;

	if (fd < 0) {
		fail_errno(error, "%s", path);
		return NULL;
	}
	folder = g_new(WorkFolder, 1);
	*folder = (WorkFolder){ g_strdup(path), fd, job != NULL ? *job : (WorkJob){}, g_string_new(NULL), NULL };
	return folder;
}

void work_folder_free(WorkFolder *folder)
{
	g_free(folder->path);
	close(folder->fd);
	g_string_free(folder->trace, TRUE);
	g_clear_error(&folder->error);
	g_free(folder);
}

/* How a test's files start. Outside MOJ a test's name may be no file name. */
static char *stem_of(const Test *test)
{
	g_autofree char *start = NULL;

	if (strchr(test->name, '/') == NULL && strlen(test->name) <= STEM_BYTES)
		return g_strdup(test->name);
	start = g_strndup(test->name, text_shown(test->name, strlen(test->name), STEM_BYTES - 16).size);
	return g_strdup_printf("%u#%s", test->index + 1, g_strdelimit(start, "/", '_'));
}

char *work_folder_output_path(const WorkFolder *folder, const Test *test)
{
	g_autofree char *stem = stem_of(test);

	return g_strconcat(folder->path, "/", stem, "-team_output", NULL);
}

/* Behind a margin, so that it cannot pass for one of our lines. */
static void trace_text(WorkFolder *folder, const char *text)
{
	escape_block(folder->trace, TRACE_MARGIN, text, -1, TRACE_LINES);
}

static void trace_bytes(WorkFolder *folder, GBytes *bytes, guint most_lines)
{
	if (bytes != NULL && g_bytes_get_size(bytes) > 0)
		escape_block(folder->trace, TRACE_MARGIN, g_bytes_get_data(bytes, NULL),
		             (gssize)g_bytes_get_size(bytes), most_lines);
}

static void trace_test(WorkFolder *folder, const TestResult *test)
{
	g_autofree char *name = escape_line(test->test->name, G_MAXSIZE);

	g_string_append_printf(folder->trace, "EXECTIME %s %.3f %s\n", name, (double)test->time_us / 1e6,
	                       moj_code(test)->code);
	if (test->limits.clock == TIMED_BY_CPU)
		g_string_append_printf(folder->trace, "WALLTIME %s %.3f\n", name,
		                       (double)test->usage.wall_us / 1e6);
	if (folder->trace->len > TRACE_QUOTE_BYTES)
		return;
	if (test->verdict != VERDICT_ACCEPTED && test->check.message != NULL)
		escape_block(folder->trace, TRACE_MARGIN, test->check.message, -1, TRACE_ERROR_LINES);
	trace_bytes(folder, test->errors.bytes, TRACE_ERROR_LINES);
}

void work_folder_add_test(WorkFolder *folder, const TestResult *test)
{
	g_autofree char *stem = stem_of(test->test);
	Test renamed = *test->test;
	TestResult logged = *test;

	renamed.name = stem;
	logged.test = &renamed;
	trace_test(folder, test);
	if (folder->error == NULL)
		moj_write_test_logs(folder->fd, &logged, &folder->error);
}

static gboolean put_text(const WorkFolder *folder, const char *name, const char *text, GError **error)
{
	return file_put(folder->fd, name, text, strlen(text), error);
}

static gboolean put_bytes(const WorkFolder *folder, const char *name, GBytes *bytes, GError **error)
{
	gsize size = 0;
	const void *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

	return file_put(folder->fd, name, data, size, error);
}

static gboolean put_compile_logs(const WorkFolder *folder, const Result *result, GError **error)
{
	const Usage *usage = &result->compile_usage;
	g_autofree char *ending = usage_describe(usage);
	g_autofree char *remark = g_strdup_printf("ended by %s\n", ending);
	g_autofree char *times = g_strdup_printf(
		"real %.3f\nuser %.3f\nsys %.3f\nres %" G_GINT64_FORMAT "\n", (double)usage->wall_us / 1e6,
		(double)(usage->cpu_us - usage->system_us) / 1e6, (double)usage->system_us / 1e6, usage->memory_kb);

	return put_bytes(folder, "compile.log.stdout", result->compile_output, error) &&
	       put_bytes(folder, "compile.log.stderr", result->compile_log, error) &&
	       put_text(folder, "compile.log.time", times, error) &&
	       put_text(folder, "compile.log.bwraptime", times, error) &&
	       put_text(folder, "compile.log.cage-run", result->compiled ? remark : "", error);
}

static gboolean put_reports(WorkFolder *folder, const Result *result, const MojVerdict *verdict, View *view,
                            GError **error)
{
	g_autoptr(GString) env = report_env_text(&folder->job, result, verdict);
	g_autofree char *page = NULL;

	if (folder->job.problem_id != NULL && *folder->job.problem_id != '\0')
		view->problem = folder->job.problem_id;
	if (view->error != NULL)
		trace_text(folder, view->error);
	page = report_html(view);
	g_string_append_printf(folder->trace, "VERDICT %s\n", verdict->line);
	return put_text(folder, "report.env", env->str, error) &&
	       put_text(folder, "run-trace.log", folder->trace->str, error) &&
	       put_text(folder, "report.html", page, error);
}

gboolean work_folder_finish(WorkFolder *folder, const Result *result, GError **error)
{
	g_auto(MojVerdict) verdict = moj_verdict(result);
	g_autoptr(View) view = view_new(result, AUDIENCE_JUDGE);

	if (folder->error != NULL) {
		g_propagate_error(error, g_steal_pointer(&folder->error));
		return FALSE;
	}
	for (guint i = 0; i < result->problem->warnings->len; i++)
		trace_text(folder, result->problem->warnings->pdata[i]);
	trace_bytes(folder, result->compile_log, TRACE_LINES);
	escape_block(folder->trace, TRACE_MARGIN, result->trace->str, (gssize)result->trace->len, TRACE_LINES);
	/* MOJ shows the page to the student, and a problem's warnings are for its author. */
	view->warnings = NULL;
	return put_compile_logs(folder, result, error) && moj_write_verdicts(folder->fd, result, error) &&
	       put_reports(folder, result, &verdict, view, error);
}

gboolean work_folder_fail(WorkFolder *folder, const GError *cause, GError **error)
{
	g_auto(MojVerdict) verdict = moj_verdict_of_error(cause, folder->job.language);
	g_autoptr(View) view = view_new_empty();
	g_autofree char *problem = g_path_get_basename(folder->job.package != NULL ? folder->job.package : "");
	g_autofree char *source = g_path_get_basename(folder->job.source != NULL ? folder->job.source : "");

	view->problem = problem;
	view->source = source;
	view->language = folder->job.language;
	view->verdict = VERDICT_JUDGE_ERROR;
	view->error = cause->message;
	return put_text(folder, "log.verdictall", "", error) && put_reports(folder, NULL, &verdict, view, error);
}
