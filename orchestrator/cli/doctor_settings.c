#include "box/wire.h"
#include "cli/doctor.h"
#include "cli/host.h"
#include "cli/policy.h"

#include <glob.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define CPUS "/sys/devices/system/cpu"
#define HUGE_PAGES "/sys/kernel/mm/transparent_hugepage"

/* A setting that is one value in a file, or in each of several. */
typedef struct {
	const char *id, *title;
	const char *files; /* a glob */
	const char *bad;   /* a regular expression */
	const char *why, *remedy;
	const char *if_absent; /* why having no such file is fine; NULL if it is not known to be */
} Setting;

static const Setting settings[] = {
	{ "suid-dumpable", "Privileged programs dump no core", "/proc/sys/fs/suid_dumpable", "^[^0]",
	  "a core of the cage could be kept", "sudo sysctl fs.suid_dumpable=0", NULL },
	{ "hard-links", "Hard links are protected", "/proc/sys/fs/protected_hardlinks", "^0",
	  "another's file can be linked into a caller's folder", "sudo sysctl fs.protected_hardlinks=1", NULL },
	{ "symbolic-links", "Symbolic links are protected", "/proc/sys/fs/protected_symlinks", "^0",
	  "a link in /tmp can lead a caller to another file", "sudo sysctl fs.protected_symlinks=1", NULL },
	{ "overcommit", "Programs may reserve more memory than they use", "/proc/sys/vm/overcommit_memory", "^2",
	  "the JVM, Go and the sanitizers fail to start", "sudo sysctl vm.overcommit_memory=0", NULL },
	{ "tracing", "A process may trace its own children", "/proc/sys/kernel/yama/ptrace_scope", "^[23]",
	  "the leak sanitizer and MPI fail", "sudo sysctl kernel.yama.ptrace_scope=1", "this kernel has no Yama" },
	{ "huge-pages", "Huge pages are given only on request", HUGE_PAGES "/enabled", "\\[always]",
	  "memory and time vary between runs", "echo madvise | sudo tee " HUGE_PAGES "/enabled",
	  "this kernel has no transparent huge pages" },
	{ "defragmentation", "No run waits for memory to be compacted", HUGE_PAGES "/defrag", "\\[always]",
	  "time varies between runs", "echo never | sudo tee " HUGE_PAGES "/defrag",
	  "this kernel has no transparent huge pages" },
	{ "governor", "The CPUs keep one speed", CPUS "/cpu[0-9]*/cpufreq/scaling_governor", "^(?!performance$)",
	  "the same work takes different times",
	  "echo performance | sudo tee " CPUS "/cpu*/cpufreq/scaling_governor", NULL },
	{ "smt", "Each CPU is a whole core", CPUS "/smt/active", "^1",
	  "a run is slowed by the one that shares its core", "echo off | sudo tee " CPUS "/smt/control", NULL },
};

static const Setting boost = { "boost",
	                       "The CPUs do not boost",
	                       CPUS "/cpufreq/boost",
	                       "^1",
	                       "speed follows temperature and load",
	                       "echo 0 | sudo tee " CPUS "/cpufreq/boost",
	                       NULL };
static const Setting intel_boost = { "boost",
	                             "The CPUs do not boost",
	                             CPUS "/intel_pstate/no_turbo",
	                             "^0",
	                             "speed follows temperature and load",
	                             "echo 1 | sudo tee " CPUS "/intel_pstate/no_turbo",
	                             NULL };

