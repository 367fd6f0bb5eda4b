#include "judge/bounds.h"

#include <math.h>

#define MIB ((gint64)1024)

static const Limits submission_defaults = { .time_s = 10,
	                                    .memory_cap_kb = 1024 * MIB,
	                                    .output_kb = 64 * MIB,
	                                    .stack_kb = 128 * MIB,
	                                    .scratch_kb = 128 * MIB,
	                                    .tasks = 256,
	                                    .open_files = 1024 };

#define TOOL_TIME_S 60

static void fill(gint64 *field, gint64 fallback, enum limit limit, const struct hello *offer)
{
	if (*field <= 0)
		*field = (gint64)MIN((guint64)fallback, offer->ceilings[limit]);
}

Limits bounds_of_submission(Limits limits, const struct hello *offer)
{
	const Limits *defaults = &submission_defaults;
	gboolean states_memory = limits.memory_kb > 0;

	if (limits.time_s <= 0)
		limits.time_s = MIN(defaults->time_s, (double)offer->ceilings[LIMIT_CPU_MS] / 1e3);
	if (limits.wall_s <= 0)
		limits.wall_s = 2 * (limits.time_s + limits.grace_s) + 1;
	limits.wall_s = MIN(limits.wall_s, (double)offer->ceilings[LIMIT_WALL_MS] / 1e3 - 1);
	/* The cap also covers the kernel's own memory for the run, such as page tables. */
	fill(&limits.memory_cap_kb, states_memory ? limits.memory_kb * 17 / 16 + 8 * MIB : defaults->memory_cap_kb,
	     LIMIT_MEMORY_KB, offer);
	/* A stated limit above the policy's is passed on, to be refused by name. */
	limits.memory_cap_kb = MAX(limits.memory_cap_kb, limits.memory_kb);
	fill(&limits.output_kb, defaults->output_kb, LIMIT_FILE_KB, offer);
	fill(&limits.stack_kb, states_memory ? limits.memory_kb : defaults->stack_kb, LIMIT_STACK_KB, offer);
	fill(&limits.scratch_kb, defaults->scratch_kb, LIMIT_SCRATCH_KB, offer);
	fill(&limits.open_files, defaults->open_files, LIMIT_OPEN_FILES, offer);
	/* Packages ask for thousands of tasks only to be rid of the limit. */
	limits.tasks = MIN(limits.tasks > 0 ? limits.tasks : defaults->tasks, (gint64)offer->ceilings[LIMIT_TASKS]);
	return limits;
}

Limits bounds_of_tool(Limits limits, const struct hello *offer)
{
	if (limits.time_s <= 0)
		limits.time_s = MIN(TOOL_TIME_S, (double)offer->ceilings[LIMIT_CPU_MS] / 1e3);
	if (limits.wall_s <= 0 && limits.clock == TIMED_BY_WALL)
		limits.wall_s = limits.time_s;
	return bounds_of_submission(limits, offer);
}

void bounds_apply(const Limits *limits, const struct hello *offer, Spec *spec)
{
	spec->limits[LIMIT_CPU_MS] = (guint64)ceil(limits->time_s * 1e3);
	spec->limits[LIMIT_WALL_MS] = MIN((guint64)ceil(limits->wall_s * 1e3), offer->ceilings[LIMIT_WALL_MS]);
	spec->limits[LIMIT_MEMORY_KB] = (guint64)limits->memory_cap_kb;
	spec->limits[LIMIT_STACK_KB] = (guint64)limits->stack_kb;
	spec->limits[LIMIT_ADDRESS_KB] = (guint64)limits->address_kb;
	spec->limits[LIMIT_FILE_KB] = (guint64)limits->output_kb;
	spec->limits[LIMIT_SCRATCH_KB] = (guint64)limits->scratch_kb;
	spec->limits[LIMIT_TASKS] = (guint64)limits->tasks;
	spec->limits[LIMIT_OPEN_FILES] = (guint64)limits->open_files;
}

void bounds_widen(Spec *spec, enum limit limit, gint64 more, const struct hello *offer)
{
	guint64 wider = MIN(spec->limits[limit] + (guint64)more, offer->ceilings[limit]);

	spec->limits[limit] = MAX(spec->limits[limit], wider);
}

gboolean bounds_exceed_memory(const Limits *limits, const Usage *usage)
{
	return usage->ending == ENDED_BY_MEMORY ||
	       usage->memory_kb > (limits->memory_kb > 0 ? limits->memory_kb : limits->memory_cap_kb);
}
