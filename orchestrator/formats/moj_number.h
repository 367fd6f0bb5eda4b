/* Numbers as a conf or tl file writes them. */
#pragma once

#include <glib.h>

/* Digits with at most one point: "2", "2.", ".5". */
gboolean moj_decimal(const char *text, double *number);
/* Decimals with + - * / and parentheses, which mojtools hands to bc. FALSE unless the result is finite. */
gboolean moj_arithmetic(const char *text, double *number);
/* To the microsecond, with a leading digit and no trailing zeros. */
char *moj_seconds_text(double seconds);
