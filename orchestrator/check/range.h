/* Sets of numbers, written as in "[0,10] | >=90 & <100"; see cagejudge-checkers(7). */
#pragma once

#include <glib.h>

#define RANGE_MAX_BYTES 4096
#define RANGE_MAX_DEPTH 32

typedef struct Range Range;

/* An error is ERROR_PROBLEM, and gives the column. */
Range *range_parse(const char *text, GError **error);
void range_free(Range *range);
gboolean range_holds(const Range *range, double number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Range, range_free)
