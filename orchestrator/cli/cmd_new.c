#include "author/new.h"
#include "cli/command.h"
#include "cli/terminal.h"

static gboolean is_one_line(const char *text)
{
	return g_utf8_validate(text, -1, NULL) && g_regex_match_simple("\\A(?=.*\\S)\\P{Cc}+\\z", text, 0, 0);
}

static const char *account_name(void)
{
	/* That is GLib's word for an account with no full name. */
	return g_str_equal(g_get_real_name(), "Unknown") ? g_get_user_name() : g_get_real_name();
}

static int run(int argc, char **argv)
{
	g_autofree char *format = NULL, *title = NULL, *author = NULL;
	const GOptionEntry entries[] = {
		{ "format", 'f', 0, G_OPTION_ARG_STRING, &format, "moj (the default) or icpc", "FORMAT" },
		{ "title", 0, 0, G_OPTION_ARG_STRING, &title, "The title, in place of the folder's name", "TEXT" },
		{ "author", 0, 0, G_OPTION_ARG_STRING, &author, "The author, in place of your account's name",
		  "NAME" },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "new",
		.operands = "FOLDER",
		.least = 1,
		.most = 1,
		.about = "Writes a small problem that validates and judges at once, to be made into your own.",
		.example = "cagejudge new sum --title 'A plus B'",
		.options = entries,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autofree char *whole = g_canonicalize_filename(operands[0], NULL);
	g_autofree char *name = g_filename_display_basename(whole), *quoted = g_shell_quote(operands[0]);
	NewProblem wanted = { .icpc = format != NULL && g_ascii_strcasecmp(format, "icpc") == 0,
		              .title = title != NULL ? title : name,
		              .author = author != NULL ? author : account_name() };
	g_autoptr(GError) error = NULL;

	if (format != NULL && !wanted.icpc && g_ascii_strcasecmp(format, "moj") != 0)
		return cli_fail_usage("--format takes moj or icpc, not '%s'", format);
	if (!is_one_line(wanted.title) || !is_one_line(wanted.author))
		return cli_fail_usage("--title and --author each take one line of text");
	if (!new_problem_write(operands[0], &wanted, &error))
		return cli_fail(error);
	terminal_print(stdout, INK_PLAIN, "Wrote %s. Try it with: cagejudge verify %s\n", operands[0], quoted);
	return EXIT_WELL;
}

const Command cmd_new = { .name = "new", .summary = "Start a problem", .run = run };
