/* A result as one audience may see it. The terminal text, the JSON and the page are made from this alone. */
#pragma once

#include "model/result.h"

/* The most that any form shows of one input, output or message. */
#define VIEW_TEXT_BYTES ((gsize)4096)

typedef enum {
	AUDIENCE_JUDGE,     /* sees everything */
	AUDIENCE_SUBMITTER, /* sees what the problem's `reveal` and each test's visibility allow */
} Audience;

/* Here and below, what is unknown or withheld is NULL or 0. */
typedef struct {
	const char *name;
	const char *group; /* the id of the listed group that holds it */
	Verdict verdict;
	gboolean decides; /* the whole result's verdict comes from it */
	gboolean loose;   /* accepted, although the layout differs */
	double score, score_max;
	gint64 time_us, cpu_us, wall_us, memory_kb;
	double time_limit_s;
	gint64 memory_limit_kb;
	const char *feedback;

	const char *ending; /* of a run that did not exit with 0, in the words of usage_describe() */
	const char *message;
	const Excerpt *input, *output, *answer, *errors;
	gint64 output_offset; /* where the checker found the first difference */
} TestView;

typedef struct {
	const char *id, *name;
	const char *label; /* of the verdict; "Failed" where that would tell of a hidden test */
	Verdict verdict;
	double score, score_max;
} GroupView;

typedef struct {
	const char *problem, *source, *language, *toolchain;
	Verdict verdict;
	double score, score_max;
	const char *summary; /* the line that an author's summary script wrote */
	const char *error;   /* why it is a judge error */
	GBytes *compile_log;
	GPtrArray *findings, *warnings; /* text */

	gboolean counted; /* whether the rest may be shown */
	guint accepted, total;
	gint64 time_us, memory_kb; /* the largest among the tests shown */
	GArray *groups;            /* GroupView */
	GArray *tests;             /* TestView; fewer than `total` if some are hidden */

	GStringChunk *texts; /* holds the texts that belong to no result */
} View;

/* It points into the result, and must not outlive it. */
View *view_new(const Result *result, Audience audience);
/* For a caller that has no result, and fills the view itself. */
View *view_new_empty(void);
void view_free(View *view);

/* Appends a row, and counts it towards the largest time and memory. */
void view_add_test(View *view, const TestView *test);
const TestView *view_test(const View *view, guint index);
const GroupView *view_group(const View *view, guint index);
/* The test that decides the verdict, or else the first that failed, or NULL. */
const TestView *view_failure(const View *view);
/* Whether judging got as far as the tests, and they may be spoken of. */
gboolean view_has_tests(const View *view);
/* Points the row at the excerpts that a test kept. */
void test_view_set_data(TestView *row, const TestResult *test);
gboolean test_view_failed(const TestView *test);
/* How much of its time limit it took; 0 if it has none. */
double test_view_time_share(const TestView *test);
/* Whether to set its output against the expected one. */
gboolean test_view_has_diff(const TestView *test);

/* The part of an excerpt that is shown. It ends between characters. */
typedef struct {
	const char *text;
	gsize size;
	gboolean more; /* the file goes on */
} Shown;

Shown excerpt_shown(const Excerpt *excerpt);
Shown text_shown(const char *text, gsize size, gsize most);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)
