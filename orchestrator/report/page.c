#include "report/page.h"

#include "report/escape.h"
#include "report/paint.h"

GString *page_begin(const char *title, const char *style)
{
	GString *page = g_string_new(
		"<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
		"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		"<meta http-equiv=\"Content-Security-Policy\" "
		"content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'\">\n"
		"<link rel=\"icon\" href=\"data:,\">\n");

	page_printf(page, "<title>%s</title>\n", title);
	g_string_append_printf(page, "<style>\n%s%s</style>\n</head>\n<body>\n<main>\n", page_style,
	                       style != NULL ? style : "");
	return page;
}

char *page_end(GString *page)
{
	return g_string_free(g_string_append(page, "</main>\n</body>\n</html>\n"), FALSE);
}

void page_printf(GString *page, const char *format, ...)
{
	g_autofree char *markup = NULL;
	va_list arguments;

	va_start(arguments, format);
	markup = g_markup_vprintf_escaped(format, arguments);
	va_end(arguments);
	escape_terminal(page, markup, -1);
}

const char *page_tone(Verdict verdict)
{
	static const char *const tones[] = {
		[PAINT_FAINT] = "idle",  [PAINT_GREEN] = "good",  [PAINT_RED] = "bad",
		[PAINT_YELLOW] = "warn", [PAINT_MAGENTA] = "odd",
	};

	return tones[paint_of_verdict(verdict)];
}

void page_badge(GString *page, Verdict verdict)
{
	g_string_append_printf(page, "<span class=\"badge %s\">%s</span>", page_tone(verdict),
	                       verdict_label(verdict));
}

void page_bar(GString *page, double share)
{
	g_string_append_printf(page, "<span class=\"bar\"><i style=\"width:%d%%\"></i></span>",
	                       share > 0 ? (int)(MIN(share, 1) * 100 + 0.5) : 0);
}
