/* Grades a whole class, as many programs at once as there are lanes. */
#pragma once

#include "classroom/roster.h"

typedef struct {
	const char *memos;   /* the folder in which results are remembered */
	guint lanes;         /* 0 to keep every CPU busy */
	gboolean force;      /* run again what has not changed */
	const Student *only; /* the same for one student; may be NULL */
	/* Called from any thread, but one at a time. */
	void (*on_progress)(guint done, guint all);
} GradingOptions;

/* What no student can be blamed for: a missing toolchain, or compile_flags that it refuses. */
gboolean grading_check_tools(const Assignment *assignment, GError **error);
/* Fills in every grade, total and flag. Where the judge fails on one program, only that score is missing. */
gboolean grading_run(Roster *roster, const GradingOptions *options, GError **error);
