/* What the built-in checkers share among themselves. Other rooms use builtin.h. */
#pragma once

#include "check/pattern.h"
#include "check/range.h"
#include "model/checker.h"

typedef enum {
	RULE_EXACT,
	RULE_TRIM,
	RULE_TOKEN,
	RULE_FLOAT,
	RULE_RANGE,
	RULE_REGEX,
	RULE_LINES, /* from here on, not for a field */
	RULE_UNORDERED_LINES,
	RULE_FIELDS,
	RULE_ELEMENTS, /* one rule for each token of the output */
	RULE_ANYTHING, /* only for a field or an element */
} RuleKind;

typedef struct {
	RuleKind kind;
	TokenRule tokens;
	gboolean keep_inner_space;
	char *text; /* of the range or the pattern */
	Range *range;
	Pattern *pattern;
	char *separator;
	GPtrArray *parts; /* Rule */
} Rule;

/* One check under way. */
typedef struct {
	Reader output, answer;
	Matcher *matcher; /* made on first use */
	Check *check;
} Comparison;

Rule *rule_new(RuleKind kind);
void rule_free(Rule *rule);
/* Whether it, or a part of it, reads the expected output. */
gboolean rule_compares(const Rule *rule);
/* Takes the rule. */
Checker *rule_checker_new(Rule *rule);

/* Back to the start of both files. */
void comparison_rewind(Comparison *comparison);
gboolean comparison_match(Comparison *comparison, const Pattern *pattern, Span subject);
/* Records why and where the output is wrong, and returns FALSE. */
gboolean reject(Comparison *comparison, gint64 output_offset, gint64 answer_offset, const char *format, ...)
	G_GNUC_PRINTF(4, 5);

/* For a message: "found " QUOTED, QUOTE(span). */
#define QUOTED "\"%.*s%s\""
#define QUOTE(span) (int)MIN((span).size, 60), (span).text, (span).size > 60 ? "..." : ""

/* Each returns whether the output is right. */
gboolean compare_exact(const Rule *rule, Comparison *comparison);
gboolean compare_trimmed(const Rule *rule, Comparison *comparison);
gboolean compare_tokens(const Rule *rule, Comparison *comparison);
gboolean compare_lines(const Rule *rule, Comparison *comparison);
gboolean compare_unordered(const Rule *rule, Comparison *comparison);
gboolean compare_range(const Rule *rule, Comparison *comparison);
gboolean compare_pattern(const Rule *rule, Comparison *comparison);
gboolean compare_fields(const Rule *rule, Comparison *comparison);
gboolean compare_elements(const Rule *rule, Comparison *comparison);

/* Whether an expected output has rows, each with a field for every rule. An error is ERROR_PROBLEM. */
gboolean fields_check_answer(const Rule *rule, Reader *answer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rule, rule_free)
