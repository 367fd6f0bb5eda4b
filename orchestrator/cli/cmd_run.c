#include "author/verify_parts.h"
#include "box/files.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/terminal.h"
#include "formats/languages.h"
#include "report/report.h"
#include "report/work_folder.h"

#include <errno.h>

typedef struct {
	char *language, *out;
	gboolean as_submitter;
	WorkFolder *folder; /* NULL if no logs are kept */
} Run;

static gboolean check_globs(const Problem *problem, GStrv globs, GError **error)
{
	for (; globs != NULL && *globs != NULL; globs++) {
		gboolean matched = FALSE;

		for (guint i = 0; i < problem->tests->len && !matched; i++)
			matched = test_is_named(problem->tests->pdata[i], *globs);
		if (!matched)
			return fail_with(error, ERROR_USAGE, "--only: no test of %s is named '%s'", problem->name,
			                 *globs);
	}
	return TRUE;
}

static char *output_path(const Test *test, gpointer data)
{
	return work_folder_output_path(((Run *)data)->folder, test);
}

static void on_test(const Result *result, const TestResult *test, gpointer data)
{
	Run *run = data;

	if (run->folder != NULL)
		work_folder_add_test(run->folder, test);
	if (!run->as_submitter)
		progress_show("Test %u of %u, %s: %s", test->test->index + 1, result->tests->len, test->test->name,
		              verdict_label(test->verdict));
}

static gboolean write_out(const Run *run, const Result *result, const View *view, GError **error)
{
	g_autofree char *path = g_build_filename(run->out, "report.html", NULL);
	g_autofree char *page = NULL;

	if (run->folder != NULL)
		return work_folder_finish(run->folder, result, error);
	page = report_html(view);
	return file_publish(path, page, strlen(page), error);
}

static int exit_code(const Result *result)
{
	if (result->verdict != VERDICT_JUDGE_ERROR)
		return result->verdict == VERDICT_ACCEPTED ? EXIT_WELL : EXIT_REJECTED;
	return g_error_matches(result->error, JUDGE_ERROR, ERROR_USAGE) ? EXIT_BAD_INPUT : EXIT_JUDGE_ERROR;
}

static int report(const Run *run, const Result *result)
{
	g_autoptr(View) view = view_new(result, run->as_submitter ? AUDIENCE_SUBMITTER : AUDIENCE_JUDGE);
	g_autoptr(GError) error = NULL;
	g_autofree char *text = NULL;

	progress_clear();
	if (run->out != NULL && !write_out(run, result, view, &error))
		return cli_fail(error);
	if (cli_wants_json()) {
		cli_print_json(report_json(view));
		return exit_code(result);
	}
	text = report_terminal(view, terminal_has_colour(stdout));
	fputs(text, stdout);
	if (run->out != NULL)
		terminal_print(stdout, INK_DIM, "Report: %s/report.html\n", run->out);
	return exit_code(result);
}

/* The excerpt of a sanitizer's long report may stop short of the program's own line. */
static void quote_faulty_lines(const Program *program, Result *result)
{
	for (guint i = 0; i < result->tests->len; i++) {
		TestResult *test = result_test(result, i);
		char *finding = test->verdict == VERDICT_RUNTIME_ERROR
		                        ? sanitizer_finding(program, test->errors.bytes)
		                        : NULL;

		if (finding != NULL) {
			g_free(test->check.message);
			test->check.message = finding;
		}
	}
}

static int judge(Run *run, const Problem *problem, const Program *program)
{
	JudgeOptions options = cli_judge_options;
	WorkJob job = { .source = program->source.path, .run_all = options.run_all ? "y" : "no" };
	g_autoptr(WorkFolder) folder = NULL;
	g_autoptr(Result) result = NULL;
	g_autoptr(GError) error = NULL;

	if (run->out != NULL && !(cli_make_out(run->out, &error) && work_folder_empty(run->out, &error)))
		return cli_fail(error);
	if (run->out != NULL && !run->as_submitter) {
		run->folder = folder = work_folder_open(run->out, &job, &error);
		if (folder == NULL)
			return cli_fail(error);
		options.output_path = output_path;
	}
	options.on_test = on_test;
	options.data = run;
	progress_show("Judging %s", program->name);
	result = judge_submission(problem, program, &options);
	if (options.sanitize)
		quote_faulty_lines(program, result);
	return report(run, result);
}

static GStrv parse(Run *run, int argc, char **argv)
{
	JudgeOptions *options = &cli_judge_options;
	const GOptionEntry entries[] = {
		{ "lang", 'l', 0, G_OPTION_ARG_STRING, &run->language,
		  "The language, if the extension does not tell", "ID" },
		{ "all", 'a', 0, G_OPTION_ARG_NONE, &options->run_all, "Go on after a test fails", NULL },
		{ "only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->only,
		  "Run only these tests; may be repeated", "GLOB" },
		{ "out", 'o', 0, G_OPTION_ARG_FILENAME, &run->out, "Keep report.html, outputs and logs there",
		  "DIR" },
		OPTION_TIME,
		OPTION_LANES,
		OPTION_ROOT,
		{ "sanitize", 0, 0, G_OPTION_ARG_NONE, &options->sanitize, "Build C and C++ with sanitizers",
		  NULL },
		{ "as-submitter", 0, 0, G_OPTION_ARG_NONE, &run->as_submitter, "Show only what a submitter may see",
		  NULL },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "run",
		.operands = "PROBLEM SOURCE",
		.least = 2,
		.most = 2,
		.about = "Judges one submission. A problem with no time limit yet is calibrated first.",
		.example = "cagejudge run pairs solution.c --all --out result",
		.options = entries,
		.json = TRUE,
	};

	return cli_parse(&syntax, argc, argv);
}

static int run_command(int argc, char **argv)
{
	Run run = {};
	g_auto(GStrv) operands = parse(&run, argc, argv);
	g_autoptr(GError) error = NULL;
	g_autoptr(Problem) problem = NULL;
	g_autoptr(Program) program = NULL;
	const Language *language;

	/* A mistyped name should not have to wait for a calibration. */
	if (access(operands[1], R_OK) != 0)
		return cli_fail_usage("%s: %s", operands[1], g_strerror(errno));
	language = run.language != NULL ? language_find(run.language, NULL) : language_of_path(operands[1], NULL);
	cli_load_options.language = language != NULL ? language->id : run.language;
	problem = cli_load_problem(operands[0], &error);
	if (problem == NULL || !check_globs(problem, cli_judge_options.only, &error))
		return cli_fail(error);
	program = cli_load_source(problem, operands[1], run.language, &error);
	return program != NULL ? judge(&run, problem, program) : cli_fail(error);
}

const Command cmd_run = { .name = "run", .summary = "Judge one submission", .run = run_command };
