/* Conversion between MOJ and ICPC (Kattis) packages; see cagejudge-export(1) and cagejudge-import(1). */
#pragma once

#include <glib.h>

/* Both return a list of texts: what could not be carried. Neither changes the package. */

/* `id` is MOJ's, as in "repo#problem". The target is a folder, or by its extension an archive. */
GPtrArray *kattis_export(const char *package, const char *id, const char *target, GError **error);
/* With `shares`, the tests are hard links to the package's own where that can be. */
GPtrArray *kattis_import(const char *package, const char *target, gboolean shares, GError **error);

/* Writes problem.yaml and .kattis.json into a MOJ package. `repo` may be NULL. */
gboolean kattis_write_sidecar(const char *package, const char *id, const char *repo, GError **error);
