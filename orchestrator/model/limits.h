#pragma once

#include <glib.h>

typedef enum { TIMED_BY_CPU, TIMED_BY_WALL } Clock;

/* What one run may use. A zero field takes the judge's default; see cagejudge-limits(7). */
typedef struct {
	Clock clock;
	double time_s;
	double grace_s;       /* time over the limit that is forgiven */
	double wall_s;        /* the guard behind a CPU limit */
	gint64 memory_kb;     /* a resident peak above this is Memory Limit Exceeded */
	gint64 memory_cap_kb; /* where the kernel kills; by default a little above memory_kb */
	gint64 output_kb;
	gint64 stack_kb;
	gint64 address_kb;
	gint64 scratch_kb;
	gint64 tasks;
	gint64 open_files;
} Limits;
