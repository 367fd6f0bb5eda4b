/* The two places that a class's work comes from. A fault of one student's files is never an error here. */
#pragma once

#include "classroom/roster.h"

/* A student for each folder of the assignment's directory, or for several that are merged. */
gboolean enrol_from_folders(Roster *roster, GError **error);
/* The students of a zip that Moodle or Canvas made. */
gboolean enrol_from_export(Roster *roster, const char *path, GError **error);
