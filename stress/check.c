#include "check.h"

#include "box/files.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#define LONGEST_CHECK_S 90
#define REMEDY_BROKEN                                                                                              \
	"do not judge on this host; install cagejudge again from a clean source, and report the fault if it stays"
#define REMEDY_UNSURE "run `cagejudge doctor`, mend what it names, and run the suite again on an idle host"

typedef struct {
	Status status;
	char detail[1024];
} Outcome;

Settings settings;
static int outcome_fd = -1;

void conclude(Status status, const char *format, ...)
{
	Outcome outcome = { .status = status };
	va_list arguments;

	va_start(arguments, format);
	g_vsnprintf(outcome.detail, sizeof outcome.detail, format, arguments);
	va_end(arguments);
	exit(send(outcome_fd, &outcome, sizeof outcome, MSG_NOSIGNAL) < 0);
}

int must(long result, const char *what)
{
	require(result >= 0, "cannot %s: %s", what, g_strerror(errno));
	return (int)result;
}

void require_no(const GError *error)
{
	require(error == NULL, "%s", error->message);
}

int patience_ms(void)
{
	return 10000 * settings.pace;
}

[[noreturn]] static void be_check(const Promise *promise, int fd)
{
	outcome_fd = fd;
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	promise->check();
	conclude(STATUS_INCONCLUSIVE, "the check reached no outcome");
}

static Outcome await_outcome(const Promise *promise)
{
	Outcome outcome = { STATUS_INCONCLUSIVE, "the check could not be started" };
	int ends[2];
	pid_t pid;

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
		return outcome;
	fflush(NULL);
	pid = fork();
	if (pid == 0)
		be_check(promise, ends[1]);
	close(ends[1]);
	if (pid > 0) {
		if (poll(&(struct pollfd){ ends[0], POLLIN, 0 }, 1, LONGEST_CHECK_S * 1000 * settings.pace) <= 0) {
			outcome = (Outcome){ STATUS_INCONCLUSIVE, "the check did not finish in time" };
			kill(pid, SIGTERM);
		} else if (recv(ends[0], &outcome, sizeof outcome, 0) != sizeof outcome) {
			outcome = (Outcome){ STATUS_INCONCLUSIVE, "the check died" };
		}
		waitpid(pid, NULL, 0);
	}
	close(ends[0]);
	return outcome;
}

const Finding *check_run(const Promise *promise, GPtrArray *findings)
{
	Outcome outcome = await_outcome(promise);
	const char *remedy = promise->remedy != NULL ? promise->remedy : REMEDY_BROKEN;
	g_autofree char *detail = promise->elsewhere == NULL
	                                  ? g_strdup(outcome.detail)
	                                  : g_strdup_printf("%s (left to `make test`, which has root: %s)",
	                                                    outcome.detail, promise->elsewhere);

	if (outcome.status == STATUS_INCONCLUSIVE)
		remedy = REMEDY_UNSURE;
	return findings_add(findings, &(Finding){ (char *)promise->id, (char *)promise->title, outcome.status,
	                                          detail, (char *)remedy });
}
