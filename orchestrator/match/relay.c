#include "match/relay.h"

#include "box/files.h"
#include "judge/bounds.h"
#include "judge/tool.h"
#include "match/cpus.h"
#include "model/error.h"

#define MIB ((gsize)1024 * 1024)
#define BOT_LINE_MAX ((gsize)64 * 1024)
#define REFEREE_LINE_MAX MIB
#define QUEUE_MAX MIB
#define UNREAD_MAX (16 * MIB)
#define SILENCE_MAX_S 10
#define LEAVING_US G_TIME_SPAN_SECOND
/* The cages' own wall limit lies this far behind the match's. */
#define WALL_MARGIN_S 5

static void party_free(gpointer pointer)
{
	Party *party = pointer;

	channel_clear(&party->channel);
	g_free(party->detail);
	g_free(party);
}

static Party *party_new(Relay *relay, const Entrant *entrant, gsize line_max)
{
	Party *party = g_new0(Party, 1);

	party->entrant = entrant;
	party->channel = channel_new(line_max);
	party->banner_lines = entrant->build->language->drop_first_lines;
	g_ptr_array_add(relay->parties, party);
	return party;
}

static gboolean seat(Relay *relay, Party *party, const struct hello *offer, int errors_fd, GError **error)
{
	Spec *spec = build_spec(party->entrant->build, &party->limits);

	bounds_apply(&party->limits, offer, spec);
	spec->streams[STDERR_FILENO] = errors_fd;
	party->seat = table_add(relay->table, spec);
	return table_tap(relay->table, party->seat, &party->channel.write_fd, &party->channel.read_fd, error);
}

static gboolean seat_referee(Relay *relay, const Entrant *entrant, const struct hello *offer, GError **error)
{
	const Limits limits = { .time_s = MIN(relay->terms.match_s, (double)offer->ceilings[LIMIT_CPU_MS] / 1e3),
		                .wall_s = relay->terms.match_s + WALL_MARGIN_S };

	relay->referee = party_new(relay, entrant, REFEREE_LINE_MAX);
	relay->referee->limits = bounds_of_tool(limits, offer);
	return seat(relay, relay->referee, offer, -1, error);
}

static gboolean seat_bots(Relay *relay, const GPtrArray *entrants, const struct hello *offer, int errors_fd,
                          GError **error)
{
	const Terms *terms = &relay->terms;
	const Limits limits = { .time_s = (terms->total_ms + terms->startup_ms) / 1e3,
		                .wall_s = terms->match_s + WALL_MARGIN_S,
		                .memory_kb = (gint64)terms->memory_mb * 1024 };

	for (guint i = 0; i < entrants->len; i++) {
		Party *bot = party_new(relay, entrants->pdata[i], BOT_LINE_MAX);
		cpu_set_t cpus = cpus_share(i, entrants->len);

		g_ptr_array_add(relay->bots, bot);
		if (!bot->entrant->build->ok) {
			party_forfeit(bot, FORFEIT_COMPILE_ERROR, NULL);
			bot->has_ended = TRUE;
			continue;
		}
		bot->limits = bounds_of_submission(limits, offer);
		if (!seat(relay, bot, offer, errors_fd, error))
			return FALSE;
		table_pin(relay->table, bot->seat, &cpus);
	}
	return TRUE;
}

static gboolean seat_all(Relay *relay, const Entrant *referee, const GPtrArray *bots, int errors_fd, GError **error)
{
	g_autoptr(Lane) lane = lane_take(error);
	const struct hello *offer = lane != NULL ? lane_offer(lane) : NULL;

	if (lane == NULL)
		return FALSE;
	if (((guint64)relay->terms.match_s + WALL_MARGIN_S) * 1000 > offer->ceilings[LIMIT_WALL_MS])
		return fail_with(error, ERROR_USAGE, "a match of %d s is more than wall_ms in cage.ini allows",
		                 relay->terms.match_s);
	return (referee == NULL || seat_referee(relay, referee, offer, error)) &&
	       seat_bots(relay, bots, offer, errors_fd, error);
}

Relay *relay_start(const Terms *terms, const Entrant *referee, const GPtrArray *bots, int errors_fd, GError **error)
{
	g_autoptr(Relay) relay = g_new0(Relay, 1);

	relay->terms = *terms;
	relay->table = table_new();
	relay->bots = g_ptr_array_new();
	relay->parties = g_ptr_array_new_with_free_func(party_free);
	if (!seat_all(relay, referee, bots, errors_fd, error) || !table_start(relay->table, error))
		return NULL;
	for (guint i = 0; i < relay->parties->len; i++) {
		Party *party = relay->parties->pdata[i];

		if (!party->has_ended)
			party->box = table_box(relay->table, party->seat);
	}
	relay->started_us = relay->now_us = g_get_monotonic_time();
	return g_steal_pointer(&relay);
}

void relay_free(Relay *relay)
{
	table_free(relay->table);
	g_ptr_array_unref(relay->bots);
	g_ptr_array_unref(relay->parties);
	g_free(relay);
}

gboolean party_take(Party *party, Span *line)
{
	for (; party->banner_lines > 0; party->banner_lines--)
		if (!channel_take(&party->channel, line))
			return FALSE;
	return party->forfeit == NULL && channel_take(&party->channel, line);
}

void party_forfeit(Party *bot, const char *reason, char *detail)
{
	if (bot->forfeit != NULL) {
		g_free(detail);
		return;
	}
	bot->forfeit = reason;
	bot->detail = detail;
	if (bot->box != NULL)
		box_stop(bot->box);
	channel_hang_up(&bot->channel);
}

