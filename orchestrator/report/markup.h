/* An author's Markdown, Org or LaTeX, converted by pandoc in a cage that holds only what the text includes. */
#pragma once

#include <glib.h>

typedef struct {
	const char *text;
	const char *format;  /* "md", "org" or "tex" */
	const char *folder;  /* where its pictures and included files are; NULL if it may have none */
	GPtrArray *warnings; /* receives text; may be NULL */
} Markup;

/* A text that pandoc cannot read is ERROR_CONTENT. The HTML is a fragment, with MathML, pictures and graphs. */
char *markup_to_html(const Markup *markup, GError **error);
char *markup_to_markdown(const Markup *markup, GError **error);
