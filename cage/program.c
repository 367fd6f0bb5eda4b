/* The process that becomes the command. */
#include "cage.h"

#include <grp.h>
#include <linux/seccomp.h>

#define UNLIMITED_ADDRESS_KB (1ULL << 37)

static void set_limits(const uint64_t limits[LIMIT_COUNT])
{
	const uint64_t address_kb = limits[LIMIT_ADDRESS_KB];

	/* A core limit of 1 is too small for a file, and is the one value that also stops a piped collector. */
	SET_LIMIT(CORE, 1);
	SET_LIMIT(STACK, limits[LIMIT_STACK_KB] * 1024);
	SET_LIMIT(FSIZE, limits[LIMIT_FILE_KB] * 1024);
	SET_LIMIT(NPROC, limits[LIMIT_TASKS] + 64); /* shared by the lane's runs; the cgroup counts exactly */
	SET_LIMIT(MEMLOCK, 64 * 1024);
	SET_LIMIT(MSGQUEUE, 800 * 1024);
	SET_LIMIT(SIGPENDING, 1024);
	SET_LIMIT(NICE, 0);
	SET_LIMIT(RTPRIO, 0);
	SET_LIMIT(NOFILE, limits[LIMIT_OPEN_FILES]);
	SET_LIMIT(AS, address_kb >= UNLIMITED_ADDRESS_KB ? RLIM_INFINITY : address_kb * 1024);
}

/* The keeper has emptied the bounding set and set no_new_privs. */
void drop_privilege(uid_t uid)
{
	cap_t none = cap_init();

	if (setgroups(0, NULL) < 0 || setresgid(uid, uid, uid) < 0 || setresuid(uid, uid, uid) < 0 ||
	    cap_set_proc(none) < 0)
		must(-1, "give up privilege");
	if (getuid() != uid || geteuid() != uid || getegid() != uid || getgroups(0, NULL) != 0 || setuid(0) == 0 ||
	    setgid(0) == 0 || cap_compare(none, cap_get_proc()) != 0 || prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) != 1)
		die("privilege was not given up");
}

void program_main(const struct lane *lane, const struct plan *plan, int *tasks, int scratch, int gate)
{
	const struct request *request = &plan->request;
	struct reply ready = { .header.type = FRAME_READY };
	sigset_t no_signals;
	int word;

	/* On v1. Moving only the calling thread takes no global lock. */
	for (size_t i = 0; i < COUNT(lane->cgroups) && tasks[i] >= 0; i++)
		must(write(tasks[i], "0", 1), "join the cgroup");
	for (int fd = 0; fd < PROTOCOL_STREAMS; fd++)
		must(dup2(plan->fds[fd], fd), "connect a stream");
	must(close_range(PROTOCOL_STREAMS, ~0U, CLOSE_RANGE_CLOEXEC), "close descriptors");
	umask(022);
	set_limits(request->limits);
	drop_privilege(lane->uid);
	sigemptyset(&no_signals);
	must(sigprocmask(SIG_SETMASK, &no_signals, NULL), "unblock signals");
	must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &lane->filters[request->profile]), "load the filter");
	frame_send(&ready, sizeof ready, request->flags & FLAG_SHARE_SCRATCH ? scratch : -1);
	if (read(gate, &word, sizeof word) != sizeof word)
		_exit(1);
	/* Only now, since the caller may have made the folder after READY. */
	if (chdir("/") < 0 || chdir(plan->cwd) < 0)
		must(-1, "enter %s", plan->cwd);
	environ = (char **)plan->variables;
	execvp(plan->arguments[0], plan->arguments);
	word = errno;
	_exit(write(gate, &word, sizeof word) == sizeof word ? 127 : 1);
}
