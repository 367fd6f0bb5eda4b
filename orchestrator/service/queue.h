/* The life of a job, whoever judges it. The database is the truth: a job stays there until its one result does. */
#pragma once

#include "service/job.h"
#include "service/service.h"

typedef enum {
	TURN_GO,    /* judge it */
	TURN_OVER,  /* it has a result, or was replaced */
	TURN_LATER, /* it stays queued */
} Turn;

/* Leaves *job NULL if it is over. */
gboolean queue_read(Service *service, gint64 id, Job **job, GError **error);
/*
 * Starts a job that the caller has claimed on the board, and counts the delivery. One whose problem is broken, or
 * whose deliveries are spent, ends here as a judge error. Past `until_us`, nobody waits for the answer any more.
 */
Turn queue_start(Service *service, gint64 id, gint64 until_us, Job **job, Edition **edition);
/* Records the outcome, unless the job is over, or deserves another try. FALSE if it could not be stored. */
gboolean queue_finish(Service *service, gint64 id, const cJSON *outcome, Turn *turn, GError **error);

/* Judges on this machine, `lanes` submissions at a time. */
[[noreturn]] void queue_run_here(Service *service, guint lanes);
