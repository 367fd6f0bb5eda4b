/* Who a run is, where it is kept, and that it ends. */
#include "box/files.h"
#include "canary.h"
#include "cli/host.h"
#include "cli/policy.h"
#include "outside.h"
#include "raw.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define LANES 4

static guint64 figure_of(pid_t pid, const char *key)
{
	return g_ascii_strtoull(status_of(pid, key), NULL, 10);
}

static void check_privilege(void)
{
	static const char *const sets[] = { "CapInh:", "CapPrm:", "CapEff:", "CapBnd:", "CapAmb:" };
	const Run *run = start_caged(probe("wait", NULL));
	pid_t pid = pid_of(run), bare = pid_of(start_bare(probe("wait", NULL)));
	guint uid = lane_offer(run->lane)->uid;
	const char *ids = g_strdup_printf("%u\t%u\t%u\t%u", uid, uid, uid, uid);
	guint64 our_filters = figure_of(getpid(), "Seccomp_filters:");

	expect(uid != 0 && uid != getuid() && g_str_equal(status_of(pid, "Uid:"), ids), "a run has the uids %s",
	       status_of(pid, "Uid:"));
	expect(g_str_equal(status_of(pid, "Gid:"), ids), "a run has the gids %s", status_of(pid, "Gid:"));
	expect(*status_of(pid, "Groups:") == '\0', "a run is in the groups %s", status_of(pid, "Groups:"));
	for (gsize i = 0; i < G_N_ELEMENTS(sets); i++)
		expect(g_str_equal(status_of(pid, sets[i]), "0000000000000000"), "a run has %s %s", sets[i],
		       status_of(pid, sets[i]));
	expect(figure_of(pid, "NoNewPrivs:") == 1, "a run can gain privilege by executing a program");
	expect(figure_of(pid, "Seccomp_filters:") > our_filters, "a run has no system call filter of the cage's");
	control(figure_of(bare, "Uid:") == getuid() && figure_of(bare, "Seccomp_filters:") == our_filters,
	        "a bare probe does not show the caller's uid and filters");
	pass("the host shows uid and gid %u, no other group, no capability, no_new_privs and a filter", uid);
}

static gboolean has_repeat(const guint64 *uids, guint count)
{
	for (guint i = 0; i < count; i++)
		for (guint j = 0; j < i; j++)
			if (uids[i] == uids[j])
				return TRUE;
	return FALSE;
}

static gpointer start_waiting(gpointer spec)
{
	return start_caged(spec);
}

static void check_uids(void)
{
	guint count = CLAMP(policy_number("host", "lanes"), 2, LANES);
	GThread *starters[LANES];
	guint64 uids[LANES + 1] = {};

	for (guint i = 0; i < count; i++)
		starters[i] = g_thread_new("starter", start_waiting, probe("wait", NULL));
	for (guint i = 0; i < count; i++)
		uids[i] = figure_of(pid_of(g_thread_join(starters[i])), "Uid:");
	expect(!has_repeat(uids, count), "two lanes that are alive at once have one uid");
	uids[count] = uids[0];
	control(has_repeat(uids, count + 1), "a repeated uid was not noticed");
	pass("%u lanes that started together have as many uids", count);
}

/* A child of the caller keeps the lane's socket open, so the cage must notice the death itself. */
[[noreturn]] static void be_caller(Run *run, Spec *spec, gboolean caged, const int lifeline[2])
{
	char byte;

	close(lifeline[1]);
	if (caged)
		launch_caged(run, spec);
	else
		launch_bare(run, spec);
	if (fork() != 0)
		prctl(PR_SET_PDEATHSIG, SIGKILL);
	_exit(read(lifeline[0], &byte, 1) != 0);
}

/* Starts a long sleeper from a process of its own, which lives no longer than the check. */
static Run *start_from_caller(guint64 wall_ms, gboolean caged, pid_t *caller)
{
	Spec *spec = probe("linger", "sleeping", decimal(2 * patience_ms()), NULL);
	Run *run = run_new(spec);
	int lifeline[2];

	spec->limits[LIMIT_WALL_MS] = wall_ms;
	must(pipe2(lifeline, O_CLOEXEC), "make a pipe");
	*caller = must(fork(), "fork");
	if (*caller == 0)
		be_caller(run, spec, caged, lifeline);
	close_its_ends(run);
	require_text(run, "ready");
	return run;
}

static void kill_caller(pid_t caller)
{
	must(kill(caller, SIGKILL), "kill a caller");
	must(waitpid(caller, NULL, 0), "wait for a caller");
}

static gboolean keep_waiting(gint64 since_us)
{
	g_usleep(2000);
	return g_get_monotonic_time() - since_us < patience_ms() * G_TIME_SPAN_MILLISECOND;
}

static ino_t inode_of(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 ? status.st_ino : 0;
}

