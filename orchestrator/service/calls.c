/* Answers to the calls that broker.h lists. */
#include "box/files.h"
#include "model/error.h"
#include "service/dispatch.h"
#include "service/package.h"
#include "service/queue.h"

#define THREADS 16
#define OUTCOME_MAX_BYTES ((gint64)64 * 1024 * 1024)
#define UPLOAD_IDLE_S 60
/* A package is read in many pieces, and its files need no new look for each. */
#define PACKAGE_TRUST_S 60

typedef struct {
	Service *service;
	const Broker *broker;
	GThreadPool *pool;
	GMutex mutex;
	GHashTable *uploads; /* the digest of an outcome to its Upload */
} Calls;

typedef struct {
	Calls *calls;
	natsMsg *message;
	gint64 until_us; /* when the caller gives up */
} Call;

typedef struct {
	GString *text;
	gint64 until_us;
} Upload;

static natsMsg *answer_new(const Call *call, const void *bytes, gsize size)
{
	return message_new(natsMsg_GetReply(call->message), bytes, size);
}

static natsMsg *answer_turn(const Call *call, Turn turn, const char *text)
{
	static const char *const words[] = { [TURN_GO] = "go", [TURN_OVER] = "over", [TURN_LATER] = "later" };
	natsMsg *answer = answer_new(call, text, text != NULL ? strlen(text) : 0);

	message_set(answer, "Turn", words[turn]);
	return answer;
}

static natsMsg *answer_ping(const Call *call, GError **error [[maybe_unused]])
{
	return answer_turn(call, TURN_OVER, NULL);
}

static char *particulars(const Service *service, const Job *job, const Edition *edition)
{
	g_autoptr(cJSON) object = cJSON_CreateObject();

	json_add_text(object, "problem", job->problem);
	json_add_text(object, "language", job->language);
	json_add_text(object, "filename", job->filename);
	json_add_text(object, "package", edition->digest);
	json_add_text(object, "entry", package_entry(edition));
	json_add_number(object, "lease_s", service->settings.lease_s);
	return json_text(object);
}

static natsMsg *answer_start(const Call *call, GError **error [[maybe_unused]])
{
	Service *service = call->calls->service;
	gint64 id = message_count(call->message, "Job");
	g_autoptr(Job) job = NULL;
	g_autoptr(Edition) edition = NULL;
	g_autofree char *text = NULL;
	Turn turn;

	if (!board_claim(service->board, id))
		return answer_turn(call, TURN_LATER, NULL);
	turn = queue_start(service, id, call->until_us, &job, &edition);
	if (turn == TURN_GO)
		text = particulars(service, job, edition);
	else
		board_drop(service->board, id);
	return answer_turn(call, turn, text);
}

static natsMsg *answer_piece(const Call *call, int fd, GError **error)
{
	gint64 offset = MAX(message_count(call->message, "Offset"), 0);
	g_autoptr(GBytes) piece = file_read(fd, offset, broker_piece_size(call->calls->broker), error);
	natsMsg *answer;

	if (piece == NULL)
		return NULL;
	answer = answer_new(call, g_bytes_get_data(piece, NULL), g_bytes_get_size(piece));
	message_set_count(answer, "Size", file_size(fd));
	return answer;
}

static natsMsg *answer_source(const Call *call, GError **error)
{
	g_autoptr(Job) job = NULL;
	auto_fd int fd = -1;

	if (!queue_read(call->calls->service, message_count(call->message, "Job"), &job, error))
		return NULL;
	if (job == NULL) {
		fail_with(error, ERROR_HOST, "the job is over");
		return NULL;
	}
	fd = data_open(&(Data){ .bytes = job->source }, error);
	return fd >= 0 ? answer_piece(call, fd, error) : NULL;
}

static natsMsg *answer_package(const Call *call, GError **error)
{
	Service *service = call->calls->service;
	g_autofree char *name = message_text(call->message, "Problem");
	g_autoptr(Edition) edition =
		catalog_find(service->catalog, name != NULL ? name : "", PACKAGE_TRUST_S, error);

	if (edition == NULL || !package_seal(edition, service->package_folder, error))
		return NULL;
	if (g_strcmp0(edition->digest, message_get(call->message, "Digest")) == 0)
		return answer_piece(call, edition->package_fd, error);
	fail_with(error, ERROR_HOST, "%s has changed meanwhile", name);
	return NULL;
}

static void upload_free(gpointer data)
{
	g_string_free(((Upload *)data)->text, TRUE);
	g_free(data);
}

static gboolean is_abandoned(gpointer key [[maybe_unused]], gpointer upload, gpointer data [[maybe_unused]])
{
	return g_get_monotonic_time() > ((Upload *)upload)->until_us;
}

