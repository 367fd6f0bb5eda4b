/* A problem with another's settings, but tests of its own. */
#pragma once

#include "model/problem.h"

/* It has no tests yet, and must not outlive `base`. */
Problem *borrowed_new(const Problem *base);
void borrowed_free(Problem *problem);

typedef Problem Borrowed;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Borrowed, borrowed_free)
