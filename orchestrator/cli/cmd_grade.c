#include "classroom/enrol.h"
#include "classroom/grading.h"
#include "classroom/outputs.h"
#include "classroom/overrides.h"
#include "classroom/sheets.h"
#include "classroom/tally.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/terminal.h"
#include "report/json.h"

#define BAR_WIDTH 30

typedef struct {
	char *out, *export, *only;
	gboolean force;
} Choices;

static void show_progress(guint done, guint all)
{
	char bar[BAR_WIDTH + 1] = "";

	memset(bar, '.', BAR_WIDTH);
	memset(bar, '#', (gsize)BAR_WIDTH * done / all);
	progress_show("Grading [%s] %u of %u", bar, done, all);
}

static void warn_of_settings(const Assignment *assignment)
{
	for (guint i = 0; i < assignment->tasks->len; i++) {
		const GPtrArray *warnings = ((const Task *)assignment->tasks->pdata[i])->problem->warnings;

		for (guint j = 0; j < warnings->len; j++)
			cli_warn("%s", (const char *)warnings->pdata[j]);
	}
}

static void print_json(const Roster *roster, const Outputs *outputs, const Tally *tally)
{
	cJSON *object = cJSON_CreateObject();

	json_add_flag(object, "ok", tally->unscored == 0);
	json_add_number(object, "judged", tally->ran);
	json_add_number(object, "unchanged", tally->programs - tally->ran);
	json_add_text(object, "summary", outputs->summary);
	json_add_text(object, "review", outputs->review);
	json_add_text(object, "overview", outputs->overview);
	json_add_text(object, "feedback", outputs->feedback);
	sheets_add_json(object, roster);
	cli_print_json(object);
}

static void print_text(const Roster *roster, const Outputs *outputs, const Tally *tally)
{
	terminal_print(stdout, INK_BOLD, "%u student%s: %u program%s judged, %u unchanged\n", roster->students->len,
	               roster->students->len == 1 ? "" : "s", tally->ran, tally->ran == 1 ? "" : "s",
	               tally->programs - tally->ran);
	if (tally->mean != NO_SCORE)
		terminal_print(stdout, INK_PLAIN, "Totals out of %s: mean %s, median %s, from %s to %s\n",
		               score_words(tally->most).text, score_words(tally->mean).text,
		               score_words(tally->median).text, score_words(tally->low).text,
		               score_words(tally->high).text);
	terminal_print(stdout, INK_PLAIN, "  Scores    %s\n", outputs->summary);
	terminal_print(stdout, tally->flags > 0 ? INK_YELLOW : INK_PLAIN, "  Review    %s (%u flag%s)\n",
	               outputs->review, tally->flags, tally->flags == 1 ? "" : "s");
	terminal_print(stdout, INK_PLAIN, "  Overview  %s\n  Feedback  %s/\n", outputs->overview,
	               outputs->feedback);
}

static int conclude(const Roster *roster, const Outputs *outputs)
{
	Tally tally = tally_of(roster);

	progress_clear();
	(cli_wants_json() ? print_json : print_text)(roster, outputs, &tally);
	if (tally.unscored == 0)
		return EXIT_WELL;
	fflush(stdout);
	terminal_print(stderr, INK_RED,
	               "cagejudge: the judge failed on %u of the scores, which are left empty: %s\n",
	               tally.unscored, tally.failure);
	return EXIT_JUDGE_ERROR;
}

static gboolean enrol(Roster *roster, const Choices *choices, GError **error)
{
	if (choices->export == NULL)
		return enrol_from_folders(roster, error);
	if (!g_file_test(choices->export, G_FILE_TEST_IS_REGULAR))
		return fail_with(error, ERROR_USAGE, "--from takes a zip file, and '%s' is none", choices->export);
	progress_show("Unpacking %s", choices->export);
	return enrol_from_export(roster, choices->export, error);
}

static int grade(Roster *roster, const Choices *choices)
{
	GradingOptions options = { .lanes = cli_judge_options.lanes,
		                   .force = choices->force,
		                   .on_progress = show_progress };
	g_autoptr(Outputs) outputs = NULL;
	g_autoptr(GError) error = NULL;

	if (!grading_check_tools(roster->assignment, &error) || !enrol(roster, choices, &error) ||
	    !overrides_attach(roster, &error))
		return cli_fail(error);
	if (choices->only != NULL && (options.only = roster_find(roster, choices->only, &error)) == NULL)
		return cli_fail(error);
	outputs = outputs_open(roster, choices->out != NULL ? choices->out : "results", &error);
	if (outputs == NULL)
		return cli_fail(error);
	options.memos = outputs->memos;
	if (!grading_run(roster, &options, &error) || !outputs_write(outputs, roster, &error))
		return cli_fail(error);
	return conclude(roster, outputs);
}

static int run(int argc, char **argv)
{
	static Choices choices;
	const GOptionEntry entries[] = {
		{ "out", 'o', 0, G_OPTION_ARG_FILENAME, &choices.out, "Write here, and not to ./results", "OUT" },
		{ "from", 0, 0, G_OPTION_ARG_FILENAME, &choices.export,
		  "Take the work from a Moodle or Canvas export", "ZIP" },
		{ "only", 0, 0, G_OPTION_ARG_FILENAME, &choices.only, "Run this student's programs again", "ID" },
		{ "force", 0, 0, G_OPTION_ARG_NONE, &choices.force, "Run again what has not changed", NULL },
		OPTION_LANES,
		{ "jobs", 0, 0, G_OPTION_ARG_CALLBACK, cli_take_lanes, "The same as --lanes", "N" },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "grade",
		.operands = "DIR",
		.least = 1,
		.most = 1,
		.about = "Grades a class. DIR holds grade.yaml and a folder for each student.",
		.example = "cagejudge grade week1\ncagejudge grade week1 --from submissions.zip --out marks",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autofree char *path = g_canonicalize_filename(operands[0], NULL);
	g_autofree char *name = g_path_get_basename(path);
	g_autoptr(GError) error = NULL;
	g_autoptr(Assignment) assignment = assignment_load(operands[0], &error);
	g_autoptr(Roster) roster = assignment != NULL ? roster_new(assignment, name) : NULL;

	if (roster == NULL)
		return cli_fail(error);
	warn_of_settings(assignment);
	return grade(roster, &choices);
}

const Command cmd_grade = { .name = "grade", .summary = "Grade a whole class", .run = run };
