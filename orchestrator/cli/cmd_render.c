#include "box/files.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "formats/load.h"
#include "formats/moj_about.h"
#include "report/statement.h"

#include <fcntl.h>

/* A MOJ package need not load: its statement is often written before its tests. */
static Statement *render(const char *path, GError **error)
{
	g_autofree char *in_package = moj_statement(path);
	g_autoptr(Problem) problem = NULL;
	g_autofree char *title = NULL;

	if (in_package != NULL)
		return statement_of_package(path, error);
	if (statement_format(path) != NULL && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
		title = g_str_has_suffix(path, ".tex") ? NULL : moj_statement_title(path);
		return statement_of_file(path, NULL, title, NULL, error);
	}
	problem = problem_load(path, NULL, error);
	return problem != NULL ? statement_of_problem(problem, error) : NULL;
}

static int run(int argc, char **argv)
{
	g_autofree char *out = NULL;
	const GOptionEntry entries[] = {
		{ "out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "Write the page there, not to standard output",
		  "FILE" },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "render",
		.operands = "PROBLEM|FILE",
		.least = 1,
		.most = 1,
		.about = "Makes one HTML page of a statement, with its formulas, pictures and examples.",
		.example = "cagejudge render pairs --out pairs.html",
		.options = entries,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GError) error = NULL;
	g_autoptr(Statement) statement = render(operands[0], &error);

	if (statement == NULL ||
	    (out != NULL && !file_put(AT_FDCWD, out, statement->html, strlen(statement->html), &error)))
		return cli_fail(error);
	if (out == NULL && isatty(STDOUT_FILENO))
		terminal_print(stdout, INK_PLAIN, "%s", statement->html);
	else if (out == NULL)
		fputs(statement->html, stdout);
	for (guint i = 0; i < statement->warnings->len; i++)
		cli_warn("%s", (char *)statement->warnings->pdata[i]);
	if (statement->failure != NULL)
		cli_warn("the page shows the source, since %s", statement->failure);
	return statement->failure == NULL ? EXIT_WELL : EXIT_REJECTED;
}

const Command cmd_render = { .name = "render", .summary = "Make a statement's page", .run = run };
