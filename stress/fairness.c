/* Whether the same work takes the same time on this host, idle and with every CPU judging. */
#include "run.h"

#include <sched.h>

#define SAMPLES 21
#define SAMPLE_US 25000
#define MOST_LOADS 127
/* In per cent. Past these, a time limit that is twice the author's time begins to depend on luck. */
#define FAIR_SPREAD 15
#define FAIR_SLOWDOWN 25

typedef struct {
	double median_us, spread; /* the range of the middle four fifths, in per cent of the median */
} Timing;

static int compare_times(const void *a, const void *b)
{
	return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static Timing timing_of(gint64 *times)
{
	const guint middle = SAMPLES / 2, edge = SAMPLES / 10;

	qsort(times, SAMPLES, sizeof *times, compare_times);
	return (Timing){ (double)times[middle],
		         100.0 * (double)(times[SAMPLES - 1 - edge] - times[edge]) / (double)times[middle] };
}

static void measure(Spec *spec, Timing *cpu, Timing *wall)
{
	gint64 cpu_us[SAMPLES], wall_us[SAMPLES];

	for (guint i = 0; i < SAMPLES; i++) {
		const Usage *usage = &run_caged(spec)->usage;

		require(usage_is_success(usage), "the timed work was ended by %s", usage_describe(usage));
		cpu_us[i] = usage->cpu_us;
		wall_us[i] = usage->wall_us;
	}
	*cpu = timing_of(cpu_us);
	*wall = timing_of(wall_us);
}

/* They go on until the check ends. One lane stays free for the timed work. Returns how many lanes work in all. */
static guint occupy_other_cpus(void)
{
	guint wanted = MIN(g_get_num_processors() - 1, MOST_LOADS), count = 0;
	Lane *own = lane_take(NULL);
	cpu_set_t cpus;

	if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
		wanted = MIN(wanted, (guint)CPU_COUNT(&cpus) - 1);
	for (Lane *lane; count < wanted && (lane = lane_try_take(NULL)) != NULL; count++) {
		Spec *load = probe("work", "10000", NULL);

		lane_release(lane);
		require_text(launch_caged(run_new(load), load), "started");
	}
	lane_release(own);
	return count + 1;
}

static void check_fairness(void)
{
	const gint64 trial_millions = 10;
	gint64 trial_us = run_caged(probe("work", decimal(trial_millions), NULL))->usage.cpu_us;
	Spec *spec =
		probe("work", decimal(MAX(trial_millions * SAMPLE_US * settings.pace / MAX(trial_us, 1), 1)), NULL);
	Timing idle_cpu, idle_wall, busy_cpu, busy_wall;
	double spread, slowdown;
	guint lanes;

	measure(spec, &idle_cpu, &idle_wall);
	lanes = occupy_other_cpus();
	measure(spec, &busy_cpu, &busy_wall);
	spread = MAX(MAX(idle_cpu.spread, idle_wall.spread), MAX(busy_cpu.spread, busy_wall.spread));
	slowdown =
		100 * (MAX(busy_cpu.median_us / idle_cpu.median_us, busy_wall.median_us / idle_wall.median_us) - 1);
	conclude(spread <= FAIR_SPREAD && slowdown <= FAIR_SLOWDOWN ? STATUS_PASS : STATUS_WARN,
	         "idle, CPU time spreads by %.1f%% and wall time by %.1f%%; with %u lanes busy, by %.1f%% and "
	         "%.1f%%, and the work takes %+.0f%%",
	         idle_cpu.spread, idle_wall.spread, lanes, busy_cpu.spread, busy_wall.spread, slowdown);
}

const Promise fairness_promises[] = {
	{ "T1", "The same work takes the same time", check_fairness,
	  "stop other work on this host, judge on fewer lanes, and see what `cagejudge doctor` says of the CPUs",
	  NULL },
	{ 0 },
};
