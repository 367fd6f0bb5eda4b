/* An ICPC grader: an author's program that folds a group's results into one. */
#pragma once

#include "judge/score.h"

/* A GradeFunction, whose data is the Judging. */
gboolean grader_run(const GArray *marks, GroupResult *group, gpointer data, GError **error);
