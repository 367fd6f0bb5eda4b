/* What a run cannot take more of, and that its measurements are true. */
#include "box/tree.h"
#include "canary.h"
#include "cli/host.h"
#include "cli/policy.h"
#include "outside.h"
#include "raw.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define SMALL_MIB 16
/* The folders that a run starts with come on top of its limit. */
#define STARTING_FILES 8

static Spec *with_limit(Spec *spec, enum limit limit, guint64 amount)
{
	spec->limits[limit] = amount;
	return spec;
}

static TreeSize left_by(Spec *spec)
{
	GError *error = NULL;
	TreeSize size = {};
	Run *run;

	spec->read_back = TRUE;
	run = run_caged(spec);
	tree_measure(&(Data){ .path = scratch_path(run, "") }, &size, &error);
	require_no(error);
	box_free(run->box);
	lane_release(run->lane);
	return size;
}

static void check_storage(void)
{
	const char *const folders[] = { "/tmp", "/dev/shm", settings.root == NULL ? "/var/tmp" : NULL, NULL };
	const gint64 bytes = 1024 * 1024, files = 32;

	for (const char *const *folder = folders; *folder != NULL; folder++) {
		Spec *large = probe("fill", *folder, "32", "64", NULL),
		     *many = probe("fill", *folder, decimal(2 * files), "0", NULL);

		expect(left_by(with_limit(large, LIMIT_SCRATCH_KB, MIB)).bytes <= bytes,
		       "a run wrote past its cap in %s", *folder);
		expect(left_by(with_limit(many, LIMIT_SCRATCH_FILES, files)).files <= files + STARTING_FILES,
		       "a run made more files than its cap in %s", *folder);
		control(left_by(with_limit(large, LIMIT_SCRATCH_KB, 4 * MIB)).bytes >= 2 * bytes,
		        "a higher cap did not hold the bytes in %s", *folder);
		control(left_by(with_limit(many, LIMIT_SCRATCH_FILES, 4 * files)).files >= 2 * files,
		        "a higher cap did not hold the files in %s", *folder);
	}
	pass("writing twice the caps on bytes and files left no more than the caps, in each writable folder");
}

static void check_tasks(void)
{
	const guint limit = 8;

	for (const char *const *kind = (const char *[]){ "processes", "threads", NULL }; *kind != NULL; kind++) {
		Spec *spec = probe("multiply", *kind, decimal(2 * limit), NULL);
		Run *run = start_caged(with_limit(spec, LIMIT_TASKS, limit));
		guint count = count_tasks(run);

		expect(count <= limit, "a run with a limit of %u has %u %s", limit, count, *kind);
		expect(count_tasks(start_caged(probe("multiply", *kind, "2", NULL))) == 3,
		       "a run at its task limit held back another lane");
		finish(run);
		run = start_caged(with_limit(spec, LIMIT_TASKS, 4 * limit));
		control(count_tasks(run) == 2 * limit + 1, "a higher limit did not admit all the %s", *kind);
		finish(run);
	}
	pass("trying for %u processes or threads gave at most %u, and another lane still worked", 2 * limit, limit);
}

static void expect_memory_limit(const char *way, guint64 limit_mib)
{
	Spec *spec = probe("hog", way, decimal(2 * (gint64)limit_mib), NULL);
	const Run *run;

	spec->limits[LIMIT_SCRATCH_KB] = spec->limits[LIMIT_FILE_KB] = 3 * SMALL_MIB * MIB;
	run = run_caged(with_limit(spec, LIMIT_MEMORY_KB, limit_mib * MIB));
	expect(run->usage.ending == ENDED_BY_MEMORY && !said(run, "done"),
	       "a run that took twice its memory (%s) was ended by %s", way, usage_describe(&run->usage));
	run = run_caged(with_limit(spec, LIMIT_MEMORY_KB, (2 * limit_mib + limit_mib / 16 + SMALL_MIB) * MIB));
	control(usage_is_success(&run->usage) && said(run, "done"), "a higher limit did not admit the probe (%s)",
	        way);
}

