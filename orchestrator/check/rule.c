#include "check/rule.h"

#include <sys/stat.h>

static gboolean (*const comparers[])(const Rule *rule, Comparison *comparison) = {
	[RULE_EXACT] = compare_exact,   [RULE_TRIM] = compare_trimmed,
	[RULE_TOKEN] = compare_tokens,  [RULE_FLOAT] = compare_tokens,
	[RULE_RANGE] = compare_range,   [RULE_REGEX] = compare_pattern,
	[RULE_LINES] = compare_lines,   [RULE_UNORDERED_LINES] = compare_unordered,
	[RULE_FIELDS] = compare_fields, [RULE_ELEMENTS] = compare_elements,
};

Rule *rule_new(RuleKind kind)
{
	Rule *rule = g_new0(Rule, 1);

	rule->kind = kind;
	rule->parts = g_ptr_array_new_with_free_func((GDestroyNotify)rule_free);
	return rule;
}

void rule_free(Rule *rule)
{
	g_free(rule->text);
	g_clear_pointer(&rule->range, range_free);
	g_clear_pointer(&rule->pattern, pattern_free);
	g_free(rule->separator);
	g_ptr_array_unref(rule->parts);
	g_free(rule);
}

gboolean rule_compares(const Rule *rule)
{
	for (guint i = 0; i < rule->parts->len; i++)
		if (rule_compares(rule->parts->pdata[i]))
			return TRUE;
	return rule->kind <= RULE_FLOAT || rule->kind == RULE_LINES || rule->kind == RULE_UNORDERED_LINES;
}

void comparison_rewind(Comparison *comparison)
{
	reader_seek(&comparison->output, 0);
	reader_seek(&comparison->answer, 0);
	if (reader_skip_mark(&comparison->answer))
		reader_skip_mark(&comparison->output);
}

gboolean comparison_match(Comparison *comparison, const Pattern *pattern, Span subject)
{
	struct stat status;

	if (comparison->matcher == NULL)
		comparison->matcher = matcher_new(fstat(comparison->output.fd, &status) == 0 ? status.st_size : 0);
	return matcher_match(comparison->matcher, pattern, subject);
}

gboolean reject(Comparison *comparison, gint64 output_offset, gint64 answer_offset, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	comparison->check->message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	comparison->check->output_offset = output_offset;
	comparison->check->answer_offset = answer_offset;
	return FALSE;
}

static gboolean accepts(const Rule *rule, Comparison *comparison)
{
	gboolean is_reflexive = rule_compares(rule) && rule->kind != RULE_FIELDS;

	if (rule->kind == RULE_EXACT)
		return compare_exact(rule, comparison);
	/* Most right outputs are the expected bytes, and those need no parsing. */
	if (is_reflexive && reader_skip_equal(&comparison->output, &comparison->answer))
		return TRUE;
	if (is_reflexive || rule->kind == RULE_FIELDS)
		comparison_rewind(comparison);
	return comparers[rule->kind](rule, comparison);
}

static gboolean check_by_rule(const Checker *checker, int output_fd, int answer_fd, Check *check, GError **error)
{
	Comparison comparison;

	reader_init(&comparison.output, output_fd);
	reader_init(&comparison.answer, answer_fd);
	comparison.matcher = NULL;
	comparison.check = check;
	check->verdict = accepts(checker->settings, &comparison) ? VERDICT_ACCEPTED : VERDICT_WRONG_ANSWER;
	if (comparison.matcher != NULL && matcher_failure(comparison.matcher) != NULL) {
		check_clear(check);
		check->verdict = VERDICT_JUDGE_ERROR;
		check->message = g_strdup(matcher_failure(comparison.matcher));
	}
	g_clear_pointer(&comparison.matcher, matcher_free);
	return reader_check(&comparison.output, "the output", error) &&
	       reader_check(&comparison.answer, "the expected output", error);
}

static void free_settings(gpointer rule)
{
	rule_free(rule);
}

Checker *rule_checker_new(Rule *rule)
{
	Checker *checker = checker_new(check_by_rule, rule, free_settings);

	/* Fields are counted by the expected output's rows, if there is one. */
	checker->needs_answer = rule_compares(rule) || rule->kind == RULE_FIELDS;
	return checker;
}
