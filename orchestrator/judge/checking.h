/* Calls a test's checkers, by whichever convention they follow. */
#pragma once

#include "judge/trial.h"

/* Where a checker or referee finds the test's files. */
#define CHECK_INPUT "/tmp/input.txt"
#define CHECK_ANSWER "/tmp/answer.txt"
#define CHECK_OUTPUT "/tmp/contestant.txt"

/* Sets trial->check; a NULL checker accepts. A program that fails gives a judge error there, and TRUE. */
gboolean checking_run(Trial *trial, const Checker *checker, GError **error);
/* FALSE, with ERROR_PROBLEM, if the checker needs an expected output that the test lacks. */
gboolean checking_has_answer(const Test *test, const Checker *checker, GError **error);
