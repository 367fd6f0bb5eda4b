#include "check/number.h"

#include <math.h>

#define MOST_DIGITS 19 /* that always fit in 64 bits */
#define EXACT_TENS 22  /* powers of ten that a double holds */
#define EXACT_FIVES 27 /* powers of five that 63 bits hold */
#define EXPONENT_CAP 1000000

typedef struct {
	guint64 digits; /* wraps around if there are too many */
	gint64 count;
	gint64 exponent;
} Decimal;

static const double tens[EXACT_TENS + 1] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
	                                     1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

static inline gboolean is_digit(char c)
{
	return (guchar)(c - '0') < 10;
}

/* Reads up to eight digits at once, since a loop's end is hard for a CPU to foresee. Returns their number. */
static inline int scan_word(const char *at, Decimal *decimal)
{
	static const guint64 scales[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000 };
	guint64 word = word_at(at) ^ EVERY_BYTE('0');
	guint64 others = (word | (word + EVERY_BYTE(0x80 - 10))) & EVERY_BYTE(0x80);
	int count = others != 0 ? __builtin_ctzll(others) / 8 : 8;

	word = count > 0 ? word << (64 - 8 * count) : 0;
	word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
	word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
	decimal->digits = decimal->digits * scales[count] + (guint32)(word * 10000 + (word >> 32));
	return count;
}

static inline const char *scan_digits(const char *first, const char *end, Decimal *decimal)
{
	const char *at = first;
	int count = 8;

	for (; count == 8 && end - at >= 8; at += count)
		count = scan_word(at, decimal);
	for (; count == 8 && at < end && is_digit(*at); at++)
		decimal->digits = decimal->digits * 10 + (guint64)(*at - '0');
	decimal->count += at - first;
	return at;
}

static inline const char *scan_exponent(const char *mark, const char *end, Decimal *decimal)
{
	const char *at = mark + 1;
	gboolean negative = at < end && *at == '-';
	gint64 exponent = 0;

	at += at < end && (*at == '-' || *at == '+');
	if (at == end || !is_digit(*at))
		return mark;
	for (; at < end && is_digit(*at); at++)
		exponent = MIN(exponent * 10 + (*at - '0'), EXPONENT_CAP);
	decimal->exponent += negative ? -exponent : exponent;
	/* A capped exponent is not the written one, so the value must come from the text. */
	decimal->count += exponent == EXPONENT_CAP ? EXPONENT_CAP : 0;
	return at;
}

/* A quotient of 64 bits or more, whose last bit tells of any remainder, is rounded just as the true one. */
static double divide_exactly(guint64 digits, int power)
{
	int shift = __builtin_clzll(digits);
	unsigned __int128 dividend = (unsigned __int128)(digits << shift) << 64, quotient;
	guint64 divisor = 1, square = 5;

	for (int left = power; left > 0; left /= 2, square *= square)
		divisor *= left % 2 != 0 ? square : 1;
	quotient = dividend / divisor;
	return ldexp((double)(quotient | (quotient * divisor != dividend)), -64 - shift - power);
}

G_GNUC_NO_INLINE static double rare_magnitude(Decimal decimal, const char *text, const char *end)
{
	g_autofree char *copy = NULL;

	if (decimal.count <= MOST_DIGITS && decimal.digits > 0 && decimal.exponent <= 0 &&
	    decimal.exponent >= -EXACT_FIVES)
		return divide_exactly(decimal.digits, (int)-decimal.exponent);
	copy = g_strndup(text, end - text);
	return g_ascii_strtod(copy, NULL);
}

/* strtod() alone is too slow. Where digits and power are both exact doubles, one operation rounds rightly. */
static inline double magnitude_of(Decimal decimal, const char *text, const char *end)
{
	double digits = (double)(gint64)decimal.digits;

	if (decimal.count > MOST_DIGITS || decimal.digits >= (1ULL << 53) || ABS(decimal.exponent) > EXACT_TENS)
		return rare_magnitude(decimal, text, end);
	return decimal.exponent < 0 ? digits / tens[-decimal.exponent] : digits * tens[decimal.exponent];
}

const char *number_scan(const char *text, const char *end, double *value)
{
	const char *start = text + (text < end && (*text == '-' || *text == '+'));
	Decimal decimal = {};
	const char *at = scan_digits(start, end, &decimal);
	gboolean has_point = at < end && *at == '.';

	if (has_point) {
		const char *fraction = at + 1;

		at = scan_digits(fraction, end, &decimal);
		decimal.exponent = fraction - at;
	}
	if (at - start == has_point)
		return NULL;
	if (at < end && (*at == 'e' || *at == 'E'))
		at = scan_exponent(at, end, &decimal);
	*value = copysign(magnitude_of(decimal, start, at), *text == '-' ? -1 : 1);
	return isfinite(*value) ? at : NULL;
}
