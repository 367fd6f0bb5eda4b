/* A graded class as HTML. */
#pragma once

#include "classroom/roster.h"

/* It holds nothing of other students, and of a hidden case only whether it passed. */
char *page_of_student(const Roster *roster, const Student *student);
/* For the teacher. `folder` is where the students' pages are, seen from this one. */
char *page_of_class(const Roster *roster, const char *folder);

/* The class that colours a score. */
const char *score_tone(gint64 score, gint64 most);
