#include "box/box.h"
#include "box/files.h"
#include "box/wire.h"
#include "cli/doctor.h"
#include "cli/host.h"
#include "cli/policy.h"

#include <fts.h>
#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>

#define GROUP "cagejudge"
#define OLDEST_KERNEL "5.15"
#define LEASE_FOLDER "/run/cagejudge"

static void check_kernel(Doctor *doctor)
{
	struct utsname host;

	doctor_begin(doctor, "kernel", "Linux is " OLDEST_KERNEL " or later");
	uname(&host);
	if (strverscmp(host.release, OLDEST_KERNEL) < 0)
		doctor_fault(doctor, STATUS_FAIL, "install a newer kernel, and reboot",
		             "%s lacks calls that the cage is built with", host.release);
	else
		doctor_pass(doctor, "%s", host.release);
}

static void check_setuid(Doctor *doctor)
{
	const char *repair = "sudo chown root:" GROUP " " CAGE_PROGRAM " && sudo chmod 4750 " CAGE_PROGRAM;
	struct stat status;
	struct statvfs filesystem;

	doctor_begin(doctor, "setuid", "The cage is setuid root, for its group alone");
	if (stat(CAGE_PROGRAM, &status) < 0 || statvfs(CAGE_PROGRAM, &filesystem) < 0)
		doctor_fault(doctor, STATUS_FAIL, "sudo make install", CAGE_PROGRAM " is missing");
	else if (status.st_uid != 0 || (status.st_mode & (S_ISUID | S_IWGRP | S_IWOTH | S_IXOTH)) != S_ISUID)
		doctor_fault(doctor, STATUS_FAIL, repair, CAGE_PROGRAM " has owner %u and mode %o", status.st_uid,
		             status.st_mode & 07777);
	else if ((filesystem.f_flag & ST_NOSUID) != 0)
		doctor_fault(doctor, STATUS_FAIL,
		             "sudo mount -o remount,suid \"$(findmnt -no TARGET -T " CAGE_PROGRAM
		             ")\", or install under another PREFIX",
		             CAGE_PROGRAM " is on a nosuid mount, so it gets no privilege");
	else if (getuid() != 0 && prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1)
		doctor_fault(doctor, STATUS_FAIL, "set NoNewPrivileges=no for this service or container",
		             "this process has no_new_privs, under which setuid does nothing");
	else
		doctor_pass(doctor, CAGE_PROGRAM " has mode %o", status.st_mode & 07777);
}

static void check_group(Doctor *doctor)
{
	const char *user = g_get_user_name();
	const struct group *group = getgrnam(GROUP);
	g_autofree char *join = g_strdup_printf("sudo usermod -aG " GROUP " %s, and log in again", user);

	doctor_begin(doctor, "group", "This account may call the cage");
	if (group == NULL)
		doctor_fault(doctor, STATUS_FAIL, "sudo make install", "there is no group " GROUP);
	else if (getuid() == 0 || getegid() == group->gr_gid || group_member(group->gr_gid))
		doctor_pass(doctor, "%s is %s", user, getuid() == 0 ? "the admin" : "in the group " GROUP);
	else if (g_strv_contains((const char *const *)group->gr_mem, user))
		doctor_fault(doctor, STATUS_FAIL, "log in again, or: newgrp " GROUP,
		             "%s joined " GROUP " after this session began", user);
	else
		doctor_fault(doctor, STATUS_FAIL, join, "%s is not in the group " GROUP, user);
}

static void check_policy(Doctor *doctor)
{
	const char *const paths[] = { POLICY_FILE, CAGE_PROGRAM, LIBEXEC_DIR "/filters",
		                      access(LEASE_FOLDER, F_OK) == 0 ? LEASE_FOLDER : "/run" };

	doctor_begin(doctor, "policy", "Only root can change the policy, the filters and the leases");
	for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
		g_autofree char *weak = host_untrusted_part(paths[i]);
		g_autofree char *repair =
			weak != NULL ? g_strdup_printf("sudo chown root %s && sudo chmod go-w %s", weak, weak)
				     : NULL;

		if (weak == NULL)
			continue;
		if (access(weak, F_OK) < 0)
			doctor_fault(doctor, STATUS_FAIL, "sudo make install", "%s is missing", weak);
		else
			doctor_fault(doctor, STATUS_FAIL, repair,
			             "%s is a link, or somebody else can change it; the cage will not trust it",
			             weak);
		return;
	}
	doctor_pass(doctor, POLICY_FILE);
}

