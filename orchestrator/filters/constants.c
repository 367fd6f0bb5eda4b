#include "filters/constants.h"

#include "model/error.h"

#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/netlink.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>

#define NAMED(name) { #name, name }

static const struct {
	const char *name;
	guint64 value;
} constants[] = {
	NAMED(ADDR_NO_RANDOMIZE),
	NAMED(AF_INET),
	NAMED(AF_INET6),
	NAMED(AF_NETLINK),
	NAMED(AF_UNIX),
	NAMED(CLONE_NEWCGROUP),
	NAMED(CLONE_NEWIPC),
	NAMED(CLONE_NEWNET),
	NAMED(CLONE_NEWNS),
	NAMED(CLONE_NEWPID),
	NAMED(CLONE_NEWUSER),
	NAMED(CLONE_NEWUTS),
	NAMED(EAFNOSUPPORT),
	NAMED(EOPNOTSUPP),
	NAMED(FIOCLEX),
	NAMED(FIONBIO),
	NAMED(FIONCLEX),
	NAMED(FIONREAD),
	NAMED(F_ADD_SEALS),
	NAMED(F_DUPFD),
	NAMED(F_DUPFD_CLOEXEC),
	NAMED(F_GETFD),
	NAMED(F_GETFL),
	NAMED(F_GETLK),
	NAMED(F_GETPIPE_SZ),
	NAMED(F_GET_SEALS),
	NAMED(F_OFD_GETLK),
	NAMED(F_OFD_SETLK),
	NAMED(F_OFD_SETLKW),
	NAMED(F_SETFD),
	NAMED(F_SETFL),
	NAMED(F_SETLK),
	NAMED(F_SETLKW),
	NAMED(F_SETPIPE_SZ),
	NAMED(NETLINK_ROUTE),
	NAMED(PER_LINUX),
	NAMED(PR_CAPBSET_READ),
	NAMED(PR_GET_DUMPABLE),
	NAMED(PR_GET_NAME),
	NAMED(PR_GET_NO_NEW_PRIVS),
	NAMED(PR_GET_PDEATHSIG),
	NAMED(PR_SET_DUMPABLE),
	NAMED(PR_SET_NAME),
	NAMED(PR_SET_PDEATHSIG),
	NAMED(PR_SET_PTRACER),
	NAMED(PTRACE_ATTACH),
	NAMED(PTRACE_CONT),
	NAMED(PTRACE_DETACH),
	NAMED(PTRACE_GETREGSET),
	NAMED(PTRACE_KILL),
	NAMED(RLIMIT_AS),
	NAMED(RLIMIT_CPU),
	NAMED(RLIMIT_DATA),
	NAMED(RLIMIT_FSIZE),
	NAMED(RLIMIT_MEMLOCK),
	NAMED(RLIMIT_NOFILE),
	NAMED(RLIMIT_NPROC),
	NAMED(RLIMIT_RSS),
	NAMED(RLIMIT_STACK),
	NAMED(SIOCGIFADDR),
	NAMED(SIOCGIFCONF),
	NAMED(SIOCGIFFLAGS),
	NAMED(SIOCGIFHWADDR),
	NAMED(SIOCGIFINDEX),
	NAMED(SIOCGIFMTU),
	NAMED(SIOCGIFNAME),
	NAMED(SIOCGIFNETMASK),
	NAMED(TCGETS),
	NAMED(TCGETS2),
	NAMED(TIOCGPGRP),
	NAMED(TIOCGWINSZ),
	NAMED(EPERM),
	NAMED(EACCES),
	NAMED(EINVAL),
	NAMED(ENOTTY),
};

gboolean constant_parse(const char *word, guint64 *value, GError **error)
{
	char *end;

	for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
		if (strcmp(word, constants[i].name) == 0) {
			*value = constants[i].value;
			return TRUE;
		}
	errno = 0;
	*value = g_ascii_strtoull(word, &end, 0);
	return (g_ascii_isdigit(*word) && *end == '\0' && errno == 0) ||
	       fail_with(error, ERROR_PROBLEM, "'%s' is neither a number nor a known constant", word);
}
