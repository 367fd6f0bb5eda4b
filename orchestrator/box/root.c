#include "box/root.h"

#include "box/files.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>

int root_open(const char *root, const char *path)
{
	if (root == NULL)
		return open(path, O_PATH | O_CLOEXEC);

	struct open_how how = { .flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_IN_ROOT };
	auto_fd int top = open(root, O_PATH | O_DIRECTORY | O_CLOEXEC);
	long fd;

	/* Any mount or rename on the host makes the kernel give up on a path with "..". */
	do
		fd = top < 0 ? -1 : syscall(SYS_openat2, top, path, &how, sizeof how);
	while (fd < 0 && errno == EAGAIN);
	return (int)fd;
}

gboolean root_has(const char *root, const char *path)
{
	auto_fd int fd = root_open(root, path);

	return fd >= 0;
}
