/* The languages of this host, read from lang/<id>/lang.ini. They live as long as the process. */
#pragma once

#include "model/language.h"

/* By id or alias, in any letter case. An unknown one is ERROR_NO_LANGUAGE. */
const Language *language_find(const char *name, GError **error);
/* By a file's extension, or by those of a folder's files. None, or a tie, is ERROR_NO_LANGUAGE. */
const Language *language_of_path(const char *path, GError **error);
/* Every language, by id. The array is not the caller's. */
const GPtrArray *languages_all(GError **error);
/* Reads one folder's lang.ini. */
Language *language_load(const char *folder, GError **error);
