/* The whole story in order: forget the caller's state, read the policy, take a lane, serve it. */
#include "cage.h"
#include "config.h"

#include <linux/keyctl.h>
#include <sys/personality.h>

#define POLICY_PATH POLICY_DIR "/cage.ini"

/* Our frames carry root's credentials, so they go only to a socket that the caller made. */
static pid_t peer_of(int fd)
{
	struct ucred peer;
	int type;

	if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){ sizeof type }) < 0 || type != SOCK_SEQPACKET ||
	    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){ sizeof peer }) < 0 || peer.uid != getuid())
		return 0;
	return peer.pid;
}

static void forget_callers_state(void)
{
	sigset_t all;

	/* With root as the real uid too, the caller cannot signal us. */
	if (setresuid(0, 0, 0) < 0 || setresgid(0, 0, 0) < 0)
		must(-1, "become root; is the cage setuid, on a mount that allows it?");
	sigfillset(&all);
	must(sigprocmask(SIG_SETMASK, &all, NULL), "block signals");
	/* All zeros is the default action on every architecture. The C library would skip its own two signals. */
	for (int number = 1; number < NSIG; number++)
		if (number != SIGKILL && number != SIGSTOP)
			must(syscall(SYS_rt_sigaction, number, (uint64_t[4]){}, NULL, 8), "reset a signal");
	must(dup2(STDIN_FILENO, STDERR_FILENO), "replace standard error");
	must(close_range(STDERR_FILENO + 1, ~0U, 0), "close stray descriptors");
	if (clearenv() != 0 || chdir("/") < 0 || (getsid(0) != getpid() && setsid() < 0) ||
	    personality(PER_LINUX) < 0 || prctl(PR_SET_DUMPABLE, 0) < 0 || prctl(PR_SET_PDEATHSIG, 0) < 0 ||
	    prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0) < 0)
		must(-1, "leave the caller's session and settings");
	umask(0);
	SET_LIMIT(CPU, RLIM_INFINITY);
	SET_LIMIT(DATA, RLIM_INFINITY);
	SET_LIMIT(AS, RLIM_INFINITY);
	SET_LIMIT(FSIZE, RLIM_INFINITY);
	must(sched_setscheduler(0, SCHED_OTHER, &(struct sched_param){}), "reset the scheduling policy");
	must(setpriority(PRIO_PROCESS, 0, 0), "reset the priority");
	/* Slack is inherited, and a large one would put off init's waking at a limit. This is the kernel's own. */
	must(prctl(PR_SET_TIMERSLACK, 50000UL), "reset the timer slack");
	/* A run that the kernel may not kill would hang at its memory limit. */
	if ((int64_t)read_number(AT_FDCWD, "/proc/self/oom_score_adj", "") < 0)
		write_file(AT_FDCWD, "/proc/self/oom_score_adj", 0, "0");
	if (syscall(SYS_keyctl, KEYCTL_JOIN_SESSION_KEYRING, NULL) < 0 && errno != ENOSYS && errno != EPERM)
		must(-1, "leave the caller's keyring");
}

static void read_policy(struct lane *lane)
{
	static const char *const profiles[] = { PROFILE_NAMES };
	static struct sock_filter code[PROFILE_COUNT][BPF_MAXINSNS];
	FILE *file = fdopen(open_trusted(POLICY_PATH, O_RDONLY), "r");
	uint64_t memory_kb = read_number(AT_FDCWD, "/proc/meminfo", "MemTotal:");
	const char *refusal = file != NULL ? policy_parse(file, memory_kb, &lane->policy) : "cannot be read";

	if (refusal != NULL || fclose(file) != 0)
		die("%s: %s", POLICY_PATH, refusal != NULL ? refusal : strerror(errno));
	if (lane->caller - lane->policy.first_uid < lane->policy.lanes)
		die("the caller's uid is one that the policy gives to runs");
	for (size_t i = 0; i < PROFILE_COUNT; i++) {
		char path[sizeof LIBEXEC_DIR + 32];

		snprintf(path, sizeof path, "%s/filters/%s.bpf", LIBEXEC_DIR, profiles[i]);
		int fd = open_trusted(path, O_RDONLY),
		    size = must(read(fd, code[i], sizeof *code), "read %s", path);
		lane->filters[i] = (struct sock_fprog){ size / sizeof **code, code[i] };
		close(fd);
	}
}

/* What every run inherits. No run can raise this network's loopback, or leave anything in it. */
static void confine_descendants(void)
{
	must(unshare(CLONE_NEWNET | CLONE_NEWUTS), "make network and uts namespaces");
	if (sethostname("cage", 4) < 0 || setdomainname("", 0) < 0)
		must(-1, "set the host name");
	for (cap_value_t capability = 0; capability < cap_max_bits(); capability++)
		must(prctl(PR_CAPBSET_DROP, capability), "empty the bounding set");
	must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "set no_new_privs");
}

int main(int argc, char **argv [[maybe_unused]])
{
	static struct lane lane;
	pid_t caller = peer_of(STDIN_FILENO);

	if (argc != 1 || caller == 0 || peer_of(STDOUT_FILENO) != caller) {
		if (setresuid(getuid(), getuid(), getuid()) == 0)
			fputs("cage is started by cagejudge, on a socket pair: try `cagejudge box`\n", stderr);
		return 2;
	}
	lane.caller = getuid();
	forget_callers_state();
	int caller_pidfd = must(pidfd_open(caller, 0), "watch the caller");
	lane.cpus = must(sysconf(_SC_NPROCESSORS_CONF), "count the CPUs");
	read_policy(&lane);
	cgroup_find_parents(&lane);
	lease_take(&lane);
	mounts_build_template(&lane);
	confine_descendants();
	lane.policy.offer.header.type = FRAME_HELLO;
	lane.policy.offer.uid = lane.uid;
	frame_send(&lane.policy.offer, sizeof lane.policy.offer, -1);
	keeper_main(&lane, caller_pidfd);
}
