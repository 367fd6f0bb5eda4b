#include "check/builtin.h"

#include "box/files.h"
#include "check/number.h"
#include "check/rule.h"
#include "model/error.h"

#include <float.h>

/* In the order of RuleKind. */
#define FIELD_TYPES "exact trim token float range regex"
#define TYPES FIELD_TYPES " lines unordered_lines fields"
#define DEFAULT_EPS 1e-6
#define LIST_MAX_BYTES 1000000

enum { MODE_BOTH, MODE_ABSOLUTE, MODE_RELATIVE };

static const char *const keys_of[] = {
	[RULE_EXACT] = "type",
	[RULE_TRIM] = "type",
	[RULE_TOKEN] = "type ignore_case",
	[RULE_FLOAT] = "type eps mode",
	[RULE_RANGE] = "type expr",
	[RULE_REGEX] = "type pattern flags",
	[RULE_LINES] = "type ignore_case",
	[RULE_UNORDERED_LINES] = "type ignore_case keep_inner_space",
	[RULE_FIELDS] = "type rules separator",
};

static Rule *read_rule(const Node *object, const char *types);

static void read_tolerance(Rule *rule, const Node *object)
{
	double eps = node_amount(object, "eps", DBL_MAX, DEFAULT_EPS);
	int mode = node_choice(object, "mode", "both absolute relative", MODE_BOTH);

	rule->tokens = (TokenRule){ .numeric = TRUE,
		                    .absolute = mode != MODE_RELATIVE ? eps : 0,
		                    .relative = mode != MODE_ABSOLUTE ? eps : 0 };
}

static void read_range(Rule *rule, const Node *place, const char *text)
{
	g_autoptr(GError) error = NULL;

	rule->text = g_strdup(text);
	if (text != NULL && (rule->range = range_parse(text, &error)) == NULL)
		node_fail(place, "\"%.100s\": %s", text, error->message);
}

/* "*" or a range expression. */
static Rule *rule_of_text(const Node *place, const char *text)
{
	Rule *rule = rule_new(strcmp(text, "*") == 0 ? RULE_ANYTHING : RULE_RANGE);

	if (rule->kind == RULE_RANGE)
		read_range(rule, place, text);
	return rule;
}

static void read_pattern(Rule *rule, const Node *object)
{
	Node node = node_get(object, "pattern");
	const char *flags = node_text(object, "flags", "");
	g_autoptr(GError) error = NULL;

	rule->text = node_require(&node) ? g_strdup(node_as_text(&node)) : NULL;
	if (rule->text != NULL && (rule->pattern = pattern_new(rule->text, flags, PATTERN_WHOLE, &error)) == NULL)
		node_fail(&node, "%s", error->message);
}

static void read_fields(Rule *rule, const Node *object)
{
	Node rules = node_get(object, "rules"), separator = node_get(object, "separator");

	rule->separator = g_strdup(node_as_text(&separator));
	if (rule->separator != NULL && *rule->separator == '\0')
		node_fail(&separator, "must not be empty");
	if (node_require(&rules) && cJSON_IsArray(rules.json) && rules.json->child == NULL)
		node_fail(&rules, "must not be empty");
	for (Node item = node_first(&rules); item.json != NULL; node_advance(&item))
		g_ptr_array_add(rule->parts, cJSON_IsString(item.json) ? rule_of_text(&item, item.json->valuestring)
		                                                       : read_rule(&item, FIELD_TYPES));
}

/* After a fault the rule is fit only to be freed. */
static Rule *read_rule(const Node *object, const char *types)
{
	Rule *rule = rule_new(node_choice(object, "type", types, RULE_TOKEN));
	Node expression = node_get(object, "expr");

	node_is_object(object, keys_of[rule->kind]);
	if (strstr(keys_of[rule->kind], "ignore_case") != NULL)
		rule->tokens.ignore_case = node_flag(object, "ignore_case", FALSE);
	if (rule->kind == RULE_UNORDERED_LINES)
		rule->keep_inner_space = node_flag(object, "keep_inner_space", FALSE);
	else if (rule->kind == RULE_FLOAT)
		read_tolerance(rule, object);
	else if (rule->kind == RULE_RANGE && node_require(&expression))
		read_range(rule, &expression, node_as_text(&expression));
	else if (rule->kind == RULE_REGEX)
		read_pattern(rule, object);
	else if (rule->kind == RULE_FIELDS)
		read_fields(rule, object);
	return rule;
}

Checker *builtin_checker_read(const Node *object)
{
	guint faults = object->remarks->fault_count;
	g_autoptr(Rule) rule = read_rule(object, TYPES);

	return object->remarks->fault_count == faults ? rule_checker_new(g_steal_pointer(&rule)) : NULL;
}

