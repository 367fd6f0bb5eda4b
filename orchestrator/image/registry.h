/* The caller's languages that came from images. Each is a folder with a lang.ini and the variables that it was made
 * of. */
#pragma once

#include <glib.h>

typedef struct {
	const char *name;
	const char *dockerfile, *rootfs, *tag; /* each may be NULL */
} ImageSources;

/* Adds the language, or replaces one that this added. */
gboolean registry_add(const ImageSources *sources, GError **error);
gboolean registry_remove(const char *name, GError **error);
GPtrArray *registry_names(void);
gboolean registry_has(const char *name);
/* Also sets *root, to NULL for the host's. */
GStrv registry_read(const char *name, char **root, GError **error);
