#include "service/dispatch.h"

#include "formats/languages.h"
#include "service/job.h"

#define AUDIT_S 2
#define BATCH 500

typedef struct {
	Service *service;
	Broker broker;
	GHashTable *routes;  /* those known to have a consumer */
	gint64 published_to; /* every job up to this id has been offered to JetStream */
} Dispatch;

typedef struct {
	gint64 id;
	const char *route; /* interned */
} Ticket;

static gboolean ensure_stream(Dispatch *dispatch, GError **error)
{
	jsCtx *jetstream = dispatch->broker.jetstream;
	jsStreamConfig config;
	natsStatus status;
	jsErrCode code = 0;

	jsStreamConfig_Init(&config);
	config.Name = STREAM;
	config.Subjects = (const char *[]){ SUBJECT_JOBS "*" };
	config.SubjectsLen = 1;
	config.Retention = js_WorkQueuePolicy;
	status = js_AddStream(NULL, jetstream, &config, NULL, &code);
	/* An admin may have given it replicas. */
	return code == JSStreamNameExistErr || broker_check(status, "make the JetStream stream " STREAM, error);
}

/* The server counts deliveries itself: JetStream also counts those to a worker that never began, and drops a job in
 * silence. */
static gboolean ensure_consumer(Dispatch *dispatch, const char *route, GError **error)
{
	g_autofree char *subject = g_strconcat(SUBJECT_JOBS, route, NULL);
	jsConsumerConfig config;

	if (g_hash_table_contains(dispatch->routes, route))
		return TRUE;
	jsConsumerConfig_Init(&config);
	config.Durable = route;
	config.FilterSubject = subject;
	config.AckPolicy = js_AckExplicit;
	config.AckWait = (int64_t)dispatch->service->settings.lease_s * 1000 * 1000 * 1000;
	config.MaxDeliver = -1;
	config.MaxWaiting = config.MaxAckPending = 100000;
	if (!broker_check(js_AddConsumer(NULL, dispatch->broker.jetstream, STREAM, &config, NULL, NULL),
	                  "make a JetStream consumer", error))
		return FALSE;
	return g_hash_table_add(dispatch->routes, (gpointer)g_intern_string(route));
}

static gboolean set_up(Dispatch *dispatch, GError **error)
{
	const GPtrArray *languages = languages_all(error);
	gboolean ok =
		languages != NULL && ensure_stream(dispatch, error) && ensure_consumer(dispatch, ROUTE_ANY, error);

	for (guint i = 0; ok && i < languages->len; i++)
		ok = ensure_consumer(dispatch, ((const Language *)languages->pdata[i])->id, error);
	return ok;
}

static GArray *read_tickets(Dispatch *dispatch, gint64 after, gint64 up_to, gint64 most, GError **error)
{
	g_autoptr(GArray) tickets = g_array_new(FALSE, FALSE, sizeof(Ticket));
	g_autoptr(Session) session = session_begin(dispatch->service->database, SESSION_READ);
	gboolean more =
		session_run(session, "SELECT id, route FROM jobs WHERE id > ? AND id <= ? ORDER BY id LIMIT ?",
	                    "iii", after, up_to, most);

	for (; more; more = session_next(session))
		g_array_append_vals(
			tickets,
			&(Ticket){ session_integer(session, 0), g_intern_string(session_text(session, 1)) }, 1);
	return session_commit(session, error) ? g_steal_pointer(&tickets) : NULL;
}

static gboolean publish(Dispatch *dispatch, const Ticket *ticket, GError **error)
{
	g_autofree char *subject = g_strconcat(SUBJECT_JOBS, ticket->route, NULL);
	g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, ticket->id);

	return ensure_consumer(dispatch, ticket->route, error) &&
	       broker_check(js_Publish(NULL, dispatch->broker.jetstream, subject, id, (int)strlen(id), NULL, NULL),
	                    "queue a job", error);
}

static gboolean publish_new(Dispatch *dispatch, GError **error)
{
	for (;;) {
		g_autoptr(GArray) tickets =
			read_tickets(dispatch, dispatch->published_to, G_MAXINT64, BATCH, error);

		for (guint i = 0; tickets != NULL && i < tickets->len; i++) {
			if (!publish(dispatch, &g_array_index(tickets, Ticket, i), error))
				return FALSE;
			dispatch->published_to = g_array_index(tickets, Ticket, i).id;
		}
		if (tickets == NULL || tickets->len < BATCH)
			return tickets != NULL;
	}
}

