#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/match_view.h"
#include "cli/terminal.h"
#include "formats/languages.h"
#include "match/field.h"
#include "match/match.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLOCK_MS_MAX (MATCH_S_MAX * 1000)
#define MEMORY_MB_MAX (1024 * 1024)
#define ROUNDS_MAX 1000000

static Terms terms = TERMS_DEFAULT;
static Client client = { .host = "127.0.0.1", .port = 8000, .id = -1 };
static int seats = 2, rounds = 1, jobs, seed = -1;
static char *referee_path, *referee_language, *out;
static GStrv languages;

static gboolean take_number(const char *option, const char *value, gpointer data [[maybe_unused]], GError **error)
{
	static const struct {
		const char *option;
		int *field, least, most;
	} numbers[] = {
		{ "--move-ms", &terms.move_ms, 1, CLOCK_MS_MAX },
		{ "--total-ms", &terms.total_ms, 1, CLOCK_MS_MAX },
		{ "--startup-ms", &terms.startup_ms, 0, CLOCK_MS_MAX },
		{ "--match-s", &terms.match_s, 1, MATCH_S_MAX },
		{ "--memory", &terms.memory_mb, 1, MEMORY_MB_MAX },
		{ "--seed", &seed, 0, G_MAXINT },
		{ "--seats", &seats, 2, SEATS_MAX },
		{ "--rounds", &rounds, 1, ROUNDS_MAX },
		{ "--jobs", &jobs, 1, LANES_MAX },
		{ "-j", &jobs, 1, LANES_MAX },
		{ "--port", &client.port, 1, G_MAXUINT16 },
		{ "--id", &client.id, 0, G_MAXINT },
	};
	gsize i = 0;
	gint64 number;

	while (strcmp(numbers[i].option, option) != 0)
		i++;
	if (!g_ascii_string_to_signed(value, 10, numbers[i].least, numbers[i].most, &number, NULL))
		return fail_with(error, ERROR_USAGE, "%s takes a number from %d to %d, not '%s'", option,
		                 numbers[i].least, numbers[i].most, value);
	*numbers[i].field = (int)number;
	return TRUE;
}

/* clang-format off */
#define NUMBER(name, about) { name, 0, 0, G_OPTION_ARG_CALLBACK, take_number, about, "N" }
#define REFEREE_OPTIONS \
	{ "referee", 'r', 0, G_OPTION_ARG_FILENAME, &referee_path, "The game's referee", "SOURCE" }, \
	{ "referee-lang", 0, 0, G_OPTION_ARG_STRING, &referee_language, "Its language", "ID" }
#define BOT_OPTIONS \
	{ "lang", 'l', 0, G_OPTION_ARG_STRING_ARRAY, &languages, "The language of all bots, or of each in turn", "ID" }, \
	NUMBER("total-ms", "A bot's time for all of its moves (120000)"), \
	NUMBER("startup-ms", "Free time before its first move (2000)"), \
	NUMBER("memory", "Its memory, in MiB (256)"), \
	NUMBER("match-s", "The longest that a match may last (900)")
#define GAME_OPTIONS \
	REFEREE_OPTIONS, NUMBER("seed", "The random seed"), NUMBER("move-ms", "A bot's time for one move (5000)"), \
	BOT_OPTIONS
/* clang-format on */

static gboolean load_referee(Field *field, GError **error)
{
	if (referee_path == NULL)
		return fail_with(error, ERROR_USAGE, "--referee must name the game's referee");
	field->referee = entrant_load(referee_path, referee_language, error);
	return field->referee != NULL;
}

static gboolean build(const Field *field, GError **error)
{
	progress_show("Building");
	if (!field_build(field, error))
		return FALSE;
	show_compile_errors(field);
	progress_show("Playing");
	return TRUE;
}

static gboolean prepare_out(GError **error)
{
	return out == NULL || cli_make_out(out, error);
}

/* Before the match, which would otherwise be played in vain. */
static gboolean check_replay_path(const char *path, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	struct stat status;

	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
		return fail_with(error, ERROR_USAGE, "--replay: %s is not a regular file", path);
	if (access(folder, W_OK) != 0)
		return fail_with(error, ERROR_USAGE, "--replay: cannot write to %s: %s", folder, g_strerror(errno));
	/* `--replay a.c b.c c.c` would replace a bot. */
	return access(path, F_OK) != 0 || language_of_path(path, NULL) == NULL ||
	       fail_with(error, ERROR_USAGE, "--replay: %s is a source, and would be replaced", path);
}

