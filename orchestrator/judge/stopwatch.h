/* What time a run is charged, and whether a busy host spoilt the measurement; see cagejudge-verdicts(7). */
#pragma once

#include "box/spec.h"
#include "model/result.h"

typedef struct {
	Limits limits;    /* with their defaults filled in */
	double overrun_s; /* a slow run may go on until this time */
	guint cpus;       /* that the problem gives to one test */

	guint retries;
	double stretch;    /* of the wall limit on a retry */
	gint64 stalled_us; /* on a retry: how long tasks of this host waited for a CPU during the run */
} Stopwatch;

typedef struct {
	gint64 time_us;   /* held against the time limit */
	gboolean cut_off; /* a time limit ended the run */
	gboolean starved; /* it was cut off before it had had its time */
	gboolean spoilt;  /* it may have failed only for want of a CPU */
} Reading;

/* Sets the run's CPU and wall limits. */
void stopwatch_start(Stopwatch *watch, const struct hello *offer, Spec *spec);
/* `referee` is NULL, or the run that this one had to wait for. */
Reading stopwatch_stop(Stopwatch *watch, const Usage *usage, const Usage *referee);
/* The reading alone, with watch->stalled_us as it stands. */
Reading stopwatch_read(const Stopwatch *watch, const Usage *usage, const Usage *referee);
/* Makes room for another try after a spoilt reading. FALSE if there have been enough. */
gboolean stopwatch_retry(Stopwatch *watch, const Reading *reading);

gboolean reading_is_over(const Reading *reading, double limit_s);
