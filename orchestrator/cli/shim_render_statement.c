#include "cli/command.h"
#include "cli/mojtools.h"
#include "report/statement.h"

#include <stdio.h>

static int run(int argc, char **argv)
{
	const char *given[5] = { NULL };
	g_autoptr(Statement) statement = NULL;
	g_autoptr(GError) error = NULL;
	g_autofree char *examples = NULL;

	for (int i = 1; i < MIN(argc, 5); i++)
		given[i] = *argv[i] != '\0' ? argv[i] : NULL;
	if (given[1] == NULL)
		return shim_usage("render-statement.sh FILE [md|org|tex] [EXAMPLES_HTML] [TITLE]");
	if (given[3] != NULL && !g_file_get_contents(given[3], &examples, NULL, NULL))
		cli_warn("cannot read the examples in %s", given[3]);
	statement = statement_of_file(given[1], given[2], given[4], examples, &error);
	if (statement == NULL)
		return shim_fail(error, 1);
	fputs(statement->html, stdout);
	return 0;
}

const Command shim_render_statement = { .name = "render-statement.sh", .run = run };
