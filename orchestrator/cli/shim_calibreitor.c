#include "author/calibration.h"
#include "cli/agent_watch.h"
#include "cli/command.h"
#include "cli/mojtools.h"
#include "cli/terminal.h"
#include "formats/moj.h"
#include "formats/moj_logs.h"

typedef struct {
	char *category; /* of the last solution */
	GError *unsaved;
} Log;

static void print_heading(Log *log, const char *category)
{
	g_autofree char *upper = g_ascii_strup(category, -1);

	if (g_strcmp0(log->category, category) == 0)
		return;
	g_free(log->category);
	log->category = g_strdup(category);
	terminal_print(stdout, INK_BOLD, "%s solutions:\n", g_str_equal(category, "good") ? "AC" : upper);
}

static void print_times(const Result *result)
{
	for (guint i = 0; i < result->tests->len; i++) {
		const TestResult *test = result_test(result, i);

		if (test->verdict != VERDICT_SKIPPED)
			printf(" %.3f", (double)test->time_us / 1e6);
		if (test->verdict != VERDICT_SKIPPED && !g_str_equal(moj_code(test)->code, "AC"))
			printf("(%s)", moj_code(test)->code);
	}
	putchar('\n');
}

static void on_trial(const Trial *trial, gpointer log)
{
	const Program *program = trial->solution->program;
	g_auto(MojVerdict) verdict = moj_verdict(trial->result);

	print_heading(log, trial->solution->category);
	terminal_print(stdout, INK_PLAIN, "%s:\n", program->name);
	print_times(trial->result);
	/* The agent counts the lines that hold "was waiting Accepted". */
	if (trial->surprise != NULL && trial->measured)
		terminal_print(stdout, INK_RED,
		               "%s got '%s', was waiting Accepted. Check .calib-reports/%s-%s.html\n",
		               program->source.path, verdict.line, trial->solution->category, program->name);
	else if (trial->surprise != NULL)
		terminal_print(stdout, INK_YELLOW, "WARNING: %s %s\n", program->source.path, trial->surprise);
	terminal_print(stdout, INK_PLAIN, "Verdict: %s\n\n", verdict.line);
	fflush(stdout);
}

static void on_invalid(const char *why, gpointer log [[maybe_unused]])
{
	terminal_print(stdout, INK_YELLOW, "WARNING: %s\n", why);
}

static void on_limits(const Problem *problem, GHashTable *slowest [[maybe_unused]], const char *table,
                      const GError *unsaved, gpointer data)
{
	Log *log = data;

	for (guint i = 0; i < problem->warnings->len; i++)
		terminal_print(stdout, INK_YELLOW, "WARNING: %s\n", (char *)problem->warnings->pdata[i]);
	terminal_print(stdout, INK_PLAIN, "Calibrated TL (%s):\n%s\n", moj_host(), table != NULL ? table : "");
	fflush(stdout);
	if (unsaved != NULL)
		log->unsaved = g_error_copy(unsaved);
}

static int run(int argc, char **argv)
{
	g_auto(GStrv) cpu_lists = shim_cpu_lists();
	gboolean has_lanes = cpu_lists != NULL && !g_str_equal(shim_variable("MOJ_CALIB_LANES", ""), "0");
	Log log = {};
	CalibrationOptions options = {
		.lanes = has_lanes ? g_strv_length(cpu_lists) : 1,
		.cpu_lists = cpu_lists,
		.only_good = shim_variable("CALIBRATE_ONLY_GOOD", NULL) != NULL,
		.for_agent = TRUE,
		.data = &log,
		.on_invalid = on_invalid,
		.on_trial = on_trial,
		.on_limits = on_limits,
	};
	g_autoptr(GError) error = NULL;

	if (argc < 2)
		return shim_usage("calibreitor.sh PACKAGE");
	agent_watch_start();
	cJSON_Delete(calibration_run(argv[1], &options, &error));
	g_free(log.category);
	if (log.unsaved != NULL) {
		g_clear_error(&error);
		error = log.unsaved;
	}
	return error != NULL ? shim_fail(error, 1) : 0;
}

const Command shim_calibreitor = { .name = "calibreitor.sh", .run = run };
