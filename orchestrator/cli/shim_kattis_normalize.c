#include "author/kattis.h"
#include "cli/command.h"
#include "cli/conversion.h"
#include "cli/mojtools.h"

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	GPtrArray *losses;

	if (argc < 3)
		return shim_usage("normalize.sh PACKAGE VIEW");
	losses = kattis_import(argv[1], argv[2], TRUE, &error);
	return conversion_report_shim("normalize", argv[1], argv[2], losses, error);
}

const Command shim_kattis_normalize = { .name = "kattis/normalize.sh", .run = run };
