/* The records of submissions, as callers make and see them. */
#pragma once

#include "service/service.h"
#include "service/tokens.h"

typedef struct {
	const char *problem, *language, *filename;
	const char *route; /* which workers can take it */
	const char *key;   /* for idempotency; may be NULL */
	GBytes *source;
} Submission;

typedef struct {
	enum { ADMITTED, REPEATED, KEY_IN_USE, RATE_LIMITED, QUEUE_FULL } answer;
	gint64 id;            /* for the first two */
	gint64 retry_after_s; /* for the rate limit */
} Admission;

/* Applies the limits, and stores and queues the submission, in one step. It is on disk when this returns. */
gboolean submission_add(Service *service, const Caller *caller, const Submission *submission, Admission *admission,
                        GError **error);

/* In these two, an id that is unknown or that the caller may not see is ERROR_USAGE. */

/* As JSON text, with as much of the result as the caller may see. Waits up to `wait_s` for there to be one. */
char *submission_describe(Service *service, const Caller *caller, gint64 id, double wait_s, gboolean *done,
                          GError **error);
GBytes *submission_source(Service *service, const Caller *caller, gint64 id, GError **error);

/* What is NULL or 0 does not narrow the choice. */
typedef struct {
	const char *problem, *user, *verdict;
	gint64 id, before, limit;
} Choice;

/* Newest first, with verdict and score alone. A user gets only their own. */
cJSON *submissions_list(Service *service, const Caller *caller, const Choice *choice, GError **error);
/* Queues those that `problem`, `id` and `verdict` choose, in place of any unfinished job. Returns how many, or -1.
 */
gint64 submissions_rejudge(Service *service, const Choice *choice, GError **error);
/* The set of the problems' names. */
GHashTable *submissions_solved(Service *service, const Caller *caller, GError **error);
