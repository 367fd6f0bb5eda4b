#include "service/task.h"

#include "model/error.h"
#include "service/board.h"
#include "service/fetch.h"
#include "service/job.h"

#define LATER_MS 1000
#define RETRY_US 250000
#define BEATS_PER_LEASE 4

typedef struct {
	natsMsg *ticket;
	gint64 id;
	double beat_s;
	gint64 beat_at_us;
	Progress progress;
} Task;

static GMutex mutex;
static GSList *running;

static void beat(const Broker *broker, Task *task)
{
	g_autoptr(natsMsg) message = message_new(SUBJECT_CALL CALL_BEAT, NULL, 0);

	message_set_count(message, "Job", task->id);
	message_set_count(message, "Done", task->progress.done);
	message_set_count(message, "Total", task->progress.total);
	natsConnection_PublishMsg(broker->connection, message);
	natsMsg_InProgress(task->ticket, NULL);
	task->beat_at_us = seconds_from_now(task->beat_s);
}

void tasks_beat(const Broker *broker)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	if (natsConnection_Status(broker->connection) != NATS_CONN_STATUS_CONNECTED)
		return;
	for (const GSList *link = running; link != NULL; link = link->next)
		if (g_get_monotonic_time() >= ((Task *)link->data)->beat_at_us)
			beat(broker, link->data);
}

static void on_progress(guint done, guint total, gpointer data)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
	Task *task = data;

	task->progress = (Progress){ done, total };
	task->beat_at_us = 0;
}

static void set_running(Task *task, gboolean is_running)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	running = is_running ? g_slist_prepend(running, task) : g_slist_remove(running, task);
}

static gboolean check_particulars(const Job *job, const char *digest, const char *entry, GError **error)
{
	return (name_is_plain(job->problem) && name_is_plain(job->filename) && job->language != NULL &&
	        digest != NULL && (g_strcmp0(entry, ".") == 0 || name_is_plain(entry))) ||
	       fail_with(error, ERROR_HOST, "the server sent a job that cannot be read");
}

static cJSON *judge(const Broker *broker, Task *task, const cJSON *particulars)
{
	const char *digest = member_text(particulars, "package"), *entry = member_text(particulars, "entry");
	g_autoptr(Job) job = g_new(Job, 1);
	g_autoptr(Edition) edition = NULL;
	g_autoptr(GError) error = NULL;

	*job = (Job){ .id = task->id,
		      .problem = g_strdup(member_text(particulars, "problem")),
		      .language = g_strdup(member_text(particulars, "language")),
		      .filename = g_strdup(member_text(particulars, "filename")) };
	if (!check_particulars(job, digest, entry, &error) ||
	    (job->source = fetch_source(broker, job->id, &error)) == NULL ||
	    (edition = fetch_edition(broker, job->problem, digest, entry, &error)) == NULL)
		return outcome_of_error(error);
	return job_judge(job, edition, on_progress, task);
}

/* Returns the answer to the last piece. */
static natsMsg *upload(const Broker *broker, gint64 id, const char *text, GError **error)
{
	gsize size = strlen(text), most = broker_piece_size(broker);
	g_autofree char *digest = sha256_of(text, size);

	for (gsize offset = 0;; offset += most) {
		natsMsg *call = message_new(SUBJECT_CALL CALL_FINISH, text + offset, MIN(most, size - offset));
		natsMsg *answer;

		message_set_count(call, "Job", id);
		message_set(call, "Digest", digest);
		message_set_count(call, "Size", (gint64)size);
		message_set_count(call, "Offset", (gint64)offset);
		answer = broker_call(broker, call, error);
		if (answer == NULL || offset + most >= size)
			return answer;
		natsMsg_Destroy(answer);
	}
}

/* A result is worth keeping for as long as the server is away. */
static natsMsg *hand_in(const Broker *broker, gint64 id, const cJSON *outcome)
{
	g_autofree char *text = json_text(outcome);

	for (;;) {
		g_autoptr(GError) error = NULL;
		natsMsg *answer = upload(broker, id, text, &error);

		if (answer != NULL)
			return answer;
		g_warning("%s", error->message);
		g_usleep(RETRY_US);
	}
}

static void settle(natsMsg *ticket, natsMsg *answer)
{
	if (answer != NULL && g_strcmp0(message_get(answer, "Turn"), "over") == 0)
		natsMsg_Ack(ticket, NULL);
	else
		natsMsg_NakWithDelay(ticket, LATER_MS, NULL);
}

static gboolean go(const Broker *broker, Task *task, natsMsg *start)
{
	g_autoptr(cJSON) particulars =
		json_parse(natsMsg_GetData(start), (gsize)natsMsg_GetDataLength(start), NULL);
	g_autoptr(cJSON) outcome = NULL;
	g_autoptr(natsMsg) answer = NULL;
	double lease_s = member_number(particulars, "lease_s");

	task->beat_s = (lease_s > 1 ? lease_s : 1) / BEATS_PER_LEASE;
	set_running(task, TRUE);
	outcome = judge(broker, task, particulars);
	if (outcome_is_passing(outcome))
		g_warning("%s", member_text(member_of(outcome, "whole"), "error"));
	answer = hand_in(broker, task->id, outcome);
	set_running(task, FALSE);
	settle(task->ticket, answer);
	return !outcome_is_passing(outcome);
}

gboolean task_run(const Broker *broker, natsMsg *ticket)
{
	Task task = { .ticket = ticket, .id = count_parse(natsMsg_GetData(ticket)) };
	natsMsg *call = message_new(SUBJECT_CALL CALL_START, NULL, 0);
	g_autoptr(natsMsg) start = NULL;
	g_autoptr(GError) error = NULL;

	message_set_count(call, "Job", task.id);
	start = broker_call(broker, call, &error);
	if (start != NULL && g_strcmp0(message_get(start, "Turn"), "go") == 0)
		return go(broker, &task, start);
	if (start == NULL)
		g_warning("%s", error->message);
	settle(ticket, start);
	return start != NULL;
}
