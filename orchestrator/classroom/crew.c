#include "classroom/crew.h"

#include "judge/schedule.h"

/* A job this old may be racing a time limit, and should not share its CPU. */
#define SLOW_US (400 * G_TIME_SPAN_MILLISECOND)

typedef struct {
	guint jobs, lanes;
	CrewJob run;
	gpointer data;
	GMutex mutex; /* guards what follows */
	GCond finished;
	guint claimed;
	GQueue starts; /* of the jobs under way, the oldest first */
} Crew;

static gboolean has_room(Crew *crew)
{
	return crew->starts.length < crew->lanes ||
	       g_get_monotonic_time() - *(const gint64 *)g_queue_peek_head(&crew->starts) < SLOW_US;
}

static void run_next(Crew *crew)
{
	gint64 start = g_get_monotonic_time();
	guint index = crew->claimed++;

	g_queue_push_tail(&crew->starts, &start);
	g_mutex_unlock(&crew->mutex);
	crew->run(index, crew->data);
	g_mutex_lock(&crew->mutex);
	g_queue_remove(&crew->starts, &start);
	g_cond_broadcast(&crew->finished);
}

static gpointer work(gpointer pointer)
{
	Crew *crew = pointer;

	g_mutex_lock(&crew->mutex);
	while (crew->claimed < crew->jobs)
		if (has_room(crew))
			run_next(crew);
		else
			g_cond_wait(&crew->finished, &crew->mutex);
	g_mutex_unlock(&crew->mutex);
	return NULL;
}

void crew_run(guint jobs, guint lanes, CrewJob run, gpointer data)
{
	Crew crew = { jobs, lanes > 0 ? lanes : schedule_cpus(), run, data, .starts = G_QUEUE_INIT };
	guint workers = lanes > 0 ? lanes : crew.lanes + (crew.lanes + 1) / 2;
	g_autoptr(GPtrArray) threads = g_ptr_array_new();

	g_mutex_init(&crew.mutex);
	g_cond_init(&crew.finished);
	/* If the system refuses a thread, the others do its share. */
	for (guint i = 1; i < MIN(workers, jobs); i++)
		g_ptr_array_add(threads, g_thread_try_new("crew", work, &crew, NULL));
	work(&crew);
	for (guint i = 0; i < threads->len; i++)
		if (threads->pdata[i] != NULL)
			g_thread_join(threads->pdata[i]);
	g_cond_clear(&crew.finished);
	g_mutex_clear(&crew.mutex);
}
