/* The checkers that hold the output, or each piece of it, against a rule. */
#include "check/number.h"
#include "check/rule.h"
#include "model/error.h"

#include <errno.h>

/* The fields of a row that are still to be taken. */
typedef struct {
	Span rest;
	gboolean done;
} Row;

static inline gboolean is_in_range(const Rule *rule, Span token, const void *readable)
{
	double number;

	return token.size < READER_BUFFER && number_of_token(token, readable, &number) &&
	       range_holds(rule->range, number);
}

static gboolean reject_out_of_range(const Rule *rule, Comparison *comparison, const Token *token)
{
	return reject(comparison, token_offset(&comparison->output, token), 0, QUOTED " is not a number in %s",
	              QUOTE(token->span), rule->text);
}

gboolean compare_range(const Rule *rule, Comparison *comparison)
{
	Token token;

	if (skip_space(&comparison->output) == READER_END)
		return reject(comparison, 0, 0, "the output holds no number");
	while (token_next(&comparison->output, &token))
		if (!is_in_range(rule, token.span, comparison->output.end))
			return reject_out_of_range(rule, comparison, &token);
	return TRUE;
}

gboolean compare_elements(const Rule *rule, Comparison *comparison)
{
	Reader *output = &comparison->output;
	Token token;

	for (guint i = 0; i < rule->parts->len; i++) {
		const Rule *part = rule->parts->pdata[i];

		if (!token_next(output, &token))
			return reject(comparison, reader_offset(output), 0, "expected %u tokens, found %u",
			              rule->parts->len, i);
		if (part->kind == RULE_RANGE && !is_in_range(part, token.span, output->end))
			return reject_out_of_range(part, comparison, &token);
		while (token.more)
			token_continue(output, &token);
	}
	return skip_space(output) == READER_END ||
	       reject(comparison, reader_offset(output), 0, "expected %u tokens, found more", rule->parts->len);
}

gboolean compare_pattern(const Rule *rule, Comparison *comparison)
{
	g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(comparison->output.fd, FALSE, NULL);
	Span text;

	if (file == NULL) {
		comparison->output.failure = ENOMEM;
		return FALSE;
	}
	text = (Span){ g_mapped_file_get_contents(file), g_mapped_file_get_length(file) };
	while (text.size > 0 && is_space(text.text[text.size - 1]))
		text.size--;
	return comparison_match(comparison, rule->pattern, text) ||
	       reject(comparison, 0, 0, "the output does not match the pattern %.200s", rule->text);
}

static gboolean field_passes(const Rule *rule, Comparison *comparison, Span found, Span expected)
{
	Span token, wanted;

	switch (rule->kind) {
	case RULE_ANYTHING:
		return TRUE;
	case RULE_REGEX:
		return comparison_match(comparison, rule->pattern, found);
	case RULE_RANGE:
		do {
			span_take_token(&found, &token);
			if (!is_in_range(rule, token, token.text + token.size))
				return FALSE;
		} while (found.size > 0);
		return TRUE;
	case RULE_TOKEN:
	case RULE_FLOAT:
		if (found.size == expected.size && memcmp(found.text, expected.text, found.size) == 0)
			return TRUE;
		while (found.size > 0 || expected.size > 0) {
			span_take_token(&found, &token);
			span_take_token(&expected, &wanted);
			if (!tokens_agree(&rule->tokens, token, wanted))
				return FALSE;
		}
		return TRUE;
	default:
		return tokens_agree(&rule->tokens, found, expected);
	}
}

static gboolean row_cut_field(const Rule *rule, Row *row, Span *field)
{
	const char *cut;
	gsize size;

	if (row->done)
		return FALSE;
	size = rule->separator[1] == '\0' ? 1 : strlen(rule->separator);
	cut = memmem(row->rest.text, row->rest.size, rule->separator, size);
	row->done = cut == NULL;
	*field = span_trim((Span){ row->rest.text, row->done ? row->rest.size : (gsize)(cut - row->rest.text) });
	if (!row->done)
		row->rest = (Span){ cut + size, row->rest.size - (cut + size - row->rest.text) };
	return TRUE;
}

