/* The parts of a MOJ package that are for people: statement, title, examples, and what the server keeps there. */
#pragma once

#include <cJSON.h>
#include <glib.h>

/* Whether a folder holds so much as the start of a package. */
gboolean moj_is_draft(const char *dir);

/* The regular file at a relative path, or NULL if there is none or a link leads out of the package. */
char *moj_file(const char *package, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Its lines that are not blank; none if it is missing or is no text. */
GStrv moj_lines(const char *package, const char *name);
/* The names in a folder that do not start with a dot, in byte order; none if it is missing. */
GPtrArray *moj_names(const char *package, const char *folder);
/* NULL if `path` is, or if the file is missing or is no JSON. */
cJSON *moj_json_read(const char *path);
/* .moj-meta.json, likewise. */
cJSON *moj_meta(const char *package);
/* A member that is a text other than "", or NULL. `object` may be NULL. */
const char *moj_json_text(const cJSON *object, const char *key);

/* docs/enunciado.md, .org or .tex, or NULL. */
char *moj_statement(const char *package);
/* The title that a statement gives itself, or NULL. */
char *moj_statement_title(const char *path);
/* The server's title, else the statement's, else the folder's name. */
char *moj_title(const char *package);

/* FALSE for SAMPLE=no. */
gboolean moj_shows_examples(const char *package);
/* The tests that `samples` names, else those named sample*. SAMPLE=no gives none. */
GPtrArray *moj_example_names(const char *package);
/* Markdown that explains the example at this position, or NULL. */
char *moj_example_note(const char *package, const char *name, guint position);
