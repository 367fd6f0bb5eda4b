/* The folder in which MOJ's agent reads a result; see cagejudge-report(5). */
#pragma once

#include "model/result.h"

typedef struct WorkFolder WorkFolder;

/* What the caller asked for, which report.env repeats. Each may be NULL. */
typedef struct {
	const char *problem_id; /* MOJ_PROBLEM_ID, which stands in for the problem's name */
	const char *package;    /* its path, for a failure that left no result */
	const char *language;   /* its name, likewise */
	const char *source;     /* its path as submitted */
	const char *run_all;    /* the fourth argument of build-and-test.sh */
	const char *cpu_groups; /* MOJ_CPU_GROUPS */
} WorkJob;

/* Removes an earlier result, lest its tests pass for the next one's. All else in the folder stays. */
gboolean work_folder_empty(const char *path, GError **error);
/* `path` is a folder that exists. The job's texts must outlive what this returns. */
WorkFolder *work_folder_open(const char *path, const WorkJob *job, GError **error);
void work_folder_free(WorkFolder *folder);

/* For JudgeOptions.output_path. */
char *work_folder_output_path(const WorkFolder *folder, const Test *test);
/* For JudgeOptions.on_test: writes the test's logs. work_folder_finish() reports any failure. */
void work_folder_add_test(WorkFolder *folder, const TestResult *test);

/* One of the two comes last. It writes run-trace.log, the other logs, report.env and report.html. */
gboolean work_folder_finish(WorkFolder *folder, const Result *result, GError **error);
gboolean work_folder_fail(WorkFolder *folder, const GError *cause, GError **error);

/* Writes report.html again, from a finished folder and its package's tests. */
gboolean work_folder_rebuild_page(const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkFolder, work_folder_free)
