#include "box/lane.h"

#include "box/files.h"
#include "box/sandbox.h"
#include "model/error.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Lane {
	Cage cage;
	cpu_set_t affinity;
	gboolean idle;
};

static GMutex mutex;
static GSList *lanes;
static pid_t owner;

/* Other threads may still hold lanes, so nothing is closed or freed. The cages clean up side by side. */
static void end_lanes(void)
{
	g_autoptr(GMutexLocker) locker = NULL;

	if (getpid() != owner)
		return;
	locker = g_mutex_locker_new(&mutex);
	for (const GSList *link = lanes; link != NULL; link = link->next)
		shutdown(((Lane *)link->data)->cage.wire.socket, SHUT_WR);
	for (const GSList *link = lanes; link != NULL; link = link->next)
		TEMP_FAILURE_RETRY(waitpid(((Lane *)link->data)->cage.wire.pid, NULL, 0));
}

static Lane *lane_new(const cpu_set_t *affinity, GError **error)
{
	g_autofree Lane *lane = g_new0(Lane, 1);

	lane->affinity = *affinity;
	if (!wire_open(&lane->cage.wire, (char *[]){ NULL }, &lane->cage.offer, error))
		return NULL;
	g_mutex_lock(&mutex);
	if (owner == 0) {
		owner = getpid();
		(void)atexit(end_lanes);
	}
	lanes = g_slist_prepend(lanes, lane);
	g_mutex_unlock(&mutex);
	return g_steal_pointer(&lane);
}

static void lane_free(Lane *lane)
{
	g_mutex_lock(&mutex);
	lanes = g_slist_remove(lanes, lane);
	g_mutex_unlock(&mutex);
	wire_close(&lane->cage.wire);
	g_free(lane);
}

/* NULL takes one of any affinity. */
static Lane *take_idle(const cpu_set_t *affinity)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	for (const GSList *link = lanes; link != NULL; link = link->next) {
		Lane *lane = link->data;

		if (lane->idle && (affinity == NULL || CPU_EQUAL(affinity, &lane->affinity))) {
			lane->idle = FALSE;
			return lane;
		}
	}
	return NULL;
}

static gboolean is_alive(const Lane *lane)
{
	return !lane->cage.broken &&
	       poll(&(struct pollfd){ .fd = lane->cage.wire.socket, .events = POLLRDHUP }, 1, 0) == 0;
}

Lane *lane_try_take(GError **error)
{
	cpu_set_t affinity;
	Lane *lane;

	CPU_ZERO(&affinity);
	sched_getaffinity(0, sizeof affinity, &affinity);
	while ((lane = take_idle(&affinity)) != NULL) {
		if (is_alive(lane))
			return lane;
		lane_free(lane);
	}
	return lane_new(&affinity, error);
}

Lane *lane_take(GError **error)
{
	Patience patience = {};

	for (;;) {
		GError *cause = NULL;
		Lane *lane = lane_try_take(&cause);

		if (lane != NULL || !patience_wait(&patience, cause, error))
			return lane;
		/* The host's last lane may be ours, idle on other CPUs. */
		lane = take_idle(NULL);
		if (lane != NULL)
			lane_free(lane);
	}
}

void lane_release(Lane *lane)
{
	if (lane == NULL)
		return;
	if (lane->cage.broken) {
		lane_free(lane);
		return;
	}
	g_mutex_lock(&mutex);
	lane->idle = TRUE;
	g_mutex_unlock(&mutex);
}

void lanes_drop_spares(void)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	for (const GSList *link = lanes; link != NULL; link = link->next)
		if (((Lane *)link->data)->idle)
			cage_drop_spare(&((Lane *)link->data)->cage);
}

Cage *lane_cage(Lane *lane)
{
	return &lane->cage;
}

const struct hello *lane_offer(const Lane *lane)
{
	return &lane->cage.offer;
}

int folders_find(const struct folders *folders, const char *path)
{
	for (guint i = 0; i < folders->count; i++)
		if (strcmp(folders->paths[i], path) == 0)
			return (int)i;
	return -1;
}

int folders_enclosing(const struct folders *folders, const char *path)
{
	for (guint i = 0; i < folders->count; i++)
		if (path_is_within(path, folders->paths[i]))
			return (int)i;
	return -1;
}
