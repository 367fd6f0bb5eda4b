/* MOJ's words for a result. */
#pragma once

#include "model/result.h"

typedef struct {
	const char *code;  /* "RE_NZEC" */
	const char *label; /* in the last line; VERDICTFULLNAME */
	const char *canon; /* VERDICT_CANON */
} MojCode;

/* Every code, and then one whose `code` is NULL. */
extern const MojCode moj_codes[];

/* Of a test that ran. */
const MojCode *moj_code(const TestResult *test);
/* The same, had it got `verdict`, such as its other_verdict. */
const MojCode *moj_code_as(const TestResult *test, Verdict verdict);

/* The values of report.env, as text; none is NULL. */
typedef struct {
	char *code;      /* SMALLRESP */
	char *line;      /* FINALRESP, always one line */
	char *canon;     /* VERDICT_CANON */
	char *score;     /* SCORE */
	char *score_max; /* SCORE_MAX */
	char *kind;      /* SCORE_KIND */
	char *groups;    /* SCORE_GROUPS */
	char *correct;   /* CORRECT */
	char *total;     /* TOTALTESTS */
	int exit_status; /* of build-and-test.sh: 0, 1 or 3 */
} MojVerdict;

/* With whatever Result.summary holds, so before a summary script runs these are its defaults. */
MojVerdict moj_verdict(const Result *result);
/* For a failure that left no result. `language` is the name that an ERROR_NO_LANGUAGE line gives. */
MojVerdict moj_verdict_of_error(const GError *error, const char *language);
void moj_verdict_clear(MojVerdict *verdict);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MojVerdict, moj_verdict_clear)
