#include "cli/command.h"
#include "formats/moj.h"
#include "report/json.h"

#include <stdio.h>

static int run(int argc, char **argv)
{
	gboolean all_solutions = FALSE;
	const GOptionEntry entries[] = {
		{ "all-sols", 0, 0, G_OPTION_ARG_NONE, &all_solutions, "Count the validator and every solution too",
		  NULL },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "checksum",
		.operands = "PACKAGE",
		.least = 1,
		.most = 1,
		.about = "Prints a digest of all that can move a MOJ package's time limits.",
		.example = "cagejudge checksum pairs",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GError) error = NULL;
	g_autofree char *checksum = NULL;
	cJSON *object;

	/* Any other folder would give the digest of nothing, which never changes. */
	if (!moj_recognise(operands[0]))
		return cli_fail_usage("%s is not a MOJ package", operands[0]);
	checksum = moj_checksum(operands[0], all_solutions, &error);
	if (checksum == NULL)
		return cli_fail(error);
	if (!cli_wants_json()) {
		puts(checksum);
		return EXIT_WELL;
	}
	object = cJSON_CreateObject();
	json_add_text(object, "checksum", checksum);
	cli_print_json(object);
	return EXIT_WELL;
}

const Command cmd_checksum = { .name = "checksum", .summary = "Print a package's digest", .run = run };
