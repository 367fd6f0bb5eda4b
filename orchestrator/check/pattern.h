/* An author's regular expression, matched against a stranger's output with bounded work. */
#pragma once

#include "check/tokens.h"

typedef struct Pattern Pattern;
/* The memory and the budget of one check. Threads may share a pattern, but not this. */
typedef struct Matcher Matcher;

typedef enum { PATTERN_WHOLE, PATTERN_ANYWHERE } PatternReach;

/* `flags` holds any of "imsx". An error is ERROR_PROBLEM. */
Pattern *pattern_new(const char *text, const char *flags, PatternReach reach, GError **error);
void pattern_free(Pattern *pattern);

/* The budget grows with the bytes that are to be matched in all. */
Matcher *matcher_new(gint64 bytes);
void matcher_free(Matcher *matcher);
/* Bytes that are not UTF-8 match nothing. FALSE also once a limit is reached. */
gboolean matcher_match(Matcher *matcher, const Pattern *pattern, Span subject);
/* NULL, or else which limit was reached: then no FALSE may count against the submission. */
const char *matcher_failure(const Matcher *matcher);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matcher, matcher_free)
