/* From a student's file to its score. */
#pragma once

#include "classroom/memo.h"

typedef struct {
	const char *encoding; /* of the source, or NULL */
	const TaskKeys *keys;
	const char *memo_path;
	gboolean fresh; /* what is remembered does not count */
} AttemptOptions;

/* Sets its fate, its score and what goes with them. Several may be graded at once. */
void attempt_grade(Attempt *attempt, const AttemptOptions *options);
