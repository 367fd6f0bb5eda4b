/* A line that the referee writes; see cagejudge-match(1). */
#pragma once

#include "check/tokens.h"
#include "match/terms.h"

typedef enum { ORDER_SEND, ORDER_ASK, ORDER_DROP, ORDER_LOG, ORDER_END } OrderKind;

typedef struct {
	OrderKind kind;
	guint count;              /* of seats, or of scores */
	guint seats[SEATS_MAX];   /* counted from 0 */
	double scores[SEATS_MAX]; /* one for each seat */
	Span text;                /* within the line */
} Order;

/* Returns NULL, or else what is wrong with the line. */
const char *order_parse(Span line, guint seat_count, Order *order);
