#pragma once

#include "classroom/roster.h"

/* Attaches the lines of overrides.csv, if there is one, to their grades. A line that fits none is ERROR_PROBLEM. */
gboolean overrides_attach(Roster *roster, GError **error);
