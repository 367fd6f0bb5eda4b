#include "formats/moj_number.h"

#include <math.h>

#define MAX_NESTING 32

/* Each reader moves *at past its part, and gives NaN for a malformed one. */
static double read_sum(const char **at, int depth);

static double read_decimal(const char **at)
{
	gsize size = strspn(*at, G_CSET_DIGITS ".");
	g_autofree char *digits = g_strndup(*at, size);
	char *end;
	double number = g_ascii_strtod(digits, &end);

	*at += size;
	return size > 0 && *end == '\0' ? number : NAN;
}

static gboolean take(const char **at, char sign)
{
	*at += strspn(*at, " \t");
	if (**at != sign)
		return FALSE;
	++*at;
	return TRUE;
}

static double read_factor(const char **at, int depth)
{
	double number;

	if (depth > MAX_NESTING)
		return NAN;
	if (take(at, '-'))
		return -read_factor(at, depth + 1);
	if (!take(at, '('))
		return read_decimal(at);
	number = read_sum(at, depth + 1);
	return take(at, ')') ? number : NAN;
}

static double read_product(const char **at, int depth)
{
	double product = read_factor(at, depth);

	for (;;)
		if (take(at, '*'))
			product *= read_factor(at, depth);
		else if (take(at, '/'))
			product /= read_factor(at, depth);
		else
			return product;
}

static double read_sum(const char **at, int depth)
{
	double sum = read_product(at, depth);

	for (;;)
		if (take(at, '+'))
			sum += read_product(at, depth);
		else if (take(at, '-'))
			sum -= read_product(at, depth);
		else
			return sum;
}

gboolean moj_decimal(const char *text, double *number)
{
	*number = read_decimal(&text);
	return *text == '\0' && isfinite(*number);
}

gboolean moj_arithmetic(const char *text, double *number)
{
	*number = read_sum(&text, 0);
	return *text == '\0' && isfinite(*number);
}

char *moj_seconds_text(double seconds)
{
	char text[G_ASCII_DTOSTR_BUF_SIZE];
	gsize size = strlen(g_ascii_formatd(text, sizeof text, "%.6f", seconds));

	while (text[size - 1] == '0')
		size--;
	return g_strndup(text, size - (text[size - 1] == '.'));
}
