#include "outside.h"

#include "box/files.h"
#include "cli/host.h"

#include <fcntl.h>

/* Fields of /proc/PID/stat, counted from the one after the name. */
enum { STAT_STATE = 0, STAT_TERMINAL = 4, STAT_START_TIME = 19 };

GArray *processes_marked(const char *mark)
{
	GArray *pids = g_array_new(FALSE, FALSE, sizeof(pid_t));
	const GPtrArray *names = folder_list(AT_FDCWD, "/proc", NULL);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		pid_t pid = (pid_t)strtol(names->pdata[i], NULL, 10);
		g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", pid);
		g_autofree char *words = NULL;
		gsize size;

		if (pid > 0 && g_file_get_contents(path, &words, &size, NULL) &&
		    memmem(words, size, mark, strlen(mark)) != NULL)
			g_array_append_val(pids, pid);
	}
	return pids;
}

static GArray *processes_of(const Run *run)
{
	GArray *pids = processes_marked(run->mark);

	require(pids->len > 0, "the probe is not to be seen in /proc; if that has hidepid, run the suite as root");
	return pids;
}

pid_t pid_of(const Run *run)
{
	const GArray *pids = processes_of(run);

	require(pids->len == 1, "the probe has %u processes, not one", pids->len);
	return g_array_index(pids, pid_t, 0);
}

guint count_tasks(const Run *run)
{
	const GArray *pids = processes_of(run);
	guint count = 0;

	for (guint i = 0; i < pids->len; i++)
		count += strtoul(status_of(g_array_index(pids, pid_t, i), "Threads:"), NULL, 10);
	return count;
}

char *status_of(pid_t pid, const char *key)
{
	char *value = host_field(host_read("/proc/%d/status", pid), key);

	return value != NULL ? value : "";
}

pid_t parent_of(pid_t pid)
{
	return (pid_t)strtol(status_of(pid, "PPid:"), NULL, 10);
}

static char *stat_field(pid_t pid, guint index)
{
	const char *text = host_read("/proc/%d/stat", pid), *name_end = text != NULL ? strrchr(text, ')') : NULL;

	return name_end != NULL ? g_strsplit(name_end + 2, " ", -1)[index] : NULL;
}

char *birth_of(pid_t pid)
{
	const char *state = stat_field(pid, STAT_STATE);

	return state != NULL && strchr("ZX", *state) == NULL ? stat_field(pid, STAT_START_TIME) : NULL;
}

gboolean has_terminal(pid_t pid)
{
	return g_strcmp0(stat_field(pid, STAT_TERMINAL), "0") != 0;
}

char *cgroup_of(pid_t pid, const char *controller)
{
	char *folder = host_cgroup(pid, controller);

	require(folder != NULL, "cannot find the %s cgroup of process %d", controller, pid);
	return folder;
}

/* See proc_pid_mountinfo(5). */
static Mount *mount_from(const char *line)
{
	GStrv fields = g_strsplit(line, " ", -1);
	const char *rest = strstr(line, " - ");
	Mount *mount = g_new(Mount, 1);

	require(rest != NULL && g_strv_length(fields) > 7, "cannot understand a mount table");
	*mount = (Mount){ .device = fields[2],
		          .source = g_strcompress(fields[3]),
		          .point = g_strcompress(fields[4]),
		          .options = g_strconcat(",", fields[5], ",", NULL),
		          .type = g_strsplit(rest + 3, " ", 2)[0],
		          .propagates = !g_str_equal(fields[6], "-") };
	return mount;
}

GPtrArray *mounts_of(pid_t pid)
{
	const char *table = host_read("/proc/%d/mountinfo", pid);
	GPtrArray *mounts = g_ptr_array_new();

	require(table != NULL, "cannot read the mount table of process %d", pid);
	for (GStrv line = g_strsplit(table, "\n", -1); *line != NULL; line++)
		g_ptr_array_add(mounts, mount_from(*line));
	return mounts;
}

const Mount *mount_at(const GPtrArray *mounts, const char *point)
{
	for (guint i = mounts->len; i > 0; i--)
		if (g_str_equal(((const Mount *)mounts->pdata[i - 1])->point, point))
			return mounts->pdata[i - 1];
	return NULL;
}

gboolean mount_is_harmless(const Mount *mount)
{
	return mount != NULL && strstr(mount->options, ",ro,") != NULL &&
	       strstr(mount->options, ",nosuid,") != NULL && strstr(mount->options, ",nodev,") != NULL;
}