/* Turns "a>b" into "[a,b]". NULL for anything else. */
static char *interval_of(const char *item)
{
	const char *sign = strchr(item, '>');
	Span low, high;
	double number;

	if (sign == NULL)
		return NULL;
	low = span_trim((Span){ item, sign - item });
	high = span_trim((Span){ sign + 1, strlen(sign + 1) });
	if (!number_parse(low.text, low.size, &number) || !number_parse(high.text, high.size, &number))
		return NULL;
	return g_strdup_printf("[%.*s,%.*s]", (int)low.size, low.text, (int)high.size, high.text);
}

static void add_element(Rule *rule, const Node *place, const char *item, gboolean may_be_expression)
{
	g_autofree char *interval = interval_of(item);

	if (interval != NULL || may_be_expression)
		g_ptr_array_add(rule->parts, rule_of_text(place, interval != NULL ? interval : item));
	else
		node_fail(place, "\"%.100s\" is not of the form LOW>HIGH", item);
}

static void add_listed_elements(Rule *rule, const Node *value)
{
	Span list = span_trim((Span){ value->json->valuestring, strlen(value->json->valuestring) });
	gsize bracket = list.size >= 2 && list.text[0] == '[' && list.text[list.size - 1] == ']';
	g_autofree char *inner = g_strndup(list.text + bracket, list.size - 2 * bracket);
	g_auto(GStrv) items = list.size <= LIST_MAX_BYTES ? g_strsplit(inner, ",", -1) : NULL;

	if (items == NULL)
		node_fail(value, "longer than %d bytes", LIST_MAX_BYTES);
	for (char **item = items; item != NULL && *item != NULL; item++)
		add_element(rule, value, *item, FALSE);
}

static void warn_of_reading(const Rule *rule, const Node *value)
{
	g_autoptr(GString) ranges = g_string_new(NULL);

	for (guint i = 0; i < rule->parts->len && ranges->len < 200; i++)
		g_string_append_printf(ranges, " %s", ((Rule *)rule->parts->pdata[i])->text ?: "*");
	if (rule->kind == RULE_RANGE)
		node_warn(value, "an old form, read as: every token in %s", rule->text);
	else
		node_warn(value, "an old form, read as: one token for each of%s", ranges->str);
}

Checker *builtin_checker_read_ranges(const Node *value, gboolean is_dvx)
{
	guint faults = value->remarks->fault_count;
	g_autoptr(Rule) rule = rule_new(RULE_ELEMENTS);
	Rule *chosen;

	if (cJSON_IsString(value->json))
		add_listed_elements(rule, value);
	else
		for (Node item = node_first(value); item.json != NULL; node_advance(&item))
			if (node_as_text(&item) != NULL)
				add_element(rule, &item, item.json->valuestring, is_dvx);
	if (value->remarks->fault_count == faults && rule->parts->len == 0)
		node_fail(value, "must not be empty");
	if (value->remarks->fault_count > faults)
		return NULL;
	chosen =
		!is_dvx && rule->parts->len == 1 ? g_ptr_array_steal_index(rule->parts, 0) : g_steal_pointer(&rule);
	warn_of_reading(chosen, value);
	return rule_checker_new(chosen);
}

Checker *builtin_tokens_checker_new(const TokenRule *tokens)
{
	Rule *rule = rule_new(tokens->numeric ? RULE_FLOAT : RULE_TOKEN);

	rule->tokens = *tokens;
	return rule_checker_new(rule);
}

static void add_tolerance(GStrvBuilder *words, const char *name, double tolerance)
{
	char number[G_ASCII_DTOSTR_BUF_SIZE];

	g_strv_builder_add_many(words, name, g_ascii_formatd(number, sizeof number, "%.15g", tolerance), NULL);
}

GStrv builtin_checker_as_icpc(const Checker *checker)
{
	const Rule *rule = checker->settings;
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	if (rule->kind != RULE_EXACT && rule->kind != RULE_TOKEN && rule->kind != RULE_FLOAT)
		return NULL;
	if (!rule->tokens.ignore_case)
		g_strv_builder_add(words, "case_sensitive");
	if (rule->kind == RULE_EXACT)
		g_strv_builder_add(words, "space_change_sensitive");
	if (rule->kind == RULE_FLOAT) {
		add_tolerance(words, "float_absolute_tolerance", rule->tokens.absolute);
		add_tolerance(words, "float_relative_tolerance", rule->tokens.relative);
	}
	return g_strv_builder_end(words);
}

gboolean builtin_checker_fits(const Checker *checker, const Data *answer, GError **error)
{
	const Rule *rule = checker->settings;
	auto_fd int fd = -1;
	Reader reader;

	if (!rule_compares(rule))
		return TRUE;
	if (!data_is_set(answer))
		return fail_with(error, ERROR_PROBLEM, "the checker needs an expected output, and there is none");
	if (rule->kind != RULE_FIELDS)
		return TRUE;
	fd = data_open(answer, error);
	reader_init(&reader, fd);
	return fd >= 0 && fields_check_answer(rule, &reader, error);
}
