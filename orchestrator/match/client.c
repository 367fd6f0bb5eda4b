#include "match/client.h"

#include "box/files.h"
#include "match/relay.h"
#include "model/error.h"
#include "report/json.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>

#define PATIENCE_S 10
#define PAUSE_US (50 * G_TIME_SPAN_MILLISECOND)
#define RUNNER_LINE_MAX ((gsize)16 * 1024 * 1024)
/* With this much unsent, the bot's lines stay in its own queue, which has a limit. */
#define BACKLOG_MAX ((gsize)64 * 1024)

typedef struct {
	const Client *client;
	Visit *visit;
	Channel *runner;
	int errors_fd;
} Session;

static int try_addresses(const struct addrinfo *address)
{
	const struct timeval patience = { .tv_sec = PATIENCE_S };

	for (; address != NULL; address = address->ai_next) {
		auto_fd int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);

		/* Linux holds connect() to the time limit of sending. */
		if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0 &&
		    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof(int)) == 0 &&
		    connect(fd, address->ai_addr, address->ai_addrlen) == 0)
			return g_steal_fd(&fd);
	}
	return -1;
}

static gboolean dial(const Client *client, Channel *runner, GError **error)
{
	g_autofree char *port = g_strdup_printf("%d", client->port);
	gint64 deadline_us = g_get_monotonic_time() + PATIENCE_S * G_TIME_SPAN_SECOND;
	struct addrinfo *addresses;
	int status = getaddrinfo(client->host, port, &(struct addrinfo){ .ai_socktype = SOCK_STREAM }, &addresses);

	if (status != 0)
		return fail_with(error, ERROR_USAGE, "%s: %s", client->host, gai_strerror(status));
	while ((runner->read_fd = try_addresses(addresses)) < 0 && g_get_monotonic_time() < deadline_us)
		g_usleep(PAUSE_US);
	if (runner->read_fd >= 0 && fcntl(runner->read_fd, F_SETFL, O_NONBLOCK) == 0)
		runner->write_fd = fcntl(runner->read_fd, F_DUPFD_CLOEXEC, 0);
	if (runner->write_fd < 0)
		fail_errno(error, "cannot connect to port %s of %s", port, client->host);
	freeaddrinfo(addresses);
	return runner->write_fd >= 0;
}

static gboolean check_runner(const Channel *runner, GError **error)
{
	return !runner->overlong || fail_with(error, ERROR_HOST, "the runner sent a line of more than 16 MiB");
}

/* Serves the socket alone, for up to `timeout_ms`. FALSE if nothing happened. */
static gboolean serve_runner(Channel *runner, gboolean reads, int timeout_ms)
{
	GPollFD fds[CHANNEL_POLL_FDS];

	channel_poll_fds(runner, reads, fds);
	if (TEMP_FAILURE_RETRY(g_poll(fds, CHANNEL_POLL_FDS, timeout_ms)) <= 0)
		return FALSE;
	channel_flush(runner);
	if (fds[0].revents != 0)
		channel_receive(runner);
	return TRUE;
}

/* The game begins when all of its players have come, however long that takes. */
static gboolean greet(const Client *client, Channel *runner, GError **error)
{
	g_autofree char *greeting = g_strdup_printf("{\"solution_id\": \"%d\"}", client->id);

	channel_send(runner, span_of(greeting));
	while (channel_queued(runner) == runner->open_line) {
		if (runner->read_fd < 0)
			return fail_with(error, ERROR_HOST, "the runner hung up before the game began");
		if (!serve_runner(runner, TRUE, -1))
			return fail_errno(error, "cannot wait for the runner");
		if (!check_runner(runner, error))
			return FALSE;
	}
	return TRUE;
}

/* FALSE if there was nothing. */
static gboolean take_errors(const Session *session)
{
	char chunk[4096];
	ssize_t count = read(session->errors_fd, chunk, sizeof chunk);
	GString *kept = session->visit->errors;

	if (count <= 0)
		return FALSE;
	g_string_append_len(kept, chunk, (gssize)MIN((gsize)count, BOX_ERRORS_MAX - kept->len));
	if (session->client->forwards_errors && channel_unsent(session->runner) < BACKLOG_MAX) {
		g_autoptr(cJSON) json = cJSON_CreateObject();
		g_autofree char *text = NULL;

		json_add(json, "error", json_string(chunk, count));
		text = json_text(json);
		channel_send(session->runner, span_of(text));
	}
	return TRUE;
}

