#include "check/moj.h"

#include "check/reader.h"

#define RESULT_MAX_BYTES 4096

/* A byte that counts, in lower case, or READER_END. */
typedef struct {
	int byte;
	gboolean starts_line;
} Symbol;

/* GLib's own test leaves out the vertical tab. */
static inline gboolean is_space(int byte)
{
	return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline Symbol next_symbol(Reader *reader)
{
	Symbol symbol = {};

	while (is_space(symbol.byte = reader_next(reader)))
		symbol.starts_line |= symbol.byte == '\n';
	if (symbol.byte >= 'A' && symbol.byte <= 'Z')
		symbol.byte += 'a' - 'A';
	return symbol;
}

/* Stops right after a symbol, so that no line break is lost. TRUE if it passed any. */
static gboolean skip_shared_symbols(Reader *output, Reader *answer)
{
	gsize count = reader_count_equal(output, answer);

	while (count > 0 && is_space(output->at[count - 1]))
		count--;
	output->at += count;
	answer->at += count;
	return count > 0;
}

static const char *describe_difference(Symbol found, Symbol expected)
{
	if (found.byte == READER_END)
		return "the output ends too early";
	if (expected.byte == READER_END)
		return "the output goes on after the expected output has ended";
	return found.byte == expected.byte ? "the output breaks its lines elsewhere than the expected output"
	                                   : "the output differs from the expected output";
}

static gboolean symbols_match(Reader *output, Reader *answer, Check *check)
{
	for (gboolean begun = FALSE;; begun = TRUE) {
		Symbol found, expected;

		begun |= skip_shared_symbols(output, answer);
		found = next_symbol(output);
		expected = next_symbol(answer);
		if (found.byte == READER_END && expected.byte == READER_END)
			return TRUE;
		if (found.byte != expected.byte || (begun && found.starts_line != expected.starts_line)) {
			check->output_offset = reader_offset(output) - (found.byte != READER_END);
			check->answer_offset = reader_offset(answer) - (expected.byte != READER_END);
			check->message = g_strdup(describe_difference(found, expected));
			return FALSE;
		}
	}
}

static void start_over(Reader *output, Reader *answer)
{
	reader_seek(output, 0);
	reader_seek(answer, 0);
	if (reader_skip_mark(answer))
		reader_skip_mark(output);
}

static gboolean lines_match(Reader *output, Reader *answer, Check *check)
{
	start_over(output, answer);
	if (reader_skip_equal(output, answer))
		return TRUE;
	check->output_offset = reader_offset(output);
	check->answer_offset = reader_offset(answer);
	start_over(output, answer);
	if (!symbols_match(output, answer, check))
		return FALSE;
	/* A NUL is a symbol, so by now both files hold one or neither does. */
	start_over(output, answer);
	check->loose = !reader_find(answer, '\0');
	if (!check->loose)
		check->message =
			g_strdup("the expected output holds NUL bytes, so it must be matched byte for byte");
	return check->loose;
}

static gboolean check_lines(const Checker *checker [[maybe_unused]], int output_fd, int answer_fd, Check *check,
                            GError **error)
{
	Reader output, answer;

	reader_init(&output, output_fd);
	reader_init(&answer, answer_fd);
	check->verdict = lines_match(&output, &answer, check) ? VERDICT_ACCEPTED : VERDICT_WRONG_ANSWER;
	return reader_check(&output, "the output", error) && reader_check(&answer, "the expected output", error);
}

Checker *moj_lines_checker_new(void)
{
	return checker_new(check_lines, NULL, NULL);
}

/* The start of the last line that is not blank, without the blanks at its end. */
static char *last_line(Reader *reader)
{
	GString *line = g_string_new(NULL);
	gint64 start = 0, last = -1;
	int byte;

	while ((byte = reader_next(reader)) != READER_END)
		if (byte == '\n')
			start = reader_offset(reader);
		else if (!is_space(byte))
			last = start;
	if (last >= 0)
		reader_seek(reader, last);
	while ((byte = reader_next(reader)) != READER_END && byte != '\n' && line->len < RESULT_MAX_BYTES)
		if (byte != '\0')
			g_string_append_c(line, (char)byte);
	return g_strchomp(g_string_free(line, FALSE));
}

static double score_of(const char *line)
{
	return g_regex_match_simple("^-?[0-9]{1,300}([.][0-9]+)?$", line, G_REGEX_RAW, 0)
	               ? g_ascii_strtod(line, NULL)
	               : 0;
}

static gboolean check_result(const Checker *checker, int output_fd, int answer_fd [[maybe_unused]], Check *check,
                             GError **error)
{
	g_autofree char *line = NULL;
	Reader output;

	reader_init(&output, output_fd);
	line = last_line(&output);
	if (*line == '\0') {
		check->verdict = VERDICT_JUDGE_ERROR;
		check->message = g_strdup("the referee gave no result");
	} else if (g_str_has_prefix(line, "WRONG")) {
		check->verdict = VERDICT_WRONG_ANSWER;
		check->message = g_steal_pointer(&line);
	} else {
		check->verdict = VERDICT_ACCEPTED;
		check->message = g_strconcat("SCORE=", line, NULL);
		check->has_score = *(const gboolean *)checker->settings;
		check->score = check->has_score ? score_of(line) : 0;
	}
	return reader_check(&output, "the referee's result", error);
}

Checker *moj_result_checker_new(gboolean scored)
{
	Checker *checker = checker_new(check_result, g_memdup2(&scored, sizeof scored), g_free);

	checker->needs_answer = FALSE;
	return checker;
}
