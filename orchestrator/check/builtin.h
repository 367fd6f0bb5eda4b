/* The built-in checkers; see cagejudge-checkers(7). */
#pragma once

#include "check/node.h"
#include "check/tokens.h"
#include "model/checker.h"

/* From one line of words, quoted as in a shell: "float eps=1e-4 mode=absolute". An error is ERROR_PROBLEM. */
Checker *builtin_checker_parse(const char *line, GError **error);
/* From an object such as {"type": "float", "eps": 1e-4}. NULL after noting a fault. */
Checker *builtin_checker_read(const Node *object);
/* From the value of a suite's `dv`, or else `dvx`. It warns how that was read. NULL after noting a fault. */
Checker *builtin_checker_read_ranges(const Node *value, gboolean is_dvx);
/* The checker `token` or `float`, with any rule. */
Checker *builtin_tokens_checker_new(const TokenRule *rule);
/* For one of these, the arguments with which ICPC's default validator does the same; NULL if it cannot. */
GStrv builtin_checker_as_icpc(const Checker *checker);

/* Whether an expected output, or its absence, suits a checker that one of the above made. */
gboolean builtin_checker_fits(const Checker *checker, const Data *answer, GError **error);