static gint64 count_published(Dispatch *dispatch, const char *route)
{
	g_autoptr(Session) session = session_begin(dispatch->service->database, SESSION_READ);

	return session_run(session, "SELECT count(*) FROM jobs WHERE route = ? AND id <= ?", "ti", route,
	                   dispatch->published_to)
	               ? session_integer(session, 0)
	               : 0;
}

/*
 * A job leaves the database before it leaves JetStream, and JetStream is asked first, so it can hold fewer only if
 * it has lost some. Then all are queued again: a spare ticket costs one call.
 */
static gboolean audit_route(Dispatch *dispatch, const char *route, const GArray *tickets, GError **error)
{
	g_autoptr(jsConsumerInfo) info = NULL;
	gint64 held;

	if (!ensure_consumer(dispatch, route, error) ||
	    !broker_check(js_GetConsumerInfo(&info, dispatch->broker.jetstream, STREAM, route, NULL, NULL),
	                  "read a JetStream consumer", error))
		return FALSE;
	held = (gint64)info->NumPending + info->NumAckPending;
	if (held >= count_published(dispatch, route))
		return TRUE;
	g_message("NATS lacks some jobs in %s; they are queued again", route);
	for (guint i = 0; i < tickets->len; i++) {
		const Ticket *ticket = &g_array_index(tickets, Ticket, i);

		if (ticket->route == route && !board_is_running(dispatch->service->board, ticket->id, NULL) &&
		    !publish(dispatch, ticket, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean audit(Dispatch *dispatch, GError **error)
{
	g_autoptr(GArray) tickets = read_tickets(dispatch, 0, dispatch->published_to, -1, error);
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	/* This one is asked after even when there are no jobs, so that a broker's loss shows at once. */
	gboolean ok = tickets != NULL && audit_route(dispatch, g_intern_static_string(ROUTE_ANY), tickets, error);

	g_hash_table_add(seen, (gpointer)g_intern_static_string(ROUTE_ANY));
	for (guint i = 0; ok && i < tickets->len; i++) {
		const char *route = g_array_index(tickets, Ticket, i).route;

		ok = !g_hash_table_add(seen, (gpointer)route) || audit_route(dispatch, route, tickets, error);
	}
	return ok;
}

/* Jobs from before this start are probably in JetStream still; the first audit tells. */
static gint64 last_job(Database *database)
{
	g_autoptr(Session) session = session_begin(database, SESSION_READ);

	return session_run(session, "SELECT max(id) FROM jobs", "") ? session_integer(session, 0) : 0;
}

static gboolean take_turn(Dispatch *dispatch, gint64 *audit_at_us, GError **error)
{
	if (natsConnection_Status(dispatch->broker.connection) != NATS_CONN_STATUS_CONNECTED)
		return broker_check(NATS_CONNECTION_DISCONNECTED, "queue jobs", error);
	if (g_hash_table_size(dispatch->routes) == 0 && !set_up(dispatch, error))
		return FALSE;
	if (g_get_monotonic_time() >= *audit_at_us) {
		if (!audit(dispatch, error))
			return FALSE;
		*audit_at_us = seconds_from_now(AUDIT_S);
	}
	return publish_new(dispatch, error);
}

gboolean dispatch_run(Service *service, const BrokerOptions *options, GError **error)
{
	/* The threads that answer calls outlive a failure here. */
	static Dispatch dispatch;
	g_autoptr(Watch) watch = watch_new(service->board, TOPIC_JOBS);
	gint64 audit_at_us = 0;

	dispatch = (Dispatch){ .service = service,
		               .routes = g_hash_table_new(g_str_hash, g_str_equal),
		               .published_to = last_job(service->database) };
	if (!broker_connect(&dispatch.broker, options, error) || !calls_serve(service, &dispatch.broker, error))
		return FALSE;
	while (broker_is_open(&dispatch.broker, error)) {
		g_autoptr(GError) cause = NULL;
		gboolean ok = take_turn(&dispatch, &audit_at_us, &cause);

		g_atomic_int_set(&service->broker_down, !ok);
		if (ok) {
			watch_wait(watch, audit_at_us);
			continue;
		}
		g_warning("%s", cause->message);
		g_hash_table_remove_all(dispatch.routes);
		g_usleep(G_USEC_PER_SEC / 4);
	}
	return FALSE;
}
