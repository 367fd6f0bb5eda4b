#include "cli/terminal.h"

#include "report/escape.h"
#include "report/paint.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static gint progress_shown;

gboolean terminal_can_redraw(FILE *stream)
{
	return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

gboolean terminal_has_colour(FILE *stream)
{
	const char *refusal = g_getenv("NO_COLOR");

	return (refusal == NULL || *refusal == '\0') && terminal_can_redraw(stream);
}

void terminal_print(FILE *stream, Ink ink, const char *format, ...)
{
	static const Paint paints[] = {
		[INK_BOLD] = PAINT_BOLD,   [INK_DIM] = PAINT_FAINT,     [INK_RED] = PAINT_RED,
		[INK_GREEN] = PAINT_GREEN, [INK_YELLOW] = PAINT_YELLOW,
	};
	g_autoptr(GString) safe = g_string_new(NULL);
	g_autoptr(GString) painted = g_string_new(NULL);
	g_autofree char *text = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	escape_terminal(safe, text, -1);
	paint_printf(painted, ink != INK_PLAIN && terminal_has_colour(stream), paints[ink], "%s", safe->str);
	progress_clear();
	fputs(painted->str, stream);
}

/* A line that wraps cannot be erased. */
static gsize progress_width(void)
{
	struct winsize size;

	return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

void progress_show(const char *format, ...)
{
	g_autofree char *text = NULL;
	g_autofree char *safe = NULL;
	va_list arguments;

	if (!terminal_can_redraw(stderr))
		return;
	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	safe = escape_line(text, progress_width());
	fflush(stdout);
	fprintf(stderr, ERASE_LINE "%s", safe);
	g_atomic_int_set(&progress_shown, TRUE);
}

void progress_clear(void)
{
	if (g_atomic_int_compare_and_exchange(&progress_shown, TRUE, FALSE))
		fputs(ERASE_LINE, stderr);
}