/* After the match only the peak counts, since many a bot runs wild at the end of its input. */
static void judge_ending(const Relay *relay, Party *bot)
{
	const Usage *usage = box_usage(bot->box);

	if (relay->is_over) {
		if (usage->ending != ENDED_BY_MEMORY && bounds_exceed_memory(&bot->limits, usage))
			party_forfeit(bot, FORFEIT_MEMORY, NULL);
	} else if (bounds_exceed_memory(&bot->limits, usage) ||
	           (!usage_is_success(usage) &&
	            build_ran_out_of_memory(bot->entrant->build, box_errors(bot->box)))) {
		party_forfeit(bot, FORFEIT_MEMORY, NULL);
	} else if (usage->ending == ENDED_BY_CPU) {
		party_forfeit(bot, FORFEIT_TOTAL_TIMEOUT, g_strdup("its CPU time ran out"));
	}
}

static void judge_traffic(Party *bot)
{
	if (bot->channel.overlong)
		party_forfeit(bot, FORFEIT_OUTPUT, g_strdup("a line is over 64 KiB"));
	else if (channel_queued(&bot->channel) > QUEUE_MAX)
		party_forfeit(bot, FORFEIT_OUTPUT, g_strdup("over 1 MiB was written ahead"));
	else if (channel_unsent(&bot->channel) > UNREAD_MAX)
		party_forfeit(bot, FORFEIT_NOT_READING, NULL);
}

static void party_step(const Relay *relay, Party *party, const GPollFD fds[CHANNEL_POLL_FDS])
{
	if (fds[0].revents != 0)
		channel_receive(&party->channel);
	if (!party->has_ended && box_has_ended(party->box)) {
		party->has_ended = TRUE;
		while (channel_receive(&party->channel))
			continue;
		channel_hang_up(&party->channel);
		if (party != relay->referee)
			judge_ending(relay, party);
	}
	if (party != relay->referee && !relay->is_over)
		judge_traffic(party);
}

/* A referee that is far ahead is made to wait. */
static gboolean is_heard(const Party *party)
{
	return !party->has_ended && party->forfeit == NULL && channel_queued(&party->channel) <= QUEUE_MAX;
}

static gboolean serve(Relay *relay, GPollFD *extra, guint extra_count, gint64 deadline_us, GError **error)
{
	GPollFD fds[(SEATS_MAX + 1) * CHANNEL_POLL_FDS + RELAY_EXTRA_FDS];
	guint own_count = relay->parties->len * CHANNEL_POLL_FDS;

	for (guint i = 0; i < relay->parties->len; i++) {
		Party *party = relay->parties->pdata[i];

		channel_flush(&party->channel);
		if (relay->is_over && channel_unsent(&party->channel) == 0)
			channel_hang_up(&party->channel);
		channel_poll_fds(&party->channel, is_heard(party), fds + i * CHANNEL_POLL_FDS);
	}
	for (guint i = 0; i < extra_count; i++)
		fds[own_count + i] = extra[i];
	if (!table_wait(relay->table, fds, own_count + extra_count, deadline_us, error))
		return FALSE;
	relay->now_us = g_get_monotonic_time();
	for (guint i = 0; i < extra_count; i++)
		extra[i] = fds[own_count + i];
	for (guint i = 0; i < relay->parties->len; i++)
		party_step(relay, relay->parties->pdata[i], fds + i * CHANNEL_POLL_FDS);
	return TRUE;
}

gboolean relay_wait(Relay *relay, GPollFD *extra, guint extra_count, gint64 deadline_us, GError **error)
{
	gint64 last_us = relay->started_us + relay->terms.match_s * G_TIME_SPAN_SECOND;

	if (!serve(relay, extra, extra_count, deadline_us == 0 ? last_us : MIN(deadline_us, last_us), error))
		return FALSE;
	return relay->now_us < last_us ||
	       fail_with(error, ERROR_HOST, "the match went on for more than %d s", relay->terms.match_s);
}

static gboolean all_have_ended(const Relay *relay)
{
	for (guint i = 0; i < relay->parties->len; i++)
		if (!((const Party *)relay->parties->pdata[i])->has_ended)
			return FALSE;
	return TRUE;
}

gboolean relay_finish(Relay *relay, GError **error)
{
	gint64 deadline_us = g_get_monotonic_time() + LEAVING_US;

	relay->is_over = TRUE;
	while (!all_have_ended(relay)) {
		gboolean is_late = relay->now_us >= deadline_us;

		for (guint i = 0; is_late && i < relay->parties->len; i++) {
			Party *party = relay->parties->pdata[i];

			if (!party->has_ended)
				box_stop(party->box);
		}
		if (!serve(relay, NULL, 0, is_late ? 0 : deadline_us, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean check_referee(const Party *referee, GError **error)
{
	if (referee->channel.overlong)
		return fail_with(error, ERROR_HOST, "the referee wrote a line of more than 1 MiB");
	return channel_unsent(&referee->channel) <= UNREAD_MAX ||
	       fail_with(error, ERROR_HOST, "the referee left 16 MiB of its input unread");
}

gboolean relay_hear_referee(Relay *relay, Span *line, GError **error)
{
	Party *referee = relay->referee;
	gint64 deadline_us = relay->now_us + SILENCE_MAX_S * G_TIME_SPAN_SECOND;

	while (check_referee(referee, error)) {
		if (party_take(referee, line))
			return TRUE;
		if (referee->has_ended) {
			g_autofree char *how = tool_failure("referee wrote no whole 'end' line, and", referee->box);

			return fail_with(error, ERROR_HOST, "%s", how);
		}
		if (relay->now_us >= deadline_us)
			return fail_with(error, ERROR_HOST,
			                 "the referee was silent for %d s; does it flush its output?",
			                 SILENCE_MAX_S);
		if (!relay_wait(relay, NULL, 0, deadline_us, error))
			return FALSE;
	}
	return FALSE;
}
