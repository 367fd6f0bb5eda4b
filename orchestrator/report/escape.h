/*
 * Keeps other people's text as text. Bytes that are not UTF-8 become U+FFFD, and control characters become
 * visible signs, such as U+241B for an escape. A negative size means a C string.
 */
#pragma once

#include <glib.h>

/* For an element's content or a quoted attribute. Newlines and tabs stay. */
void escape_html(GString *page, const char *text, gssize size);
/* For a terminal or a log. Newlines and tabs stay. */
void escape_terminal(GString *out, const char *text, gssize size);
/* Where the character that holds byte `at` starts. */
gsize character_start(const char *text, gsize at);
/* As for a terminal, as a new string of one line, cut with an ellipsis to `most` characters. */
char *escape_line(const char *text, gsize most);
/* Appends at most `most_lines` whole lines, each behind `margin`, and an ellipsis for any more. */
void escape_block(GString *out, const char *margin, const char *text, gssize size, guint most_lines);
/* One cell of a CSV file, which no spreadsheet takes for a formula. Its bytes pass as they are. */
void escape_csv(GString *sheet, const char *text);
