#include "author/hunt.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/terminal.h"
#include "formats/moj.h"
#include "formats/text.h"
#include "report/json.h"

#define COUNT "%" G_GUINT64_FORMAT
#define RUNS_MAX 10000000
/* Every seed then fits the number of a JSON reader. */
#define SEED_MAX 1000000000000000
#define SHOWN_BYTES 400

typedef struct {
	char *reference, *folder;
	gint64 seed, runs, more;
} Wishes;

static void show_progress(const Quarry *quarry)
{
	if (quarry->verdict == VERDICT_SKIPPED)
		progress_show("No failure in " COUNT " inputs", quarry->made);
	else
		progress_show(COUNT " inputs; saved %s, and looking for a smaller one", quarry->made,
		              quarry->input);
}

static void print_json(const Quarry *quarry)
{
	cJSON *object = cJSON_CreateObject();
	gboolean found = quarry->verdict != VERDICT_SKIPPED;
	cJSON *failure;

	json_add_number(object, "inputs", (double)quarry->made);
	json_add_number(object, "distinct_inputs", (double)quarry->distinct);
	failure = json_add(object, "failure", found ? cJSON_CreateObject() : cJSON_CreateNull());
	if (found) {
		json_add_text(failure, "verdict", verdict_label(quarry->verdict));
		json_add_text(failure, "message", quarry->message);
		json_add_number(failure, "seed", (double)quarry->seed);
		json_add_number(failure, "input_bytes", (double)quarry->bytes);
		json_add_text(failure, "input", quarry->input);
		json_add_text(failure, "answer", quarry->answer);
		json_add_text(failure, "output", quarry->output);
	}
	cli_print_json(object);
}

static void print_file(const char *label, const char *path)
{
	g_autofree char *text = text_read(path, NULL);

	terminal_print(stdout, INK_BOLD, "%s: %s\n", label, path);
	if (text != NULL && *text != '\0' && strlen(text) <= SHOWN_BYTES)
		terminal_print(stdout, INK_PLAIN, "%s\n", g_strchomp(text));
}

static void print_text(const Hunt *hunt, const Quarry *quarry)
{
	if (quarry->verdict == VERDICT_SKIPPED) {
		terminal_print(stdout, INK_GREEN, "%s agrees with %s on " COUNT " distinct inputs\n",
		               hunt->candidate->name, hunt->reference->name, quarry->distinct);
		return;
	}
	terminal_print(stdout, INK_RED, "%s gets %s", hunt->candidate->name, verdict_label(quarry->verdict));
	terminal_print(stdout, INK_PLAIN, " with the seed " COUNT ", the smallest failure in " COUNT " inputs\n",
	               quarry->seed, quarry->made);
	if (quarry->message != NULL)
		terminal_print(stdout, INK_PLAIN, "%s\n", g_strchomp(quarry->message));
	print_file("Input", quarry->input);
	print_file("Answer", quarry->answer);
	print_file("Output", quarry->output);
}

static int hunt_and_report(const Hunt *hunt)
{
	g_auto(Quarry) quarry = {};
	g_autoptr(GError) error = NULL;

	progress_show("Building");
	if (!hunt_run(hunt, &quarry, &error)) {
		if (quarry.input != NULL)
			cli_warn("a failure that was found before is in %s", quarry.input);
		return cli_fail(error);
	}
	if (quarry.distinct == 1 && quarry.made > 1)
		cli_warn("%s always printed the same; it should take its seed from its first argument",
		         hunt->generator->name);
	if (cli_wants_json())
		print_json(&quarry);
	else
		print_text(hunt, &quarry);
	return quarry.verdict == VERDICT_SKIPPED ? EXIT_WELL : EXIT_REJECTED;
}

