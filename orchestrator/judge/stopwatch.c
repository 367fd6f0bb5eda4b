#include "judge/stopwatch.h"

#include "judge/schedule.h"

#include <math.h>
#include <unistd.h>

/* The wall limit lies this far behind the time allowed, so that a little waiting for a CPU needs no retry. */
#define WALL_FACTOR 1.1
#define WALL_MARGIN_S 0.1
#define STRETCH_MAX 64
#define RETRY_STRETCH 4
/* The most waiting, for each unit of CPU time used, that is forgiven without proof. */
#define SLOWDOWN_MAX 15

static gint64 microseconds(double seconds)
{
	return llround(seconds * 1e6);
}

/* The kernel's figure is a mean over the CPUs. It is 0 on a host that keeps none. */
static gint64 host_stall_us(void)
{
	g_autofree char *text = NULL;
	const char *total =
		g_file_get_contents("/proc/pressure/cpu", &text, NULL, NULL) ? strstr(text, "total=") : NULL;

	return total != NULL ? g_ascii_strtoll(total + strlen("total="), NULL, 10) * sysconf(_SC_NPROCESSORS_ONLN)
	                     : 0;
}

static double limit_s(const Stopwatch *watch)
{
	return watch->limits.time_s + watch->limits.grace_s;
}

static double allowed_s(const Stopwatch *watch)
{
	return MAX(limit_s(watch), watch->overrun_s);
}

static double allowed_wall_s(const Stopwatch *watch)
{
	if (watch->limits.clock == TIMED_BY_WALL)
		return allowed_s(watch);
	return watch->limits.wall_s + 2 * (allowed_s(watch) - limit_s(watch));
}

/* What is `needed` is asked for even above the ceiling, so that the cage refuses it by name. */
static guint64 milliseconds(double wanted_s, double needed_s, guint64 ceiling)
{
	return MAX(MIN((guint64)ceil(wanted_s * 1e3) + 1, ceiling), (guint64)ceil(needed_s * 1e3));
}

void stopwatch_start(Stopwatch *watch, const struct hello *offer, Spec *spec)
{
	gboolean by_wall = watch->limits.clock == TIMED_BY_WALL;
	double cpu_s = allowed_s(watch) * (by_wall ? MAX(schedule_cpus(), watch->cpus) : 1);
	double wall_s = (allowed_wall_s(watch) * WALL_FACTOR + WALL_MARGIN_S) * MAX(watch->stretch, 1);

	spec->limits[LIMIT_CPU_MS] = milliseconds(cpu_s, limit_s(watch), offer->ceilings[LIMIT_CPU_MS]);
	spec->limits[LIMIT_WALL_MS] = milliseconds(wall_s, limit_s(watch), offer->ceilings[LIMIT_WALL_MS]);
	/* The kernel loses stalls shorter than a tick between two readers, so quick first runs do not ask. */
	watch->stalled_us = watch->retries > 0 ? host_stall_us() : 0;
}

/*
 * Wall time, less the waiting for a CPU. The cage knows only the first thread's waiting; that of other
 * threads and processes is taken to be `stalled_us`, but in proportion to the work done, so that sleep counts.
 * No waiting brings the figure below the work itself, so a run gains nothing by crowding its own CPU.
 */
static gint64 elapsed_us(const Stopwatch *watch, const Usage *usage, const Usage *referee, gint64 stalled_us)
{
	gint64 queued_us = usage->queued_us + (referee != NULL ? referee->queued_us : 0);
	gint64 work_us = usage->cpu_us + (referee != NULL ? referee->cpu_us : 0);
	gint64 forgiven_us = queued_us + MIN(stalled_us, SLOWDOWN_MAX * work_us);
	gint64 least_us = MAX(usage->cpu_us / MAX(watch->cpus, 1), referee != NULL ? referee->cpu_us : 0);

	return MAX(usage->wall_us - forgiven_us, MIN(usage->wall_us, least_us));
}

Reading stopwatch_read(const Stopwatch *watch, const Usage *usage, const Usage *referee)
{
	gboolean by_wall = watch->limits.clock == TIMED_BY_WALL;
	gint64 wall_limit_us = microseconds(by_wall ? limit_s(watch) : watch->limits.wall_s);
	gint64 elapsed = elapsed_us(watch, usage, referee, watch->stalled_us);
	/* A first run has no figure for the host, so it is spoilt if any figure could clear it. */
	gint64 least = watch->retries > 0 ? elapsed : elapsed_us(watch, usage, referee, G_MAXINT64);
	Reading reading = { .time_us = by_wall ? elapsed : usage->cpu_us,
		            .cut_off = usage->ending == ENDED_BY_CPU || usage->ending == ENDED_BY_WALL };
	gboolean worked_too_long =
		usage->ending == ENDED_BY_CPU || (!by_wall && usage->cpu_us > microseconds(limit_s(watch)));

	reading.spoilt = reading_is_over(&reading, limit_s(watch)) && !worked_too_long && least <= wall_limit_us;
	reading.starved = reading.spoilt && elapsed <= wall_limit_us;
	return reading;
}

Reading stopwatch_stop(Stopwatch *watch, const Usage *usage, const Usage *referee)
{
	if (watch->retries > 0)
		watch->stalled_us = host_stall_us() - watch->stalled_us;
	return stopwatch_read(watch, usage, referee);
}

gboolean stopwatch_retry(Stopwatch *watch, const Reading *reading)
{
	watch->retries++;
	if (reading->starved)
		watch->stretch = MAX(watch->stretch, 1) * RETRY_STRETCH;
	return watch->stretch <= STRETCH_MAX;
}

gboolean reading_is_over(const Reading *reading, double seconds)
{
	return reading->cut_off || reading->time_us > microseconds(seconds);
}
