/* For interactive/install-interactive.sh. */
#include "cli/command.h"
#include "cli/mojtools.h"
#include "formats/moj.h"
#include "judge/tool.h"

static gboolean build_referee(const char *package, GError **error)
{
	g_autoptr(Problem) problem = moj_load_scripts_only(package, error);
	const Test *test = problem != NULL ? problem->tests->pdata[0] : NULL;
	g_autoptr(Build) build = NULL;

	if (test == NULL)
		return FALSE;
	if (test->referee == NULL)
		return fail_with(error, ERROR_PROBLEM, "%s is not interactive", package);
	build = tool_build(problem, test->referee->program, error);
	return build != NULL;
}

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;

	if (argc != 2)
		return shim_usage("build-referee PACKAGE");
	return build_referee(argv[1], &error) ? 0 : shim_fail(error, 1);
}

const Command shim_build_referee = { .name = "build-referee", .run = run };
