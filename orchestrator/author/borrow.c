#include "author/borrow.h"

typedef struct {
	Problem seen;
	Problem *owner; /* of the tests and groups */
} Loan;

Problem *borrowed_new(const Problem *base)
{
	Loan *loan = g_new(Loan, 1);

	*loan = (Loan){ *base, problem_new(base->format, base->name, NULL) };
	loan->seen.tests = loan->owner->tests;
	loan->seen.groups = loan->owner->groups;
	loan->seen.root = loan->owner->root;
	loan->seen.score_kind = SCORE_TESTS;
	loan->seen.summary_script = NULL;
	return &loan->seen;
}

void borrowed_free(Problem *problem)
{
	problem_free(((Loan *)problem)->owner);
	g_free(problem);
}
