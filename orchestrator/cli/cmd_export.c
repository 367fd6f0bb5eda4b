#include "author/index.h"
#include "author/kattis.h"
#include "cli/command.h"
#include "cli/conversion.h"
#include "cli/terminal.h"

static int run(int argc, char **argv)
{
	g_autofree char *id = NULL;
	gboolean strict = FALSE;
	const GOptionEntry entries[] = {
		{ "id", 0, 0, G_OPTION_ARG_STRING, &id, "The problem's id on MOJ, from which its uuid is made",
		  "REPO#NAME" },
		OPTION_STRICT(&strict),
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "export",
		.operands = "PACKAGE TARGET",
		.least = 2,
		.most = 2,
		.about =
			"Writes a MOJ package as an ICPC (Kattis) one, in a folder or an archive, and says what it "
			"could not carry.",
		.example = "cagejudge export pairs pairs.zip",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GError) error = NULL;
	GPtrArray *losses;

	if (id != NULL && *id == '\0')
		return cli_fail_usage("--id takes a name, such as course#pairs");
	if (id == NULL)
		id = index_default_id(operands[0]);
	progress_show("Exporting %s", operands[0]);
	losses = kattis_export(operands[0], id, operands[1], &error);
	return conversion_report(operands[1], losses, strict, error);
}

const Command cmd_export = { .name = "export", .summary = "Turn a MOJ package into an ICPC one", .run = run };
