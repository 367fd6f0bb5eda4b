/* The default output validator of ICPC packages. */
#pragma once

#include "model/checker.h"

/* `arguments` may be NULL. With `strict`, a tolerance may be given only once. An error is ERROR_PROBLEM. */
Checker *icpc_checker_new(GStrv arguments, gboolean strict, GError **error);
