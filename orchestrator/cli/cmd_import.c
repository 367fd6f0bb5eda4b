#include "author/kattis.h"
#include "cli/command.h"
#include "cli/conversion.h"
#include "cli/terminal.h"

static int run(int argc, char **argv)
{
	gboolean strict = FALSE;
	const GOptionEntry entries[] = { OPTION_STRICT(&strict), G_OPTION_ENTRY_NULL };
	const Syntax syntax = {
		.name = "import",
		.operands = "PACKAGE FOLDER",
		.least = 2,
		.most = 2,
		.about = "Writes an ICPC (Kattis) package as a MOJ one, and says what it could not carry. To judge "
			 "an ICPC package, there is no need to import it.",
		.example = "cagejudge import pairs.zip pairs",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GError) error = NULL;
	GPtrArray *losses;

	progress_show("Importing %s", operands[0]);
	losses = kattis_import(operands[0], operands[1], FALSE, &error);
	return conversion_report(operands[1], losses, strict, error);
}

const Command cmd_import = { .name = "import", .summary = "Turn an ICPC package into a MOJ one", .run = run };
