#include "cli/command.h"
#include "cli/moj_server.h"
#include "cli/mojtools.h"

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *id = NULL;

	if (argc < 2 || !g_file_test(argv[1], G_FILE_TEST_IS_DIR))
		return shim_usage("gen-problem-json.sh PACKAGE [ID]");
	id = server_id(argc, argv);
	return server_index(argv[1], id, &error) ? 0 : shim_fail(error, 2);
}

const Command shim_gen_problem_json = { .name = "gen-problem-json.sh", .run = run };
