/* Checks that each labelled solution gets its label's verdict; see cagejudge-verify(1). */
#pragma once

#include "author/notices.h"
#include "formats/icpc.h"
#include "model/result.h"

typedef struct {
	Verdict verdict;
	gint64 time_us;
} Cell;

typedef enum { ROW_WAITING, ROW_RUNNING, ROW_AS_LABELLED, ROW_UNTRIED, ROW_FAILED } Standing;

/* The slowest of the tests on which a solution bounds the time limit. */
typedef struct {
	gboolean exists;
	guint test; /* its index */
	gint64 time_us;
	gboolean cut_off; /* it would have gone on */
} Bound;

typedef struct {
	char *name; /* "accepted/a.cpp" */
	const Solution *solution;
	guint index; /* in Problem.solutions */
	gboolean sanitized;
	Standing standing;
	Verdict verdict;
	double score, score_max, limit_s;
	Cell *cells; /* one for each test */
	gint64 slowest_us;
	Bound lower, upper;
	char *detail;  /* why it failed or was not tried */
	char *warning; /* may be NULL */
	guint runs;    /* tests that were really run, not remembered */
} Row;

typedef struct {
	char *path;
	GError *error;        /* why it does not load, or what the host failed at */
	IcpcPackage *package; /* of any format, with what validators it has; NULL if it does not load */
	double limit_s;       /* for a language with none of its own; 0 while unknown */
	gboolean inferred;
	GPtrArray *rows;
	GPtrArray *notices;           /* on all but the rows */
	const Row *slowest, *fastest; /* of those that must be fast, and slow, in proportion to their limits */
} Verification;

typedef struct {
	const char *root;
	guint lanes;
	gboolean run_all, sanitize, fresh;
	GStrv solutions, tests; /* globs; NULL for all */

	/* Called on the caller's thread, for one problem after another: the first now and then, the second once. */
	gpointer data;
	void (*on_progress)(const Verification *verification, gpointer data);
	void (*on_done)(const Verification *verification, gpointer data);
} VerifyOptions;

/* Returns a Verification for each path. */
GPtrArray *verify_problems(GStrv paths, const VerifyOptions *options);

guint verification_failures(const Verification *verification);
guint verification_warnings(const Verification *verification);
/* A time as a multiple of the row's limit. */
double row_share(const Row *row, gint64 time_us);
