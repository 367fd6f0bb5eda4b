/* Figures of a graded class. */
#pragma once

#include "classroom/roster.h"

typedef struct {
	guint programs, ran; /* files that reached the judge; those of them that ran this time */
	guint flags;
	guint unscored;                 /* empty cells */
	const char *failure;            /* why the first of those is, or NULL */
	gint64 most;                    /* the total of full marks */
	gint64 mean, median, low, high; /* of the totals; NO_SCORE if there are none */
} Tally;

Tally tally_of(const Roster *roster);
gint64 task_most(const Task *task);
gint64 assignment_most(const Assignment *assignment);
