/* One test of one submission: its runs, and the checking of what they printed. */
#pragma once

#include "box/temp.h"
#include "judge/judging.h"
#include "judge/stopwatch.h"

/* The working folder of a test that has files of its own. */
#define TRIAL_FOLDER "/tmp/work"

typedef struct {
	const Judging *judging;
	const Test *test;
	int cancel_fd;
	int output_fd;
	Stopwatch watch;

	/* What this pass starts from. */
	Data input;
	TempFolder *handed; /* the validator's files from the pass before, or NULL */

	/* What the last run gave. */
	Usage usage;
	Reading reading;
	GBytes *errors;
	TempFolder *left;    /* its working folder, for CONVENTION_AFTER_RUN */
	Verdict verdict;     /* but for the time limit; skipped while only the checker can tell */
	gboolean beats_time; /* the verdict stands even if the run was too slow */
	Check check;
	TempFolder *for_next; /* the validator's files, if it asked for another pass */
} Trial;

/*
 * Fills `result` but for its score. The output is kept at `output_path`, unless that is NULL.
 * FALSE is a fault of the judge, or a command that cannot start.
 */
gboolean trial_run(const Judging *judging, const char *output_path, int cancel_fd, TestResult *result,
                   GError **error);
