#include "author/index.h"
#include "cli/command.h"
#include "cli/terminal.h"

static int run(int argc, char **argv)
{
	g_autofree char *id = NULL;
	g_autofree char *out = NULL;
	g_autofree char *limits = NULL;
	gboolean private = FALSE;
	const GOptionEntry entries[] = {
		{ "id", 0, 0, G_OPTION_ARG_FILENAME, &id, "The problem's id (default: PARENT#NAME)", "ID" },
		{ "out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "Publish in this folder of public entries", "DIR" },
		{ "limits", 0, 0, G_OPTION_ARG_FILENAME, &limits, "Where the server keeps the judges' limits",
		  "DIR" },
		{ "private", 0, 0, G_OPTION_ARG_NONE, &private, "Treat the problem as private", NULL },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "index",
		.operands = "PACKAGE",
		.least = 1,
		.most = 1,
		.about = "Prints a MOJ package's entry for the index of problems, or publishes it.",
		.example = "cagejudge index pairs | jq .time_limits",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autofree char *default_id = index_default_id(operands[0]);
	IndexOptions options = { .id = id != NULL ? id : default_id,
		                 .limits_folder = limits,
		                 .force_private = private };
	g_autoptr(GError) error = NULL;
	cJSON *entry = out != NULL ? index_publish(operands[0], &options, out, &error)
	                           : index_entry(operands[0], &options, &error);

	if (entry == NULL)
		return cli_fail(error);
	if (out == NULL || cli_wants_json()) {
		cli_print_json(entry);
		return EXIT_WELL;
	}
	terminal_print(stdout, INK_PLAIN, "Indexed %s as %s.\n", options.id,
	               cJSON_IsTrue(cJSON_GetObjectItem(entry, "public")) ? "public" : "private");
	cJSON_Delete(entry);
	return EXIT_WELL;
}

const Command cmd_index = { .name = "index", .summary = "Make a package's entry for MOJ's index", .run = run };
