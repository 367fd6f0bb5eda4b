#include "match/match.h"

#include "box/files.h"
#include "match/order.h"
#include "match/relay.h"
#include "match/transcript.h"
#include "model/error.h"
#include "report/escape.h"

#define QUOTED_MAX 200

typedef struct {
	gint64 used_us;
	gboolean has_moved;
	GString *answer; /* the line for the referee; empty while it is awaited */
} Player;

typedef struct {
	Relay *relay;
	Transcript *transcript; /* may be NULL */
	Player players[SEATS_MAX];
} Match;

static void record(const Match *match, gboolean from_referee, Span line)
{
	transcript_add(match->transcript, match->relay->now_us - match->relay->started_us, from_referee, line);
}

static void tell_referee(const Match *match, Span line)
{
	record(match, FALSE, line);
	channel_send(&match->relay->referee->channel, line);
}

static void set_answer(Player *player, const char *verb, guint seat, Span text)
{
	guint number = seat + 1;

	g_string_append(player->answer, verb);
	if (number >= 10)
		g_string_append_c(player->answer, (char)('0' + number / 10));
	g_string_append_c(player->answer, (char)('0' + number % 10));
	g_string_append_c(player->answer, ' ');
	g_string_append_len(player->answer, text.text, (gssize)text.size);
}

/* Settles a seat that was asked `waited_us` ago, if it can be. Returns 0, or else how long it may take in all. */
static gint64 settle(Match *match, guint seat, gint64 waited_us)
{
	const Terms *terms = &match->relay->terms;
	Party *bot = match->relay->bots->pdata[seat];
	Player *player = &match->players[seat];
	gint64 free_us = player->has_moved ? 0 : terms->startup_ms * G_TIME_SPAN_MILLISECOND;
	gint64 move_us = terms->move_ms * G_TIME_SPAN_MILLISECOND;
	gint64 allowed_us = MIN(move_us, terms->total_ms * G_TIME_SPAN_MILLISECOND - player->used_us);
	Span line;

	/* A line that is there is in time: if we looked late, that is not the bot's fault. */
	if (party_take(bot, &line)) {
		line.size -= line.size > 0 && line.text[line.size - 1] == '\r';
		set_answer(player, "reply ", seat, line);
	} else if (bot->forfeit == NULL && bot->has_ended) {
		party_forfeit(bot, FORFEIT_EXITED, usage_describe(box_usage(bot->box)));
	} else if (waited_us >= free_us + allowed_us) {
		party_forfeit(bot, allowed_us < move_us ? FORFEIT_TOTAL_TIMEOUT : FORFEIT_MOVE_TIMEOUT, NULL);
	} else if (bot->forfeit == NULL) {
		return free_us + allowed_us;
	}
	if (bot->forfeit != NULL)
		set_answer(player, "gone ", seat, span_of(bot->forfeit));
	player->used_us += CLAMP(waited_us - free_us, 0, allowed_us);
	player->has_moved = TRUE;
	return 0;
}

static gboolean ask(Match *match, const Order *order, GError **error)
{
	gint64 asked_us = g_get_monotonic_time();

	for (gint64 waited_us = 0;; waited_us = match->relay->now_us - asked_us) {
		gint64 soonest_us = G_MAXINT64;

		for (guint i = 0; i < order->count; i++) {
			guint seat = order->seats[i];
			gint64 allowed_us =
				match->players[seat].answer->len == 0 ? settle(match, seat, waited_us) : 0;

			if (allowed_us > 0)
				soonest_us = MIN(soonest_us, allowed_us);
		}
		if (soonest_us == G_MAXINT64)
			break;
		if (!relay_wait(match->relay, NULL, 0, asked_us + soonest_us, error))
			return FALSE;
	}
	for (guint i = 0; i < order->count; i++) {
		GString *answer = match->players[order->seats[i]].answer;

		tell_referee(match, (Span){ answer->str, answer->len });
		g_string_truncate(answer, 0);
	}
	return TRUE;
}

static char *quote(Span text)
{
	g_autofree char *start = g_strndup(text.text, MIN(text.size, 4 * QUOTED_MAX));

	return escape_line(g_strchomp(start), QUOTED_MAX);
}

static gboolean hear_order(Match *match, Order *order, GError **error)
{
	const char *fault;
	Span line;

	if (!relay_hear_referee(match->relay, &line, error))
		return FALSE;
	record(match, TRUE, line);
	fault = order_parse(line, match->relay->bots->len, order);
	if (fault == NULL)
		return TRUE;

	g_autofree char *quoted = quote(line);

	return fail_with(error, ERROR_HOST, "the referee wrote '%s': %s", quoted, fault);
}

