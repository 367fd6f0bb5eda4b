#include "service/submissions.h"

#include "model/error.h"
#include "service/metrics.h"
#include "service/values.h"

/* Each submission `s` with its unfinished job `j`, or else with its latest result `r`. */
#define STATE                                                                                                      \
	" FROM submissions s JOIN users u ON u.id = s.user_id LEFT JOIN jobs j ON j.submission_id = s.id "         \
	"LEFT JOIN results r ON j.id IS NULL AND r.id = (SELECT max(id) FROM results WHERE submission_id = s.id) "
#define HEAD "SELECT s.id, u.name, s.problem, s.language, s.filename, s.created_ms, j.id, r.finished_ms, "
enum { ID, USER, PROBLEM, LANGUAGE, FILENAME, CREATED, JOB, FINISHED, AFTER_HEAD };

static gboolean key_was_used(Session *session, const Caller *caller, const Submission *submission,
                             const char *sha256, Admission *admission)
{
	if (submission->key == NULL ||
	    !session_run(session,
	                 "SELECT id, (problem, language, filename, source_sha256) = (?, ?, ?, ?) FROM submissions "
	                 "WHERE user_id = ? AND idempotency_key = ?",
	                 "ttttit", submission->problem, submission->language, submission->filename, sha256,
	                 caller->user_id, submission->key))
		return FALSE;
	admission->id = session_integer(session, 0);
	admission->answer = session_integer(session, 1) != 0 ? REPEATED : KEY_IN_USE;
	return TRUE;
}

static gboolean rate_is_spent(Session *session, const Settings *settings, const Caller *caller,
                              Admission *admission)
{
	gint64 now = database_now(), since = now - (gint64)settings->rate_window_s * 1000;

	if (settings->rate == 0 ||
	    !session_run(session,
	                 "SELECT created_ms FROM submissions WHERE user_id = ? AND created_ms > ? "
	                 "AND created_ms <= ? ORDER BY created_ms DESC LIMIT 1 OFFSET ?",
	                 "iiii", caller->user_id, since, now, (gint64)settings->rate - 1))
		return FALSE;
	admission->answer = RATE_LIMITED;
	admission->retry_after_s = (session_integer(session, 0) - since + 999) / 1000;
	return TRUE;
}

static gboolean queue_is_full(Session *session, const Settings *settings, Admission *admission)
{
	if (!session_run(session, "SELECT 1 FROM jobs WHERE rejudge = 0 LIMIT 1 OFFSET ?", "i",
	                 (gint64)settings->max_queue - 1))
		return FALSE;
	admission->answer = QUEUE_FULL;
	return TRUE;
}

static gint64 insert(Session *session, const Caller *caller, const Submission *submission, const char *sha256)
{
	gint64 id = 0, now = database_now();

	session_run(session, "INSERT OR IGNORE INTO sources VALUES (?, ?)", "tb", sha256, submission->source);
	if (session_run(session,
	                "INSERT INTO submissions (user_id, token_id, problem, language, filename, source_sha256, "
	                "idempotency_key, created_ms) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
	                "iittttti", caller->user_id, caller->token_id, submission->problem, submission->language,
	                submission->filename, sha256, submission->key, now))
		id = session_integer(session, 0);
	session_run(session, "INSERT INTO jobs (submission_id, route, rejudge, queued_ms) VALUES (?, ?, 0, ?)",
	            "iti", id, submission->route, now);
	return id;
}

gboolean submission_add(Service *service, const Caller *caller, const Submission *submission, Admission *admission,
                        GError **error)
{
	g_autofree char *sha256 =
		sha256_of(g_bytes_get_data(submission->source, NULL), g_bytes_get_size(submission->source));
	g_autoptr(Session) session = session_begin(service->database, SESSION_WRITE);

	*admission = (Admission){ .answer = ADMITTED };
	if (!key_was_used(session, caller, submission, sha256, admission) &&
	    !rate_is_spent(session, &service->settings, caller, admission) &&
	    !queue_is_full(session, &service->settings, admission))
		admission->id = insert(session, caller, submission, sha256);
	if (!session_commit(session, error))
		return FALSE;
	if (admission->answer == ADMITTED) {
		metrics_count_submission();
		board_announce(service->board, TOPIC_JOBS);
	}
	return TRUE;
}

static void add_head(cJSON *object, Session *row, Board *board)
{
	gint64 job = session_integer(row, JOB);
	Progress progress = {};
	gboolean running = job != 0 && board_is_running(board, job, &progress);

	json_add_number(object, "id", (double)session_integer(row, ID));
	json_add_text(object, "status", job == 0 ? "done" : running ? "running" : "queued");
	json_add_text(object, "user", session_text(row, USER));
	json_add_text(object, "problem", session_text(row, PROBLEM));
	json_add_text(object, "language", session_text(row, LANGUAGE));
	json_add_text(object, "source", session_text(row, FILENAME));
	json_add_time(object, "created_at", session_integer(row, CREATED));
	json_add_time(object, "finished_at", session_integer(row, FINISHED));
	if (progress.total > 0) {
		cJSON *tests = json_add(object, "progress", cJSON_CreateObject());

		json_add_number(tests, "done", progress.done);
		json_add_number(tests, "total", progress.total);
	}
}

