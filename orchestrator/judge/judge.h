/* The one judging loop: build, run the tests on parallel lanes, check, score. */
#pragma once

#include "model/result.h"

typedef struct {
	gboolean run_all;           /* go on after failures, where the problem lets it */
	guint lanes;                /* 0 for as many as the CPUs allow; the problem's cap always holds */
	GStrv cpu_lists;            /* if set, lane N is pinned to list N, such as "0-1,4" */
	GStrv only;                 /* if set, only tests whose names match one of these globs run */
	double time_s;              /* if set, the time limit of every test */
	double overrun_s;           /* if set, a slow run goes on until this time, to show by how much it fails */
	gboolean judge_other_limit; /* fill TestResult.other_verdict */
	gboolean sanitize;
	gboolean ask_version; /* fill Result.toolchain */
	gboolean cache_build; /* for an author's solutions; never for a stranger's submission */
	const char
		*build_dir; /* an empty folder that receives the source and the program; NULL for a temporary one */

	/* Each may be NULL. They are called from any thread, but one at a time. */
	gpointer data;
	/* A new string: where to keep a test's output. Without it, outputs are dropped. */
	char *(*output_path)(const Test *test, gpointer data);
	/* A test that ran has its final result. Calls come in test order, with all of the kept standard error. */
	void (*on_test)(const Result *result, const TestResult *test, gpointer data);
	/* A lane other than the first will run nothing more. */
	void (*on_lane_done)(guint lane, gpointer data);
	/* May give a test's result from an earlier run, in place of running it. Several threads call it at once. */
	gboolean (*recall)(TestResult *test, gpointer data);
} JudgeOptions;

/*
 * Always gives a result, equal to that of running the tests one by one. What goes wrong on our side
 * or the problem's is a judge error in it. Several calls may run at once, also on one problem.
 */
Result *judge_submission(const Problem *problem, const Program *submission, const JudgeOptions *options);
/* How many runs the options and this thread's CPUs allow at once, whatever the problem's max_lanes. */
guint judge_lanes(const Problem *problem, const JudgeOptions *options);