static const Program *right_solution(const Problem *problem, const Program *candidate, GError **error)
{
	g_autofree char *own = realpath(candidate->source.path, NULL);

	for (guint i = 0; i < problem->solutions->len; i++) {
		const Solution *solution = problem->solutions->pdata[i];

		if (solution->timing == TIMING_LOWER_BOUND && solution->program->language != NULL &&
		    g_strcmp0(solution->program->source.path, own) != 0)
			return solution->program;
	}
	fail_with(error, ERROR_USAGE, "%s has no other right solution to compare with; name one with --reference",
	          problem->name);
	return NULL;
}

static GStrv parse(Wishes *wishes, int argc, char **argv)
{
	const GOptionEntry entries[] = {
		{ "reference", 'r', 0, G_OPTION_ARG_FILENAME, &wishes->reference,
		  "Trust this, in place of the first right solution", "SOURCE" },
		{ "runs", 'n', 0, G_OPTION_ARG_INT64, &wishes->runs, "Give up after N inputs (1000)", "N" },
		{ "more", 0, 0, G_OPTION_ARG_INT64, &wishes->more,
		  "After a failure, look for a smaller one among N more (200)", "N" },
		{ "seed", 0, 0, G_OPTION_ARG_INT64, &wishes->seed, "The first seed (1)", "N" },
		{ "out", 'o', 0, G_OPTION_ARG_FILENAME, &wishes->folder, "Save the failure there (hunt)", "DIR" },
		OPTION_TIME,
		OPTION_LANES,
		OPTION_ROOT,
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "hunt",
		.operands = "PROBLEM GENERATOR CANDIDATE [ARGUMENT...]",
		.least = 3,
		.most = ANY_NUMBER,
		.about = "Looks for an input on which a candidate fails, and saves the smallest one seen. The "
			 "generator gets a seed, and then the arguments.",
		.example = "cagejudge hunt pairs generate.py attempt.c --reference every-pair.c",
		.options = entries,
		.json = TRUE,
	};
	GStrv operands = cli_parse(&syntax, argc, argv);

	if (wishes->runs < 1 || wishes->runs > RUNS_MAX || wishes->more < 0 || wishes->more > RUNS_MAX)
		exit(cli_fail_usage("--runs takes a number from 1 to %d, and --more from 0", RUNS_MAX));
	if (wishes->seed < 0 || wishes->seed > SEED_MAX)
		exit(cli_fail_usage("--seed takes a number from 0 to " G_STRINGIFY(SEED_MAX)));
	return operands;
}

static int run(int argc, char **argv)
{
	Wishes wishes = { .seed = 1, .runs = 1000, .more = 200 };
	g_auto(GStrv) operands = parse(&wishes, argc, argv);
	g_autoptr(GError) error = NULL;
	g_autoptr(Problem) problem = cli_load_problem(operands[0], &error);
	g_autoptr(Program) generator = problem != NULL ? cli_load_source(problem, operands[1], NULL, &error) : NULL;
	g_autoptr(Program) candidate =
		generator != NULL ? cli_load_source(problem, operands[2], NULL, &error) : NULL;
	g_autoptr(Program) named = NULL;
	Hunt hunt = { .problem = problem,
		      .generator = generator,
		      .candidate = candidate,
		      .arguments = operands + 3,
		      .first_seed = (guint64)wishes.seed,
		      .runs = (guint64)wishes.runs,
		      .more = (guint64)wishes.more,
		      .folder = wishes.folder != NULL ? wishes.folder : "hunt",
		      .judge = cli_judge_options,
		      .on_progress = show_progress };

	if (candidate == NULL || !moj_include_testlib(generator, &error))
		return cli_fail(error);
	if (wishes.reference != NULL)
		hunt.reference = named = cli_load_source(problem, wishes.reference, NULL, &error);
	else
		hunt.reference = right_solution(problem, candidate, &error);
	return hunt.reference != NULL ? hunt_and_report(&hunt) : cli_fail(error);
}

const Command cmd_hunt = { .name = "hunt", .summary = "Find an input on which a solution fails", .run = run };
