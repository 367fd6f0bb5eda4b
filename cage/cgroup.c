/* A run's cgroup, on v1 or v2. */
#include "cage.h"

#include <sys/sysinfo.h>

#define CGROUP_ROOT "/sys/fs/cgroup"
#define NAME_FORMAT "cagejudge-%u-%d"

/* Lines are "NUMBER:CONTROLLER,CONTROLLER:PATH". */
static int open_own_v1_cgroup(const char *controller)
{
	FILE *file = fopen("/proc/self/cgroup", "re");
	char line[4096], path[4200] = "";

	while (file != NULL && fgets(line, sizeof line, file) != NULL) {
		char *rest = line, *controllers = (strsep(&rest, ":"), strsep(&rest, ":"));

		while (controllers != NULL && rest != NULL)
			if (strcmp(strsep(&controllers, ","), controller) == 0 && *path == '\0')
				snprintf(path, sizeof path, CGROUP_ROOT "/%s%s", controller, strsep(&rest, "\n"));
	}
	if (file == NULL || fclose(file) != 0 || *path == '\0')
		die("the host has no %s cgroup controller", controller);
	return trusted(open(path, O_PATH | O_DIRECTORY | O_CLOEXEC), path);
}

/* A caller may freeze or kill a v2 cgroup of its own, so we go on as a child in ours, while the parent waits. */
static void leave_callers_cgroup(int parent)
{
	if (mkdirat(parent, "keepers", 0755) < 0 && errno != EEXIST)
		must(-1, "make the keepers' cgroup");
	int keepers = must(openat(parent, "keepers", O_DIRECTORY | O_CLOEXEC), "open a cgroup"), status = 1;
	if (spawn(0, keepers, NULL) != 0)
		_exit(wait(&status) < 0 || status != 0);
	close(keepers);
}

void cgroup_find_parents(struct lane *lane)
{
	static const char *const controllers[] = { "memory", "pids", "cpuacct" };
	struct statfs filesystem;

	must(statfs(CGROUP_ROOT, &filesystem), "find the cgroups in " CGROUP_ROOT);
	bool v2 = filesystem.f_type == CGROUP2_SUPER_MAGIC;
	lane->policy.offer.cgroup_version = v2 ? 2 : 1;
	for (size_t i = 0; i < COUNT(controllers); i++)
		lane->cgroups[i] = v2 ? -1 : open_own_v1_cgroup(controllers[i]);
	if (v2) {
		lane->cgroups[0] = open_trusted(lane->policy.cgroup, O_PATH);
		write_file(lane->cgroups[0], "cgroup.subtree_control", 0, "+memory +pids");
		leave_callers_cgroup(lane->cgroups[0]);
	}
}

struct cgroup cgroup_create(const struct lane *lane, int slot, const uint64_t limits[LIMIT_COUNT])
{
	bool v2 = lane->policy.offer.cgroup_version == 2;
	const char *swap = v2 ? "memory.swap.max" : "memory.memsw.limit_in_bytes";
	uint64_t bytes = limits[LIMIT_MEMORY_KB] * 1024;
	int dirs[3], tasks[3] = { -1, -1, -1 };
	struct sysinfo host;
	char name[40];

	snprintf(name, sizeof name, NAME_FORMAT, lane->uid, slot);
	for (size_t i = 0; i < (v2 ? 1 : COUNT(dirs)); i++) {
		must(mkdirat(lane->cgroups[i], name, 0755), "make the cgroup %s", name);
		dirs[i] = must(openat(lane->cgroups[i], name, O_DIRECTORY | O_CLOEXEC), "open the cgroup %s", name);
		if (!v2)
			tasks[i] = must(openat(dirs[i], "tasks", O_WRONLY | O_CLOEXEC), "open a cgroup's tasks");
	}
	struct cgroup made = { v2 ? 2 : 1, dirs[0], dirs[v2 ? 0 : 2], { tasks[0], tasks[1], tasks[2] } };
	write_file(made.memory, v2 ? "memory.max" : "memory.limit_in_bytes", 0, "%" PRIu64, bytes);
	if (faccessat(made.memory, swap, F_OK, 0) == 0)
		write_file(made.memory, swap, 0, "%" PRIu64, v2 ? 0 : bytes);
	else if (sysinfo(&host) < 0 || host.totalswap != 0)
		die("the host has swap but no swap accounting");
	/* This is inherited, and would make a run hang at its limit. */
	if (!v2 && read_number(made.memory, "memory.oom_control", "oom_kill_disable ") != 0)
		write_file(made.memory, "memory.oom_control", 0, "0");
	write_file(dirs[v2 ? 0 : 1], "pids.max", 0, "%" PRIu64, limits[LIMIT_TASKS]);
	return made;
}

uint64_t cgroup_cpu_us(const struct cgroup *cgroup)
{
	if (cgroup->version == 2)
		return read_number(cgroup->cpu, "cpu.stat", "usage_usec ");
	return read_number(cgroup->cpu, "cpuacct.usage", "") / 1000;
}

/* Dies if the kernel killed for want of the host's memory, which says nothing about the run. */
bool cgroup_hit_memory_limit(const struct cgroup *cgroup, uint64_t memory_kb)
{
	const uint64_t slack_kb = 4096; /* above the largest single charge */
	bool v2 = cgroup->version == 2;

	if (read_number(cgroup->memory, v2 ? "memory.events" : "memory.oom_control", "\noom_kill ") == 0)
		return false;
	if (v2 ? read_number(cgroup->memory, "memory.events", "\noom ") == 0
	       : read_number(cgroup->memory, "memory.max_usage_in_bytes", "") / 1024 + slack_kb < memory_kb)
		die("the host ran out of memory, and killed the run below its limit");
	return true;
}

/* Waits a few seconds for tasks that are still on their way out. */
bool cgroup_remove(const struct lane *lane, int slot)
{
	int patience = 5000;
	char name[40];

	snprintf(name, sizeof name, NAME_FORMAT, lane->uid, slot);
	for (size_t i = 0; i < COUNT(lane->cgroups) && lane->cgroups[i] >= 0; i++)
		while (unlinkat(lane->cgroups[i], name, AT_REMOVEDIR) < 0 && errno != ENOENT)
			if (errno != EBUSY || patience-- == 0 || usleep(1000) < 0)
				return false;
	return true;
}
