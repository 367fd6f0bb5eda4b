/* One submission to judge, and what came of it. The server's own lanes and a worker's judge it the same way. */
#pragma once

#include "service/edition.h"
#include "service/values.h"

/* The route of jobs in a language that their package brings along, which any worker can take. */
#define ROUTE_ANY "_any"

typedef struct {
	gint64 id;
	char *problem, *language, *filename;
	GBytes *source;
	gint64 deliveries; /* so far */
} Job;

void job_free(Job *job);

typedef void (*JobProgress)(guint done, guint total, gpointer data);

/*
 * Calibrates if need be, and judges on one lane. The outcome is an object: `whole` and `shown` are the result for
 * judges and for the submitter, `host` and `package` say where and on what, and `passing` marks a fault of this
 * host, for which another try is due. There is no progress where the problem reveals nothing of its tests.
 */
cJSON *job_judge(const Job *job, Edition *edition, JobProgress progress, gpointer data);
/* Starts the cages, so that no submission waits for one. Fails if this host cannot judge. */
gboolean lanes_warm(guint count, GError **error);
/* Returns once the folder's disk has room, since a job begun on a full one would only spend its tries. */
void await_room(const char *folder);
/* The outcome of a job that could not be judged. */
cJSON *outcome_of_error(const GError *error);
gboolean outcome_is_valid(const cJSON *outcome);
gboolean outcome_is_passing(const cJSON *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)
