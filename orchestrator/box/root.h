/* The files of a root. NULL is the host's. */
#pragma once

#include <glib.h>

/* Opens a path with O_PATH as a cage on that root would see it: links stay inside. -1 if it is absent. */
int root_open(const char *root, const char *path);
gboolean root_has(const char *root, const char *path);
