/* For testlib/checker-bridge.sh: a package's scripts/checker.cpp, in a cage, with its own exit code. */
#include "cli/command.h"
#include "cli/mojtools.h"
#include "cli/terminal.h"
#include "formats/moj.h"
#include "judge/run.h"
#include "judge/standalone.h"
#include "judge/tool.h"

#define TESTLIB_FAILS 3

static int check(const char *package, char *const *files, GError **error)
{
	static const char *const targets[] = { "/tmp/input", "/tmp/output", "/tmp/answer", NULL };
	g_autofree char *source = g_build_filename(package, "scripts/checker.cpp", NULL);
	g_autoptr(Problem) problem = moj_load_scripts_only(package, error);
	g_autoptr(Program) program = problem != NULL ? moj_testlib_program(source, error) : NULL;
	g_autoptr(Build) build = program != NULL ? tool_build(problem, program, error) : NULL;
	g_autoptr(Spec) spec =
		build != NULL ? standalone_spec(build, (Limits){ .clock = TIMED_BY_WALL }, error) : NULL;
	g_autofree char *words = NULL;
	g_auto(Run) run = {};

	if (spec == NULL)
		return -1;
	for (size_t i = 0; targets[i] != NULL; i++)
		spec_place(spec, PLACE_COPY, files[i], targets[i]);
	spec_add_arguments(spec, targets);
	spec->merge_errors = TRUE;
	if (!run_to_end(&run, spec, NULL, -1, -1, error))
		return -1;
	words = tool_text(box_errors(run.box));
	terminal_print(stdout, INK_PLAIN, "%s", words != NULL ? words : "");
	return box_usage(run.box)->ending == ENDED_BY_EXIT ? box_usage(run.box)->exit_code : TESTLIB_FAILS;
}

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	int code;

	if (argc != 5) {
		shim_usage("run-checker PACKAGE INPUT OUTPUT ANSWER");
		return TESTLIB_FAILS;
	}
	code = check(argv[1], argv + 2, &error);
	return code >= 0 ? code : shim_fail(error, TESTLIB_FAILS);
}

const Command shim_run_checker = { .name = "run-checker", .run = run };
