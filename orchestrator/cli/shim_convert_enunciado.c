#include "author/convert.h"
#include "cli/command.h"
#include "cli/mojtools.h"
#include "cli/terminal.h"

static int run(int argc, char **argv)
{
	gboolean saves = argc > 2 && g_str_equal(argv[2], "--write");
	g_autoptr(GError) error = NULL;
	g_autofree char *source = NULL;
	g_autofree char *markdown = NULL;
	g_autofree char *leftovers = NULL;

	if (argc < 2)
		return shim_usage("convert-enunciado.sh PACKAGE [--write]");
	source = convert_source(argv[1], &error);
	markdown = source != NULL ? convert_statement(argv[1], source, &error) : NULL;
	if (markdown == NULL || (saves && !convert_save(argv[1], source, markdown, &error)))
		return shim_fail(error, 1);
	if (saves)
		terminal_print(stdout, INK_PLAIN, "Converted %s to docs/enunciado.md.\n", source);
	else
		terminal_print(stdout, INK_PLAIN, "%s", markdown);
	leftovers = latex_leftovers(markdown);
	if (*leftovers != '\0')
		cli_warn("convert these by hand: %s", leftovers);
	return 0;
}

const Command shim_convert_enunciado = { .name = "convert-enunciado.sh", .run = run };
