#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static gint progress_shown;

static gboolean is_terminal(FILE *stream)
{
	return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

gboolean terminal_has_colour(FILE *stream)
{
	const char *refusal = g_getenv("NO_COLOR");

	return (refusal == NULL || *refusal == '\0') && is_terminal(stream);
}

static char *without_controls(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	GString *safe = g_string_new(NULL);

	for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
		gunichar character = g_utf8_get_char(at);

		if (g_unichar_iscntrl(character) && character != '\n' && character != '\t')
			g_string_append_printf(safe, "\\x%02x", character);
		else
			g_string_append_unichar(safe, character);
	}
	return g_string_free(safe, FALSE);
}

void terminal_print(FILE *stream, Ink ink, const char *format, ...)
{
	static const int codes[] = {
		[INK_BOLD] = 1, [INK_DIM] = 2, [INK_RED] = 31, [INK_GREEN] = 32, [INK_YELLOW] = 33,
	};
	g_autofree char *text = NULL;
	g_autofree char *safe = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	safe = without_controls(text);
	progress_clear();
	if (ink != INK_PLAIN && terminal_has_colour(stream))
		fprintf(stream, "\033[%dm%s\033[0m", codes[ink], safe);
	else
		fputs(safe, stream);
}

/* A line that wraps cannot be erased. */
static glong progress_width(void)
{
	struct winsize size;

	return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

void progress_show(const char *format, ...)
{
	g_autofree char *text = NULL;
	g_autofree char *safe = NULL;
	va_list arguments;

	if (!is_terminal(stderr))
		return;
	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	safe = without_controls(g_strdelimit(text, "\n\t", ' '));
	*g_utf8_offset_to_pointer(safe, MIN(g_utf8_strlen(safe, -1), progress_width())) = '\0';
	fflush(stdout);
	fprintf(stderr, ERASE_LINE "%s", safe);
	g_atomic_int_set(&progress_shown, TRUE);
}

void progress_clear(void)
{
	if (g_atomic_int_compare_and_exchange(&progress_shown, TRUE, FALSE))
		fputs(ERASE_LINE, stderr);
}
