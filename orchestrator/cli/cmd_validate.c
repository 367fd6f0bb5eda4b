#include "author/validate.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/terminal.h"
#include "report/json.h"

static void print_json(const GPtrArray *notices)
{
	cJSON *object = cJSON_CreateObject();

	json_add(object, "checks", notices_json(notices));
	json_add_flag(object, "ok", notices_count(notices, NOTICE_FAIL) == 0);
	cli_print_json(object);
}

static void print_text(const GPtrArray *notices)
{
	static const Ink inks[] = { [NOTICE_PASS] = INK_GREEN,
		                    [NOTICE_FAIL] = INK_RED,
		                    [NOTICE_WARN] = INK_YELLOW };

	for (guint i = 0; i < notices->len; i++) {
		const Notice *notice = notices->pdata[i];

		terminal_print(stdout, inks[notice->status], "%s", notice_status_word(notice->status));
		terminal_print(stdout, INK_PLAIN, "  %-*s%s\n", *notice->detail != '\0' ? 18 : 0, notice->id,
		               notice->detail);
	}
	terminal_print(stdout, INK_BOLD, "%u passed, %u failed, %u warned\n", notices_count(notices, NOTICE_PASS),
	               notices_count(notices, NOTICE_FAIL), notices_count(notices, NOTICE_WARN));
}

static int run(int argc, char **argv)
{
	ValidateOptions options = {};
	const GOptionEntry entries[] = {
		{ "no-run", 'n', 0, G_OPTION_ARG_NONE, &options.skip_solutions, "Run no solution and no validator",
		  NULL },
		OPTION_LANES,
		OPTION_ROOT,
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "validate",
		.operands = "PROBLEM",
		.least = 1,
		.most = 1,
		.about = "Checks that a problem is fit to publish: its statement, tests, scripts and right "
			 "solutions.",
		.example = "cagejudge validate pairs",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GPtrArray) notices = NULL;
	g_autoptr(GError) error = NULL;

	options.root = cli_load_options.root;
	options.lanes = cli_judge_options.lanes;
	progress_show("Validating %s", operands[0]);
	notices = validate_problem(operands[0], &options, &error);
	if (notices == NULL)
		return cli_fail(error);
	if (cli_wants_json())
		print_json(notices);
	else
		print_text(notices);
	return notices_count(notices, NOTICE_FAIL) == 0 ? EXIT_WELL : EXIT_REJECTED;
}

const Command cmd_validate = { .name = "validate",
	                       .summary = "Check that a problem is fit to publish",
	                       .run = run };
