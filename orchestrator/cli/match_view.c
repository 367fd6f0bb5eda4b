#include "cli/match_view.h"

#include "cli/command.h"
#include "cli/terminal.h"
#include "report/escape.h"
#include "report/words.h"

#define NAME_MAX_WIDTH 60
#define LINE_MAX_WIDTH 400
#define LOG_MAX_LINES 40

static void show_log(const char *text, gsize size, guint most_lines)
{
	g_autoptr(GString) block = g_string_new(NULL);

	if (size > 0)
		escape_block(block, "  ", text, (gssize)size, most_lines);
	terminal_print(stderr, INK_PLAIN, "%s", block->str);
}

void show_compile_errors(const Field *field)
{
	for (guint i = 0; field->distinct != NULL && i < field->distinct->len; i++) {
		const Entrant *bot = field->distinct->pdata[i];

		if (bot->build->ok)
			continue;
		cli_warn("%s does not compile, so it forfeits:", bot->name);
		show_log(g_bytes_get_data(bot->build->log, NULL), g_bytes_get_size(bot->build->log), LOG_MAX_LINES);
	}
}

void show_progress(guint done, guint count, const char *folder, const Outcome *outcome)
{
	if (outcome->fault != NULL)
		cli_warn("%s is void: %s", folder, outcome->fault);
	progress_show("Played %u of %u matches", done, count);
}

static void show_forfeit(const char *forfeit, const char *detail)
{
	terminal_print(stdout, INK_RED, "  forfeit: %s", forfeit);
	if (detail != NULL && *detail != '\0')
		terminal_print(stdout, INK_PLAIN, " (%s)", detail);
}

static void show_name(const char *name)
{
	g_autofree char *line = escape_line(name, NAME_MAX_WIDTH);

	terminal_print(stdout, INK_PLAIN, "  %s", line);
}

static void show_finish(const Finish *finish, guint seat)
{
	printf("%4u  %4u  %10.10g  %8s", finish->rank, seat + 1, finish->score, words_time(finish->time_us).text);
	show_name(finish->bot);
	if (finish->forfeit != NULL)
		show_forfeit(finish->forfeit, finish->detail);
	putchar('\n');
}

void show_outcome(const Outcome *outcome)
{
	if (outcome->fault != NULL) {
		terminal_print(stderr, INK_RED, "cagejudge: ");
		terminal_print(stderr, INK_PLAIN, "the match (seed %u) is void: %s\n", outcome->seed,
		               outcome->fault);
	}
	if (cli_wants_json())
		cli_print_json(outcome_json(outcome));
	if (cli_wants_json() || outcome->fault != NULL)
		return;
	terminal_print(stdout, INK_BOLD, "Rank  Seat       Score      Time  Bot\n");
	for (guint rank = 1; rank <= outcome->count; rank++)
		for (guint seat = 0; seat < outcome->count; seat++)
			if (outcome->seats[seat].rank == rank)
				show_finish(&outcome->seats[seat], seat);
	terminal_print(stdout, INK_DIM, "Seed: %u\n", outcome->seed);
}

void show_tally(const Tally *tally, const char *folder)
{
	if (cli_wants_json()) {
		cli_print_json(tally_json(tally));
		return;
	}
	terminal_print(stdout, INK_BOLD, "Rank  Points       Score  Matches  Forfeits  Bot\n");
	for (guint i = 0; i < tally->standings->len; i++) {
		const Standing *standing = &g_array_index(tally->standings, Standing, i);

		printf("%4u  %6.10g  %10.10g  %7u  %8u", standing->rank, standing->points, standing->score,
		       standing->matches, standing->forfeits);
		show_name(standing->bot);
		putchar('\n');
	}
	terminal_print(stdout, tally->voided > 0 ? INK_RED : INK_DIM,
	               "Matches in %s: %u played, %u kept, %u void\n", folder, tally->played, tally->kept,
	               tally->voided);
}

static void show_line(const char *label, const char *text)
{
	g_autofree char *line = escape_line(text, LINE_MAX_WIDTH);

	terminal_print(stdout, INK_PLAIN, "  %-9s %s\n", label, line);
}

void show_replay(const Replay *replay, const char *path)
{
	if (cli_wants_json()) {
		cJSON *json = cJSON_CreateObject();

		json_add_flag(json, "same", replay->line == 0);
		json_add_number(json, "compared", replay->compared);
		json_add_flag(json, "cut", replay->is_cut);
		json_add(json, "line", replay->line > 0 ? cJSON_CreateNumber(replay->line) : cJSON_CreateNull());
		json_add_text(json, "recorded", replay->recorded);
		json_add_text(json, "found", replay->found);
		json_add_text(json, "fault", replay->fault);
		cli_print_json(json);
	} else if (replay->line == 0) {
		terminal_print(stdout, INK_GREEN, "The referee wrote the same %u lines%s.\n", replay->compared,
		               replay->is_cut ? ", up to where the transcript is cut" : "");
	} else {
		terminal_print(stdout, INK_RED, "%s:%u: the referee differs\n", path, replay->line);
		show_line("recorded:", replay->recorded);
		show_line(replay->found != NULL ? "found:" : "but",
		          replay->found != NULL ? replay->found : replay->fault);
	}
}

void show_visit(const Visit *visit)
{
	show_log(visit->errors->str, visit->errors->len, G_MAXUINT);
	if (cli_wants_json()) {
		cJSON *json = cJSON_CreateObject();

		json_add_number(json, "received", visit->received);
		json_add_number(json, "sent", visit->sent);
		json_add_text(json, "forfeit", visit->forfeit);
		json_add_text(json, "detail", visit->detail);
		cli_print_json(json);
		return;
	}
	terminal_print(stdout, INK_PLAIN, "Lines: %u received, %u sent", visit->received, visit->sent);
	if (visit->forfeit != NULL)
		show_forfeit(visit->forfeit, visit->detail);
	putchar('\n');
}
