/* Whole frames and their descriptors, on SOCK_SEQPACKET sockets. */
#include "cage.h"

/* The caller's socket in the keeper, and the run's channel in its children. */
int report_fd = STDOUT_FILENO;

union control {
	struct cmsghdr header;
	char space[CMSG_SPACE(PROTOCOL_FDS * sizeof(int))];
};

/* Sends `fd` too, unless it is -1. It never waits: if the peer is gone or not reading, we exit. */
void frame_send(void *frame, size_t size, int fd)
{
	union control control = { .space = "" };
	struct msghdr message = { .msg_iov = &(struct iovec){ frame, size }, .msg_iovlen = 1 };

	((struct header *)frame)->version = PROTOCOL_VERSION;
	if (fd >= 0) {
		control.header = (struct cmsghdr){ CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS };
		memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
		message.msg_control = &control;
		message.msg_controllen = CMSG_SPACE(sizeof fd);
	}
	if (sendmsg(report_fd, &message, MSG_DONTWAIT | MSG_NOSIGNAL) != (ssize_t)size)
		exit(1);
}

/* Returns the size as sent: 0 at the end, and SIZE_MAX if descriptors were cut off. */
size_t frame_receive(int socket, void *frame, size_t size, int fds[PROTOCOL_FDS], size_t *fd_count)
{
	union control control;
	struct msghdr message = { NULL, 0, &(struct iovec){ frame, size }, 1, &control, sizeof control, 0 };
	ssize_t received = recvmsg(socket, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC | MSG_TRUNC);

	static_assert(sizeof control == CMSG_LEN(PROTOCOL_FDS * sizeof(int)), "no room for more than fds holds");
	*fd_count = 0;
	if (received < 0)
		return 0;
	for (struct cmsghdr *part = CMSG_FIRSTHDR(&message); part != NULL; part = CMSG_NXTHDR(&message, part)) {
		/* Anything else is a sign of socket options, and may be a descriptor that we would leak. */
		if (part->cmsg_level != SOL_SOCKET || part->cmsg_type != SCM_RIGHTS)
			die("the socket carries more than descriptors");
		*fd_count = (part->cmsg_len - CMSG_LEN(0)) / sizeof(int);
		memcpy(fds, CMSG_DATA(part), *fd_count * sizeof(int));
	}
	return (message.msg_flags & MSG_CTRUNC) != 0 ? SIZE_MAX : (size_t)received;
}

void frame_refuse(uint64_t run, int status, const char *reason)
{
	struct reply reply = { .header = { .type = FRAME_REFUSED, .run = run }, .status = status };

	memcpy(reply.reason, reason, strnlen(reason, sizeof reply.reason - 1));
	frame_send(&reply, sizeof reply, -1);
}
