#include "service/clients.h"

#include "service/board.h"
#include "service/metrics.h"

#include <sys/socket.h>

#define TICK_US 200000
#define LATE_BODY "{\"error\":{\"code\":\"timeout\",\"message\":\"the request did not arrive in time\"}}"

struct Client {
	int fd;
	ClientState state;
	gint64 deadline_us; /* 0 unless it is among the timed */
	GList link;
};

static GMutex mutex;
static GQueue timed; /* earliest deadline first */
static guint count, crowd;
static int allowed_s;
static char *late_response;

static void stop_clock(Client *client)
{
	if (client->deadline_us != 0)
		g_queue_unlink(&timed, &client->link);
	client->deadline_us = 0;
}

static void start_clock(Client *client)
{
	stop_clock(client);
	client->deadline_us = seconds_from_now(allowed_s);
	g_queue_push_tail_link(&timed, &client->link);
}

static void cut_off(Client *client)
{
	if (late_response != NULL && client->state == CLIENT_SENDING) {
		send(client->fd, late_response, strlen(late_response), MSG_DONTWAIT | MSG_NOSIGNAL);
		metrics_count_response(408);
	}
	shutdown(client->fd, SHUT_RDWR);
	stop_clock(client);
}

static gpointer keep_time(gpointer data [[maybe_unused]])
{
	for (;;) {
		Client *first;

		g_usleep(TICK_US);
		g_mutex_lock(&mutex);
		while ((first = g_queue_peek_head(&timed)) != NULL && first->deadline_us < g_get_monotonic_time())
			cut_off(first);
		g_mutex_unlock(&mutex);
	}
	return NULL;
}

void clients_start(int timeout_s, guint most, gboolean plain)
{
	allowed_s = timeout_s;
	crowd = most - most / 10;
	if (plain)
		late_response =
			g_strdup_printf("HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n"
		                        "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n" LATE_BODY,
		                        strlen(LATE_BODY));
	g_thread_unref(g_thread_new("clients", keep_time, NULL));
}

Client *client_new(int fd)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
	Client *client = g_new(Client, 1);

	if (++count > crowd && timed.head != NULL)
		cut_off(timed.head->data);
	*client = (Client){ .fd = fd, .state = CLIENT_SENDING, .link.data = client };
	start_clock(client);
	return client;
}

void client_free(Client *client)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	count--;
	stop_clock(client);
	g_free(client);
}

void client_set(Client *client, ClientState state)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	if (state == CLIENT_SERVED)
		stop_clock(client);
	else if (client->state != state)
		start_clock(client);
	client->state = state;
}
