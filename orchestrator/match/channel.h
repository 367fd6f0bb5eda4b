/* Lines to and from one peer, through descriptors that never block. */
#pragma once

#include "check/tokens.h"

typedef struct {
	int read_fd, write_fd; /* its own; each is -1 once that direction has closed */
	gsize line_max;
	gboolean overlong; /* a line of more than line_max bytes has come */

	GString *received, *unsent;
	gsize taken, sent; /* how much of each is done with */
	gsize open_line;   /* the size of the last line received, while it has no end */
} Channel;

/* The caller then sets the descriptors. */
Channel channel_new(gsize line_max);
void channel_clear(Channel *channel);

/* Reads once. FALSE if there was nothing. */
gboolean channel_receive(Channel *channel);
/* The next whole line, without its LF. It lasts until the next channel_receive(). */
gboolean channel_take(Channel *channel, Span *line);
/* How many bytes were received and not taken. */
gsize channel_queued(const Channel *channel);

/* Queues the line and an LF, for channel_flush(). */
void channel_send(Channel *channel, Span line);
/* Writes as much as the peer has room for. */
void channel_flush(Channel *channel);
gsize channel_unsent(const Channel *channel);
/* Gives the peer end of file. What is unsent, now or later, is dropped. */
void channel_hang_up(Channel *channel);

/* Poll these, and call channel_receive() if the first is ready. */
#define CHANNEL_POLL_FDS 2
void channel_poll_fds(const Channel *channel, gboolean reads, GPollFD fds[CHANNEL_POLL_FDS]);

static inline Span span_of(const char *text)
{
	return (Span){ text, strlen(text) };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Channel, channel_clear)
