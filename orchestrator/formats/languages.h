/* The languages of this host, read from lang/<id>/lang.ini. They live as long as the process. */
#pragma once

#include "model/language.h"

/* By id or alias, in any letter case. An unknown one is ERROR_NO_LANGUAGE. */
const Language *language_find(const char *name, GError **error);
/* By a file's extension, or by those of a folder's or an archive's files. None, or a tie, is ERROR_NO_LANGUAGE. */
const Language *language_of_path(const char *path, GError **error);
/* The same for a list of file names, which errors call `what`. */
const Language *language_of_names(const GPtrArray *names, const char *what, GError **error);
/* Every language, by id. The array is not the caller's. */
const GPtrArray *languages_all(GError **error);
/* Reads one folder's lang.ini. */
Language *language_load(const char *folder, GError **error);
/* The same from text; `path` only names it in errors. */
Language *language_parse(const char *id, const char *text, const char *path, GError **error);
/* Where the caller's own languages are, which hide the installed ones of the same id. */
char *languages_own_folder(void);
/* Letters in lower case, digits and "_+-", starting with a letter or a digit. */
gboolean language_id_is_valid(const char *id);