/* Fields come trimmed. */
__attribute__((always_inline)) static inline gboolean row_take_field(const Rule *rule, Row *row, Span *field)
{
	return rule->separator == NULL ? span_take_token(&row->rest, field) : row_cut_field(rule, row, field);
}

/* Takes the next line that is not blank. It ends at the reader's offset. */
static gboolean row_next(Reader *reader, GString *spill, Row *row)
{
	while (reader_peek(reader) != READER_END) {
		reader->at += *reader->at == '\n';
		*row = (Row){ line_take(reader, spill), FALSE };
		if (span_trim(row->rest).size > 0)
			return TRUE;
	}
	*row = (Row){ { "", 0 }, TRUE };
	return FALSE;
}

static gboolean row_passes(const Rule *rule, Comparison *comparison, Row found, Row expected)
{
	gint64 output_at = reader_offset(&comparison->output) - (gint64)found.rest.size;
	gint64 answer_at = reader_offset(&comparison->answer) - (gint64)expected.rest.size;
	Span field, wanted = { "", 0 };

	for (guint i = 0; i < rule->parts->len; i++) {
		const Rule *part = rule->parts->pdata[i];

		if (!row_take_field(rule, &found, &field))
			return reject(comparison, output_at, answer_at, "a row has %u fields instead of %u", i,
			              rule->parts->len);
		row_take_field(rule, &expected, &wanted);
		if (field_passes(part, comparison, field, wanted))
			continue;
		if (part->text != NULL)
			return reject(comparison, output_at, answer_at, "field %u: " QUOTED " does not fit %.200s",
			              i + 1, QUOTE(field), part->text);
		return reject(comparison, output_at, answer_at, "field %u: expected " QUOTED ", found " QUOTED,
		              i + 1, QUOTE(wanted), QUOTE(field));
	}
	return !row_take_field(rule, &found, &field) ||
	       reject(comparison, output_at, answer_at, "a row has more than %u fields", rule->parts->len);
}

gboolean compare_fields(const Rule *rule, Comparison *comparison)
{
	Reader *output = &comparison->output, *answer = &comparison->answer;
	g_autoptr(GString) output_spill = g_string_new(NULL), answer_spill = g_string_new(NULL);
	Row found, expected;
	gboolean counted = row_next(answer, answer_spill, &expected), due = TRUE;

	while (row_next(output, output_spill, &found)) {
		if (counted && !due)
			return reject(comparison, reader_offset(output) - (gint64)found.rest.size,
			              reader_offset(answer), "the output has more rows than expected");
		if (!row_passes(rule, comparison, found, expected))
			return FALSE;
		due = counted && row_next(answer, answer_spill, &expected);
	}
	return !due || reject(comparison, reader_offset(output), reader_offset(answer) - (gint64)expected.rest.size,
	                      "the output has too few rows");
}

gboolean fields_check_answer(const Rule *rule, Reader *answer, GError **error)
{
	g_autoptr(GString) spill = g_string_new(NULL);
	guint64 rows = 0;
	Row row;

	reader_skip_mark(answer);
	while (row_next(answer, spill, &row)) {
		guint fields = 0;
		Span field;

		while (row_take_field(rule, &row, &field))
			fields++;
		rows++;
		if (fields != rule->parts->len)
			return fail_with(error, ERROR_PROBLEM,
			                 "row %" G_GUINT64_FORMAT
			                 " of the expected output has %u fields for %u rules",
			                 rows, fields, rule->parts->len);
	}
	return reader_check(answer, "the expected output", error) &&
	       (rows > 0 ||
	        fail_with(error, ERROR_PROBLEM, "a rule compares with the expected output, which has no row"));
}
