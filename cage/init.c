/* Pid 1 of a run. It waits on nothing of the caller's while the run goes on, so no caller can stall it. */
#include "cage.h"

#include <net/if.h>
#include <sys/ioctl.h>
#include <time.h>

#define PROGRAM_PID 2 /* the first child in a new pid namespace */
#define PROGRAM_WAITS "2/schedstat"

struct run {
	const uint64_t *limits;
	struct cgroup cgroup;
	int proc;
	uint64_t started_us, cpu_before_us, queued_before_ns;
	struct reply reply;
};

static uint64_t now_us(void)
{
	struct timespec now;

	must(clock_gettime(CLOCK_MONOTONIC, &now), "read the clock");
	return now.tv_sec * 1000000ULL + now.tv_nsec / 1000;
}

/* Returns SIGCHLD, the keeper's SIGNAL_STOP, `also`, or -1 when the time is up. */
static int await_signal(int also, uint64_t timeout_us)
{
	struct timespec timeout = { (time_t)(timeout_us / 1000000), (long)(timeout_us % 1000000 * 1000) };
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGCHLD);
	sigaddset(&signals, SIGNAL_STOP);
	sigaddset(&signals, also);
	return sigtimedwait(&signals, NULL, &timeout);
}

/* Reaps orphans, but leaves the program to be looked at. */
static bool program_has_ended(void)
{
	for (;;) {
		siginfo_t child = {};

		must(waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL), "wait for the run");
		if (child.si_pid == 0 || child.si_pid == PROGRAM_PID)
			return child.si_pid != 0;
		must(waitpid(child.si_pid, NULL, __WALL), "reap an orphan");
	}
}

/* Returns END_EXIT if the program ends by itself. It sleeps for as long as no limit can be reached. */
static enum run_end supervise(const struct run *run, uint64_t cpus)
{
	int64_t cpu_left = run->limits[LIMIT_CPU_MS] * 1000, wall_left = run->limits[LIMIT_WALL_MS] * 1000;
	const uint64_t cpu_end = run->cpu_before_us + cpu_left, wall_end = run->started_us + wall_left;

	while (cpu_left > 0 && wall_left > 0) {
		if (await_signal(SIGCHLD, MIN(cpu_left / cpus + 500, (uint64_t)wall_left)) == SIGNAL_STOP)
			return program_has_ended() ? END_EXIT : END_STOPPED;
		if (program_has_ended())
			return END_EXIT;
		cpu_left = (int64_t)(cpu_end - cgroup_cpu_us(&run->cgroup));
		wall_left = (int64_t)(wall_end - now_us());
	}
	return cpu_left <= 0 ? END_CPU : END_WALL;
}

static void kill_and_measure(struct run *run)
{
	struct reply *reply = &run->reply;
	struct rusage usage;
	int status;

	/* From pid 1, this reaches the whole namespace and nothing else, and no fork slips past it. */
	must(kill(-1, SIGKILL), "kill the run");
	/* The kernel counts a wait for a CPU only once it is over, which it is for a dead program. */
	must(waitid(P_PID, PROGRAM_PID, &(siginfo_t){}, WEXITED | WNOWAIT | __WALL), "wait for the program");
	reply->ended_at_us = now_us();
	reply->wall_us = reply->ended_at_us - run->started_us;
	/* The count starts again when another thread executes a program, and so becomes the first. */
	uint64_t queued_ns = read_number(run->proc, PROGRAM_WAITS, " ");
	reply->queued_us = (queued_ns - MIN(queued_ns, run->queued_before_ns)) / 1000;
	for (pid_t pid; (pid = waitpid(-1, &status, __WALL)) > 0;)
		if (pid == PROGRAM_PID)
			reply->status = status;
	must(getrusage(RUSAGE_CHILDREN, &usage), "measure the run");
	reply->cpu_us = cgroup_cpu_us(&run->cgroup) - run->cpu_before_us;
	reply->system_us = MIN(reply->cpu_us, usage.ru_stime.tv_sec * 1000000ULL + usage.ru_stime.tv_usec);
	reply->peak_kb = usage.ru_maxrss;
}

static enum run_end cause_of_end(struct run *run, enum run_end killed_for, int gate)
{
	struct reply *reply = &run->reply;

	if (recv(gate, &reply->status, sizeof reply->status, MSG_DONTWAIT) > 0)
		return END_NO_EXEC;
	if (cgroup_hit_memory_limit(&run->cgroup, run->limits[LIMIT_MEMORY_KB]))
		return END_MEMORY;
	if (reply->cpu_us > run->limits[LIMIT_CPU_MS] * 1000)
		return END_CPU;
	if (killed_for != END_EXIT || reply->wall_us > run->limits[LIMIT_WALL_MS] * 1000)
		return killed_for != END_EXIT ? killed_for : END_WALL;
	return WIFEXITED(reply->status) ? END_EXIT : WTERMSIG(reply->status) == SIGXFSZ ? END_OUTPUT : END_SIGNAL;
}

void init_main(const struct lane *lane, const struct plan *plan, int slot)
{
	struct run run = { .limits = plan->request.limits, .reply.header.type = FRAME_ENDED };
	const bool shares = plan->request.flags & FLAG_SHARE_SCRATCH;
	struct ifreq loopback = { .ifr_name = "lo", .ifr_flags = IFF_UP };
	int gate[2], go = 0, woken;

	must(prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the run to its keeper");
	/* A process group reaches across pid namespaces, and the lane's other run has the same uid. */
	if (setpgid(0, 0) < 0 || signal(SIGCHLD, SIG_DFL) == SIG_ERR)
		must(-1, "part from the keeper");
	if (plan->request.profile == PROFILE_MPI)
		must(ioctl(socket(AF_INET, SOCK_DGRAM, 0), SIOCSIFFLAGS, &loopback), "raise the run's loopback");
	run.cgroup = cgroup_create(lane, slot, run.limits);
	int scratch = mounts_enter(lane, plan, &run.proc);
	must(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, gate), "make the gate");
	if (spawn(0, run.cgroup.version == 2 ? run.cgroup.memory : -1, NULL) == 0)
		program_main(lane, plan, run.cgroup.tasks, scratch, gate[1]);
	for (size_t i = 0; i < plan->fd_count; i++)
		close(plan->fds[i]);

	while ((woken = await_signal(SIGNAL_START, INT32_MAX)) != SIGNAL_START)
		if (woken == SIGNAL_STOP || program_has_ended())
			die("the run ended before it started; its limits may be too small");
	if (shares)
		scratch_walk(scratch, ".", lane->uid, 0);
	run.cpu_before_us = cgroup_cpu_us(&run.cgroup);
	run.queued_before_ns = read_number(run.proc, PROGRAM_WAITS, " ");
	run.started_us = now_us();
	must(write(gate[0], &go, sizeof go), "start the run");
	enum run_end killed_for = supervise(&run, lane->cpus);
	kill_and_measure(&run);
	run.reply.end = cause_of_end(&run, killed_for, gate[0]);
	if (shares) {
		drop_privilege(lane->uid); /* root never walks what a run wrote */
		scratch_walk(scratch, ".", 0, 0);
	}
	frame_send(&run.reply, sizeof run.reply, -1);
	_exit(0);
}
