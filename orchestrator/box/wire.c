#include "box/wire.h"

#include "box/files.h"
#include "model/error.h"

#include <errno.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

typedef union {
	struct cmsghdr header;
	char room[CMSG_SPACE(PROTOCOL_FDS * sizeof(int))];
} Control;

static gboolean spawn_cage(Wire *wire, char **environment, int end, GError **error)
{
	posix_spawn_file_actions_t actions;
	int cause;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, end, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, end, STDOUT_FILENO);
	cause = posix_spawn(&wire->pid, CAGE_PROGRAM, &actions, NULL, (char *[]){ CAGE_PROGRAM, NULL },
	                    environment);
	posix_spawn_file_actions_destroy(&actions);
	if (cause == 0)
		return TRUE;
	wire->pid = 0;
	return fail_with(error, ERROR_HOST, "cannot start " CAGE_PROGRAM ": %s; %s", g_strerror(cause),
	                 cause == EACCES
	                         ? "this account must be in the group cagejudge, and log in again after joining"
	                         : "run `cagejudge doctor`");
}

static gboolean fail_gone(GError **error)
{
	return fail_with(error, ERROR_HOST, "the cage ended unexpectedly");
}

gboolean fail_refused(GError **error, const struct reply *reply)
{
	return fail_with(error, reply->status == EBUSY ? ERROR_BUSY : ERROR_HOST, "the cage refused: %.*s",
	                 (int)sizeof reply->reason, reply->reason);
}

static gboolean receive_hello(const Wire *wire, struct hello *offer, GError **error)
{
	union {
		struct hello hello;
		struct reply reply;
	} frame;
	ssize_t size = TEMP_FAILURE_RETRY(recv(wire->socket, &frame, sizeof frame, 0));

	if (size <= 0)
		return fail_gone(error);
	if (size == sizeof frame.reply && frame.reply.header.type == FRAME_REFUSED)
		return fail_refused(error, &frame.reply);
	if (size != sizeof frame.hello || frame.hello.header.version != PROTOCOL_VERSION)
		return fail_with(error, ERROR_HOST, CAGE_PROGRAM " is of another version; install cagejudge again");
	*offer = frame.hello;
	return TRUE;
}

gboolean wire_open(Wire *wire, char **environment, struct hello *offer, GError **error)
{
	int ends[2];
	gboolean spawned;

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
		return fail_errno(error, "cannot make a socket for the cage");
	wire->socket = ends[0];
	spawned = spawn_cage(wire, environment, ends[1], error);
	close(ends[1]);
	if (spawned && receive_hello(wire, offer, error))
		return TRUE;
	wire_close(wire);
	return FALSE;
}

void wire_close(Wire *wire)
{
	shutdown(wire->socket, SHUT_RDWR);
	close_fd(&wire->socket);
	if (wire->pid > 0)
		TEMP_FAILURE_RETRY(waitpid(wire->pid, NULL, 0));
	wire->pid = 0;
}

gboolean wire_send(const Wire *wire, const struct iovec *parts, guint part_count, const int *fds, guint fd_count,
                   GError **error)
{
	struct msghdr message = { .msg_iov = (struct iovec *)parts, .msg_iovlen = part_count };
	Control control = { .room = {} };

	if (fd_count > 0) {
		message.msg_control = &control;
		message.msg_controllen = CMSG_SPACE(fd_count * sizeof(int));
		control.header.cmsg_level = SOL_SOCKET;
		control.header.cmsg_type = SCM_RIGHTS;
		control.header.cmsg_len = CMSG_LEN(fd_count * sizeof(int));
		memcpy(control.room + CMSG_LEN(0), fds, fd_count * sizeof(int));
	}
	if (TEMP_FAILURE_RETRY(sendmsg(wire->socket, &message, MSG_NOSIGNAL)) >= 0)
		return TRUE;
	return errno == EPIPE || errno == ECONNRESET ? fail_gone(error)
	                                             : fail_errno(error, "cannot write to the cage");
}

gboolean wire_receive(const Wire *wire, struct reply *reply, int *fd, GError **error)
{
	Control control;
	struct iovec part = { reply, sizeof *reply };
	struct msghdr message = {
		.msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = CMSG_LEN(sizeof(int))
	};
	ssize_t size = TEMP_FAILURE_RETRY(recvmsg(wire->socket, &message, MSG_CMSG_CLOEXEC));

	*fd = -1;
	if (size != sizeof *reply)
		return fail_gone(error);
	if ((message.msg_flags & MSG_CTRUNC) != 0)
		return fail_with(error, ERROR_HOST, "cannot take a folder from the cage: too many open files");
	if (CMSG_FIRSTHDR(&message) != NULL)
		memcpy(fd, control.room + CMSG_LEN(0), sizeof *fd);
	return TRUE;
}
