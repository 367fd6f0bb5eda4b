/* Which of a student's files answers which task; see cagejudge-grade(5). */
#pragma once

#include "classroom/roster.h"

/* Gives the folder its attempts, and adds the files that are left over to its unused names. */
void names_match(const Assignment *assignment, Folder *folder);
