#include "judge/schedule.h"

#include "box/files.h"
#include "model/error.h"

#include <sched.h>
#include <sys/eventfd.h>

/* How many outcomes may wait behind a slow job. It bounds their memory. */
#define LEAD_MAX 64
#define NO_JOB G_MAXUINT

typedef struct Schedule Schedule;

typedef struct {
	Schedule *schedule;
	guint number;
	guint job; /* that it is running */
	int cancel_fd;
	gboolean cancelled;
	cpu_set_t cpus;
	GThread *thread;
} Worker;

typedef struct {
	gboolean ready;
	gpointer outcome;
} Slot;

struct Schedule {
	const Workload *workload;
	Worker *workers;
	GMutex mutex; /* guards what follows, and each worker's job */
	GCond changed;
	Slot *slots;
	guint claimed, committed, running;
	gboolean committing;
	gboolean wants_alone; /* the next job to commit waits for a run with nothing beside it */
};

guint schedule_cpus(void)
{
	cpu_set_t cpus;

	return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (guint)CPU_COUNT(&cpus) : g_get_num_processors();
}

gboolean cpu_list_parse(const char *list, cpu_set_t *cpus)
{
	g_auto(GStrv) ranges = g_strsplit(list, ",", -1);

	CPU_ZERO(cpus);
	for (GStrv range = ranges; *range != NULL; range++) {
		g_auto(GStrv) ends = g_strsplit(g_strstrip(*range), "-", 2);
		guint64 first, last;

		if (ends[0] == NULL || !g_ascii_string_to_unsigned(ends[0], 10, 0, CPU_SETSIZE - 1, &first, NULL) ||
		    !g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, CPU_SETSIZE - 1, &last, NULL))
			return FALSE;
		for (guint64 cpu = first; cpu <= last; cpu++)
			CPU_SET(cpu, cpus);
	}
	return CPU_COUNT(cpus) > 0;
}

static void cancel_skipped(Schedule *schedule)
{
	const Workload *workload = schedule->workload;

	for (Worker *worker = schedule->workers; worker < schedule->workers + workload->lanes; worker++)
		if (worker->job != NO_JOB && !worker->cancelled && workload->skips(worker->job, workload->data))
			worker->cancelled = eventfd_write(worker->cancel_fd, 1) == 0;
}

static gboolean can_commit(const Schedule *schedule)
{
	return !schedule->committing && schedule->committed < schedule->claimed &&
	       schedule->slots[schedule->committed].ready;
}

static void commit_next(Schedule *schedule)
{
	const Workload *workload = schedule->workload;
	guint job = schedule->committed;
	gpointer outcome = schedule->slots[job].outcome;
	gboolean taken;

	schedule->slots[job] = (Slot){};
	schedule->committing = TRUE;
	g_mutex_unlock(&schedule->mutex);
	if (outcome != NULL && workload->skips(job, workload->data))
		workload->discard(g_steal_pointer(&outcome), workload->data);
	taken = workload->commit(job, outcome, workload->data);
	g_mutex_lock(&schedule->mutex);
	schedule->committing = FALSE;
	schedule->committed += taken;
	schedule->wants_alone = !taken;
	cancel_skipped(schedule);
}

static void run_job(Worker *worker, guint job)
{
	Schedule *schedule = worker->schedule;
	gpointer outcome;
	eventfd_t count;

	worker->job = job;
	schedule->running++;
	g_mutex_unlock(&schedule->mutex);
	outcome = schedule->workload->run(job, worker->cancel_fd, schedule->workload->data);
	g_mutex_lock(&schedule->mutex);
	schedule->running--;
	worker->job = NO_JOB;
	if (worker->cancelled)
		eventfd_read(worker->cancel_fd, &count);
	worker->cancelled = FALSE;
	schedule->slots[job] = (Slot){ TRUE, outcome };
}

static gboolean can_claim(const Schedule *schedule)
{
	return !schedule->wants_alone && schedule->claimed < schedule->workload->jobs &&
	       schedule->claimed - schedule->committed < LEAD_MAX + schedule->workload->lanes;
}

