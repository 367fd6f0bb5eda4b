/* The steps of moj_load(), in the order that it takes them. Only the loader's files use these. */
#pragma once

#include "formats/moj_times.h"

typedef struct {
	Problem *problem;
	const LoadOptions *options;
	MojSettings *conf;
	Test pattern; /* the limits, checker and referee that every test gets */
} MojLoad;

/* Limits, lanes, stops and roots. */
gboolean moj_load_conf(MojLoad *load, GError **error);
gboolean moj_load_scripts(MojLoad *load, GError **error);
gboolean moj_load_tests(MojLoad *load, GError **error);
gboolean moj_load_solutions(MojLoad *load, GError **error);

/* The path of something in the package, or NULL if it is not there. `name` may be NULL. */
char *moj_find(const MojLoad *load, const char *folder, const char *name);
/* The names in a folder of the package that do not start with a dot, in byte order. A missing folder is empty. */
GPtrArray *moj_list(const MojLoad *load, const char *folder, GError **error);
