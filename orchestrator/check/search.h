/* The checker of grade.yaml, which searches the output; see cagejudge-grade(5). */
#pragma once

#include "check/pattern.h"
#include "model/checker.h"

/* Takes the patterns, each of which may be NULL. A `most_characters` of 0 is no limit. */
Checker *search_checker_new(Pattern *wanted, Pattern *disallowed, gint64 most_characters);
