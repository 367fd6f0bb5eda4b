#include "check/tokens.h"

#include "check/number.h"

#include <math.h>

typedef enum { NOT_SPECIAL, NOT_A_NUMBER, PLUS_INFINITY, MINUS_INFINITY } Special;

Span line_take(Reader *reader, GString *spill)
{
	gsize size;

	g_string_truncate(spill, 0);
	while ((size = reader_available(reader)) > 0) {
		const char *start = (const char *)reader->at, *newline = memchr(start, '\n', size);

		size = newline != NULL ? (gsize)(newline - start) : size;
		reader->at += size;
		if (newline != NULL && spill->len == 0)
			return (Span){ start, size };
		g_string_append_len(spill, start, (gssize)size);
		if (newline != NULL)
			break;
	}
	return (Span){ spill->str, spill->len };
}

static inline gboolean same_text(Span one, Span other, gboolean ignore_case)
{
	if (one.size != other.size)
		return FALSE;
	if (!ignore_case)
		return memcmp(one.text, other.text, one.size) == 0;
	for (gsize i = 0; i < one.size; i++)
		if (fold_case(one.text[i]) != fold_case(other.text[i]))
			return FALSE;
	return TRUE;
}

static Special special_of(Span token)
{
	gboolean has_sign = token.size > 0 && (*token.text == '-' || *token.text == '+');
	Span word = { token.text + has_sign, token.size - has_sign };

	if (same_text(word, (Span){ "nan", 3 }, TRUE))
		return NOT_A_NUMBER;
	if (same_text(word, (Span){ "inf", 3 }, TRUE) || same_text(word, (Span){ "infinity", 8 }, TRUE))
		return *token.text == '-' ? MINUS_INFINITY : PLUS_INFINITY;
	return NOT_SPECIAL;
}

gboolean numbers_agree(const TokenRule *rule, double found, double expected)
{
	return fabs(found - expected) <= MAX(rule->absolute, rule->relative * fabs(expected));
}

gboolean tokens_agree(const TokenRule *rule, Span found, Span expected)
{
	double wanted, given;

	if (same_text(found, expected, rule->ignore_case))
		return TRUE;
	if (!rule->numeric)
		return FALSE;
	if (!number_parse(expected.text, expected.size, &wanted))
		return !rule->finite_only && special_of(expected) != NOT_SPECIAL &&
		       special_of(expected) == special_of(found);
	return number_parse(found.text, found.size, &given) && numbers_agree(rule, given, wanted);
}
