/* What the parts of the judge share while one submission is judged. It does not change once tests run. */
#pragma once

#include "box/box.h"
#include "judge/build.h"
#include "judge/judge.h"
#include "judge/package.h"

typedef struct {
	const Problem *problem;
	const Rules *rules;
	const JudgeOptions *options;
	struct hello offer;
	Build *build;
	GHashTable *tools; /* the Program of each checker, referee and grader, to its Build */
	Package *package;  /* NULL unless a compare.sh needs it */
} Judging;

/* The checker of a test under the language's rules, or NULL. */
static inline const Checker *judging_checker(const Judging *judging, const Test *test)
{
	return judging->rules->checker != NULL ? judging->rules->checker : test->checker;
}
