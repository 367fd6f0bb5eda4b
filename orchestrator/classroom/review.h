#pragma once

#include "classroom/roster.h"

/* Once all is graded, adds the flags that the attempts and the students' names call for. */
void review_flag(const Roster *roster);
/* Why a case failed, in a few words. */
char *review_reason(const TestResult *test);