static void check_setting(Doctor *doctor, const Setting *setting)
{
	g_autofree char *value = NULL;
	const char *path = setting->files;
	gboolean is_bad = FALSE;
	glob_t files = {};

	doctor_begin(doctor, setting->id, setting->title);
	glob(setting->files, 0, NULL, &files);
	for (gsize i = 0; i < files.gl_pathc && !is_bad && (i == 0 || value != NULL); i++) {
		g_free(value);
		path = files.gl_pathv[i];
		value = host_read("%s", path);
		is_bad = value != NULL && g_regex_match_simple(setting->bad, value, G_REGEX_RAW, 0);
	}
	if (files.gl_pathc == 0 && setting->if_absent != NULL)
		doctor_pass(doctor, "%s", setting->if_absent);
	else if (value == NULL)
		doctor_unknown(doctor, path);
	else if (is_bad)
		doctor_fault(doctor, STATUS_WARN, setting->remedy, "%s is '%s': %s", path, value, setting->why);
	else
		doctor_pass(doctor, "%s is '%s'", setting->files, value);
	globfree(&files);
}

static void check_core_pattern(Doctor *doctor)
{
	const char *path = "/proc/sys/kernel/core_pattern", *remedy = "sudo sysctl kernel.core_pattern=core";
	g_autofree char *pattern = host_read("%s", path);

	doctor_begin(doctor, "core-pattern", "No crash collector gets a run's memory");
	if (pattern == NULL)
		doctor_unknown(doctor, path);
	else if (*pattern == '@')
		doctor_fault(doctor, STATUS_FAIL, remedy,
		             "cores go to the socket '%s', which the core limit does not stop", pattern);
	else if (*pattern == '|')
		doctor_fault(doctor, STATUS_WARN, remedy,
		             "cores go to '%s', which runs outside the cage; only the core limit keeps exam code "
		             "from it",
		             pattern);
	else
		doctor_pass(doctor, "%s is '%s'", path, pattern);
}

static void check_totals(Doctor *doctor)
{
	guint64 total_mib = policy_number("total", "memory_kb") / 1024,
		host_mib = host_memory_kb("MemTotal:") / 1024;

	doctor_begin(doctor, "totals", "All runs together fit in memory");
	if (total_mib == 0 || host_mib == 0)
		doctor_unknown(doctor, host_mib == 0 ? "/proc/meminfo" : "[total] memory_kb in " POLICY_FILE);
	else if (total_mib >= host_mib)
		doctor_fault(doctor, STATUS_WARN, "set [total] memory_kb = 80% in " POLICY_FILE,
		             "runs may hold %" G_GUINT64_FORMAT " MiB of %" G_GUINT64_FORMAT
		             ", so the host may kill one below its limit",
		             total_mib, host_mib);
	else
		doctor_pass(doctor, "runs may hold %" G_GUINT64_FORMAT " MiB of %" G_GUINT64_FORMAT, total_mib,
		            host_mib);
}

static void check_hard_limits(Doctor *doctor)
{
	static const struct {
		int resource;
		const char *key;
		guint64 unit;
	} limits[] = { { RLIMIT_STACK, "stack_kb", 1024 },
		       { RLIMIT_FSIZE, "file_kb", 1024 },
		       { RLIMIT_AS, "address_kb", 1024 },
		       { RLIMIT_NPROC, "tasks", 1 },
		       { RLIMIT_NOFILE, "open_files", 1 } };
	gboolean can_raise = prctl(PR_CAPBSET_READ, CAP_SYS_RESOURCE, 0, 0, 0) == 1;

	doctor_begin(doctor, "hard-limits", "The cage can grant what the policy allows");
	for (gsize i = 0; i < G_N_ELEMENTS(limits) && !can_raise; i++) {
		struct rlimit limit;

		if (getrlimit(limits[i].resource, &limit) == 0 &&
		    limit.rlim_max / limits[i].unit < policy_number("run", limits[i].key)) {
			doctor_fault(doctor, STATUS_WARN,
			             "raise the hard limit (ulimit -H) of the service or container, or lower the "
			             "ceiling in " POLICY_FILE,
			             "a hard limit holds %s to %" G_GUINT64_FORMAT
			             ", below its ceiling; a run that asks for more is refused",
			             limits[i].key, (guint64)limit.rlim_max / limits[i].unit);
			return;
		}
	}
	doctor_pass(doctor, can_raise ? "it may raise hard limits" : "the hard limits reach the ceilings");
}

