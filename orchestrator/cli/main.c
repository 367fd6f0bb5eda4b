#include "cli/command.h"
#include "config.h"

#include <stdio.h>
#include <unistd.h>

#define COMMAND(name) extern const Command name;
#define SHIM(name) extern const Command name;
#include "commands.h"
#undef COMMAND
#undef SHIM

#define COMMAND(name) &(name),
#define SHIM(name)
static const Command *const commands[] = {
#include "commands.h"
	NULL,
};
#undef COMMAND
#undef SHIM

#define COMMAND(name)
#define SHIM(name) &(name),
static const Command *const shims[] = {
#include "commands.h"
	NULL,
};

static void print_help(FILE *stream)
{
	fputs("Usage: cagejudge COMMAND [OPTION...] [ARGUMENT...]\n\n"
	      "Judges programs that strangers wrote, each run in a cage of its own.\n\nCommands:\n",
	      stream);
	for (const Command *const *command = commands; *command != NULL; command++)
		fprintf(stream, "  %-11s %s\n", (*command)->name, (*command)->summary);
	fputs("\nExample:\n  cagejudge run " DATA_DIR "/examples/pairs solution.c\n\n"
	      "See 'cagejudge COMMAND --help' and cagejudge(1).\n",
	      stream);
}

static int execute(const char *program, char **argv)
{
	g_autofree char *path = g_build_filename(LIBEXEC_DIR, program, NULL);
	g_autoptr(GError) error = NULL;

	execv(path, argv);
	fail_errno(&error, "cannot run %s", path);
	return cli_fail(error);
}

static int dispatch(const Command *const *table, int argc, char **argv)
{
	for (; *table != NULL; table++)
		if (g_str_equal((*table)->name, argv[0]))
			return (*table)->run != NULL ? (*table)->run(argc, argv) : execute((*table)->program, argv);
	return cli_fail_usage("'%s' is not a command; 'cagejudge --help' lists them", argv[0]);
}

static int run(int argc, char **argv)
{
	gboolean asks_help;

	if (argc < 1) {
		print_help(stderr);
		return EXIT_BAD_INPUT;
	}
	asks_help = g_str_equal(argv[0], "help") || g_str_equal(argv[0], "--help") || g_str_equal(argv[0], "-h");
	if (asks_help && argc > 1)
		return dispatch(commands, 2, (char *[]){ argv[1], "--help", NULL });
	if (asks_help) {
		print_help(stdout);
		return EXIT_WELL;
	}
	if (g_str_equal(argv[0], "--version")) {
		puts("cagejudge " VERSION);
		return EXIT_WELL;
	}
	if (g_str_equal(argv[0], "mojtools") && argc > 1)
		return dispatch(shims, argc - 1, argv + 1);
	return dispatch(commands, argc, argv);
}

int main(int argc, char **argv)
{
	return cli_finish(run(argc - 1, argv + 1));
}