static void claim_next(Worker *worker)
{
	const Workload *workload = worker->schedule->workload;
	guint job = worker->schedule->claimed++;

	if (workload->skips(job, workload->data) ||
	    (workload->defers != NULL && workload->defers(job, workload->data)))
		worker->schedule->slots[job].ready = TRUE;
	else
		run_job(worker, job);
}

/* Does the most urgent thing that this worker may. FALSE if there is none. */
static gboolean step(Worker *worker)
{
	Schedule *schedule = worker->schedule;

	if (can_commit(schedule))
		commit_next(schedule);
	else if (schedule->wants_alone && worker->number == 0 && schedule->running == 0 && !schedule->committing)
		run_job(worker, schedule->committed);
	else if (can_claim(schedule))
		claim_next(worker);
	else
		return FALSE;
	g_cond_broadcast(&schedule->changed);
	return TRUE;
}

static gpointer work(gpointer pointer)
{
	Worker *worker = pointer;
	Schedule *schedule = worker->schedule;
	const Workload *workload = schedule->workload;

	/* A list of CPUs that this host lacks leaves the lane where it is, which costs only speed. */
	if (workload->cpu_lists != NULL)
		sched_setaffinity(0, sizeof worker->cpus, &worker->cpus);
	g_mutex_lock(&schedule->mutex);
	for (;;) {
		if (step(worker))
			continue;
		if ((worker->number == 0 ? schedule->committed : schedule->claimed) == workload->jobs)
			break;
		g_cond_wait(&schedule->changed, &schedule->mutex);
	}
	g_mutex_unlock(&schedule->mutex);
	if (worker->number > 0 && workload->lane_done != NULL)
		workload->lane_done(worker->number, workload->data);
	return NULL;
}

static gboolean workers_init(Schedule *schedule, GError **error)
{
	const Workload *workload = schedule->workload;

	for (guint i = 0; i < workload->lanes; i++)
		schedule->workers[i] =
			(Worker){ .schedule = schedule, .number = i, .job = NO_JOB, .cancel_fd = -1 };
	for (guint i = 0; i < workload->lanes; i++) {
		Worker *worker = &schedule->workers[i];

		if (workload->cpu_lists != NULL && !cpu_list_parse(workload->cpu_lists[i], &worker->cpus))
			return fail_with(error, ERROR_USAGE, "'%s' is not a list of CPUs, such as 0-1,4",
			                 workload->cpu_lists[i]);
		worker->cancel_fd = eventfd(0, EFD_CLOEXEC);
		if (worker->cancel_fd < 0)
			return fail_errno(error, "cannot make an event descriptor");
	}
	return TRUE;
}

static void workers_run(Schedule *schedule)
{
	cpu_set_t before;
	gboolean restores =
		schedule->workload->cpu_lists != NULL && sched_getaffinity(0, sizeof before, &before) == 0;

	/* If the system refuses a thread, the other lanes do its share. */
	for (guint i = 1; i < schedule->workload->lanes; i++)
		schedule->workers[i].thread = g_thread_try_new("lane", work, &schedule->workers[i], NULL);
	work(&schedule->workers[0]);
	for (guint i = 1; i < schedule->workload->lanes; i++)
		if (schedule->workers[i].thread != NULL)
			g_thread_join(schedule->workers[i].thread);
	if (restores)
		sched_setaffinity(0, sizeof before, &before);
}

gboolean schedule_run(const Workload *workload, GError **error)
{
	g_autofree Worker *workers = g_new(Worker, workload->lanes);
	g_autofree Slot *slots = g_new0(Slot, workload->jobs);
	Schedule schedule = { .workload = workload, .workers = workers, .slots = slots };
	gboolean ready = workers_init(&schedule, error);

	g_mutex_init(&schedule.mutex);
	g_cond_init(&schedule.changed);
	if (ready)
		workers_run(&schedule);
	for (guint i = 0; i < workload->lanes; i++)
		/* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the number of lanes never changes */
		close_fd(&workers[i].cancel_fd);
	g_cond_clear(&schedule.changed);
	g_mutex_clear(&schedule.mutex);
	return ready;
}
