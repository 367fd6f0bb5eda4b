#include "author/index.h"
#include "author/validate.h"
#include "cli/command.h"
#include "cli/moj_server.h"
#include "cli/mojtools.h"
#include "cli/terminal.h"
#include "formats/moj.h"
#include "formats/moj_about.h"
#include "report/json.h"

static const char *moj_detail(const Notice *notice)
{
	return notice->moj_word != NULL ? notice->moj_word : notice->detail;
}

static cJSON *check_json(const Notice *notice)
{
	cJSON *check = cJSON_CreateObject();

	json_add_text(check, "name", notice->id);
	json_add_flag(check, "ok", notice->status == NOTICE_PASS);
	json_add_text(check, "detail", moj_detail(notice));
	return check;
}

static cJSON *report_of(const GPtrArray *notices, const char *package, const char *id)
{
	g_autofree char *own_table = moj_file(package, "tl.%s", moj_host());
	g_autofree char *table = moj_file(package, "tl");
	g_autoptr(GString) warnings = g_string_new(NULL);
	gboolean html_built = FALSE;
	cJSON *report = cJSON_CreateObject();
	cJSON *checks;

	json_add_text(report, "id", id);
	json_add_number(report, "at", (double)time(NULL));
	checks = json_add(report, "checks", cJSON_CreateArray());
	for (guint i = 0; i < notices->len; i++) {
		const Notice *notice = notices->pdata[i];

		html_built |= g_str_equal(notice->id, "html_builds") && notice->status == NOTICE_PASS;
		if (notice->status != NOTICE_WARN)
			cJSON_AddItemToArray(checks, check_json(notice));
		else if (*moj_detail(notice) != '\0')
			g_string_append_printf(warnings, "%s%s", warnings->len > 0 ? " " : "", moj_detail(notice));
	}
	json_add_flag(report, "html_built", html_built);
	json_add_flag(report, "tl_present", table != NULL || own_table != NULL);
	json_add_text(report, "render_warnings", warnings->str);
	json_add_flag(report, "ok", notices_count(notices, NOTICE_FAIL) == 0);
	return report;
}

/* The server reads only the report, so a fault of the host must not leave an earlier pass standing there. */
static GPtrArray *validate(const char *package)
{
	ValidateOptions options = { .as_moj = TRUE,
		                    .skip_solutions = g_str_equal(shim_variable("VALIDATE_RUN_SOLS", "1"), "0") };
	g_autoptr(GError) error = NULL;
	GPtrArray *notices = validate_problem(package, &options, &error);

	if (notices == NULL) {
		notices = notices_new();
		notices_add(notices, "host_works", NOTICE_FAIL, "%s", error->message);
	}
	return notices;
}

static int run(int argc, char **argv)
{
	g_autofree char *folder = server_folder("RUNDIR", "run", "validation");
	g_autoptr(GPtrArray) notices = NULL;
	g_autoptr(GError) error = NULL;
	g_autoptr(cJSON) report = NULL;
	g_autofree char *path = NULL;
	g_autofree char *id = NULL;

	if (argc < 2 || !g_file_test(argv[1], G_FILE_TEST_IS_DIR))
		return shim_usage("validate-problem.sh PACKAGE [ID]");
	id = server_id(argc, argv);
	path = index_path(shim_variable("VALDIR", folder), id, &error);
	if (path == NULL)
		return shim_fail(error, 1);
	notices = validate(argv[1]);
	report = report_of(notices, argv[1], id);
	if (!index_write(path, report, &error))
		return shim_fail(error, 1);
	for (guint i = 0; i < notices->len; i++) {
		const Notice *notice = notices->pdata[i];

		if (notice->status == NOTICE_FAIL)
			terminal_print(stderr, INK_PLAIN, "%s fails %s: %s\n", id, notice->id, notice->detail);
	}
	if (notices_count(notices, NOTICE_FAIL) > 0)
		return 1;
	return server_index(argv[1], id, &error) ? 0 : shim_fail(error, 0);
}

const Command shim_validate_problem = { .name = "validate-problem.sh", .run = run };
