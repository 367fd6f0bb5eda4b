/* What time a run is charged. */
#include "judge/stopwatch.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MS 1000

typedef enum { IN_TIME, TOO_SLOW, RETRY } Ruling;

/* The limit is 1 s, with a wall guard of 3 s behind a CPU limit. A `stalled` figure makes the run a retry. */
static const struct {
	const char *rule;
	Clock clock;
	Ending ending;
	gint64 wall, cpu, queued, stalled;
	guint cpus;
	gint64 charged;
	Ruling ruling;
} cases[] = {
	{ "an idle host charges wall time", TIMED_BY_WALL, ENDED_BY_EXIT, 900, 100, 0, 0, 1, 900, IN_TIME },
	{ "waiting for a CPU is forgiven", TIMED_BY_WALL, ENDED_BY_EXIT, 1150, 600, 550, 0, 1, 600, IN_TIME },
	{ "sleep is not", TIMED_BY_WALL, ENDED_BY_EXIT, 1150, 1, 10, 0, 1, 1140, TOO_SLOW },
	{ "nor on a stalled host", TIMED_BY_WALL, ENDED_BY_WALL, 1200, 1, 0, 5000, 1, 1185, TOO_SLOW },
	{ "work over the limit needs no retry", TIMED_BY_WALL, ENDED_BY_WALL, 1200, 1100, 100, 0, 1, 1100,
	  TOO_SLOW },
	{ "crowding its own CPU gains nothing", TIMED_BY_WALL, ENDED_BY_EXIT, 1150, 1150, 1100, 0, 1, 1150,
	  TOO_SLOW },
	{ "threads are charged at most the wall", TIMED_BY_WALL, ENDED_BY_EXIT, 800, 1600, 0, 0, 1, 800, IN_TIME },
	{ "a parallel problem shares out the work", TIMED_BY_WALL, ENDED_BY_EXIT, 1150, 1600, 900, 0, 2, 800,
	  IN_TIME },
	{ "a run that got no CPU is retried", TIMED_BY_WALL, ENDED_BY_WALL, 1200, 300, 900, 0, 1, 300, RETRY },
	{ "so is one whose child may have waited", TIMED_BY_WALL, ENDED_BY_WALL, 1200, 300, 0, 0, 1, 1200, RETRY },
	{ "the host's stall then clears it", TIMED_BY_WALL, ENDED_BY_EXIT, 2000, 500, 0, 3000, 1, 500, IN_TIME },
	{ "an idle host does not", TIMED_BY_WALL, ENDED_BY_WALL, 1200, 300, 0, 1, 1, 1199, TOO_SLOW },
	{ "a CPU limit charges CPU time", TIMED_BY_CPU, ENDED_BY_EXIT, 2500, 900, 0, 0, 1, 900, IN_TIME },
	{ "its wall guard stops a sleeper", TIMED_BY_CPU, ENDED_BY_WALL, 3400, 1, 0, 0, 1, 1, TOO_SLOW },
	{ "but not a run that got no CPU", TIMED_BY_CPU, ENDED_BY_WALL, 3400, 500, 2900, 0, 1, 500, RETRY },
	{ "the CPU limit is final", TIMED_BY_CPU, ENDED_BY_CPU, 3000, 1001, 1999, 0, 1, 1001, TOO_SLOW },
};

static void test_charges(void **state [[maybe_unused]])
{
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		Stopwatch watch = { .limits = { .clock = cases[i].clock, .time_s = 1, .wall_s = 3 },
			            .cpus = cases[i].cpus,
			            .retries = cases[i].stalled > 0,
			            .stalled_us = cases[i].stalled * MS };
		Usage usage = { .ending = cases[i].ending,
			        .wall_us = cases[i].wall * MS,
			        .cpu_us = cases[i].cpu * MS,
			        .queued_us = cases[i].queued * MS };
		Reading reading = stopwatch_read(&watch, &usage, NULL);
		Ruling ruling = reading_is_over(&reading, 1) ? TOO_SLOW : IN_TIME;

		if (reading.time_us != cases[i].charged * MS ||
		    (reading.spoilt ? RETRY : ruling) != cases[i].ruling)
			fail_msg("%s: charged %" G_GINT64_FORMAT " us", cases[i].rule, reading.time_us);
	}
}

static void test_retries_end(void **state [[maybe_unused]])
{
	Stopwatch watch = {};
	guint retries = 0;

	while (stopwatch_retry(&watch, &(Reading){ .spoilt = TRUE, .starved = TRUE }) && retries < 100)
		retries++;
	assert_int_equal(retries, 3);
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_charges), cmocka_unit_test(test_retries_end) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
