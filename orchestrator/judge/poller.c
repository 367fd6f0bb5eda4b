#include "judge/poller.h"

#include "box/files.h"
#include "model/error.h"

#include <errno.h>
#include <sys/epoll.h>

#define EVENTS_MAX 128

struct Poller {
	int fd;
	GArray *watched; /* GPollFD */
};

Poller *poller_new(void)
{
	Poller *poller = g_new(Poller, 1);

	*poller = (Poller){ -1, g_array_new(FALSE, FALSE, sizeof(GPollFD)) };
	return poller;
}

void poller_free(Poller *poller)
{
	close_fd(&poller->fd);
	g_array_unref(poller->watched);
	g_free(poller);
}

/* Starts afresh, since a descriptor that has been closed can no longer be taken off the kernel's list. */
static gboolean watch(Poller *poller, const GPollFD *fds, guint count, GError **error)
{
	auto_fd int fd = epoll_create1(EPOLL_CLOEXEC);

	if (fd < 0)
		return fail_errno(error, "cannot watch the runs");
	for (guint i = 0; i < count; i++) {
		struct epoll_event event = { .events = fds[i].events, .data.u32 = i };

		if (fds[i].fd >= 0 && epoll_ctl(fd, EPOLL_CTL_ADD, fds[i].fd, &event) < 0)
			return fail_errno(error, "cannot watch the runs");
	}
	close_fd(&poller->fd);
	poller->fd = g_steal_fd(&fd);
	g_array_append_vals(g_array_set_size(poller->watched, 0), fds, count);
	return TRUE;
}

gboolean poller_wait(Poller *poller, GPollFD *fds, guint count, int timeout_ms, GError **error)
{
	struct epoll_event events[EVENTS_MAX];
	int ready;

	for (guint i = 0; i < count; i++)
		fds[i].revents = 0;
	if ((poller->fd < 0 || poller->watched->len != count ||
	     memcmp(poller->watched->data, fds, count * sizeof *fds) != 0) &&
	    !watch(poller, fds, count, error))
		return FALSE;
	ready = epoll_wait(poller->fd, events, EVENTS_MAX, timeout_ms);
	for (int i = 0; i < ready; i++)
		fds[events[i].data.u32].revents = (gushort)events[i].events;
	return ready >= 0 || errno == EINTR || fail_errno(error, "cannot wait for the runs");
}
