#include "cli/command.h"

#include "cli/terminal.h"
#include "report/json.h"

#include <errno.h>
#include <locale.h>

static gboolean wants_json;
static const char *command_name;

gboolean cli_wants_json(void)
{
	return wants_json;
}

void cli_print_json(cJSON *value)
{
	g_autofree char *text = json_text(value);

	progress_clear();
	puts(text);
	cJSON_Delete(value);
}

int cli_fail(const GError *error)
{
	static const struct {
		const char *kind;
		ExitCode code;
	} failures[] = {
		[ERROR_USAGE] = { "usage", EXIT_BAD_INPUT },
		[ERROR_PROBLEM] = { "problem", EXIT_BAD_INPUT },
		[ERROR_NO_TESTS] = { "problem", EXIT_BAD_INPUT },
		[ERROR_NO_TIME_LIMIT] = { "problem", EXIT_BAD_INPUT },
		[ERROR_NO_LANGUAGE] = { "language", EXIT_JUDGE_ERROR },
		[ERROR_CONTENT] = { "content", EXIT_BAD_INPUT },
		[ERROR_BUSY] = { "busy", EXIT_JUDGE_ERROR },
		[ERROR_HOST] = { "host", EXIT_JUDGE_ERROR },
	};
	int index = error->domain == JUDGE_ERROR ? error->code : ERROR_HOST;

	terminal_print(stderr, INK_RED, "cagejudge: ");
	terminal_print(stderr, INK_PLAIN, "%s\n", error->message);
	if (wants_json) {
		cJSON *object = cJSON_CreateObject();

		json_add_text(object, "error", error->message);
		json_add_text(object, "error_kind", failures[index].kind);
		cli_print_json(object);
	}
	return (int)failures[index].code;
}

int cli_fail_usage(const char *format, ...)
{
	g_autoptr(GError) error = NULL;
	va_list arguments;

	va_start(arguments, format);
	error = g_error_new_valist(JUDGE_ERROR, ERROR_USAGE, format, arguments);
	va_end(arguments);
	cli_fail(error);
	if (command_name != NULL)
		fprintf(stderr, "Try 'cagejudge %s --help'.\n", command_name);
	return EXIT_BAD_INPUT;
}

void cli_warn(const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	terminal_print(stderr, INK_YELLOW, "warning: ");
	terminal_print(stderr, INK_PLAIN, "%s\n", text);
}

int cli_finish(int code)
{
	progress_clear();
	if (fflush(stdout) == 0 && !ferror(stdout))
		return code;
	fprintf(stderr, "cagejudge: cannot write standard output: %s\n", g_strerror(errno));
	return EXIT_JUDGE_ERROR;
}

static char *help_footer(const Syntax *syntax)
{
	g_auto(GStrv) lines = g_strsplit(syntax->example, "\n", -1);
	g_autofree char *example = g_strjoinv("\n  ", lines);

	return g_strdup_printf("Example:\n  %s\n\nSee cagejudge-%.*s(1).", example, (int)strcspn(syntax->name, " "),
	                       syntax->name);
}

static GOptionContext *context_new(const Syntax *syntax)
{
	static const GOptionEntry json[] = {
		{ "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, "Print JSON", NULL },
		G_OPTION_ENTRY_NULL,
	};
	GOptionContext *context = g_option_context_new(syntax->operands);
	g_autofree char *name = g_strconcat("cagejudge ", syntax->name, NULL);
	g_autofree char *footer = help_footer(syntax);

	g_set_prgname(name);
	g_option_context_set_summary(context, syntax->about);
	g_option_context_set_description(context, footer);
	g_option_context_set_strict_posix(context, syntax->options_first);
	if (syntax->options != NULL)
		g_option_context_add_main_entries(context, syntax->options, NULL);
	if (syntax->json)
		g_option_context_add_main_entries(context, json, NULL);
	return context;
}

/* GLib leaves "--" in place if an operand after it starts with a dash. */
static GStrv operands_of(GStrv words, gboolean options_first)
{
	g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
	gboolean literal = FALSE;

	for (GStrv word = words + 1; *word != NULL; word++) {
		gboolean separates = !literal && g_str_equal(*word, "--");

		if (!separates)
			g_strv_builder_add(operands, *word);
		literal = literal || separates || options_first;
	}
	return g_strv_builder_end(operands);
}

/* GLib takes the 4 of -j4 for another option, and the next word for the value. */
static void spell_out_attached_values(const GOptionEntry *options, GStrv words)
{
	for (GStrv word = words + 1; options != NULL && *word != NULL && !g_str_equal(*word, "--"); word++) {
		for (const GOptionEntry *option = options; option->long_name != NULL; option++) {
			g_autofree char *given = NULL;

			if (option->arg == G_OPTION_ARG_NONE || strlen(*word) < 3 || (*word)[0] != '-' ||
			    (*word)[1] != option->short_name)
				continue;
			given = *word;
			*word = g_strconcat("--", option->long_name, "=", given + 2, NULL);
		}
	}
}

GStrv cli_parse(const Syntax *syntax, int argc [[maybe_unused]], char **argv)
{
	g_autoptr(GOptionContext) context = context_new(syntax);
	g_auto(GStrv) words = g_strdupv(argv);
	g_autoptr(GError) error = NULL;
	GStrv operands;

	/* GLib converts options and help by the locale; numbers must keep their point. */
	setlocale(LC_CTYPE, "C.UTF-8");
	command_name = syntax->name;
	if (!syntax->options_first)
		spell_out_attached_values(syntax->options, words);
	if (!g_option_context_parse_strv(context, &words, &error)) {
		wants_json = syntax->json && g_strv_contains((const char *const *)argv, "--json");
		exit(cli_fail_usage("%s", error->message));
	}
	operands = operands_of(words, syntax->options_first);
	if (g_strv_length(operands) < syntax->least)
		exit(cli_fail_usage("%s needs %s", syntax->name, syntax->operands));
	if (g_strv_length(operands) > syntax->most)
		exit(cli_fail_usage("unexpected argument '%s'", operands[syntax->most]));
	return operands;
}
