#include "author/kattis.h"
#include "cli/command.h"
#include "cli/conversion.h"
#include "cli/mojtools.h"

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	GPtrArray *losses;

	if (argc < 4 || *argv[2] == '\0')
		return shim_usage("export.sh PACKAGE ID TARGET");
	losses = kattis_export(argv[1], argv[2], argv[3], &error);
	return conversion_report_shim("export", argv[2], argv[3], losses, error);
}

const Command shim_kattis_export = { .name = "kattis/export.sh", .run = run };
