/* The server's own lanes, each of which takes the next job from the database. */
#include "service/queue.h"

#define PAUSE_S 2

typedef struct {
	Service *service;
	gint64 job;
} Running;

/* New submissions go before those to rejudge. Returns 0 if there is none. */
static gint64 claim_next(Service *service)
{
	g_autoptr(Session) session = session_begin(service->database, SESSION_READ);
	gboolean more = session_run(session, "SELECT id FROM jobs ORDER BY rejudge, id", "");

	while (more && !board_claim(service->board, session_integer(session, 0)))
		more = session_next(session);
	return more ? session_integer(session, 0) : 0;
}

static void on_progress(guint done, guint total, gpointer data)
{
	const Running *running = data;

	board_update(running->service->board, running->job, (Progress){ done, total });
}

static Turn judge(Service *service, gint64 id)
{
	g_autoptr(Job) job = NULL;
	g_autoptr(Edition) edition = NULL;
	g_autoptr(cJSON) outcome = NULL;
	g_autoptr(GError) error = NULL;
	Turn turn = queue_start(service, id, G_MAXINT64, &job, &edition);

	if (turn != TURN_GO)
		return turn;
	outcome = job_judge(job, edition, on_progress, &(Running){ service, id });
	while (!queue_finish(service, id, outcome, &turn, &error)) {
		g_warning("%s", error->message);
		g_clear_error(&error);
		g_usleep(PAUSE_S * G_USEC_PER_SEC);
	}
	return turn;
}

[[noreturn]] static gpointer run_lane(gpointer data)
{
	Service *service = data;
	Watch *watch = watch_new(service->board, TOPIC_JOBS);

	for (;;) {
		gint64 id;

		await_room(g_get_tmp_dir());
		id = claim_next(service);
		if (id == 0)
			watch_wait(watch, seconds_from_now(PAUSE_S));
		else if (judge(service, id) == TURN_LATER)
			g_usleep(PAUSE_S * G_USEC_PER_SEC);
		board_drop(service->board, id);
	}
}

void queue_run_here(Service *service, guint lanes)
{
	for (guint i = 1; i < lanes; i++)
		g_thread_unref(g_thread_new("lane", run_lane, service));
	run_lane(service);
}
