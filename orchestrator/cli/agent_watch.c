#include "cli/agent_watch.h"

#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The parent of our parent, if ours is timeout(1); else 0. */
static pid_t caller_of_timeout(void)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/status", getppid());
	g_autofree char *status = NULL;
	const char *line;

	if (!g_file_get_contents(path, &status, NULL, NULL) || !g_str_has_prefix(status, "Name:\ttimeout\n"))
		return 0;
	line = strstr(status, "\nPPid:");
	return line != NULL ? (pid_t)g_ascii_strtoll(line + strlen("\nPPid:"), NULL, 10) : 0;
}

static gpointer die_with(gpointer pidfd)
{
	struct pollfd job = { .fd = GPOINTER_TO_INT(pidfd), .events = POLLIN };

	if (TEMP_FAILURE_RETRY(poll(&job, 1, -1)) == 1 && (job.revents & POLLIN) != 0)
		kill(getpid(), SIGTERM);
	return NULL;
}

void agent_watch_start(void)
{
	/* The agent always names the problem. A person's shell may well end before a job that it started. */
	pid_t job = g_getenv("MOJ_PROBLEM_ID") != NULL ? caller_of_timeout() : 0;
	int pidfd = job > 1 ? (int)syscall(SYS_pidfd_open, job, 0) : -1;

	if (pidfd >= 0)
		g_thread_unref(g_thread_new("agent-watch", die_with, GINT_TO_POINTER(pidfd)));
}
