/* Runs many independent jobs in any order. With judge/schedule.h, one slow job would hold up the rest. */
#pragma once

#include <glib.h>

/* Called from any thread, several at once. */
typedef void (*CrewJob)(guint index, gpointer data);

/*
 * Runs at most `lanes` jobs at once. With 0, that is one for each CPU, and half as many again while all jobs
 * are quick: those fill the moments in which the others wait for a cage.
 */
void crew_run(guint jobs, guint lanes, CrewJob run, gpointer data);
