/* The checkers that walk the output and the expected output side by side. */
#include "check/number.h"
#include "check/rule.h"

static gboolean reject_here(Comparison *comparison)
{
	int found = reader_peek(&comparison->output), expected = reader_peek(&comparison->answer);
	const char *cause = "the output differs from the expected output";

	if (found == READER_END)
		cause = expected == '\n' ? "the output ends where a newline is expected"
		                         : "the output ends too early";
	else if (expected == READER_END)
		cause = found == '\n' ? "the output has a newline where the expected output ends"
		                      : "the output goes on after the expected output has ended";
	else if (expected == '\r' && found == '\n')
		cause = "the expected output ends its line with CRLF, and the output with LF";
	else if (is_space(found) || is_space(expected))
		cause = "the output differs from the expected output at white space";
	return reject(comparison, reader_offset(&comparison->output), reader_offset(&comparison->answer), "%s",
	              cause);
}

/* Moves past the white space that `skip` takes, but only if both files then are at a line's or their own end. */
static inline gboolean both_end(Comparison *comparison, int (*skip)(Reader *reader))
{
	gint64 output_at = reader_offset(&comparison->output), answer_at = reader_offset(&comparison->answer);
	int found = skip(&comparison->output), expected = skip(&comparison->answer);

	if ((found == READER_END || found == '\n') && (expected == READER_END || expected == '\n'))
		return TRUE;
	reader_seek(&comparison->output, output_at);
	reader_seek(&comparison->answer, answer_at);
	return FALSE;
}

gboolean compare_exact(const Rule *rule [[maybe_unused]], Comparison *comparison)
{
	if (reader_skip_equal(&comparison->output, &comparison->answer))
		return TRUE;
	if (reader_offset(&comparison->answer) == 0 && reader_skip_mark(&comparison->answer))
		return reject(comparison, 0, 0, "the expected output starts with a byte-order mark");
	return reject_here(comparison);
}

gboolean compare_trimmed(const Rule *rule [[maybe_unused]], Comparison *comparison)
{
	skip_space(&comparison->output);
	skip_space(&comparison->answer);
	reader_skip_equal(&comparison->output, &comparison->answer);
	return both_end(comparison, skip_space) || reject_here(comparison);
}

/* It may stop short in the last eight bytes. */
static inline gsize count_equal_words(const guint8 *one, const guint8 *other, gsize size)
{
	gsize count = 0;

	for (; size - count >= 8; count += 8)
		if (word_at(one + count) != word_at(other + count))
			return count + __builtin_ctzll(word_at(one + count) ^ word_at(other + count)) / 8;
	return count;
}

static inline void skip_alike(Reader *output, Reader *answer, gboolean ignore_case)
{
	gsize size, count;

	do {
		gsize found = reader_available(output), expected = reader_available(answer);
		const guint8 *one = output->at, *other = answer->at;

		size = MIN(found, expected);
		for (count = count_equal_words(one, other, size); count < size; count++)
			if (one[count] != other[count] &&
			    !(ignore_case && fold_case(one[count]) == fold_case(other[count])))
				break;
		output->at += count;
		answer->at += count;
	} while (count == size && size > 0);
}

gboolean compare_lines(const Rule *rule, Comparison *comparison)
{
	Reader *output = &comparison->output, *answer = &comparison->answer;

	do {
		skip_alike(output, answer, rule->tokens.ignore_case);
		if (!both_end(comparison, skip_blanks))
			return reject_here(comparison);
	} while (reader_peek(output) == '\n' && reader_peek(answer) == '\n');
	return (skip_space(output) == READER_END && skip_space(answer) == READER_END) || reject_here(comparison);
}

static gboolean reject_token(Comparison *comparison, const Token *found, const Token *expected)
{
	gint64 output_at = token_offset(&comparison->output, found);
	gint64 answer_at = token_offset(&comparison->answer, expected);

	if (found->span.size == 0)
		return reject(comparison, output_at, answer_at, "expected " QUOTED ", but the output ends",
		              QUOTE(expected->span));
	if (expected->span.size == 0)
		return reject(comparison, output_at, answer_at, "expected the end, found " QUOTED,
		              QUOTE(found->span));
	return reject(comparison, output_at, answer_at, "expected " QUOTED ", found " QUOTED, QUOTE(expected->span),
	              QUOTE(found->span));
}

/* Tokens that outgrow the buffer are compared piece by piece, as text. */
static gboolean long_tokens_agree(const Rule *rule, Comparison *comparison, Token *found, Token *expected)
{
	const TokenRule as_text = { .ignore_case = rule->tokens.ignore_case };

	while (tokens_agree(&as_text, found->span, expected->span)) {
		if (!found->more)
			return TRUE;
		token_continue(&comparison->output, found);
		token_continue(&comparison->answer, expected);
	}
	return FALSE;
}

/* Settles the usual pairs by looking past their ends, within the buffers. FALSE says nothing. */
static inline gboolean plainly_agree(const TokenRule *rule, const Comparison *comparison, Span found, Span expected)
{
	const guint8 *output_end = comparison->output.end, *answer_end = comparison->answer.end;
	double given, wanted;

	if (found.size == expected.size && found.size < 8 && (const char *)output_end - found.text >= 8 &&
	    (const char *)answer_end - expected.text >= 8 &&
	    ((word_at(found.text) ^ word_at(expected.text)) & ((1ULL << (8 * found.size)) - 1)) == 0)
		return TRUE;
	return rule->numeric && number_of_token(expected, answer_end, &wanted) &&
	       number_of_token(found, output_end, &given) && numbers_agree(rule, given, wanted);
}

gboolean compare_tokens(const Rule *rule, Comparison *comparison)
{
	Token found, expected;

	for (;;) {
		gboolean has_found = token_next(&comparison->output, &found);

		if (!token_next(&comparison->answer, &expected) && !has_found)
			return TRUE;
		if (found.more || expected.more
		            ? !long_tokens_agree(rule, comparison, &found, &expected)
		            : !plainly_agree(&rule->tokens, comparison, found.span, expected.span) &&
		                      !tokens_agree(&rule->tokens, found.span, expected.span))
			return reject_token(comparison, &found, &expected);
	}
}
