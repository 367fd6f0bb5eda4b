/* What the parts of verify share. */
#pragma once

#include "author/verify.h"
#include "judge/judge.h"

/* verify_load.c: a problem of any format, with what validators it has. */
IcpcPackage *package_load(const char *path, const LoadOptions *load, GError **error);

/* verify_rows.c */

Verification *verification_new(const char *path);
void verification_free(Verification *verification);
/* For the solutions asked for, and those that the time limit must be measured on. */
void verification_add_rows(Verification *verification, const VerifyOptions *options);
gboolean solution_bounds_from_below(const Problem *problem, const Solution *solution);

/* verify_pool.c: jobs that share the lanes. Those of a lower rank start first. */

typedef struct Pool Pool;
typedef void (*JobFunction)(gpointer data, guint lanes);

Pool *pool_new(guint lanes);
/* The job gets from one to `most_lanes` lanes, of `cpus` each: more than one only if they would be idle. */
void pool_add(Pool *pool, guint rank, guint most_lanes, guint cpus, JobFunction function, gpointer data);
/* Waits for all jobs. */
void pool_free(Pool *pool);

/* verify_keys.c: digests of all that can change a result. Each is NULL if a file cannot be read. */

typedef struct Keys Keys;

Keys *keys_new(const Problem *problem, const char *path);
void keys_free(Keys *keys);
const char *keys_of_test(const Keys *keys, const Test *test);
char *keys_of_program(const Problem *problem, const Program *program, gboolean sanitized);
char *keys_of_input(Keys *keys, const Specimen *specimen, GStrv arguments);

/* verify_memory.c: one program's earlier results, in the user's cache. Any thread may use it. */

typedef struct Memory Memory;

/* Takes the key. With a NULL one, nothing is stored. */
Memory *memory_open(char *key, gboolean fresh);
/* Fills the result if one is known that holds under this limit, for a run that may go on until `overrun_s`. */
gboolean memory_recall(Memory *memory, const char *key, double limit_s, double overrun_s, TestResult *result);
void memory_store(Memory *memory, const char *key, const TestResult *result);
void memory_forget(Memory *memory, const char *key);
/* Saves it too. */
void memory_close(Memory *memory);

/* verify_attempt.c: one row's solution. */

typedef struct {
	Row *row;
	const Keys *keys;
	const VerifyOptions *wanted;
	GMutex *mutex;  /* guards the row */
	Memory *memory; /* opened when it is first needed */
} Attempt;

/* Each fills the row. The first runs a lower bound under the trial limit; the second needs Row.limit_s. */
Result *attempt_measure(Attempt *attempt, const Problem *problem, guint lanes);
Result *attempt_judge(Attempt *attempt, const Problem *problem, guint lanes);
void attempt_clear(Attempt *attempt);

/* verify_labels.c */

/* Whether only a run on every test can show that the label is right. */
gboolean label_needs_all_tests(const Solution *solution);
/* Fills the row from the result. With `partly`, some tests were left out. */
void label_check(Row *row, const Result *result, gboolean partly);
Bound label_bound(const Solution *solution, const Result *result, TimingRole role);
/* Sets `slowest` and `fastest`, and tells of a limit that lies too near to either. */
void label_check_margins(Verification *verification);

/* verify_sanitizer.c: what a sanitizer found, with the source's line, or NULL. */
char *sanitizer_finding(const Program *program, GBytes *errors);

/* verify_validators.c: tries the package's validators. FALSE is a fault of the host. */
gboolean validators_try(const IcpcPackage *package, Keys *keys, const VerifyOptions *options, GPtrArray *notices,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keys, keys_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memory, memory_close)
