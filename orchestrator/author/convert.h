/* A MOJ statement in LaTeX, Org or loose Markdown, as Markdown with a title line and the standard headings. */
#pragma once

#include <glib.h>

/* The statement to convert: LaTeX first, since Markdown beside it may be an earlier conversion. */
char *convert_source(const char *package, GError **error);
char *convert_statement(const char *package, const char *source, GError **error);
/* Writes docs/enunciado.md, after saving the source and the file that it replaces as .bak. */
gboolean convert_save(const char *package, const char *source, const char *markdown, GError **error);

/* The commands of LaTeX prose that a text still holds, each followed by a space. */
char *latex_leftovers(const char *text);
