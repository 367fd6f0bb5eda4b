/* A problem's statement as one page that needs no other file and runs no script. */
#pragma once

#include "model/problem.h"

typedef struct {
	char *html;
	char *failure; /* if pandoc could not read the text, why; the page then shows the source */
	guint examples;
	GPtrArray *warnings; /* text */
} Statement;

/* Each fails only if the file cannot be read, or the host cannot run pandoc. Any thread may call them. */

/* `format` is "md", "org" or "tex"; NULL goes by the extension. `title` and `examples` (HTML) may be NULL. */
Statement *statement_of_file(const char *path, const char *format, const char *title, const char *examples,
                             GError **error);
/* A MOJ package, with title, examples and notes. */
Statement *statement_of_package(const char *package, GError **error);
/* A problem of any format, with its examples and no other test. One with no such statement is ERROR_PROBLEM. */
Statement *statement_of_problem(const Problem *problem, GError **error);
void statement_free(Statement *statement);

/* "md", "org" or "tex" by the extension, or NULL. */
const char *statement_format(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Statement, statement_free)