static void check_core_kinds(Doctor *doctor)
{
	g_autofree char *small = host_read("/sys/devices/cpu_atom/cpus");
	g_autofree char *first = host_read(CPUS "/cpu0/cpu_capacity");
	gboolean mixed = small != NULL;

	doctor_begin(doctor, "core-kinds", "All cores are of one kind");
	for (long i = 1; i < sysconf(_SC_NPROCESSORS_CONF) && first != NULL; i++) {
		g_autofree char *capacity = host_read(CPUS "/cpu%ld/cpu_capacity", i);

		mixed = mixed || (capacity != NULL && !g_str_equal(capacity, first));
	}
	if (mixed)
		doctor_fault(doctor, STATUS_WARN,
		             "judge under taskset -c, on cores of one kind; lscpu -e lists them",
		             "there are fast and slow cores, so a run's time depends on where it lands");
	else
		doctor_pass(doctor, "the kernel reports no difference");
}

/* The first of a cgroup and its parents that has a CPU quota, or NULL. */
static char *find_throttle(const char *folder)
{
	g_autofree char *quota = host_read("%s/%s", folder, host_has_cgroup_v2() ? "cpu.max" : "cpu.cfs_quota_us");
	g_autofree char *parent = g_path_get_dirname(folder);

	if (quota != NULL && g_ascii_isdigit(*quota))
		return g_strdup(folder);
	return g_str_equal(parent, folder) ? NULL : find_throttle(parent);
}

static void check_throttle(Doctor *doctor)
{
	g_autofree char *folder =
		host_has_cgroup_v2() ? policy_value("host", "cgroup") : host_cgroup(getpid(), "cpu");
	g_autofree char *throttle = folder != NULL ? find_throttle(folder) : NULL;

	doctor_begin(doctor, "throttle", "No cgroup rations the CPU time of runs");
	if (throttle != NULL)
		doctor_fault(doctor, STATUS_WARN, "remove CPUQuota= from the unit, or --cpus from the container",
		             "%s has a CPU quota, so runs are paused at random", throttle);
	else
		doctor_pass(doctor, "there is no quota");
}

static void check_temporary_folder(Doctor *doctor)
{
	const char *folder = g_get_tmp_dir(),
		   *remedy = "set TMPDIR to a folder on a local disk or a tmpfs, without noexec";
	struct statvfs filesystem;

	doctor_begin(doctor, "tmpdir", "Programs can be run from the temporary folder");
	if (access(folder, W_OK | X_OK) < 0 || statvfs(folder, &filesystem) < 0)
		doctor_fault(doctor, STATUS_FAIL, remedy, "%s cannot be written to", folder);
	else if ((filesystem.f_flag & ST_NOEXEC) != 0)
		doctor_fault(doctor, STATUS_WARN, remedy,
		             "%s is mounted noexec, so a program is copied for every test", folder);
	else
		doctor_pass(doctor, "%s", folder);
}

/* Neither value is a fault. */
static void note_randomisation(Doctor *doctor)
{
	const char *path = "/proc/sys/kernel/randomize_va_space";
	g_autofree char *value = host_read("%s", path);

	doctor_begin(doctor, "randomisation", "Address randomisation");
	if (value == NULL)
		doctor_unknown(doctor, path);
	else if (*value == '0')
		doctor_pass(
			doctor,
			"off: faulty programs repeat themselves, but the whole host is weaker, the cage included");
	else
		doctor_pass(
			doctor,
			"on: faulty programs may vary between runs; turning it off would weaken the whole host");
}

void doctor_check_settings(Doctor *doctor)
{
	check_core_pattern(doctor);
	check_totals(doctor);
	check_hard_limits(doctor);
	check_temporary_folder(doctor);
	for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
		check_setting(doctor, &settings[i]);
	check_setting(doctor, access(intel_boost.files, F_OK) == 0 ? &intel_boost : &boost);
	check_core_kinds(doctor);
	check_throttle(doctor);
	note_randomisation(doctor);
}
