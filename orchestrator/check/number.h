/* Decimal numbers in outputs: [+-]?(D+(\.D*)?|\.D+)([eE][+-]?D+)? with a finite value, rounded as strtod() does. */
#pragma once

#include "check/tokens.h"

/* Reads the longest number that starts at `text`. Returns its end, or NULL if there is none. */
const char *number_scan(const char *text, const char *end, double *value);

/* Whether all of the text is one number. */
static inline gboolean number_parse(const char *text, gsize size, double *value)
{
	return size > 0 && number_scan(text, text + size, value) == text + size;
}

/* The same for a token, and faster. The bytes after it up to `readable` are looked at, and start with white space.
 */
static inline gboolean number_of_token(Span token, const void *readable, double *value)
{
	return token.size > 0 && number_scan(token.text, readable, value) == token.text + token.size;
}
