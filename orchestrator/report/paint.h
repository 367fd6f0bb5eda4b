/* Colour on a terminal. */
#pragma once

#include "model/verdict.h"

typedef enum { PAINT_BOLD, PAINT_FAINT, PAINT_GREEN, PAINT_RED, PAINT_YELLOW, PAINT_MAGENTA } Paint;

Paint paint_of_verdict(Verdict verdict);
/* Appends the text, painted only if `colour` is set. Other people's text goes through escape.h first. */
void paint_printf(GString *out, gboolean colour, Paint paint, const char *format, ...) G_GNUC_PRINTF(4, 5);
