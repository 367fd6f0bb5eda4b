#include "judge/interact.h"

#include "judge/bounds.h"
#include "judge/checking.h"
#include "judge/player.h"
#include "judge/table.h"
#include "judge/tool.h"
#include "judge/validator.h"

#include <signal.h>

enum { REFEREE, PLAYER };

/* A player that crashes right after a wrong answer is judged by the answer, if the referee rejects it this soon. */
#define LAST_WORD_US ((gint64)200 * 1000)
/* How long a MOJ referee, whose time is the player's too, outlasts the player's limit. */
#define REFEREE_EXTRA_MS 1000

typedef struct {
	Trial *trial;
	Table *table;
	gboolean is_icpc;
	gboolean referee_was_first; /* it ended before it could see the player's end */
} Game;

/* Programs that use C's stdio then flush each line, as they do under mojtools. */
static void buffer_by_lines(Spec *spec)
{
	g_ptr_array_insert(spec->arguments, 0, g_strdup("-oL"));
	g_ptr_array_insert(spec->arguments, 0, g_strdup("stdbuf"));
}

static Spec *moj_referee_spec(const Trial *trial, const Spec *player)
{
	const Checker *referee = trial->test->referee;
	Spec *spec = tool_spec(trial->judging, referee->program, &referee->limits);

	spec_place_data(spec, PLACE_COPY, &trial->input, SCRIPT_INPUT);
	spec_place(spec, PLACE_COPY_WRITABLE, NULL, SCRIPT_OUTPUT);
	spec_add_argument(spec, SCRIPT_INPUT);
	spec_add_arguments(spec, (const char *const *)referee->arguments);
	spec->read_back = TRUE;
	spec->limits[LIMIT_WALL_MS] = player->limits[LIMIT_WALL_MS];
	bounds_widen(spec, LIMIT_WALL_MS, REFEREE_EXTRA_MS, &trial->judging->offer);
	buffer_by_lines(spec);
	return spec;
}

static gboolean start(const Game *game, GError **error)
{
	Trial *trial = game->trial;
	Spec *player = player_spec(trial);
	Spec *referee =
		game->is_icpc ? validator_spec(trial, trial->test->referee) : moj_referee_spec(trial, player);

	if (game->is_icpc)
		bounds_widen(referee, LIMIT_WALL_MS, (gint64)player->limits[LIMIT_WALL_MS], &trial->judging->offer);
	else
		buffer_by_lines(player);
	table_add(game->table, referee);
	table_add(game->table, player);
	return table_join(game->table, REFEREE, PLAYER, error) && table_join(game->table, PLAYER, REFEREE, error) &&
	       table_start(game->table, error);
}

static gboolean has_ended(const Game *game, guint seat)
{
	return box_has_ended(table_box(game->table, seat));
}

static const Usage *usage_of(const Game *game, guint seat)
{
	return box_usage(table_box(game->table, seat));
}

static gboolean serve(const Game *game, gint64 deadline_us, GError **error)
{
	GPollFD cancel = { .fd = game->trial->cancel_fd, .events = G_IO_IN };

	if (!table_wait(game->table, &cancel, 1, deadline_us, error))
		return FALSE;
	if (cancel.revents == 0)
		return TRUE;
	g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INTR, "the test was cancelled");
	return FALSE;
}

static gboolean has_crashed(const Usage *usage)
{
	return usage->ending <= ENDED_BY_SIGNAL && !usage_is_success(usage);
}

static gboolean play(Game *game, GError **error)
{
	if (!serve(game, 0, error))
		return FALSE;
	if (game->is_icpc && !has_ended(game, REFEREE) && has_crashed(usage_of(game, PLAYER)) &&
	    !serve(game, g_get_monotonic_time() + LAST_WORD_US, error))
		return FALSE;
	game->referee_was_first = has_ended(game, REFEREE);
	if (game->is_icpc && !has_ended(game, PLAYER) && usage_status(usage_of(game, REFEREE)) != VALIDATOR_ACCEPTS)
		box_stop(table_box(game->table, PLAYER));
	else
		table_hang_up(game->table, game->referee_was_first ? REFEREE : PLAYER);
	while (!has_ended(game, REFEREE) || !has_ended(game, PLAYER))
		if (!serve(game, 0, error))
			return FALSE;
	return TRUE;
}

