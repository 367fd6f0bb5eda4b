#include "cli/inputs.h"

#include "cli/command.h"
#include "cli/terminal.h"

#include <errno.h>
#include <unistd.h>

#define TIME_MIN_S 0.001
#define TIME_MAX_S 86400

LoadOptions cli_load_options;
JudgeOptions cli_judge_options;

gboolean cli_take_lanes(const char *option, const char *value, gpointer data [[maybe_unused]], GError **error)
{
	guint64 lanes;

	if (!g_ascii_string_to_unsigned(value, 10, 1, LANES_MAX, &lanes, NULL))
		return fail_with(error, ERROR_USAGE, "%s takes a number from 1 to %d, not '%s'", option, LANES_MAX,
		                 value);
	cli_judge_options.lanes = (guint)lanes;
	return TRUE;
}

gboolean cli_take_time(const char *option, const char *value, gpointer data [[maybe_unused]], GError **error)
{
	char *end;
	double seconds = g_ascii_strtod(value, &end);

	if (*end != '\0' || !(seconds >= TIME_MIN_S && seconds <= TIME_MAX_S))
		return fail_with(error, ERROR_USAGE, "%s takes seconds from %g to %d, such as 1.5, not '%s'",
		                 option, TIME_MIN_S, TIME_MAX_S, value);
	cli_judge_options.time_s = seconds;
	return TRUE;
}

gboolean cli_take_root(const char *option, const char *value, gpointer data [[maybe_unused]], GError **error)
{
	if (!g_file_test(value, G_FILE_TEST_IS_DIR))
		return fail_with(error, ERROR_USAGE, "%s takes a folder, and '%s' is none", option, value);
	cli_load_options.root = realpath(value, NULL);
	return TRUE;
}

static void tell_of_solution(const Solution *solution, Result *taken, gpointer count)
{
	g_autoptr(Result) result = taken;

	if ((*(guint *)count)++ == 0)
		terminal_print(stderr, INK_DIM, "%s has no time limit yet; measuring one on its right solutions.\n",
		               result->problem->name);
	if (!calibrate_accepts(result))
		cli_warn("%s/%s got %s, so it sets no time limit", solution->category, solution->program->name,
		         verdict_label(result->verdict));
	progress_show("Calibrating: measured %s", solution->program->name);
}

Problem *cli_load_problem(const char *path, GError **error)
{
	guint count = 0;
	Problem *problem;

	progress_show("Preparing %s", path);
	problem = problem_load_ready(path, &cli_load_options, &cli_judge_options, tell_of_solution, &count, error);
	progress_clear();
	return problem;
}

Program *cli_load_source(const Problem *problem, const char *path, const char *language, GError **error)
{
	g_autoptr(GError) cause = NULL;
	Program *program = submission_load(problem, path, language, &cause);

	if (g_error_matches(cause, JUDGE_ERROR, ERROR_NO_LANGUAGE))
		cause->code = ERROR_USAGE;
	if (program == NULL)
		g_propagate_error(error, g_steal_pointer(&cause));
	return program;
}

gboolean cli_make_out(const char *path, GError **error)
{
	return (g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK) == 0) ||
	       fail_with(error, ERROR_USAGE, "--out: cannot write to %s: %s", path, g_strerror(errno));
}
