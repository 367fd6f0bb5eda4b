/* MOJ's own two checkers; see cagejudge-package(5). */
#pragma once

#include "model/checker.h"

/* The default: lines must match, but for blanks, blank lines and the case of ASCII letters. */
Checker *moj_lines_checker_new(void);

/*
 * For an interactive test, whose output is the referee's result. A last line that starts with WRONG is a wrong
 * answer, and no line is a judge error. Any other line is accepted with the message "SCORE=line"; with
 * `scored`, the test earns the line's number, or 0 if it is none.
 */
Checker *moj_result_checker_new(gboolean scored);
