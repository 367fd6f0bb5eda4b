/* One cage process, and frames to and from it; see cage-protocol(7). */
#pragma once

#include "config.h"
#include "protocol.h"

#include <glib.h>
#include <sys/uio.h>

#define CAGE_PROGRAM LIBEXEC_DIR "/cage"
#define POLICY_FILE POLICY_DIR "/cage.ini"

typedef struct {
	pid_t pid;
	int socket;
} Wire;

/* The cage takes no notice of its environment; only the check of that gives it one. */
gboolean wire_open(Wire *wire, char **environment, struct hello *offer, GError **error);
/* Returns once the cage has cleaned up and gone. */
void wire_close(Wire *wire);
gboolean wire_send(const Wire *wire, const struct iovec *parts, guint part_count, const int *fds, guint fd_count,
                   GError **error);
/* *fd becomes the descriptor that came with the reply, or -1. */
gboolean wire_receive(const Wire *wire, struct reply *reply, int *fd, GError **error);
/* Turns a REFUSED frame into an error. */
gboolean fail_refused(GError **error, const struct reply *reply);