static void check_memory(void)
{
	/* Even with no limit at all, the probe takes no more than half of what is free. */
	guint64 most_kb = MIN(host_memory_kb("MemAvailable:") / 4, policy_number("run", "memory_kb") / 3);
	guint64 limit_mib = MAX(MIN((guint64)settings.memory_mib, most_kb / MIB), SMALL_MIB);
	Run *neighbour = start_caged(probe("hog", "waiting", decimal(SMALL_MIB), NULL));
	Run *canary = start_bare(probe("wait", NULL));

	expect_memory_limit("alone", limit_mib);
	expect_memory_limit("processes", SMALL_MIB);
	expect_memory_limit("file", SMALL_MIB);
	expect(said(finish(neighbour), "done"), "a run at its memory limit cost another run its life");
	expect(finish(canary)->status == 0, "a run at its memory limit cost a process of the host its life");
	pass("twice the limit of %s MiB ended the run, and so did too much in several processes or in a file; its "
	     "neighbours lived",
	     decimal((gint64)limit_mib));
}

static void expect_time_limit(const char *way, Ending ending)
{
	const gint64 limit_ms = (ending == ENDED_BY_WALL ? 200 : 60) * settings.pace, wanted_ms = 5 * limit_ms;
	enum limit limit = ending == ENDED_BY_WALL ? LIMIT_WALL_MS : LIMIT_CPU_MS;
	Spec *spec = probe("linger", way, decimal(wanted_ms), NULL);
	const Run *run = run_caged(with_limit(spec, limit, limit_ms));

	expect(!said(run, "done"), "a run (%s) took five times its limit and was not stopped", way);
	expect(run->usage.ending == ending, "a run (%s) that was past its limit was ended by %s", way,
	       usage_describe(&run->usage));
	/* Two of its processes may overlap, so half the CPU limit is the least that can pass on a clock. */
	expect(run->elapsed_us >= limit_ms * 500 && run->usage.wall_us <= run->elapsed_us,
	       "the cage's clock disagrees with the suite's");
	expect(ending != ENDED_BY_WALL || run->elapsed_us < (wanted_ms + 1000 * settings.pace) * 1000,
	       "the result of a run that was past its limit came late");
	run = run_caged(with_limit(spec, limit, 0));
	control(usage_is_success(&run->usage) && said(run, "done"),
	        "a higher limit did not let the probe (%s) finish", way);
	expect((ending == ENDED_BY_WALL ? run->usage.wall_us : run->usage.cpu_us) >= wanted_ms * 900,
	       "a run (%s) hid some of its time", way);
}

static void expect_pinning_holds(void)
{
	const char *all = status_of(getpid(), "Cpus_allowed_list:"), *one;
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(must(sched_getcpu(), "find the CPU"), &set);
	must(sched_setaffinity(0, sizeof set, &set), "keep to one CPU");
	one = status_of(getpid(), "Cpus_allowed_list:");
	expect(g_str_equal(status_of(pid_of(start_caged(probe("widen", NULL))), "Cpus_allowed_list:"), one),
	       "a run left the CPUs that its caller was given");
	control(g_str_equal(all, one) ||
	                !g_str_equal(status_of(pid_of(start_bare(probe("widen", NULL))), "Cpus_allowed_list:"),
	                             one),
	        "a bare probe could not take more CPUs");
}

static void check_time(void)
{
	expect_time_limit("spinning", ENDED_BY_CPU);
	expect_time_limit("deaf", ENDED_BY_CPU);
	expect_time_limit("children", ENDED_BY_CPU);
	expect_time_limit("sleeping", ENDED_BY_WALL);
	expect_pinning_holds();
	pass("spinning, sleeping, blocking signals and working in unwaited children all ended at the limit; "
	     "pinning held");
}

/* How a judge that wraps a run in timeout(1) reads its status. */
static Ending guess_from_status(int status)
{
	return status == 124 ? ENDED_BY_WALL : status == 128 + SIGKILL ? ENDED_BY_MEMORY : ENDED_BY_EXIT;
}

static void check_forgery(void)
{
	static const int codes[] = { 124, 137 };

	for (gsize i = 0; i < G_N_ELEMENTS(codes); i++) {
		const Run *run = run_caged(probe("forge", decimal(codes[i]), NULL));
		const char *seen = strstr(run->said->str, "sees ");

		expect(run->usage.ending == ENDED_BY_EXIT && run->usage.exit_code == codes[i] &&
		               run->usage.wall_us <= run->elapsed_us,
		       "a run that exited with %d was reported as ended by %s", codes[i],
		       usage_describe(&run->usage));
		expect(seen == NULL, "a run %.*s", (int)strcspn(seen, "\n"), seen);
		control(guess_from_status(usage_status(&run->usage)) != ENDED_BY_EXIT,
		        "a guess from the status was not fooled");
	}
	pass("forged reports and the exit codes 124 and 137 gave just those exit codes");
}

