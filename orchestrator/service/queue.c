#include "service/queue.h"

#include "model/error.h"
#include "service/metrics.h"
#include "service/package.h"

gboolean queue_read(Service *service, gint64 id, Job **job, GError **error)
{
	g_autoptr(Session) session = session_begin(service->database, SESSION_READ);

	if (session_run(session,
	                "SELECT problem, language, filename, code, deliveries FROM jobs "
	                "JOIN submissions s ON s.id = submission_id JOIN sources ON sha256 = source_sha256 "
	                "WHERE jobs.id = ?",
	                "i", id)) {
		*job = g_new(Job, 1);
		**job = (Job){ .id = id,
			       .problem = g_strdup(session_text(session, 0)),
			       .language = g_strdup(session_text(session, 1)),
			       .filename = g_strdup(session_text(session, 2)),
			       .source = session_bytes(session, 3),
			       .deliveries = session_integer(session, 4) };
	}
	return session_commit(session, error);
}

static gboolean count_delivery(Service *service, gint64 id, GError **error)
{
	g_autoptr(Session) session = session_begin(service->database, SESSION_NOTE);

	session_run(session, "UPDATE jobs SET deliveries = deliveries + 1, started_ms = ? WHERE id = ?", "ii",
	            database_now(), id);
	return session_commit(session, error);
}

static Edition *edition_for(Service *service, const Job *job, GError **error)
{
	g_autoptr(Edition) edition = NULL;

	if (job->deliveries >= service->settings.max_deliveries) {
		fail_with(error, ERROR_PROBLEM, "judging began %" G_GINT64_FORMAT " times, and never ended",
		          job->deliveries);
		return NULL;
	}
	edition = catalog_find(service->catalog, job->problem, 0, error);
	return edition != NULL && package_seal(edition, service->package_folder, error) ? g_steal_pointer(&edition)
	                                                                                : NULL;
}

static Turn start(Service *service, gint64 id, gint64 until_us, Job **job, Edition **edition, GError **error)
{
	g_autoptr(GError) cause = NULL;
	g_autoptr(cJSON) outcome = NULL;
	Turn turn = TURN_LATER;

	if (!queue_read(service, id, job, error))
		return TURN_LATER;
	if (*job == NULL)
		return TURN_OVER;
	*edition = edition_for(service, *job, &cause);
	if (g_get_monotonic_time() > until_us)
		return TURN_LATER;
	if ((*edition != NULL || error_is_passing(cause)) && !count_delivery(service, id, error))
		return TURN_LATER;
	if (*edition != NULL)
		return TURN_GO;
	outcome = outcome_of_error(cause);
	queue_finish(service, id, outcome, &turn, error);
	return turn;
}

Turn queue_start(Service *service, gint64 id, gint64 until_us, Job **job, Edition **edition)
{
	g_autoptr(GError) error = NULL;
	Turn turn = start(service, id, until_us, job, edition, &error);

	if (error != NULL)
		g_warning("%s", error->message);
	return turn;
}

static void record(Session *session, gint64 id, const cJSON *outcome)
{
	const cJSON *whole = member_of(outcome, "whole");
	g_autofree char *whole_text = json_text(whole), *shown_text = json_text(member_of(outcome, "shown"));
	const char *verdict = member_text(whole, "verdict");

	session_run(session,
	            "INSERT INTO results (id, submission_id, route, deliveries, queued_ms, started_ms, "
	            "finished_ms, host, "
	            "package_sha256, verdict, score, score_max, shown, whole) "
	            "SELECT id, submission_id, route, deliveries, queued_ms, started_ms, ?, ?, ?, ?, ?, ?, ?, ? "
	            "FROM jobs WHERE id = ?",
	            "itttddtti", database_now(), member_text(outcome, "host"), member_text(outcome, "package"),
	            verdict, member_number(whole, "score"), member_number(whole, "score_max"), shown_text,
	            whole_text, id);
	if (verdict_of_label(verdict) == VERDICT_ACCEPTED)
		session_run(session,
		            "INSERT OR IGNORE INTO solved SELECT user_id, problem, created_ms FROM submissions "
		            "WHERE id = (SELECT submission_id FROM jobs WHERE id = ?)",
		            "i", id);
	session_run(session, "DELETE FROM jobs WHERE id = ?", "i", id);
}

typedef struct {
	gint64 submission, deliveries, waited_ms, took_ms;
} Facts;

static gboolean settle(Service *service, gint64 id, const cJSON *outcome, Facts *facts, Turn *turn, GError **error)
{
	g_autoptr(Session) session = session_begin(service->database, SESSION_WRITE);

	*turn = TURN_OVER;
	if (session_run(session,
	                "SELECT submission_id, deliveries, started_ms - queued_ms, ? - started_ms FROM jobs WHERE "
	                "id = ?",
	                "ii", database_now(), id)) {
		*facts = (Facts){ session_integer(session, 0), session_integer(session, 1),
			          session_integer(session, 2), session_integer(session, 3) };
		if (outcome_is_passing(outcome) && facts->deliveries < service->settings.max_deliveries)
			*turn = TURN_LATER;
		else
			record(session, id, outcome);
	}
	if (session_commit(session, error))
		return TRUE;
	*turn = TURN_LATER;
	return FALSE;
}

gboolean queue_finish(Service *service, gint64 id, const cJSON *outcome, Turn *turn, GError **error)
{
	const cJSON *whole = member_of(outcome, "whole");
	Facts facts = {};

	if (!settle(service, id, outcome, &facts, turn, error))
		return FALSE;
	if (facts.submission == 0)
		return TRUE;
	if (member_text(whole, "error") != NULL)
		g_warning("submission %" G_GINT64_FORMAT " %s: %s", facts.submission,
		          *turn == TURN_LATER ? "will be tried again" : "is a Judge Error",
		          member_text(whole, "error"));
	if (*turn == TURN_LATER) {
		metrics_count_retry();
		return TRUE;
	}
	metrics_count_result(whole, (double)facts.waited_ms / 1e3, (double)facts.took_ms / 1e3);
	board_announce(service->board, facts.submission);
	return TRUE;
}