/* Leaves the referee's `end` in *order. */
static gboolean obey_referee(Match *match, guint32 seed, Order *order, GError **error)
{
	Party *const *bots = (Party *const *)match->relay->bots->pdata;
	g_autofree char *start = g_strdup_printf("start %u %u", match->relay->bots->len, seed);

	tell_referee(match, span_of(start));
	while (hear_order(match, order, error)) {
		if (order->kind == ORDER_END)
			return TRUE;
		if (order->kind == ORDER_SEND)
			channel_send(&bots[order->seats[0]]->channel, order->text);
		else if (order->kind == ORDER_DROP)
			party_forfeit(bots[order->seats[0]], FORFEIT_DROPPED, quote(order->text));
		else if (order->kind == ORDER_ASK && !ask(match, order, error))
			return FALSE;
	}
	return FALSE;
}

/* `end` is NULL for a void match. */
static Finish finish_of(const Match *match, guint seat, const Order *end)
{
	const Party *bot = match->relay->bots->pdata[seat];
	Finish finish = { .bot = g_strdup(bot->entrant->name), .time_us = match->players[seat].used_us };

	if (bot->box != NULL) {
		finish.cpu_us = box_usage(bot->box)->cpu_us;
		finish.memory_kb = box_usage(bot->box)->memory_kb;
	}
	if (end != NULL) {
		finish.score = end->scores[seat];
		finish.forfeit = g_strdup(bot->forfeit);
		finish.detail = g_strdup(bot->detail);
	}
	return finish;
}

static Outcome *play(Match *match, guint32 seed)
{
	Outcome *outcome = g_new0(Outcome, 1);
	g_autoptr(GError) fault = NULL;
	Order end = {};

	outcome->seed = seed;
	outcome->count = match->relay->bots->len;
	for (guint i = 0; i < SEATS_MAX; i++)
		match->players[i].answer = g_string_new(NULL);
	obey_referee(match, seed, &end, &fault);
	relay_finish(match->relay, fault == NULL ? &fault : NULL);
	outcome->fault = fault != NULL ? g_strdup(fault->message) : NULL;
	for (guint i = 0; i < outcome->count; i++)
		outcome->seats[i] = finish_of(match, i, fault == NULL ? &end : NULL);
	for (guint i = 0; i < SEATS_MAX; i++)
		g_string_free(match->players[i].answer, TRUE);
	outcome_rank(outcome);
	return outcome;
}

static gboolean save_logs(const Relay *relay, const char *folder, GError **error)
{
	for (guint i = 0; i <= relay->bots->len; i++) {
		const Party *party = i == 0 ? relay->referee : relay->bots->pdata[i - 1];
		GBytes *log = party->box != NULL ? box_errors(party->box) : party->entrant->build->log;
		g_autofree char *path = i == 0 ? g_strdup_printf("%s/referee.log", folder)
		                               : g_strdup_printf("%s/seat-%u.log", folder, i);
		gsize size = g_bytes_get_size(log);

		if (!file_publish(path, size > 0 ? g_bytes_get_data(log, NULL) : "", size, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean save(const Match *match, const char *folder, const Outcome *outcome, GError **error)
{
	g_autoptr(cJSON) result = outcome_json(outcome);

	if (match->transcript != NULL && !transcript_publish(match->transcript, result, error))
		return FALSE;
	if (folder == NULL)
		return TRUE;

	g_autofree char *path = g_build_filename(folder, MATCH_RESULT_FILE, NULL);
	g_autofree char *json = json_text(result), *text = g_strconcat(json, "\n", NULL);

	return save_logs(match->relay, folder, error) && file_publish(path, text, strlen(text), error);
}

Outcome *match_play(const Fixture *fixture, GError **error)
{
	g_autoptr(cJSON) header =
		transcript_header(&fixture->terms, fixture->seed, fixture->referee, fixture->bots);
	g_autofree char *usual =
		fixture->folder != NULL ? g_build_filename(fixture->folder, "replay.jsonl", NULL) : NULL;
	const char *path = fixture->replay != NULL ? fixture->replay : usual;
	g_autoptr(Transcript) transcript = NULL;
	g_autoptr(Relay) relay = NULL;
	g_autoptr(Outcome) outcome = NULL;

	if (path != NULL && (transcript = transcript_new(path, header, error)) == NULL)
		return NULL;
	relay = relay_start(&fixture->terms, fixture->referee, fixture->bots, -1, error);
	if (relay == NULL)
		return NULL;

	Match match = { .relay = relay, .transcript = transcript };

	outcome = play(&match, fixture->seed);
	return save(&match, fixture->folder, outcome, error) ? g_steal_pointer(&outcome) : NULL;
}
