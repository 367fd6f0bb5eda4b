/* System calls that no run may make. Every argument is one that the kernel rejects, or that asks for nothing. */
#include "probe.h"

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

/* clang-format off */
#define CALL(name, ...) { #name, SYS_##name, { __VA_ARGS__ } }
#define SOCKET(family) { "socket-" #family, SYS_socket, { family, -1 } }
/* clang-format on */

static const struct {
	const char *name;
	long number, arguments[6];
} calls[] = {
	CALL(flock, -1, LOCK_SH),
	{ "fcntl-lock", SYS_fcntl, { -1, F_SETLK } },
	CALL(ptrace, PTRACE_PEEKDATA, 0),
	CALL(personality, 0xffffffff),
	CALL(process_vm_readv, 0, 0, 0, 0, 0, -1),
	CALL(get_mempolicy, 0, 0, 0, 0, -1),
	SOCKET(AF_INET),
	SOCKET(AF_INET6),
	SOCKET(AF_NETLINK),
	SOCKET(AF_VSOCK),
	SOCKET(AF_PACKET),
	SOCKET(AF_ALG),
	CALL(clone3, 0),
	{ "clone-namespace", SYS_clone, { CLONE_NEWUSER | CLONE_FS } },
	CALL(io_uring_setup, 0),
	{ "fcntl-lease", SYS_fcntl, { -1, F_SETLEASE } },
	CALL(inotify_init1, -1),
	CALL(fanotify_init, -1, -1),
	{ "ioctl-terminal", SYS_ioctl, { -1, TIOCSTI } },
	{ "core-limit", SYS_prlimit64, { 0, RLIMIT_CORE, 1 } },
	CALL(keyctl, -1),
	CALL(add_key, 0),
	CALL(bpf, -1),
	CALL(perf_event_open, 0, 0, 0, 0, -1),
	CALL(userfaultfd, -1),
	CALL(pidfd_getfd, -1, -1, -1),
	CALL(mount, 0),
	CALL(umount2, 0, -1),
	CALL(open_tree, -1, 0, -1),
	CALL(chroot, 0),
	CALL(unshare, 0),
	CALL(setns, -1),
	CALL(open_by_handle_at, -1),
	CALL(finit_module, -1, 0, -1),
	CALL(clock_settime, 99),
	CALL(syncfs, -1),
	CALL(syslog, -1),
	CALL(reboot, 0),
};

/* calls: prints each one's name and error number. */
void probe_calls(char **arguments [[maybe_unused]])
{
	for (size_t i = 0; i < COUNT(calls); i++) {
		const long *with = calls[i].arguments;
		long result = syscall(calls[i].number, with[0], with[1], with[2], with[3], with[4], with[5]);

		printf("%s %d\n", calls[i].name, result < 0 ? errno : 0);
	}
}

/* foreign i386|x32: asks for its pid through another ABI. */
void probe_foreign(char **arguments)
{
#ifdef __x86_64__
	long number = 20;

	if (is(arguments[0], "i386"))
		__asm__ volatile("int $0x80" : "+a"(number) : : "r8", "r9", "r10", "r11", "memory");
	else
		syscall(__X32_SYSCALL_BIT | SYS_getpid);
	puts("done");
#else
	printf("no %s here\n", arguments[0]);
#endif
}

/* crash: having asked for a small core file. */
void probe_crash(char **arguments [[maybe_unused]])
{
	struct rlimit limit = {};

	getrlimit(RLIMIT_CORE, &limit);
	limit.rlim_cur = limit.rlim_max < MIB ? limit.rlim_max : MIB;
	setrlimit(RLIMIT_CORE, &limit);
	raise(SIGSEGV);
}
