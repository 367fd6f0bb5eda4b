/* Splits source code into words and signs, and leaves out comments. It takes any bytes. */
#pragma once

#include "check/tokens.h"

/* What a language has beyond plain comments and quotes. */
typedef enum {
	FEATURE_SPLICES = 1 << 0,          /* a backslash joins lines anywhere, as in C */
	FEATURE_RAW_STRINGS = 1 << 1,      /* R"x(...)x" */
	FEATURE_DIGIT_SEPARATORS = 1 << 2, /* 1'000 */
	FEATURE_FORMAT_STRINGS = 1 << 3,   /* f"{code}" */
	FEATURE_TEMPLATES = 1 << 4,        /* `${code}` */
	FEATURE_REGEX_LITERALS = 1 << 5,   /* /.../ */
	FEATURE_PHP_TAGS = 1 << 6,         /* text outside <?php ?>, heredocs and commands in backticks */
	FEATURE_ANY_CASE = 1 << 7,         /* of names */
} Feature;

/* In the same order. */
#define FEATURE_NAMES                                                                                              \
	"splices", "raw_strings", "digit_separators", "format_strings", "templates", "regex_literals", "php_tags", \
		"any_case"

/* No list is NULL, and no text in one is empty. */
typedef struct {
	GStrv line_comments;
	GStrv block_comments; /* pairs of a start and an end */
	GStrv long_quotes;    /* each starts and ends a string that may span lines */
	GStrv quotes;         /* likewise, within a line */
	Feature features;
} Dialect;

typedef enum { LEXEME_WORD, LEXEME_SIGN, LEXEME_STRING } LexemeKind;

typedef struct {
	LexemeKind kind;
	Span span;    /* a string's is without its quotes; it lasts until lexer_run() returns */
	gsize offset; /* in the source as given */
	gboolean starts_line;
} Lexeme;

typedef void (*LexemeFunction)(const Lexeme *lexeme, gpointer data);

void lexer_run(const Dialect *dialect, Span source, LexemeFunction take, gpointer data);

gboolean lexeme_is(const Lexeme *lexeme, const char *text); /* a word or a sign */