/* Sets *whole once the last piece has come. */
static gboolean collect(Calls *calls, natsMsg *message, char **whole, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&calls->mutex);
	g_autofree char *key = g_strconcat("/", message_get(message, "Digest"), message_get(message, "Job"), NULL);
	gint64 offset = message_count(message, "Offset"), size = message_count(message, "Size");
	Upload *upload;

	g_hash_table_foreach_remove(calls->uploads, is_abandoned, NULL);
	if (offset == 0)
		g_hash_table_insert(calls->uploads, g_strdup(key),
		                    g_memdup2(&(Upload){ .text = g_string_new(NULL) }, sizeof(Upload)));
	upload = g_hash_table_lookup(calls->uploads, key);
	if (upload == NULL || (gint64)upload->text->len != offset || size > OUTCOME_MAX_BYTES)
		return fail_with(error, ERROR_HOST, "that piece of an outcome is out of turn");
	upload->until_us = seconds_from_now(UPLOAD_IDLE_S);
	g_string_append_len(upload->text, natsMsg_GetData(message), natsMsg_GetDataLength(message));
	if ((gint64)upload->text->len >= size) {
		*whole = g_strdup(upload->text->str);
		g_hash_table_remove(calls->uploads, key);
	}
	return TRUE;
}

static cJSON *parse_outcome(const char *text)
{
	cJSON *outcome = json_parse(text, strlen(text), NULL);
	g_autoptr(GError) error = NULL;

	if (outcome_is_valid(outcome))
		return outcome;
	cJSON_Delete(outcome);
	fail_with(&error, ERROR_HOST, "a worker sent a result that cannot be read");
	return outcome_of_error(error);
}

static natsMsg *answer_finish(const Call *call, GError **error)
{
	Service *service = call->calls->service;
	gint64 id = message_count(call->message, "Job");
	g_autofree char *text = NULL;
	g_autoptr(cJSON) outcome = NULL;
	Turn turn = TURN_GO;

	if (!collect(call->calls, call->message, &text, error))
		return NULL;
	if (text == NULL)
		return answer_turn(call, turn, NULL);
	outcome = parse_outcome(text);
	if (!queue_finish(service, id, outcome, &turn, error))
		return NULL;
	board_drop(service->board, id);
	return answer_turn(call, turn, NULL);
}

static natsMsg *answer(const Call *call, GError **error)
{
	static const struct {
		const char *subject;
		natsMsg *(*answer)(const Call *call, GError **error);
	} verbs[] = {
		{ SUBJECT_CALL CALL_PING, answer_ping },     { SUBJECT_CALL CALL_START, answer_start },
		{ SUBJECT_CALL CALL_SOURCE, answer_source }, { SUBJECT_CALL CALL_PACKAGE, answer_package },
		{ SUBJECT_CALL CALL_FINISH, answer_finish },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++)
		if (g_str_equal(natsMsg_GetSubject(call->message), verbs[i].subject) &&
		    g_strcmp0(message_get(call->message, "Version"), CALL_VERSION) == 0)
			return verbs[i].answer(call, error);
	fail_with(error, ERROR_HOST, "a worker's version of cagejudge does not fit the server's");
	return NULL;
}

static void serve_call(gpointer data, gpointer calls [[maybe_unused]])
{
	g_autofree Call *call = data;
	g_autoptr(natsMsg) message = call->message;
	g_autoptr(GError) error = NULL;
	g_autoptr(natsMsg) reply = answer(call, &error);

	if (error != NULL) {
		g_warning("%s", error->message);
		reply = answer_new(call, NULL, 0);
		message_set(reply, "Error", error->message);
	}
	natsConnection_PublishMsg(call->calls->broker->connection, reply);
}

/* One subscription has both, so that a job's last beat is not read after its end. */
static void on_message(natsConnection *connection [[maybe_unused]], natsSubscription *subscription [[maybe_unused]],
                       natsMsg *message, void *data)
{
	Calls *calls = data;
	Call call = { calls, message, seconds_from_now(CALL_TIMEOUT_S - 1) };

	if (natsMsg_GetReply(message) != NULL && *natsMsg_GetReply(message) != '\0') {
		g_thread_pool_push(calls->pool, g_memdup2(&call, sizeof call), NULL);
		return;
	}
	if (g_str_equal(natsMsg_GetSubject(message), SUBJECT_CALL CALL_BEAT))
		board_update(calls->service->board, message_count(message, "Job"),
		             (Progress){ (guint)message_count(message, "Done"),
		                         (guint)message_count(message, "Total") });
	natsMsg_Destroy(message);
}

gboolean calls_serve(Service *service, const Broker *broker, GError **error)
{
	static Calls calls;
	g_autoptr(natsMsg) rival = broker_call(broker, message_new(SUBJECT_CALL CALL_PING, NULL, 0), NULL);
	natsSubscription *subscription;

	if (rival != NULL)
		return fail_with(error, ERROR_USAGE,
		                 "another cagejudge serve uses this NATS account; give each its own");
	calls = (Calls){ .service = service,
		         .broker = broker,
		         .pool = g_thread_pool_new(serve_call, NULL, THREADS, TRUE, NULL),
		         .uploads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, upload_free) };
	return broker_check(
		natsConnection_Subscribe(&subscription, broker->connection, SUBJECT_CALL "*", on_message, &calls),
		"listen to workers", error);
}
