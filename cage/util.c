/* Dying, small files and child processes. */
#include "cage.h"

#include <linux/sched.h>
#include <stdarg.h>

#define FORMAT_INTO(text, format)                                                                                  \
	va_list arguments;                                                                                         \
	va_start(arguments, format);                                                                               \
	int length [[maybe_unused]] = vsnprintf(text, sizeof text, format, arguments);                             \
	va_end(arguments)

void die(const char *format, ...)
{
	char reason[256];
	FORMAT_INTO(reason, format);

	frame_refuse(0, 0, reason);
	exit(1);
}

/* Passes on the result of a system call, or dies naming the step and errno. */
int must(long result, const char *format, ...)
{
	if (result >= 0)
		return (int)result;
	const char *cause = strerror(errno);
	char step[200];
	FORMAT_INTO(step, format);
	die("cannot %s: %s", step, cause);
}

void write_file(int dir, const char *path, int flags, const char *format, ...)
{
	int fd = must(openat(dir, path, O_WRONLY | O_CLOEXEC | flags, 0444), "open %s", path);
	char text[80];
	FORMAT_INTO(text, format);

	if (must(write(fd, text, strlen(text)), "write %s", path) != length)
		die("cannot write all of %s", path);
	close(fd);
}

/* The number that follows `key` in a small file of the kernel's. */
uint64_t read_number(int dir, const char *path, const char *key)
{
	int fd = must(openat(dir, path, O_RDONLY | O_CLOEXEC), "open %s", path);
	char text[512] = "";

	must(read(fd, text, sizeof text - 1), "read %s", path);
	close(fd);
	if (strstr(text, key) == NULL)
		die("%s lacks a field", path);
	return strtoull(strstr(text, key) + strlen(key), NULL, 10);
}

int trusted(int fd, const char *name)
{
	struct stat status;

	must(fstat(must(fd, "open %s", name), &status), "examine %s", name);
	if (status.st_uid != 0 || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
		die("%s and the folders above it must be root's, writable by nobody else, and no links", name);
	return fd;
}

/* Opens an absolute path that only root can have chosen the meaning of. */
int open_trusted(const char *path, int flags)
{
	int fd = trusted(open("/", O_PATH | O_CLOEXEC), "/");

	for (const char *part = path + 1, *end = path; *end != '\0'; part = end + 1) {
		int parent = fd;

		end = strchrnul(part, '/');
		int access = (*end == '/' ? O_PATH : flags) | O_NOFOLLOW | O_CLOEXEC;
		fd = trusted(openat(parent, strndupa(part, end - part), access), path);
		close(parent);
	}
	return fd;
}

/* Forks with clone flags, and into a v2 cgroup unless that is -1. */
pid_t spawn(uint64_t flags, int cgroup, int *pidfd)
{
	struct clone_args arguments = { .pidfd = (uintptr_t)pidfd,
		                        .exit_signal = SIGCHLD,
		                        .cgroup = MAX(cgroup, 0) };
	cpu_set_t cpus;

	arguments.flags = flags | (cgroup >= 0 ? CLONE_INTO_CGROUP : 0) | (pidfd != NULL ? CLONE_PIDFD : 0);
	must(sched_getaffinity(0, sizeof cpus, &cpus), "read the CPU affinity");
	pid_t child = must(syscall(SYS_clone3, &arguments, sizeof arguments), "make namespaces and a process");
	/* Entering another cpuset widens the affinity. */
	if (child == 0 && cgroup >= 0)
		must(sched_setaffinity(0, sizeof cpus, &cpus), "keep the CPU affinity");
	return child;
}
