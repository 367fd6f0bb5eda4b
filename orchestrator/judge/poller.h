/* poll() for a loop that waits for the same descriptors many thousands of times a second. */
#pragma once

#include <glib.h>

typedef struct Poller Poller;

Poller *poller_new(void);
void poller_free(Poller *poller);
/*
 * As g_poll(), for pipes, sockets and events that are each listed once. A number that stays in its place in the
 * list must stay the same file. An interrupted wait is no failure.
 */
gboolean poller_wait(Poller *poller, GPollFD *fds, guint count, int timeout_ms, GError **error);
