/* A JetStream consumer has one filter, so each language has its own, and a thread that pulls from it. */
#include "service/worker.h"

#include "formats/languages.h"
#include "judge/toolchain.h"
#include "service/board.h"
#include "service/job.h"
#include "service/task.h"

#define PULL_MS 2000
#define BEAT_US 100000
#define REST_US 1000000
/* How long a job may wait here for a lane that another language took, before other workers may have it. */
#define HOLD_S 0.5

typedef struct {
	Broker broker;
	GThreadPool *pool;
	GMutex mutex;
	GCond changed;
	guint free_lanes;
	GQueue holders; /* of pullers that have a job and no lane, in turn */
} Worker;

typedef struct {
	Worker *worker;
	const char *route;
} Puller;

GPtrArray *worker_languages(GStrv wanted, GError **error)
{
	const GPtrArray *known = languages_all(error);
	g_autoptr(GPtrArray) ids = g_ptr_array_new();
	const char *root = g_getenv("CAGE_ROOT");

	if (known == NULL)
		return NULL;
	for (guint i = 0; wanted == NULL && i < known->len; i++)
		if (toolchain_check(known->pdata[i], root, NULL))
			g_ptr_array_add(ids, ((const Language *)known->pdata[i])->id);
	for (; wanted != NULL && *wanted != NULL; wanted++) {
		const Language *language = language_find(*wanted, error);

		if (language == NULL || !toolchain_check(language, root, error))
			return NULL;
		g_ptr_array_add(ids, language->id);
	}
	return g_steal_pointer(&ids);
}

static void run_ticket(gpointer ticket, gpointer data)
{
	Worker *worker = data;

	/* A host that fails at once would otherwise spend the deliveries of every job. */
	if (!task_run(&worker->broker, ticket))
		g_usleep(REST_US);
	natsMsg_Destroy(ticket);
	g_mutex_lock(&worker->mutex);
	worker->free_lanes++;
	g_cond_broadcast(&worker->changed);
	g_mutex_unlock(&worker->mutex);
}

static void await_free_lane(Worker *worker)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->mutex);

	while (worker->free_lanes <= worker->holders.length)
		g_cond_wait(&worker->changed, &worker->mutex);
}

static gboolean take_lane(Worker *worker, Puller *puller)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->mutex);
	gint64 until_us = seconds_from_now(HOLD_S);
	gboolean in_time = TRUE;

	g_queue_push_tail(&worker->holders, puller);
	while (in_time && (worker->free_lanes == 0 || g_queue_peek_head(&worker->holders) != puller))
		in_time = g_cond_wait_until(&worker->changed, &worker->mutex, until_us);
	g_queue_remove(&worker->holders, puller);
	worker->free_lanes -= in_time ? 1 : 0;
	if (!in_time || worker->free_lanes > 0)
		g_cond_broadcast(&worker->changed);
	return in_time;
}

/* The server makes the consumer, and may not have started yet. */
static natsSubscription *subscribe(const Puller *puller)
{
	g_autofree char *subject = g_strconcat(SUBJECT_JOBS, puller->route, NULL);
	natsSubscription *subscription = NULL;
	jsSubOptions options;

	jsSubOptions_Init(&options);
	options.Stream = STREAM;
	options.Consumer = puller->route;
	while (js_PullSubscribe(&subscription, puller->worker->broker.jetstream, subject, puller->route, NULL,
	                        &options, NULL) != NATS_OK)
		g_usleep(REST_US / 2);
	return subscription;
}

static natsMsg *pull_one(const Broker *broker, natsSubscription *subscription)
{
	natsMsgList list = {};
	natsStatus status = NATS_CONNECTION_DISCONNECTED;
	natsMsg *ticket = NULL;

	if (natsConnection_Status(broker->connection) == NATS_CONN_STATUS_CONNECTED)
		status = natsSubscription_Fetch(&list, subscription, 1, PULL_MS, NULL);
	if (status == NATS_OK)
		ticket = g_steal_pointer(&list.Msgs[0]);
	else if (status != NATS_TIMEOUT)
		g_usleep(BEAT_US);
	natsMsgList_Destroy(&list);
	return ticket;
}

static gpointer pull(gpointer data)
{
	Puller *puller = data;
	Worker *worker = puller->worker;
	natsSubscription *subscription = subscribe(puller);

	for (;;) {
		g_autoptr(natsMsg) ticket = NULL;

		await_free_lane(worker);
		await_room(g_get_tmp_dir());
		await_room(g_get_user_cache_dir());
		ticket = pull_one(&worker->broker, subscription);
		if (ticket != NULL && take_lane(worker, puller))
			g_thread_pool_push(worker->pool, g_steal_pointer(&ticket), NULL);
		else if (ticket != NULL)
			natsMsg_Nak(ticket, NULL);
	}
	return NULL;
}

static void start_puller(Worker *worker, const char *route)
{
	g_thread_unref(g_thread_new("pull", pull, g_memdup2(&(Puller){ worker, route }, sizeof(Puller))));
}

gboolean worker_run(const BrokerOptions *options, const GPtrArray *languages, guint lanes, GError **error)
{
	/* Its threads outlive a failure here. */
	static Worker worker;

	if (!lanes_warm(lanes, error) || !broker_connect(&worker.broker, options, error))
		return FALSE;
	g_message("connected to %s", options->url);
	worker.free_lanes = lanes;
	worker.pool = g_thread_pool_new(run_ticket, &worker, (int)lanes, TRUE, NULL);
	start_puller(&worker, ROUTE_ANY);
	for (guint i = 0; i < languages->len; i++)
		start_puller(&worker, languages->pdata[i]);
	while (broker_is_open(&worker.broker, error)) {
		tasks_beat(&worker.broker);
		g_usleep(BEAT_US);
	}
	return FALSE;
}