static void check_v2_controllers(Doctor *doctor)
{
	g_autofree char *parent = policy_value("host", "cgroup");
	g_autofree char *controllers = parent != NULL ? host_read("%s/cgroup.controllers", parent) : NULL;
	g_auto(GStrv) names = g_strsplit(controllers != NULL ? controllers : "", " ", -1);

	if (parent == NULL)
		doctor_unknown(doctor, "[host] cgroup in " POLICY_FILE);
	else if (controllers == NULL)
		doctor_fault(doctor, STATUS_FAIL,
		             "sudo systemctl enable --now cagejudge-runs.service; without systemd, see cage(8)",
		             "the policy's cgroup %s does not exist", parent);
	else if (!g_strv_contains((const char *const *)names, "memory") ||
	         !g_strv_contains((const char *const *)names, "pids"))
		doctor_fault(doctor, STATUS_FAIL,
		             "boot with cgroup_enable=memory, and write '+memory +pids' to cgroup.subtree_control "
		             "in each parent",
		             "%s has only the controllers '%s'", parent, controllers);
	else
		doctor_pass(doctor, "v2, in %s", parent);
}

static void check_controllers(Doctor *doctor)
{
	static const char *const needed[] = { "memory", "pids", "cpuacct" };

	doctor_begin(doctor, "cgroups", "Cgroups can count memory, tasks and CPU time");
	if (host_has_cgroup_v2()) {
		check_v2_controllers(doctor);
		return;
	}
	for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
		g_autofree char *folder = host_cgroup(getpid(), needed[i]);
		g_autofree char *tasks = folder != NULL ? g_build_filename(folder, "tasks", NULL) : NULL;

		if (tasks == NULL || access(tasks, F_OK) < 0) {
			doctor_fault(
				doctor, STATUS_FAIL,
				"boot with systemd.unified_cgroup_hierarchy=1 cgroup_enable=memory",
				"the %s controller is not mounted in /sys/fs/cgroup, so that limit could not hold",
				needed[i]);
			return;
		}
	}
	doctor_pass(doctor, "v1, beneath the caller's own");
}

static gboolean has_swap_accounting(void)
{
	g_autofree char *folder =
		host_has_cgroup_v2() ? policy_value("host", "cgroup") : host_cgroup(getpid(), "memory");
	g_autofree char *limit =
		host_read("%s/%s", folder != NULL ? folder : "",
	                  host_has_cgroup_v2() ? "memory.swap.max" : "memory.memsw.limit_in_bytes");

	return limit != NULL;
}

static void check_swap(Doctor *doctor)
{
	guint64 swap_mib = host_memory_kb("SwapTotal:") / 1024;

	doctor_begin(doctor, "swap", "Memory cannot escape to swap");
	if (host_memory_kb("MemTotal:") == 0)
		doctor_unknown(doctor, "/proc/meminfo");
	else if (swap_mib == 0)
		doctor_pass(doctor, "there is no swap");
	else if (has_swap_accounting())
		doctor_fault(doctor, STATUS_WARN, "sudo swapoff -a",
		             "%" G_GUINT64_FORMAT " MiB of swap; runs get none of it, but paging disturbs timing",
		             swap_mib);
	else
		doctor_fault(doctor, STATUS_FAIL, "sudo swapoff -a, or boot with swapaccount=1",
		             "%" G_GUINT64_FORMAT
		             " MiB of swap and no swap accounting, so a run could pass its memory limit",
		             swap_mib);
}

typedef struct {
	guint64 first, count;
} Range;

static gboolean overlaps(Range a, Range b)
{
	return a.first < b.first + b.count && b.first < a.first + a.count;
}

/* Lines are NAME:FIRST:COUNT. */
static char *find_subordinate(const char *path, Range range)
{
	g_autofree char *text = host_read("%s", path);
	g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);

	for (GStrv line = lines; *line != NULL; line++) {
		g_auto(GStrv) fields = g_strsplit(*line, ":", -1);

		if (g_strv_length(fields) == 3 && overlaps(range, (Range){ g_ascii_strtoull(fields[1], NULL, 10),
		                                                           g_ascii_strtoull(fields[2], NULL, 10) }))
			return g_strdup_printf("the range of %s in %s", fields[0], path);
	}
	return NULL;
}

/* Id by id, since a directory service may not list its accounts. */
static char *find_clash(Range range)
{
	char *clash;

	for (guint64 id = range.first; id < range.first + MIN(range.count, 1024); id++) {
		const struct passwd *account = getpwuid((uid_t)id);
		const struct group *group = getgrgid((gid_t)id);

		if (account != NULL)
			return g_strconcat("the account ", account->pw_name, NULL);
		if (group != NULL)
			return g_strconcat("the group ", group->gr_name, NULL);
	}
	clash = find_subordinate("/etc/subuid", range);
	return clash != NULL ? clash : find_subordinate("/etc/subgid", range);
}

