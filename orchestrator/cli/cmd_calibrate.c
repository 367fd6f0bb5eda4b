#include "author/calibration.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/terminal.h"
#include "report/json.h"
#include "report/words.h"

typedef struct {
	cJSON *summary;
	guint surprises;
} Tally;

static gint64 slowest_us(const Result *result)
{
	gint64 most = 0;

	for (guint i = 0; i < result->tests->len; i++)
		most = MAX(most, result_test(result, i)->time_us);
	return most;
}

static void on_trial(const Trial *trial, gpointer data)
{
	const Result *result = trial->result;
	g_autofree char *name = g_build_filename(trial->solution->category, trial->solution->program->name, NULL);
	Tally *tally = data;

	tally->surprises += trial->surprise != NULL;
	if (!cli_wants_json()) {
		terminal_print(stdout, INK_PLAIN, "  %-32s ", name);
		terminal_print(stdout, trial->surprise != NULL ? INK_RED : INK_GREEN, "%-22s",
		               verdict_label(result->verdict));
		printf(" %9s\n", slowest_us(result) > 0 ? words_time(slowest_us(result)).text : "");
		fflush(stdout);
	}
	if (trial->surprise != NULL)
		cli_warn("%s %s%s%s", name, trial->surprise, result->error != NULL ? ": " : "",
		         result->error != NULL ? result->error->message : "");
	progress_show("Calibrating %s", result->problem->name);
}

static void on_invalid(const char *why, gpointer data)
{
	((Tally *)data)->surprises++;
	cli_warn("%s", why);
}

static void add_limit(cJSON *limits, const Problem *problem, const char *id)
{
	const Rules *rules = g_hash_table_lookup(problem->rules, id);
	double limit_s =
		test_limits(problem->tests->pdata[0], rules != NULL ? rules : &problem->default_rules).time_s;

	cJSON_AddNumberToObject(limits, id, limit_s);
	if (!cli_wants_json())
		terminal_print(stdout, INK_PLAIN, "  %-32s %s\n", id, words_seconds(limit_s).text);
}

static void on_limits(const Problem *problem, GHashTable *slowest, const char *table, const GError *unsaved,
                      gpointer data)
{
	g_autoptr(GList) languages = g_list_sort(g_hash_table_get_keys(slowest), (GCompareFunc)strcmp);
	cJSON *summary = ((Tally *)data)->summary;
	gboolean saved = table != NULL && unsaved == NULL;
	cJSON *limits = json_add(summary, "limits", cJSON_CreateObject());

	if (!cli_wants_json())
		terminal_print(stdout, INK_BOLD, "\nTime limits%s\n", saved ? ", saved in tl" : "");
	for (GList *language = languages; table != NULL && language != NULL; language = language->next)
		add_limit(limits, problem, language->data);
	add_limit(limits, problem, "default");
	json_add_flag(summary, "saved", saved);
	if (!cli_wants_json())
		putchar('\n');
	fflush(stdout);
	for (guint i = 0; i < problem->warnings->len; i++)
		cli_warn("%s", (char *)problem->warnings->pdata[i]);
	if (unsaved != NULL)
		cli_warn("the limits are not stored in the package: %s", unsaved->message);
	progress_show("Trying the other solutions of %s", problem->name);
}

static int calibrate(const char *path, gboolean only_good)
{
	g_autoptr(cJSON) summary = cJSON_CreateObject();
	Tally tally = { .summary = summary };
	CalibrationOptions options = { .root = cli_load_options.root,
		                       .lanes = cli_judge_options.lanes,
		                       .only_good = only_good,
		                       .data = &tally,
		                       .on_invalid = on_invalid,
		                       .on_trial = on_trial,
		                       .on_limits = on_limits };
	g_autoptr(GError) error = NULL;
	cJSON *rows;

	progress_show("Calibrating %s", path);
	rows = calibration_run(path, &options, &error);
	if (rows == NULL)
		return cli_fail(error);
	json_add(summary, "solutions", rows);
	json_add_flag(summary, "ok", tally.surprises == 0);
	if (cli_wants_json())
		cli_print_json(g_steal_pointer(&summary));
	return tally.surprises == 0 ? EXIT_WELL : EXIT_REJECTED;
}

static int run(int argc, char **argv)
{
	gboolean only_good = FALSE;
	const GOptionEntry entries[] = {
		{ "only-good", 'g', 0, G_OPTION_ARG_NONE, &only_good, "Do not try the other solutions", NULL },
		OPTION_LANES,
		OPTION_ROOT,
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "calibrate",
		.operands = "PROBLEM",
		.least = 1,
		.most = 1,
		.about = "Sets time limits by timing the right solutions, then tries the other solutions on them.",
		.example = "cagejudge calibrate pairs",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);

	return calibrate(operands[0], only_good);
}

const Command cmd_calibrate = { .name = "calibrate", .summary = "Measure a problem's time limits", .run = run };
