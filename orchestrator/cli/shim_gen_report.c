#include "cli/command.h"
#include "cli/mojtools.h"
#include "report/work_folder.h"

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;

	if (argc < 2)
		return shim_usage("gen-report.sh WORKDIR");
	return work_folder_rebuild_page(argv[1], &error) ? 0 : shim_fail(error, 1);
}

const Command shim_gen_report = { .name = "gen-report.sh", .run = run };
