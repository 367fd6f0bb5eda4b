/* The problems of one folder: each subfolder by its name, and each NAME.json. Any thread may ask. */
#pragma once

#include "service/edition.h"

typedef struct Catalog Catalog;

Catalog *catalog_new(const char *folder, GError **error);
GPtrArray *catalog_names(Catalog *catalog, GError **error);
/*
 * Loads the problem again if its files have changed, unless they were looked at within `trust_s`. An unknown name
 * is ERROR_USAGE. Why one does not load is logged, once.
 */
Edition *catalog_find(Catalog *catalog, const char *name, int trust_s, GError **error);
/* The statement as a page, or NULL if there is none. */
char *catalog_statement(Catalog *catalog, const char *name, const Edition *edition);
