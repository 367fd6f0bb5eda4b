/* What calibration measured on a problem that cannot store its limits. */
#pragma once

#include <glib.h>

/*
 * The tables of calibrate_measure(), in the user's cache, by host, root and the problem's content. A cache that
 * fails only costs time, so there are no errors. The first returns NULL if it has none.
 */
GHashTable *measurements_find(const char *path, const char *root);
void measurements_save(const char *path, const char *root, GHashTable *slowest);
