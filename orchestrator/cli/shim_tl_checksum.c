#include "cli/command.h"
#include "cli/mojtools.h"
#include "formats/moj.h"

#include <stdio.h>

static int run(int argc, char **argv)
{
	gboolean all_solutions = argc > 1 && g_str_equal(argv[1], "--all-sols");
	const char *package = argv[all_solutions ? 2 : 1];
	g_autoptr(GError) error = NULL;
	g_autofree char *checksum = NULL;

	if (package == NULL)
		return shim_usage("tl-checksum.sh [--all-sols] PACKAGE");
	checksum = moj_checksum(package, all_solutions, &error);
	if (checksum == NULL)
		return shim_fail(error, 1);
	puts(checksum);
	return 0;
}

const Command shim_tl_checksum = { .name = "tl-checksum.sh", .run = run };