static void read_clock(const Game *game)
{
	Trial *trial = game->trial;
	const Usage *referee = usage_of(game, REFEREE);
	Usage both = trial->usage;

	if (!game->is_icpc) {
		both.wall_us += MAX(referee->ended_at_us - both.ended_at_us, 0);
		if (referee->ending == ENDED_BY_WALL && !has_crashed(&both))
			both.ending = ENDED_BY_WALL;
		/* A referee that hangs once the player has crashed adds no time to the crash. */
		else if (referee->ending == ENDED_BY_WALL)
			both.wall_us = trial->usage.wall_us;
	}
	trial->reading = stopwatch_stop(&trial->watch, &both, referee);
}

static gboolean judge_by_icpc(const Game *game, Verdict failure, GError **error)
{
	Trial *trial = game->trial;
	Verdict said;

	if (!validator_read(trial, trial->test->referee, table_box(game->table, REFEREE), &trial->check, error))
		return FALSE;
	said = trial->check.verdict;
	/* The referee wrote on and on to a player that had left. */
	if (usage_of(game, REFEREE)->signal == SIGPIPE && !game->referee_was_first) {
		check_clear(&trial->check);
		trial->check.message = g_strdup("the program ended before the referee had finished");
		said = VERDICT_WRONG_ANSWER;
	}
	trial->beats_time =
		said == VERDICT_JUDGE_ERROR || (said == VERDICT_WRONG_ANSWER && game->referee_was_first);
	trial->verdict = trial->beats_time || failure == VERDICT_SKIPPED ? said : failure;
	return TRUE;
}

/* The last line that is not blank, with its newline, or NULL. */
static char *last_line(GBytes *bytes)
{
	gsize end, start;
	const char *text = g_bytes_get_data(bytes, &end);

	while (end > 0 && g_ascii_isspace(text[end - 1]))
		end--;
	for (start = end; start > 0 && text[start - 1] != '\n';)
		start--;
	return end > 0 ? g_strdup_printf("%.*s\n", (int)(end - start), text + start) : NULL;
}

/* Makes the referee's result, if it gave one, the test's output. */
static gboolean collect_result(const Game *game, GError **error)
{
	Box *referee = table_box(game->table, REFEREE);
	auto_fd int fd = box_open_file(referee, SCRIPT_OUTPUT, NULL);
	g_autofree char *line = last_line(box_errors(referee));

	if (fd >= 0 && file_size(fd) > 0)
		return file_copy(fd, game->trial->output_fd, error);
	if (line == NULL || (!usage_is_success(box_usage(referee)) && !g_str_has_prefix(line, "WRONG")))
		return TRUE;
	return file_write_all(game->trial->output_fd, line, strlen(line), error);
}

static void blame_for_no_result(const Game *game, Verdict failure)
{
	Trial *trial = game->trial;
	const Usage *referee = usage_of(game, REFEREE);

	if (failure != VERDICT_SKIPPED) {
		trial->verdict = failure;
	} else if (!game->referee_was_first && table_unread(game->table, PLAYER) > 0) {
		/* With a plain pipe between them, the referee would have died of SIGPIPE. */
		trial->verdict = VERDICT_WRONG_ANSWER;
		trial->check.message = g_strdup("the program ended before the referee had finished");
	} else if (referee->signal == SIGPIPE) {
		trial->verdict = VERDICT_WRONG_ANSWER;
	} else {
		trial->verdict = VERDICT_JUDGE_ERROR;
		trial->check.message = tool_failure("referee gave no result, and", table_box(game->table, REFEREE));
	}
}

static gboolean judge_by_moj(const Game *game, Verdict failure, GError **error)
{
	Trial *trial = game->trial;
	const Usage *referee = usage_of(game, REFEREE);

	if (failure == VERDICT_MEMORY_LIMIT) {
		trial->verdict = failure;
	} else if (referee->ending != ENDED_BY_EXIT && referee->ending != ENDED_BY_WALL &&
	           referee->signal != SIGPIPE) {
		trial->verdict = VERDICT_JUDGE_ERROR;
		trial->beats_time = game->referee_was_first;
		trial->check.message = tool_failure("referee", table_box(game->table, REFEREE));
	} else if (!collect_result(game, error)) {
		return FALSE;
	} else if (file_size(trial->output_fd) == 0) {
		blame_for_no_result(game, failure);
	}
	return TRUE;
}

gboolean interact(Trial *trial, GError **error)
{
	g_autoptr(Table) table = table_new();
	Game game = { trial, table, .is_icpc = trial->test->referee->convention == CONVENTION_ICPC };

	if (!start(&game, error) || !play(&game, error))
		return FALSE;
	trial->usage = *usage_of(&game, PLAYER);
	trial->errors = g_bytes_ref(box_errors(table_box(table, PLAYER)));
	read_clock(&game);
	return (game.is_icpc ? judge_by_icpc : judge_by_moj)(&game, player_verdict(trial), error);
}
