#include "match/channel.h"

#include "box/files.h"

#include <errno.h>

#define READ_BYTES ((gsize)64 * 1024)

Channel channel_new(gsize line_max)
{
	return (Channel){ .read_fd = -1,
		          .write_fd = -1,
		          .line_max = line_max,
		          .received = g_string_new(NULL),
		          .unsent = g_string_new(NULL) };
}

void channel_clear(Channel *channel)
{
	close_fd(&channel->read_fd);
	close_fd(&channel->write_fd);
	g_string_free(channel->received, TRUE);
	g_string_free(channel->unsent, TRUE);
}

/* Waiting for half of it keeps the copying in proportion to the traffic. */
static void drop_front(GString *buffer, gsize *done)
{
	if (*done >= buffer->len - *done) {
		g_string_erase(buffer, 0, (gssize)*done);
		*done = 0;
	}
}

static void measure_lines(Channel *channel, const char *at, const char *end)
{
	for (const char *newline; (newline = memchr(at, '\n', end - at)) != NULL; at = newline + 1) {
		channel->overlong |= channel->open_line + (newline - at) > channel->line_max;
		channel->open_line = 0;
	}
	channel->open_line += end - at;
	channel->overlong |= channel->open_line > channel->line_max;
}

gboolean channel_receive(Channel *channel)
{
	char buffer[READ_BYTES];
	ssize_t count = TEMP_FAILURE_RETRY(read(channel->read_fd, buffer, sizeof buffer));

	if (count == 0 || (count < 0 && errno != EAGAIN))
		close_fd(&channel->read_fd);
	if (count <= 0)
		return FALSE;
	measure_lines(channel, buffer, buffer + count);
	drop_front(channel->received, &channel->taken);
	g_string_append_len(channel->received, buffer, count);
	return TRUE;
}

gsize channel_queued(const Channel *channel)
{
	return channel->received->len - channel->taken;
}

gboolean channel_take(Channel *channel, Span *line)
{
	const char *start = channel->received->str + channel->taken;
	const char *newline = memchr(start, '\n', channel_queued(channel) - channel->open_line);

	if (newline == NULL)
		return FALSE;
	*line = (Span){ start, newline - start };
	channel->taken += line->size + 1;
	return TRUE;
}

void channel_send(Channel *channel, Span line)
{
	if (channel->write_fd < 0)
		return;
	g_string_append_len(channel->unsent, line.text, (gssize)line.size);
	g_string_append_c(channel->unsent, '\n');
}

gsize channel_unsent(const Channel *channel)
{
	return channel->unsent->len - channel->sent;
}

void channel_flush(Channel *channel)
{
	ssize_t count;

	if (channel_unsent(channel) == 0)
		return;
	count = write(channel->write_fd, channel->unsent->str + channel->sent, channel_unsent(channel));
	if (count < 0 && errno != EAGAIN && errno != EINTR)
		channel_hang_up(channel);
	channel->sent += MAX(count, 0);
	drop_front(channel->unsent, &channel->sent);
}

void channel_hang_up(Channel *channel)
{
	close_fd(&channel->write_fd);
	g_string_truncate(channel->unsent, 0);
	channel->sent = 0;
}

void channel_poll_fds(const Channel *channel, gboolean reads, GPollFD fds[CHANNEL_POLL_FDS])
{
	fds[0] = (GPollFD){ .fd = reads ? channel->read_fd : -1, .events = G_IO_IN };
	fds[1] = (GPollFD){ .fd = channel_unsent(channel) > 0 ? channel->write_fd : -1, .events = G_IO_OUT };
}
