/* What a match reads: a referee's line, a transcript's line and a kept result. */
#include "match/order.h"
#include "match/outcome.h"
#include "match/transcript.h"

static void check_order(Span line, guint seats)
{
	Order order;

	if (order_parse(line, seats, &order) != NULL)
		return;
	g_assert_true(order.count <= seats && (order.kind != ORDER_END || order.count == seats));
	g_assert_true(order.text.text + order.text.size == line.text + line.size);
	for (guint i = 0; order.kind != ORDER_END && i < order.count; i++)
		g_assert_true(order.seats[i] < seats);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	const Span text = { bytes, size };
	g_autoptr(Outcome) outcome = outcome_parse(bytes, size);
	g_autoptr(GError) error = NULL;
	g_auto(Record) record = {};

	check_order(text, 2);
	check_order(text, SEATS_MAX);
	g_assert_true(record_parse(text, &record, &error) == (error == NULL));
	for (guint i = 0; outcome != NULL && i < outcome->count; i++)
		g_assert_true(outcome_points(outcome, i) <= outcome->count - outcome->seats[i].rank);
	return 0;
}
