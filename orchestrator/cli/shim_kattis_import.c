#include "author/kattis.h"
#include "cli/command.h"
#include "cli/conversion.h"
#include "cli/mojtools.h"

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	GPtrArray *losses;

	if (argc < 3)
		return shim_usage("import.sh PACKAGE FOLDER");
	losses = kattis_import(argv[1], argv[2], FALSE, &error);
	return conversion_report_shim("import", argv[1], argv[2], losses, error);
}

const Command shim_kattis_import = { .name = "kattis/import.sh", .run = run };
