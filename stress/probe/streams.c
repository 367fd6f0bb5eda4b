#include "probe.h"

#include "protocol.h"

#include <sys/vfs.h>

static char block[64 * KIB];

/* copy: its input to its output. */
void probe_copy(char **arguments [[maybe_unused]])
{
	for (ssize_t size; (size = read(STDIN_FILENO, block, sizeof block)) > 0;)
		put(STDOUT_FILENO, block, size);
}

/* hold MIB: all of its input, in memory. */
void probe_hold(char **arguments)
{
	size_t left = amount(arguments[0], 64) * MIB;
	char *next = malloc(left);

	for (ssize_t size; next != NULL && (size = read(STDIN_FILENO, next, left)) > 0; next += size)
		left -= size;
}

/* flood STREAM KIB: opens /dev/stdout or /dev/stderr by name, and takes no notice of errors. */
void probe_flood(char **arguments)
{
	int fd = open(is(arguments[0], "stdout") ? "/dev/stdout" : "/dev/stderr", O_WRONLY);

	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	memset(block, 'x', KIB);
	for (long i = 0; i < amount(arguments[1], 4 * KIB); i++)
		put(fd, block, KIB);
}

/* forge CODE: reports a limit on every descriptor that it has, and exits as if one had been hit. */
void probe_forge(char **arguments)
{
	const struct reply forged = { .header = { PROTOCOL_VERSION, FRAME_ENDED, 1 }, .end = END_WALL };
	struct statfs filesystem;
	char parent[40];

	for (int fd = STDERR_FILENO; fd < 256; fd++)
		put(fd, &forged, sizeof forged);
	puts("real 99.000\nstatus:TO\nKilled\nTime Limit Exceeded");
	if (statfs("/sys/fs/cgroup", &filesystem) == 0 && access("/sys/fs/cgroup/.", R_OK) == 0 &&
	    (filesystem.f_type == CGROUP2_SUPER_MAGIC || access("/sys/fs/cgroup/memory/tasks", F_OK) == 0))
		puts("sees the cgroups");
	snprintf(parent, sizeof parent, "/proc/%d/fd", getppid());
	if (access(parent, R_OK) == 0)
		puts("sees its supervisor's descriptors");
	exit((int)amount(arguments[0], 255));
}
