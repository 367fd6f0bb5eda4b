#pragma once

#include <glib.h>

typedef enum {
	VERDICT_SKIPPED, /* not run */
	VERDICT_ACCEPTED,
	VERDICT_PARTIAL,
	VERDICT_WRONG_ANSWER,
	VERDICT_TIME_LIMIT,
	VERDICT_MEMORY_LIMIT,
	VERDICT_OUTPUT_LIMIT,
	VERDICT_RUNTIME_ERROR,
	VERDICT_COMPILE_ERROR,
	VERDICT_JUDGE_ERROR,
	VERDICT_COUNT,
} Verdict;

/* A set of verdicts, one bit each. */
typedef guint VerdictSet;
#define VERDICT_BIT(verdict) (1U << (verdict))
#define VERDICTS_FAILING (VERDICT_BIT(VERDICT_COUNT) - VERDICT_BIT(VERDICT_PARTIAL))

gboolean verdict_is_in(Verdict verdict, VerdictSet set);
gboolean verdict_fails(Verdict verdict);
const char *verdict_label(Verdict verdict); /* "Wrong Answer" */
const char *verdict_code(Verdict verdict);  /* "WA" */
/* VERDICT_COUNT if `label` is none, or NULL. */
Verdict verdict_of_label(const char *label);
