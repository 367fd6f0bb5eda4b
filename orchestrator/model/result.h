/* What judging one submission gave. It points into its problem, and must not outlive it. */
#pragma once

#include "model/problem.h"

typedef enum {
	ENDED_BY_EXIT,
	ENDED_BY_SIGNAL,
	ENDED_BY_CPU,
	ENDED_BY_WALL,
	ENDED_BY_MEMORY,
	ENDED_BY_OUTPUT,
	ENDED_BY_CALLER,
	ENDED_UNSTARTED, /* the command could not be executed */
} Ending;

/* One caged run, as measured from outside. */
typedef struct {
	Ending ending;
	int exit_code; /* errno if it never started */
	int signal;    /* 0 if it exited */
	gint64 cpu_us, system_us, wall_us;
	gint64 queued_us; /* ready to run, but waiting for a CPU */
	gint64 memory_kb;
	gint64 ended_at_us; /* on the clock of g_get_monotonic_time() */
} Usage;

/* A bounded piece of a file that may be huge. */
typedef struct {
	GBytes *bytes;       /* NULL if none was kept */
	gint64 offset, size; /* where it starts; the whole file's size */
	gint64 line;         /* the number of its first line, from 1 */
} Excerpt;

typedef struct {
	const Test *test;
	Verdict verdict;
	double score;
	Limits limits; /* as applied */
	Usage usage;
	gint64 time_us;        /* what is held against the time limit */
	gboolean rerun;        /* this is the second run of a doubtful one */
	Verdict other_verdict; /* under Rules.other_time_s, where that was asked for */
	Check check;           /* its message also explains a crash or a judge error */
	/* Kept within a budget for the whole result. Output and answer start just before their first difference. */
	Excerpt input, output, answer, errors;
} TestResult;

typedef struct {
	const Group *group;
	Verdict verdict;   /* skipped if none of its tests ran */
	gboolean complete; /* all of its tests ran */
	double score;
	const Test *decider; /* the test that its failing verdict comes from, or NULL */
} GroupResult;

/* What an author's summary script set, each as its text or NULL. Result's verdict and score follow it. */
typedef struct {
	char *line, *label, *code, *kind, *groups, *correct, *total;
} Summary;

typedef struct {
	const Problem *problem;
	const Language *language;
	char *source_name;
	char *root;      /* NULL for the host's */
	char *toolchain; /* its version, where that was asked for */
	Verdict verdict;
	GError *error; /* why it is a judge error */
	double score, score_max;
	guint accepted; /* tests */
	const Test *decider;
	GArray *tests;     /* TestResult, one for each of the problem's tests */
	GArray *groups;    /* GroupResult, likewise */
	gboolean compiled; /* a build ran */
	Usage compile_usage;
	GBytes *compile_log;    /* bounded; never NULL */
	GBytes *compile_output; /* what a compile script wrote to /tmp/out, or NULL */
	GPtrArray *findings;    /* text: banned calls that the source holds */
	GString *trace;         /* what an author's scripts logged; bounded */
	Summary summary;
	guint lanes;
	gint64 started_at_us; /* since the epoch */
	gint64 elapsed_us;
} Result;

/* Every test and group starts as skipped. */
Result *result_new(const Problem *problem, const Program *program);
void result_free(Result *result);
/* Makes it a judge error with no score, and takes the error. The first one stays. */
void result_fail(Result *result, GError *error);

TestResult *result_test(const Result *result, guint index);
GroupResult *result_group(const Result *result, guint index);
void test_result_clear(TestResult *test);
void excerpt_clear(Excerpt *excerpt);

/* As a shell reports it: the exit code, or 128 plus the signal. */
int usage_status(const Usage *usage);
gboolean usage_is_success(const Usage *usage);
/* "exit code 3", "signal 11 (Segmentation fault)", "the memory limit": it was ended by... */
char *usage_describe(const Usage *usage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestResult, test_result_clear)
