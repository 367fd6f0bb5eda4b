#include "match/order.h"

#include "check/number.h"

/* Moves past the next word and one blank. The word is empty at the end of the line. */
static Span take_word(Span *rest)
{
	Span word = {};

	if (span_take_token(rest, &word) && rest->size > 0)
		*rest = (Span){ rest->text + 1, rest->size - 1 };
	return word;
}

static gboolean is_word(Span word, const char *text)
{
	return word.size == strlen(text) && memcmp(word.text, text, word.size) == 0;
}

static const char *add_seat(Span word, guint seat_count, Order *order)
{
	guint number = 0;

	for (gsize i = 0; i < word.size; i++) {
		if (!g_ascii_isdigit(word.text[i]) || number > seat_count)
			return "there is no such seat";
		number = number * 10 + (guint)(word.text[i] - '0');
	}
	if (number < 1 || number > seat_count)
		return word.size > 0 ? "there is no such seat" : "a seat is missing";
	for (guint i = 0; i < order->count; i++)
		if (order->seats[i] == number - 1)
			return "a seat is named twice";
	order->seats[order->count++] = number - 1;
	return NULL;
}

static const char *parse_seats(guint seat_count, Order *order)
{
	const char *fault = add_seat(take_word(&order->text), seat_count, order);

	for (Span word; fault == NULL && (word = take_word(&order->text)).size > 0;)
		fault = add_seat(word, seat_count, order);
	return fault;
}

static const char *parse_scores(guint seat_count, Order *order)
{
	Span word;

	while ((word = take_word(&order->text)).size > 0 && order->count < seat_count)
		if (!number_parse(word.text, word.size, &order->scores[order->count++]))
			return "a score is not a finite number";
	return word.size == 0 && order->count == seat_count ? NULL : "there must be one score for each seat";
}

const char *order_parse(Span line, guint seat_count, Order *order)
{
	static const char *const names[] = {
		[ORDER_SEND] = "send", [ORDER_ASK] = "ask", [ORDER_DROP] = "drop",
		[ORDER_LOG] = "log",   [ORDER_END] = "end",
	};
	Span word = take_word(&line);

	order->count = 0;
	order->text = line;
	for (order->kind = 0; !is_word(word, names[order->kind]); order->kind++)
		if (order->kind == ORDER_END)
			return "a line must start with send, ask, drop, log or end";
	switch (order->kind) {
	case ORDER_ASK:
		return parse_seats(seat_count, order);
	case ORDER_END:
		return parse_scores(seat_count, order);
	case ORDER_LOG:
		return NULL;
	default:
		return add_seat(take_word(&order->text), seat_count, order);
	}
}
