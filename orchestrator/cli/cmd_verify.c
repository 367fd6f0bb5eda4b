#include "author/verify_report.h"
#include "box/files.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/terminal.h"
#include "report/json.h"

#include <sys/ioctl.h>

#define FILE_WIDTH 160

typedef struct {
	gboolean is_live, is_strict;
	guint drawn; /* lines of the live matrix */
	guint solutions, failures, warnings;
	int code;
} Screen;

/* A line that wraps, or that scrolls away, cannot be drawn again. */
static struct winsize window_size(const Screen *screen)
{
	struct winsize size;

	if (!screen->is_live)
		return (struct winsize){ .ws_col = FILE_WIDTH };
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row < 3)
		return (struct winsize){ .ws_col = 80, .ws_row = 24 };
	return size;
}

static void draw(Screen *screen, const char *text)
{
	if (screen->drawn > 0)
		printf("\033[%uA\r\033[J", screen->drawn);
	screen->drawn = 0;
	fputs(text, stdout);
	fflush(stdout);
}

static void on_progress(const Verification *verification, gpointer data)
{
	Screen *screen = data;
	struct winsize size = window_size(screen);
	g_autoptr(GString) text = g_string_new(NULL);

	if (!screen->is_live) {
		progress_show("Verifying %s", verification->path);
		return;
	}
	verify_matrix_text(text, verification, size.ws_col - 1, size.ws_row - 2, terminal_has_colour(stdout));
	draw(screen, text->str);
	for (gsize i = 0; i < text->len; i++)
		screen->drawn += text->str[i] == '\n';
}

static void tally(Screen *screen, const Verification *verification)
{
	const GError *error = verification->error;
	guint failures = verification_failures(verification), warnings = verification_warnings(verification);

	screen->solutions += verification->rows->len;
	screen->failures += failures;
	screen->warnings += warnings;
	if (failures > 0 || (screen->is_strict && warnings > 0))
		screen->code = MAX(screen->code, EXIT_REJECTED);
	if (error != NULL)
		screen->code = MAX(screen->code, is_host_fault(error) ? EXIT_JUDGE_ERROR : EXIT_BAD_INPUT);
}

static void on_done(const Verification *verification, gpointer data)
{
	Screen *screen = data;
	g_autoptr(GString) text = g_string_new(NULL);

	tally(screen, verification);
	progress_clear();
	if (verification->package != NULL && !cli_wants_json()) {
		verify_matrix_text(text, verification, window_size(screen).ws_col - 1, G_MAXUINT,
		                   terminal_has_colour(stdout));
		verify_findings_text(text, verification, terminal_has_colour(stdout));
	}
	draw(screen, text->str);
	if (verification->error != NULL)
		terminal_print(stderr, INK_RED, "cagejudge: %s\n", verification->error->message);
}

static void conclude(const Screen *screen, const GPtrArray *verifications)
{
	cJSON *object, *problems;

	if (!cli_wants_json()) {
		terminal_print(stdout, screen->code == EXIT_WELL ? INK_GREEN : INK_RED,
		               "%u solution%s of %u problem%s: %u failed, %u warned\n", screen->solutions,
		               screen->solutions == 1 ? "" : "s", verifications->len,
		               verifications->len == 1 ? "" : "s", screen->failures, screen->warnings);
		return;
	}
	object = cJSON_CreateObject();
	json_add_flag(object, "ok", screen->code == EXIT_WELL);
	problems = json_add(object, "problems", cJSON_CreateArray());
	for (guint i = 0; i < verifications->len; i++)
		cJSON_AddItemToArray(problems, verify_json(verifications->pdata[i]));
	cli_print_json(object);
}

static int verify(GStrv paths, VerifyOptions *options, const char *page_path)
{
	Screen *screen = options->data;
	g_autoptr(GPtrArray) verifications = verify_problems(paths, options);
	g_autofree char *page = page_path != NULL ? verify_html(verifications) : NULL;
	g_autoptr(GError) error = NULL;

	if (page != NULL && !file_publish(page_path, page, strlen(page), &error))
		return cli_fail(error);
	conclude(screen, verifications);
	return screen->code;
}

static int run(int argc, char **argv)
{
	Screen screen = {};
	VerifyOptions options = { .data = &screen, .on_progress = on_progress, .on_done = on_done };
	g_auto(GStrv) solutions = NULL, tests = NULL;
	g_autofree char *page_path = NULL;
	const GOptionEntry entries[] = {
		{ "all", 'a', 0, G_OPTION_ARG_NONE, &options.run_all, "Go on after a failed test", NULL },
		{ "solution", 's', 0, G_OPTION_ARG_FILENAME_ARRAY, &solutions, "Try only these solutions", "GLOB" },
		{ "only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &tests, "Run only these tests", "GLOB" },
		{ "sanitize", 0, 0, G_OPTION_ARG_NONE, &options.sanitize, "Also try C and C++ with sanitizers",
		  NULL },
		{ "fresh", 0, 0, G_OPTION_ARG_NONE, &options.fresh, "Run again what has not changed", NULL },
		{ "strict", 0, 0, G_OPTION_ARG_NONE, &screen.is_strict, "Fail on warnings too", NULL },
		{ "html", 0, 0, G_OPTION_ARG_FILENAME, &page_path, "Write the matrix and the plot as a page",
		  "FILE" },
		OPTION_LANES,
		OPTION_ROOT,
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "verify",
		.operands = "PROBLEM...",
		.least = 1,
		.most = ANY_NUMBER,
		.about = "Checks that every labelled solution gets its folder's verdict, and that every input is "
			 "valid.",
		.example = "cagejudge verify pairs\ncagejudge verify contest/*/ --html contest.html",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autofree char *folder = page_path != NULL ? g_path_get_dirname(page_path) : NULL;

	if (folder != NULL && access(folder, W_OK) != 0)
		return cli_fail_usage("--html: %s: %s", folder, g_strerror(errno));
	screen.is_live = !cli_wants_json() && terminal_can_redraw(stdout);
	options.root = cli_load_options.root;
	options.lanes = cli_judge_options.lanes;
	options.solutions = solutions;
	options.tests = tests;
	return verify(operands, &options, page_path);
}

const Command cmd_verify = { .name = "verify",
	                     .summary = "Check that labelled solutions get their verdicts",
	                     .run = run };
