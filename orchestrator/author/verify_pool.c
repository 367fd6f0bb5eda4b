#include "author/verify_parts.h"

typedef struct {
	guint rank, most_lanes, cpus;
	JobFunction function;
	gpointer data;
} Job;

struct Pool {
	GMutex mutex;
	GCond changed;
	GQueue jobs;
	guint size, idle, running;
	gboolean closing;
	GPtrArray *threads;
};

static void run_next(Pool *pool)
{
	guint share = pool->idle / pool->jobs.length;
	g_autofree Job *job = g_queue_pop_head(&pool->jobs);
	guint lanes = CLAMP(share / job->cpus, 1, job->most_lanes);

	pool->idle -= lanes * job->cpus;
	pool->running++;
	g_cond_broadcast(&pool->changed);
	g_mutex_unlock(&pool->mutex);
	job->function(job->data, lanes);
	g_mutex_lock(&pool->mutex);
	pool->idle += lanes * job->cpus;
	pool->running--;
	g_cond_broadcast(&pool->changed);
}

static gpointer work(gpointer pointer)
{
	Pool *pool = pointer;

	g_mutex_lock(&pool->mutex);
	while (!pool->closing || pool->running > 0 || pool->jobs.length > 0) {
		const Job *next = g_queue_peek_head(&pool->jobs);

		if (next != NULL && next->cpus <= pool->idle)
			run_next(pool);
		else
			g_cond_wait(&pool->changed, &pool->mutex);
	}
	g_mutex_unlock(&pool->mutex);
	return NULL;
}

Pool *pool_new(guint lanes)
{
	Pool *pool = g_new0(Pool, 1);

	pool->size = pool->idle = lanes;
	pool->threads = g_ptr_array_new();
	g_mutex_init(&pool->mutex);
	g_cond_init(&pool->changed);
	for (guint i = 0; i < lanes; i++)
		g_ptr_array_add(pool->threads, g_thread_new("verify", work, pool));
	return pool;
}

/* Never 0, so that jobs of one rank keep their order. */
static int compare_ranks(gconstpointer queued, gconstpointer added, gpointer data [[maybe_unused]])
{
	return ((const Job *)queued)->rank > ((const Job *)added)->rank ? 1 : -1;
}

void pool_add(Pool *pool, guint rank, guint most_lanes, guint cpus, JobFunction function, gpointer data)
{
	Job job = { rank, most_lanes, CLAMP(cpus, 1, pool->size), function, data };

	g_mutex_lock(&pool->mutex);
	g_queue_insert_sorted(&pool->jobs, g_memdup2(&job, sizeof job), compare_ranks, NULL);
	g_cond_broadcast(&pool->changed);
	g_mutex_unlock(&pool->mutex);
}

void pool_free(Pool *pool)
{
	g_mutex_lock(&pool->mutex);
	pool->closing = TRUE;
	g_cond_broadcast(&pool->changed);
	g_mutex_unlock(&pool->mutex);
	for (guint i = 0; i < pool->threads->len; i++)
		g_thread_join(pool->threads->pdata[i]);
	g_ptr_array_unref(pool->threads);
	g_cond_clear(&pool->changed);
	g_mutex_clear(&pool->mutex);
	g_free(pool);
}
