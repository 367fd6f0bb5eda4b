#include "check/icpc.h"

#include "check/builtin.h"
#include "check/number.h"
#include "model/error.h"

typedef struct {
	Checker *tokens;
	gboolean space_counts;
} Settings;

static void settings_free(gpointer pointer)
{
	Settings *settings = pointer;

	checker_free(settings->tokens);
	g_free(settings);
}

/* One byte of white space, 'x' for a whole token, or READER_END. */
static int next_shape(Reader *reader)
{
	int byte = reader_peek(reader);

	if (byte == READER_END)
		return byte;
	if (is_space(byte))
		return *reader->at++;
	while (reader_peek(reader) != READER_END && !is_space(*reader->at))
		reader->at++;
	return 'x';
}

static gboolean check_spaces(int output_fd, int answer_fd, Check *check, GError **error)
{
	Reader output, answer;
	int found, expected;

	reader_init(&output, output_fd);
	reader_init(&answer, answer_fd);
	if (reader_skip_mark(&answer))
		reader_skip_mark(&output);
	do {
		check->output_offset = reader_offset(&output);
		check->answer_offset = reader_offset(&answer);
		found = next_shape(&output);
		expected = next_shape(&answer);
	} while (found == expected && found != READER_END);
	if (found == expected) {
		check->output_offset = check->answer_offset = 0;
	} else {
		check->verdict = VERDICT_WRONG_ANSWER;
		check->message = g_strdup("the white space differs, and this problem compares it");
	}
	return reader_check(&output, "the output", error) && reader_check(&answer, "the expected output", error);
}

static gboolean check_output(const Checker *checker, int output_fd, int answer_fd, Check *check, GError **error)
{
	const Settings *settings = checker->settings;

	if (!settings->tokens->function(settings->tokens, output_fd, answer_fd, check, error))
		return FALSE;
	check->loose = FALSE;
	return check->verdict != VERDICT_ACCEPTED || !settings->space_counts ||
	       check_spaces(output_fd, answer_fd, check, error);
}

enum { ABSOLUTE = 1, RELATIVE = 2 };

static guint tolerances_of(const char *argument)
{
	if (g_str_equal(argument, "float_absolute_tolerance"))
		return ABSOLUTE;
	if (g_str_equal(argument, "float_relative_tolerance"))
		return RELATIVE;
	return g_str_equal(argument, "float_tolerance") ? ABSOLUTE | RELATIVE : 0;
}

static gboolean read_tolerance(GStrv words, TokenRule *rule, GError **error)
{
	guint which = tolerances_of(words[0]);
	double tolerance;

	if (which == 0)
		return fail_with(error, ERROR_PROBLEM,
		                 "the default validator has no argument '%.100s'; it takes case_sensitive, "
		                 "space_change_sensitive, float_tolerance, float_absolute_tolerance and "
		                 "float_relative_tolerance",
		                 words[0]);
	if (words[1] == NULL || !number_parse(words[1], strlen(words[1]), &tolerance) || tolerance < 0)
		return fail_with(error, ERROR_PROBLEM, "follow %s with a number, such as 1e-6", words[0]);
	rule->numeric = TRUE;
	rule->absolute = which & ABSOLUTE ? tolerance : rule->absolute;
	rule->relative = which & RELATIVE ? tolerance : rule->relative;
	return TRUE;
}

static gboolean read_arguments(GStrv words, gboolean strict, TokenRule *rule, gboolean *space_counts,
                               GError **error)
{
	guint given = 0;

	for (; words != NULL && *words != NULL; words++) {
		if (strict && (given & tolerances_of(*words)) != 0)
			return fail_with(error, ERROR_PROBLEM, "%s sets a tolerance a second time; keep one",
			                 *words);
		given |= tolerances_of(*words);
		if (g_str_equal(*words, "case_sensitive"))
			rule->ignore_case = FALSE;
		else if (g_str_equal(*words, "space_change_sensitive"))
			*space_counts = TRUE;
		else if (!read_tolerance(words++, rule, error))
			return FALSE;
	}
	return TRUE;
}

Checker *icpc_checker_new(GStrv arguments, gboolean strict, GError **error)
{
	TokenRule rule = { .ignore_case = TRUE };
	Settings settings = {};
	Checker *checker;

	if (!read_arguments(arguments, strict, &rule, &settings.space_counts, error))
		return NULL;
	settings.tokens = builtin_tokens_checker_new(&rule);
	checker = checker_new(check_output, g_memdup2(&settings, sizeof settings), settings_free);
	checker->needs_answer = TRUE;
	checker->arguments = arguments != NULL ? g_strdupv(arguments) : g_new0(char *, 1);
	return checker;
}
