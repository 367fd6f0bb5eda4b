#include "check/range.h"

#include "check/number.h"
#include "check/tokens.h"
#include "model/error.h"

#include <math.h>

typedef enum { RANGE_INSIDE, RANGE_OUTSIDE, RANGE_ALL, RANGE_ANY } RangeKind;

struct Range {
	RangeKind kind;
	double low, high; /* both included; an excluded bound is stored as its neighbour */
	GPtrArray *parts;
};

typedef struct {
	const char *text, *at, *end;
	GError **error;
} Parser;

static Range *parse_list(Parser *parser, RangeKind kind, guint depth);

void range_free(Range *range)
{
	g_clear_pointer(&range->parts, g_ptr_array_unref);
	g_free(range);
}

static Range *interval_new(RangeKind kind, double low, double high)
{
	return g_memdup2(&(Range){ kind, low, high, NULL }, sizeof(Range));
}

static Range *refuse(const Parser *parser, const char *cause)
{
	fail_with(parser->error, ERROR_PROBLEM, "%s at column %td", cause, parser->at - parser->text + 1);
	return NULL;
}

static gboolean take(Parser *parser, const char *symbol)
{
	gboolean found;

	while (is_space(*parser->at))
		parser->at++;
	found = strncmp(parser->at, symbol, strlen(symbol)) == 0;
	parser->at += found ? strlen(symbol) : 0;
	return found;
}

static gboolean take_number(Parser *parser, double *number)
{
	const char *after;

	take(parser, "");
	after = number_scan(parser->at, parser->end, number);
	parser->at = after != NULL ? after : parser->at;
	return after != NULL;
}

/* From the comma on. */
static Range *parse_interval(Parser *parser, double low, gboolean low_included)
{
	double high;
	gboolean high_included;

	if (!take(parser, ","))
		return refuse(parser, "expected a comma");
	if (!take_number(parser, &high))
		return refuse(parser, "expected a finite number");
	if (low > high)
		return refuse(parser, "the lower bound is above the upper one");
	high_included = take(parser, "]");
	if (!high_included && !take(parser, ")"))
		return refuse(parser, "expected ] or )");
	return interval_new(RANGE_INSIDE, low_included ? low : nextafter(low, INFINITY),
	                    high_included ? high : nextafter(high, -INFINITY));
}

static Range *parse_comparison(Parser *parser)
{
	static const char *const symbols[] = { ">=", "<=", "==", "!=", ">", "<" };
	const char *symbol = NULL;
	double bound;

	for (size_t i = 0; i < G_N_ELEMENTS(symbols) && symbol == NULL; i++)
		symbol = take(parser, symbols[i]) ? symbols[i] : NULL;
	if (symbol == NULL)
		return refuse(parser, "expected a comparison such as >=0, or an interval such as [0,1)");
	if (!take_number(parser, &bound))
		return refuse(parser, "expected a finite number");
	if (symbol[1] != '=')
		bound = nextafter(bound, symbol[0] == '>' ? INFINITY : -INFINITY);
	return interval_new(symbol[0] == '!' ? RANGE_OUTSIDE : RANGE_INSIDE, symbol[0] == '<' ? -INFINITY : bound,
	                    symbol[0] == '>' ? INFINITY : bound);
}

static Range *parse_atom(Parser *parser, guint depth)
{
	gboolean square = take(parser, "[");
	g_autoptr(Range) group = NULL;
	double low;

	if (!square && !take(parser, "("))
		return parse_comparison(parser);
	if (take_number(parser, &low))
		return parse_interval(parser, low, square);
	if (square)
		return refuse(parser, "expected a finite number");
	if (depth == RANGE_MAX_DEPTH)
		return refuse(parser, "more than " G_STRINGIFY(RANGE_MAX_DEPTH) " nested groups");
	group = parse_list(parser, RANGE_ANY, depth + 1);
	return group == NULL || take(parser, ")") ? g_steal_pointer(&group) : refuse(parser, "expected )");
}

static Range *parse_list(Parser *parser, RangeKind kind, guint depth)
{
	g_autoptr(Range) list = interval_new(kind, 0, 0);
	gboolean any = kind == RANGE_ANY;

	list->parts = g_ptr_array_new_with_free_func((GDestroyNotify)range_free);
	do {
		Range *part = any ? parse_list(parser, RANGE_ALL, depth) : parse_atom(parser, depth);

		if (part == NULL)
			return NULL;
		g_ptr_array_add(list->parts, part);
	} while (take(parser, any ? "|" : "&") || take(parser, any ? "or" : "and"));
	return list->parts->len == 1 ? g_ptr_array_steal_index(list->parts, 0) : g_steal_pointer(&list);
}

Range *range_parse(const char *text, GError **error)
{
	Parser parser = { text, text, text + strlen(text), error };
	g_autoptr(Range) range = NULL;

	if (parser.end - text > RANGE_MAX_BYTES) {
		fail_with(error, ERROR_PROBLEM, "longer than %d bytes", RANGE_MAX_BYTES);
		return NULL;
	}
	range = parse_list(&parser, RANGE_ANY, 0);
	return range == NULL || parser.at == parser.end ? g_steal_pointer(&range)
	                                                : refuse(&parser, "expected &, | or the end");
}

gboolean range_holds(const Range *range, double number)
{
	if (range->parts == NULL)
		return ((number >= range->low) & (number <= range->high)) == (range->kind == RANGE_INSIDE);
	for (guint i = 0; i < range->parts->len; i++)
		if (range_holds(range->parts->pdata[i], number) == (range->kind == RANGE_ANY))
			return range->kind == RANGE_ANY;
	return range->kind == RANGE_ALL;
}