static void check_uids(Doctor *doctor)
{
	Range range = { policy_number("host", "first_uid"), policy_number("host", "lanes") };
	g_autofree char *ids = g_strdup_printf("%" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, range.first,
	                                       range.first + range.count - 1);
	g_autofree char *clash = find_clash(range);

	doctor_begin(doctor, "uids", "Nobody else has the ids of runs");
	if (range.first == 0 || range.count == 0)
		doctor_unknown(doctor, "[host] first_uid or lanes in " POLICY_FILE);
	else if (clash != NULL)
		doctor_fault(doctor, STATUS_FAIL, "choose another first_uid in " POLICY_FILE,
		             "%s overlap %s, which could signal runs and read their files", ids, clash);
	else
		doctor_pass(doctor, "%s", ids);
}

static char *find_socket_or_fifo(const char *root)
{
	FTS *walk = fts_open((char *[]){ (char *)root, NULL },
	                     FTS_PHYSICAL | FTS_COMFOLLOW | FTS_XDEV | FTS_NOCHDIR, NULL);
	char *found = NULL;

	if (walk == NULL)
		return NULL;
	for (const FTSENT *entry; found == NULL && (entry = fts_read(walk)) != NULL;)
		if (entry->fts_info == FTS_DEFAULT &&
		    (S_ISSOCK(entry->fts_statp->st_mode) || S_ISFIFO(entry->fts_statp->st_mode)))
			found = g_strdup(entry->fts_path);
	fts_close(walk);
	return found;
}

static gboolean vet_root(Doctor *doctor, const char *root)
{
	g_autofree char *found = find_socket_or_fifo(root);
	g_autofree char *quoted = found != NULL ? g_shell_quote(found) : NULL;
	g_autofree char *repair = g_strconcat("rm ", quoted, NULL);

	if (!g_file_test(root, G_FILE_TEST_IS_DIR))
		doctor_fault(doctor, STATUS_FAIL,
		             "make it with make-sysroot.sh or `cagejudge image`, or name another",
		             "the root %s is not a folder", root);
	else if (found != NULL)
		doctor_fault(doctor, STATUS_FAIL, repair,
		             "%s is a socket or a FIFO, which a read-only mount does not close", found);
	else
		return TRUE;
	return FALSE;
}

static void check_roots(Doctor *doctor)
{
	g_auto(GStrv) roots = policy_values("folders", "root");

	doctor_begin(doctor, "roots", "Roots hold no socket or FIFO");
	for (GStrv root = roots; *root != NULL; root++)
		if (!vet_root(doctor, *root))
			return;
	if (doctor->root == NULL || vet_root(doctor, doctor->root))
		doctor_pass(doctor, "%u looked through", g_strv_length(roots) + (doctor->root != NULL));
}

/* Only a run shows that namespaces, seccomp and the mount calls work here: a container may block any of them. */
static void check_run(Doctor *doctor)
{
	g_autoptr(Spec) spec = spec_new();
	g_autoptr(GError) error = NULL;
	g_autoptr(Box) box = NULL;
	g_autofree char *ending = NULL;

	doctor_begin(doctor, "cage", "A command runs in the cage, with every layer");
	spec->root = doctor->root;
	spec_add_arguments(spec, (const char *[]){ "stdbuf", "-oL", "bash", "-c", ":", NULL });
	/* A host with no free lane is news too, and not worth waiting out. */
	lane_release(lane_try_take(&error));
	box = error == NULL ? box_run(spec, NULL, &error) : NULL;
	if (box == NULL) {
		doctor_fault(doctor, STATUS_FAIL,
		             "mend the failures above; a container must be privileged, with its cgroups writable",
		             "%s", error->message);
	} else if (!usage_is_success(box_usage(box))) {
		ending = usage_describe(box_usage(box));
		doctor_fault(doctor, STATUS_FAIL, "apt install bash coreutils, in the root that runs use",
		             "stdbuf and bash, which problems' scripts need, were ended by %s", ending);
	} else {
		doctor_pass(doctor, "in %s", doctor->root != NULL ? doctor->root : "the host's system folders");
	}
}

void doctor_check_cage(Doctor *doctor)
{
	check_kernel(doctor);
	check_setuid(doctor);
	check_group(doctor);
	check_policy(doctor);
	check_controllers(doctor);
	check_swap(doctor);
	check_uids(doctor);
	check_roots(doctor);
	check_run(doctor);
}