static void expect_nothing_outlives_caller(void)
{
	pid_t caller, pids[8];
	const Run *run = start_from_caller(0, TRUE, &caller);
	const char *births[G_N_ELEMENTS(pids)], *cgroup = cgroup_of(pid_of(run), "memory");
	ino_t inode = g_str_equal(cgroup, cgroup_of(caller, "memory")) ? 0 : inode_of(cgroup);
	guint count = 0;
	gint64 killed_us;

	for (pid_t pid = pid_of(run); pid != caller; pid = parent_of(pid), count++) {
		require(pid > 1 && count < G_N_ELEMENTS(pids), "the run does not descend from its caller");
		expect(getuid() == 0 || (kill(pid, 0) < 0 && errno == EPERM),
		       "a caller may signal the cage's process %d", pid);
		expect(getpgid(pid) != getpgid(caller), "the cage is in its caller's process group");
		pids[count] = pid;
		births[count] = birth_of(pid);
	}
	kill_caller(caller);
	killed_us = g_get_monotonic_time();
	for (guint i = 0; i < count; i++)
		while (births[i] != NULL && g_strcmp0(birth_of(pids[i]), births[i]) == 0)
			expect(keep_waiting(killed_us), "process %d outlived its killed caller", pids[i]);
	while (inode != 0 && inode_of(cgroup) == inode)
		expect(keep_waiting(killed_us), "%s outlived its killed caller", cgroup);
}

static void check_supervision(void)
{
	pid_t caller;
	Run *run = start_from_caller(400 * settings.pace, TRUE, &caller);
	gboolean ended;

	must(kill(caller, SIGSTOP), "stop a caller");
	ended = await_text(run, NULL, patience_ms() / 3);
	kill_caller(caller);
	expect(ended, "a run went on past its wall limit while its caller was stopped");
	expect_nothing_outlives_caller();

	run = start_from_caller(0, FALSE, &caller);
	kill_caller(caller);
	control(!await_text(run, NULL, 50), "a bare sleeper did not outlive its parent");
	kill(pid_of(run), SIGKILL);
	pass("with its caller stopped, a run ended on time; with it killed, no process or cgroup stayed");
}

static void expect_own_cgroups(pid_t pid)
{
	for (const char *const *name = (const char *[]){ "memory", "pids", "cpuacct", NULL }; *name != NULL;
	     name++) {
		const char *own = cgroup_of(pid, *name);
		const char *parent =
			host_has_cgroup_v2() ? policy_value("host", "cgroup") : cgroup_of(getpid(), *name);

		expect(parent != NULL && path_is_within(own, parent) && !g_str_equal(own, parent) &&
		               !g_str_equal(own, cgroup_of(parent_of(pid), *name)),
		       "a run's %s cgroup is %s, which is not one of its own beneath %s", *name, own, parent);
	}
}

static void check_layers(void)
{
	Spec *spec = probe("nothing", NULL);
	Raw *raw = raw_open();
	const Frame *frame;
	struct reply reply;
	const Run *run;

	expect_own_cgroups(pid_of(start_caged(probe("wait", NULL))));
	spec->root = test_root();
	frame = frame_new(raw, spec);
	raw_prepare(raw, frame);
	reply = raw_tell(raw, frame, FRAME_START);
	control(await_text(frame->run, "started", 0), "a run with every layer did not start");
	expect(reply.cgroup_version == (host_has_cgroup_v2() ? 2 : 1) && reply.profile == PROFILE_TEST,
	       "a result states the wrong cgroup version or profile");
	must(rmdir(g_build_filename(spec->root, "proc", NULL)), "remove a folder");
	run = raw_run(raw, frame_new(raw, spec));
	expect_refused(run, "a root on which /proc cannot be mounted");
	expect(strstr(run->refusal, "/proc") != NULL, "a refusal does not name the layer: %s", run->refusal);
	pass("a run has cgroups of its own, on v%u; a layer that could not be set up was named, and nothing ran",
	     reply.cgroup_version);
}

static void check_leftovers(void)
{
	Run *run = run_caged(probe("detach", NULL));

	require(said(run, "beat"), "the detached child never ran");
	expect(run->hung_up, "a detached child was still alive when the result came");
	run = run_bare(probe("detach", NULL));
	g_string_truncate(run->said, 0);
	control(await_text(run, "beat", patience_ms()), "a bare probe's child did not go on");
	pass("a detached child was gone when the result came");
}

const Promise lifetime_promises[] = {
	{ "P8", "A run holds no privilege", check_privilege, NULL, NULL },
	{ "P10", "No two live lanes share a uid", check_uids, NULL, "what a killed cage left is cleared" },
	{ "P11", "A caller cannot halt supervision or leave a run behind", check_supervision, NULL, NULL },
	{ "P12", "A missing layer stops the run", check_layers, NULL, "a host that lacks a cgroup controller" },
	{ "R8", "No process outlives its run's result", check_leftovers, NULL, NULL },
	{ 0 },
};