static int play_match(int argc, char **argv)
{
	static char *replay;
	static const GOptionEntry options[] = {
		GAME_OPTIONS,
		{ "replay", 0, 0, G_OPTION_ARG_FILENAME, &replay, "Write the transcript there", "FILE" },
		{ "out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "Keep result, transcript and logs there", "DIR" },
		G_OPTION_ENTRY_NULL,
	};
	static const Syntax syntax = {
		.name = "match",
		.operands = "BOT...",
		.least = 1,
		.most = ANY_NUMBER,
		.json = TRUE,
		.options = options,
		.about = "Plays a match between bots, each in a cage of its own.\n"
			 "'match tournament', 'match replay' and 'match connect' each have their own --help.",
		.example = "cagejudge match --referee nim/referee.py nim/perfect.c nim/greedy.py --out game",
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_auto(Field) field = {};
	g_autoptr(Outcome) outcome = NULL;
	g_autoptr(GError) error = NULL;

	if (g_strv_length(operands) > SEATS_MAX)
		return cli_fail_usage("a match has at most %d bots", SEATS_MAX);
	if (!load_referee(&field, &error) || !field_load_bots(&field, operands, languages, &error) ||
	    !prepare_out(&error) || (replay != NULL && !check_replay_path(replay, &error)) ||
	    !build(&field, &error))
		return cli_fail(error);
	outcome = match_play(&(Fixture){ .terms = terms,
	                                 .seed = seed >= 0 ? (guint32)seed : g_random_int() >> 1,
	                                 .referee = field.referee,
	                                 .bots = field.bots,
	                                 .folder = out,
	                                 .replay = replay },
	                     &error);
	if (outcome == NULL)
		return cli_fail(error);
	show_outcome(outcome);
	return outcome->fault == NULL ? EXIT_WELL : EXIT_JUDGE_ERROR;
}

static int play_tournament(int argc, char **argv)
{
	static const GOptionEntry options[] = {
		GAME_OPTIONS,
		NUMBER("seats", "Bots in each match (2)"),
		NUMBER("rounds", "How often all matches are played (1)"),
		{ "jobs", 'j', 0, G_OPTION_ARG_CALLBACK, take_number, "Matches at once (a CPU for each bot)", "N" },
		{ "out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "Keep matches and standings there (tournament)",
		  "DIR" },
		G_OPTION_ENTRY_NULL,
	};
	static const Syntax syntax = {
		.name = "match tournament",
		.operands = "BOT...",
		.least = 1,
		.most = ANY_NUMBER,
		.json = TRUE,
		.options = options,
		.about = "Plays a round robin and prints the standings. Run again, it plays only what is missing.",
		.example = "cagejudge match tournament --referee nim/referee.py bots/* --rounds 5",
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_auto(Field) field = {};
	g_auto(Tally) tally = {};
	g_autoptr(GError) error = NULL;
	struct rlimit files;

	if (!load_referee(&field, &error) || !field_load_bots(&field, operands, languages, &error))
		return cli_fail(error);
	if (out == NULL)
		out = g_strdup("tournament");
	/* Each match holds some dozens of descriptors, and the usual soft limit is 1,024. */
	getrlimit(RLIMIT_NOFILE, &files);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });

	const Tournament tournament = { .terms = terms,
		                        .referee = field.referee,
		                        .bots = field.bots,
		                        .seats = (guint)seats,
		                        .rounds = (guint)rounds,
		                        .jobs = (guint)jobs,
		                        .seed = seed,
		                        .folder = out,
		                        .on_match = show_progress };

	if (!tournament_check(&tournament, &error) || !prepare_out(&error) || !build(&field, &error) ||
	    !tournament_play(&tournament, &tally, &error))
		return cli_fail(error);
	show_tally(&tally, out);
	return tally.voided == 0 ? EXIT_WELL : EXIT_JUDGE_ERROR;
}

static int play_replay(int argc, char **argv)
{
	static const GOptionEntry options[] = { REFEREE_OPTIONS, G_OPTION_ENTRY_NULL };
	static const Syntax syntax = {
		.name = "match replay",
		.operands = "FILE",
		.least = 1,
		.most = 1,
		.json = TRUE,
		.options = options,
		.about = "Feeds a transcript's answers to the referee, and shows the first line that differs.",
		.example = "cagejudge match replay game/replay.jsonl --referee nim/referee.py",
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_auto(Field) field = {};
	g_auto(Replay) replay = {};
	g_autoptr(GError) error = NULL;

	if (access(operands[0], R_OK) != 0)
		return cli_fail_usage("%s: %s", operands[0], g_strerror(errno));
	if (!g_file_test(operands[0], G_FILE_TEST_IS_REGULAR))
		return cli_fail_usage("%s: a transcript must be a regular file", operands[0]);
	if (!load_referee(&field, &error) || !build(&field, &error) ||
	    !replay_check(operands[0], field.referee, &replay, &error))
		return cli_fail(error);
	show_replay(&replay, operands[0]);
	return replay.line == 0 ? EXIT_WELL : EXIT_REJECTED;
}

static int play_connected(int argc, char **argv)
{
	static const GOptionEntry options[] = {
		NUMBER("id", "The solution's number, for the greeting"),
		{ "host", 0, 0, G_OPTION_ARG_STRING, &client.host, "The runner's host (127.0.0.1)", "HOST" },
		NUMBER("port", "Its port (8000)"),
		{ "forward-stderr", 0, 0, G_OPTION_ARG_NONE, &client.forwards_errors,
		  "Send the bot's standard error to the runner", NULL },
		BOT_OPTIONS,
		G_OPTION_ENTRY_NULL,
	};
	static const Syntax syntax = {
		.name = "match connect",
		.operands = "BOT",
		.least = 1,
		.most = 1,
		.json = TRUE,
		.options = options,
		.about = "Joins a caged bot to a miniaicups runner. The bot itself has no network.",
		.example = "cagejudge match connect bot.py --id 1",
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_auto(Field) field = {};
	g_auto(Visit) visit = {};
	g_autoptr(GError) error = NULL;

	if (client.id < 0)
		return cli_fail_usage("match connect needs --id");
	client.terms = terms;
	(void)signal(SIGPIPE, SIG_IGN);
	if (!field_load_bots(&field, operands, languages, &error) || !build(&field, &error) ||
	    !client_play(&client, field.bots->pdata[0], &visit, &error))
		return cli_fail(error);
	show_visit(&visit);
	return visit.forfeit == NULL ? EXIT_WELL : EXIT_REJECTED;
}

static int match_command(int argc, char **argv)
{
	static const Command actions[] = { { .name = "tournament", .run = play_tournament },
		                           { .name = "replay", .run = play_replay },
		                           { .name = "connect", .run = play_connected } };

	for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(actions); i++)
		if (strcmp(argv[1], actions[i].name) == 0)
			return actions[i].run(argc - 1, argv + 1);
	return play_match(argc, argv);
}

const Command cmd_match = { .name = "match", .summary = "Play bots against each other", .run = match_command };