static void pass_lines(const Session *session, Party *bot)
{
	Span line;

	for (; channel_take(session->runner, &line); session->visit->received++)
		channel_send(&bot->channel, line);
	channel_flush(session->runner);
	while ((bot->has_ended || channel_unsent(session->runner) < BACKLOG_MAX) && party_take(bot, &line)) {
		channel_send(session->runner, line);
		session->visit->sent++;
	}
}

static gboolean converse(const Session *session, Relay *relay, GError **error)
{
	Party *bot = relay->bots->pdata[0];

	for (pass_lines(session, bot); session->runner->read_fd >= 0 && !bot->has_ended; pass_lines(session, bot)) {
		GPollFD fds[RELAY_EXTRA_FDS] = { [CHANNEL_POLL_FDS] = { session->errors_fd, G_IO_IN, 0 } };

		channel_poll_fds(session->runner, TRUE, fds);
		if (!relay_wait(relay, fds, RELAY_EXTRA_FDS, 0, error))
			return FALSE;
		if (fds[0].revents != 0)
			channel_receive(session->runner);
		if (fds[CHANNEL_POLL_FDS].revents != 0)
			take_errors(session);
		if (!check_runner(session->runner, error))
			return FALSE;
	}
	if (bot->has_ended && !usage_is_success(box_usage(bot->box)))
		party_forfeit(bot, FORFEIT_EXITED, usage_describe(box_usage(bot->box)));
	if (!relay_finish(relay, error))
		return FALSE;
	while (take_errors(session))
		continue;
	session->visit->forfeit = bot->forfeit;
	session->visit->detail = g_strdup(bot->detail);
	return TRUE;
}

/* A socket that is closed with input unread is reset, and loses what it has yet to deliver. */
static void take_leave(Channel *runner)
{
	gint64 deadline_us = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
	Span line;

	while (channel_unsent(runner) > 0 && serve_runner(runner, FALSE, PATIENCE_S * 1000))
		continue;
	shutdown(runner->write_fd, SHUT_WR);
	channel_hang_up(runner);
	while (runner->read_fd >= 0 && !runner->overlong && g_get_monotonic_time() < deadline_us) {
		serve_runner(runner, TRUE, PAUSE_US / G_TIME_SPAN_MILLISECOND);
		while (channel_take(runner, &line))
			continue;
	}
}

static gboolean play(const Client *client, const Entrant *bot, Channel *runner, Visit *visit, GError **error)
{
	g_autoptr(GPtrArray) bots = g_ptr_array_new();
	int ends[2];

	if (!table_pipe(ends, error))
		return FALSE;

	auto_fd int ours = ends[0];
	auto_fd int theirs = ends[1];
	g_autoptr(Relay) relay = NULL;

	fcntl(ours, F_SETFL, O_NONBLOCK);
	g_ptr_array_add(bots, (gpointer)bot);
	relay = relay_start(&client->terms, NULL, bots, theirs, error);
	return relay != NULL && converse(&(Session){ client, visit, runner, ours }, relay, error);
}

gboolean client_play(const Client *client, const Entrant *bot, Visit *visit, GError **error)
{
	g_auto(Channel) runner = channel_new(RUNNER_LINE_MAX);

	visit->errors = g_string_new(NULL);
	if (!bot->build->ok) {
		visit->forfeit = FORFEIT_COMPILE_ERROR;
		return TRUE;
	}
	if (!dial(client, &runner, error) || !greet(client, &runner, error) ||
	    !play(client, bot, &runner, visit, error))
		return FALSE;
	take_leave(&runner);
	return TRUE;
}

void visit_clear(Visit *visit)
{
	g_free(visit->detail);
	if (visit->errors != NULL)
		g_string_free(visit->errors, TRUE);
}
