#include "report/paint.h"

Paint paint_of_verdict(Verdict verdict)
{
	switch (verdict) {
	case VERDICT_SKIPPED:
		return PAINT_FAINT;
	case VERDICT_ACCEPTED:
		return PAINT_GREEN;
	case VERDICT_PARTIAL:
	case VERDICT_TIME_LIMIT:
	case VERDICT_MEMORY_LIMIT:
	case VERDICT_OUTPUT_LIMIT:
		return PAINT_YELLOW;
	case VERDICT_JUDGE_ERROR:
		return PAINT_MAGENTA;
	default:
		return PAINT_RED;
	}
}

void paint_printf(GString *out, gboolean colour, Paint paint, const char *format, ...)
{
	static const char *const sequences[] = {
		[PAINT_BOLD] = "\033[1m", [PAINT_FAINT] = "\033[2m",   [PAINT_GREEN] = "\033[32m",
		[PAINT_RED] = "\033[31m", [PAINT_YELLOW] = "\033[33m", [PAINT_MAGENTA] = "\033[35m",
	};
	va_list arguments;

	if (colour)
		g_string_append(out, sequences[paint]);
	va_start(arguments, format);
	g_string_append_vprintf(out, format, arguments);
	va_end(arguments);
	if (colour)
		g_string_append(out, "\033[0m");
}