/* The stored result can be large, so its members are joined to the head's as text. */
static char *describe_row(Session *row, Board *board)
{
	g_autoptr(cJSON) head = cJSON_CreateObject();
	const char *result = session_text(row, AFTER_HEAD);
	g_autofree char *text = NULL;

	add_head(head, row, board);
	text = json_text(head);
	if (result == NULL)
		return g_steal_pointer(&text);
	text[strlen(text) - 1] = ',';
	return g_strconcat(text, result + 1, NULL);
}

static gboolean finish_lookup(Session *session, gconstpointer found, GError **error)
{
	return session_commit(session, error) &&
	       (found != NULL || fail_with(error, ERROR_USAGE, "there is no such submission"));
}

static char *describe(Service *service, const Caller *caller, gint64 id, gboolean *done, GError **error)
{
	g_autoptr(Session) session = session_begin(service->database, SESSION_READ);
	g_autofree char *text = NULL;

	if (session_run(session,
	                HEAD "iif(?1, r.whole, r.shown)" STATE "WHERE s.id = ?2 AND (?1 OR s.user_id = ?3)", "iii",
	                (gint64)caller->admin, id, caller->user_id)) {
		*done = session_integer(session, JOB) == 0;
		text = describe_row(session, service->board);
	}
	return finish_lookup(session, text, error) ? g_steal_pointer(&text) : NULL;
}

char *submission_describe(Service *service, const Caller *caller, gint64 id, double wait_s, gboolean *done,
                          GError **error)
{
	g_autoptr(Watch) watch = wait_s > 0 ? watch_new(service->board, id) : NULL;
	char *text = describe(service, caller, id, done, error);

	if (text == NULL || *done || watch == NULL)
		return text;
	g_free(text);
	watch_wait(watch, seconds_from_now(wait_s));
	return describe(service, caller, id, done, error);
}

GBytes *submission_source(Service *service, const Caller *caller, gint64 id, GError **error)
{
	g_autoptr(Session) session = session_begin(service->database, SESSION_READ);
	g_autoptr(GBytes) source = NULL;

	if (session_run(session,
	                "SELECT code FROM submissions JOIN sources ON sha256 = source_sha256 "
	                "WHERE id = ? AND (? OR user_id = ?)",
	                "iii", id, (gint64)caller->admin, caller->user_id))
		source = session_bytes(session, 0);
	return finish_lookup(session, source, error) ? g_steal_pointer(&source) : NULL;
}

static void add_score(cJSON *object, const char *key, const char *number)
{
	json_add(object, key,
	         number != NULL ? cJSON_CreateNumber(g_ascii_strtod(number, NULL)) : cJSON_CreateNull());
}

#define LISTING(whose)                                                                                             \
	HEAD "r.verdict, r.score, r.score_max" STATE "WHERE " whose                                                \
	     " AND s.id < ?2 AND (?3 IS NULL OR s.problem = ?3) "                                                  \
	     "AND (?4 IS NULL OR r.verdict = ?4) ORDER BY s.id DESC LIMIT ?5"

cJSON *submissions_list(Service *service, const Caller *caller, const Choice *choice, GError **error)
{
	const char *user = caller->admin ? choice->user : caller->name;
	g_autoptr(cJSON) list = cJSON_CreateArray();
	g_autoptr(Session) session = session_begin(service->database, SESSION_READ);
	gboolean more = session_run(session, user != NULL ? LISTING("u.name = ?1") : LISTING("TRUE"), "titti", user,
	                            choice->before > 0 ? choice->before : G_MAXINT64, choice->problem,
	                            choice->verdict, choice->limit);

	for (; more; more = session_next(session)) {
		cJSON *object = json_append_object(list);

		add_head(object, session, service->board);
		json_add_text(object, "verdict", session_text(session, AFTER_HEAD));
		add_score(object, "score", session_text(session, AFTER_HEAD + 1));
		add_score(object, "score_max", session_text(session, AFTER_HEAD + 2));
	}
	return session_commit(session, error) ? g_steal_pointer(&list) : NULL;
}

gint64 submissions_rejudge(Service *service, const Choice *choice, GError **error)
{
	g_autoptr(Session) session = session_begin(service->database, SESSION_WRITE);
	gint64 count = 0;

	session_run(session,
	            "INSERT OR REPLACE INTO jobs (submission_id, route, rejudge, queued_ms) "
	            "SELECT s.id, coalesce(j.route, r.route), coalesce(j.rejudge, 1), ?1" STATE
	            "WHERE (s.problem = ?2 OR s.id = ?3) AND (?4 IS NULL OR r.verdict = ?4) ORDER BY s.id",
	            "itit", database_now(), choice->problem, choice->id, choice->verdict);
	if (session_run(session, "SELECT changes()", ""))
		count = session_integer(session, 0);
	if (!session_commit(session, error))
		return -1;
	board_announce(service->board, TOPIC_JOBS);
	return count;
}

GHashTable *submissions_solved(Service *service, const Caller *caller, GError **error)
{
	g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(Session) session = session_begin(service->database, SESSION_READ);
	gboolean more = session_run(session, "SELECT problem FROM solved WHERE user_id = ?", "i", caller->user_id);

	for (; more; more = session_next(session))
		g_hash_table_add(names, g_strdup(session_text(session, 0)));
	return session_commit(session, error) ? g_steal_pointer(&names) : NULL;
}
