/*
 * Runs numbered jobs on several lanes, with the effect of running them one by one: lanes run ahead,
 * and outcomes are committed in order.
 */
#pragma once

#include <glib.h>
#include <sched.h>

typedef struct {
	guint jobs, lanes;
	GStrv cpu_lists; /* if set, lane N is pinned to list N */
	gpointer data;

	/* These are called from any thread, several at once. */

	/* Whether the commits so far make the job needless. Once true it stays so. */
	gboolean (*skips)(guint job, gpointer data);
	/* Whether its commit will probably need no run. May be NULL. */
	gboolean (*defers)(guint job, gpointer data);
	/* Returns the outcome, never NULL. `cancel_fd` becomes readable if the outcome is no longer wanted. */
	gpointer (*run)(guint job, int cancel_fd, gpointer data);
	/* Frees an outcome that is not committed. */
	void (*discard)(gpointer outcome, gpointer data);
	/* A lane other than the first will run nothing more. May be NULL. */
	void (*lane_done)(guint lane, gpointer data);

	/*
	 * Called in order, one at a time. `outcome` is NULL if the job was skipped or deferred, and is taken.
	 * FALSE has the job run on the first lane with nothing beside it, and then offered again.
	 */
	gboolean (*commit)(guint job, gpointer outcome, gpointer data);
} Workload;

/* The calling thread is the first lane. FALSE means that nothing ran. */
gboolean schedule_run(const Workload *workload, GError **error);
/* How many CPUs the calling thread may use. */
guint schedule_cpus(void);
/* Reads a list such as "0-1,4". FALSE if it is none, or empty. */
gboolean cpu_list_parse(const char *list, cpu_set_t *cpus);