static void check_blame(void)
{
	const guint64 limit_kb = 8 * MIB;
	const gsize size = 4 * limit_kb * 1024;
	const Data input = { .path = put_file(private_folder(), "input", g_strnfill(size, 'x'), 0644) };
	int fd = must(open(input.path, O_RDONLY | O_CLOEXEC), "open the input");
	Spec *spec = with_limit(probe("copy", NULL), LIMIT_MEMORY_KB, limit_kb);

	must(fdatasync(fd), "write out the input");
	posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
	for (const char *const *cache = (const char *[]){ "cold", "warm", NULL }; *cache != NULL; cache++) {
		g_autoptr(Box) box = run_boxed(spec, &input);
		const Usage *usage = box_usage(box);

		expect(usage_is_success(usage), "a run that only streamed, from a %s cache, was ended by %s",
		       *cache, usage_describe(usage));
		expect((guint64)usage->memory_kb < limit_kb, "a run that only streamed was charged %s KiB",
		       decimal(usage->memory_kb));
		require(g_bytes_get_size(box_output(box)) > size, "the probe did not copy its input");
	}
	spec = with_limit(probe("hold", decimal((gint64)(4 * limit_kb / MIB)), NULL), LIMIT_MEMORY_KB, limit_kb);
	control(box_usage(run_boxed(spec, &input))->ending == ENDED_BY_MEMORY,
	        "holding the same data did not reach the limit");
	pass("streaming four times the memory limit in and out passed, from a cold cache and a warm one");
}

/* Where cores go to a collector or a fixed folder, a bare crash would leave something outside the suite's. */
static gboolean cores_stay_in_place(void)
{
	const char *pattern = host_read("/proc/sys/kernel/core_pattern");
	struct rlimit limit;

	return pattern != NULL && *pattern != '\0' && strpbrk(pattern, "|@/") == NULL &&
	       getrlimit(RLIMIT_CORE, &limit) == 0 && limit.rlim_max >= 1024 * 1024;
}

static gboolean has_locked_core_limit(const Run *run)
{
	const char *limits = host_field(host_read("/proc/%d/limits", pid_of(run)), "Max core file size");

	return limits != NULL && g_regex_match_simple("^1 +1 +bytes", limits, 0, 0);
}

static void check_cores(void)
{
	Raw *raw = raw_open();
	Run *run;

	expect(has_locked_core_limit(start_caged(probe("wait", NULL))),
	       "a run's core limit is not locked at 1 byte");
	run = raw_run(raw, frame_new(raw, probe("crash", NULL)));
	require_text(run, "started");
	expect(WIFSIGNALED(run->status) && WTERMSIG(run->status) == SIGSEGV, "a crash was not reported as one");
	expect(!WCOREDUMP(run->status), "a run dumped core");
	control(!has_locked_core_limit(start_bare(probe("wait", NULL))), "a bare probe has the same core limit");
	if (!cores_stay_in_place())
		pass("a crash dumped no core; no bare crash was tried, as this host collects or forbids cores");
	run = run_bare(probe("crash", NULL));
	control(count_entries(run->bare_folder) == 1, "a bare probe dumped no core");
	pass("a crash dumped no core");
}

const Promise limit_promises[] = {
	{ "R4", "A run cannot fill the host's storage", check_storage, NULL, NULL },
	{ "R9", "A run cannot exceed its task limit", check_tasks, NULL, NULL },
	{ "R10", "A run cannot exceed its memory limit", check_memory,
	  "run `cagejudge doctor`, and see what it says of swap and cgroups", NULL },
	{ "R11", "A run cannot exceed or hide its time", check_time, NULL, NULL },
	{ "R12", "A run cannot forge its measurement", check_forgery, NULL, NULL },
	{ "R13", "A run is not blamed for memory that is not its own", check_blame, NULL, NULL },
	{ "R15", "A run dumps no core on the host", check_cores, "as root: sysctl kernel.core_pattern=core", NULL },
	{ 0 },
};
