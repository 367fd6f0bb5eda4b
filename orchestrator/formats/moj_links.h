/* Keeps a package from reaching the judge's other files, such as another problem's answers, through a link. */
#pragma once

#include <glib.h>

/* Names folders, parted by colons, that the operator lets any package reach. */
#define MOJ_TRUSTED_VARIABLE "CAGEJUDGE_TRUSTED_DIRS"

/* Whether a path, with its links resolved, lies in the package or in a trusted folder. */
gboolean moj_may_reach(const char *package, const char *path);
/* ERROR_PROBLEM if a link at or beneath `part` of the package leads anywhere else. A missing part is fine. */
gboolean moj_links_check(const char *package, const char *part, GError **error);
