/* A graded class as CSV, in which no text is a formula, and as JSON. */
#pragma once

#include "classroom/roster.h"

#include <cJSON.h>

char *sheet_of_scores(const Roster *roster);
char *sheet_of_flags(const Roster *roster);
/* Adds `problems`, `students` and `flags`. */
void sheets_add_json(cJSON *object, const Roster *roster);
