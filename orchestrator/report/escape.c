#include "report/escape.h"

#define REPLACEMENT 0xfffd
#define CONTROL_PICTURES 0x2400
#define DELETE_PICTURE 0x2421
#define BLOCK_LINE_CHARACTERS 200

/* Besides the C1 controls, those that reorder the text around them. */
static gboolean is_unprintable(gunichar c)
{
	return (c >= 0x80 && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/* Steps over one character, and returns what to show for it. */
static gunichar take_character(const char **text, const char *end)
{
	gunichar c = (guchar) * *text;

	if (c < 0x80) {
		++*text;
		return c == 0x7f ? DELETE_PICTURE : c < ' ' ? CONTROL_PICTURES + c : c;
	}
	c = g_utf8_get_char_validated(*text, end - *text);
	if (!g_unichar_validate(c)) {
		++*text;
		return REPLACEMENT;
	}
	*text = g_utf8_next_char(*text);
	return is_unprintable(c) ? REPLACEMENT : c;
}

static const char *end_of(const char *text, gssize size)
{
	return text + (size < 0 ? strlen(text) : (gsize)size);
}

static const char *entity_of(char c)
{
	switch (c) {
	case '&':
		return "&amp;";
	case '<':
		return "&lt;";
	case '>':
		return "&gt;";
	case '"':
		return "&#34;";
	case '\'':
		return "&#39;";
	default:
		return NULL;
	}
}

static void append_escaped(GString *out, const char *text, const char *end, gboolean html)
{
	while (text < end)
		if (html && entity_of(*text) != NULL)
			g_string_append(out, entity_of(*text++));
		else if (g_ascii_isprint(*text) || *text == '\n' || *text == '\t')
			g_string_append_c(out, *text++);
		else
			g_string_append_unichar(out, take_character(&text, end));
}

void escape_html(GString *page, const char *text, gssize size)
{
	append_escaped(page, text, end_of(text, size), TRUE);
}

void escape_terminal(GString *out, const char *text, gssize size)
{
	append_escaped(out, text, end_of(text, size), FALSE);
}

gsize character_start(const char *text, gsize at)
{
	for (int steps = 0; steps < 3 && at > 0 && (text[at] & 0xc0) == 0x80; steps++)
		at--;
	return at;
}

static void append_line(GString *out, const char *text, const char *end, gsize most, gboolean keep_tabs)
{
	for (gsize count = 1; text < end; count++) {
		gunichar c = keep_tabs && *text == '\t' ? (gunichar)*text++ : take_character(&text, end);

		if (count >= most && text < end) {
			g_string_append(out, "…");
			return;
		}
		g_string_append_unichar(out, c);
	}
}

char *escape_line(const char *text, gsize most)
{
	GString *line = g_string_new(NULL);

	append_line(line, text, end_of(text, -1), most, FALSE);
	return g_string_free(line, FALSE);
}

void escape_block(GString *out, const char *margin, const char *text, gssize size, guint most_lines)
{
	const char *end = end_of(text, size);
	guint lines = 0;

	while (text < end) {
		const char *newline = memchr(text, '\n', end - text);

		if (lines++ < most_lines) {
			g_string_append(out, margin);
			append_line(out, text, newline != NULL ? newline : end, BLOCK_LINE_CHARACTERS, TRUE);
			g_string_append_c(out, '\n');
		}
		text = newline != NULL ? newline + 1 : end;
	}
	if (lines > most_lines)
		g_string_append_printf(out, "%s…\n", margin);
}

void escape_csv(GString *sheet, const char *text)
{
	const char *quote = strpbrk(text, ",\"\r\n") != NULL ? "\"" : "";

	g_string_append(sheet, quote);
	if (*text != '\0' && strchr("=+-@\t\r", *text) != NULL)
		g_string_append_c(sheet, '\'');
	for (const char *at = text; *at != '\0'; at++) {
		if (*at == '"')
			g_string_append_c(sheet, '"');
		g_string_append_c(sheet, *at);
		/* Where a spreadsheet parts cells at semicolons or tabs, a new one starts here. */
		if (strchr(";\t\r\n", *at) != NULL && at[1] != '\0' && strchr("=+-@", at[1]) != NULL)
			g_string_append_c(sheet, '\'');
	}
	g_string_append(sheet, quote);
}
