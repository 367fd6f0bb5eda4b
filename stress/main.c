/* cagejudge stress: picks the checks, runs them one by one, and reports. */
#include "box/files.h"
#include "box/wire.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "formats/digest.h"
#include "report/json.h"
#include "run.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>

#define ID_WIDTH 3
#define USUAL_START_US 4000
#define SLOWEST_PACE 10

static char *only, *report_path;

static const GOptionEntry options[] = {
	{ "only", 0, 0, G_OPTION_ARG_STRING, &only, "Run these checks alone, such as P3,R10 or R*", "ID,..." },
	{ "root", 0, 0, G_OPTION_ARG_FILENAME, &settings.root, "Run the probes in this root", "DIR" },
	{ "memory", 0, 0, G_OPTION_ARG_INT, &settings.memory_mib, "The memory limit to try (default: 64)", "MIB" },
	{ "report", 0, 0, G_OPTION_ARG_FILENAME, &report_path,
	  "Save a report in this file, or by date in this folder", "PATH" },
	G_OPTION_ENTRY_NULL,
};

static const Syntax syntax = {
	.name = "stress",
	.operands = "",
	.about =
		"Checks that the installed cage keeps each of its promises on this host, and that timing is fair.\n"
		"Every probe is bounded, and aims only at files, processes and listeners that the suite made.",
	.example = "cagejudge stress --report .",
	.options = options,
	.json = TRUE,
};

static int compare_ids(gconstpointer a, gconstpointer b)
{
	return strverscmp((*(const Promise *const *)a)->id, (*(const Promise *const *)b)->id);
}

static gboolean add_matching(GPtrArray *picked, const char *pattern)
{
	const Promise *const tables[] = { caller_promises, mount_promises,  lifetime_promises, reach_promises,
		                          limit_promises,  result_promises, judge_promises,    fairness_promises };
	gboolean matched = FALSE;

	for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
		for (const Promise *promise = tables[i]; promise->id != NULL; promise++)
			if (g_pattern_match_simple(pattern, promise->id)) {
				matched = TRUE;
				if (!g_ptr_array_find(picked, promise, NULL))
					g_ptr_array_add(picked, (gpointer)promise);
			}
	return matched;
}

static GPtrArray *pick_promises(GError **error)
{
	g_autofree char *list = g_ascii_strup(only != NULL ? only : "*", -1);
	g_auto(GStrv) patterns = g_strsplit(*list != '\0' ? list : ",", ",", -1);
	g_autoptr(GPtrArray) picked = g_ptr_array_new();

	for (GStrv pattern = patterns; *pattern != NULL; pattern++)
		if (!add_matching(picked, g_strstrip(*pattern))) {
			fail_with(error, ERROR_USAGE, "no check is called '%s'; cagejudge-stress(1) lists them",
			          *pattern);
			return NULL;
		}
	g_ptr_array_sort(picked, compare_ids);
	return g_steal_pointer(&picked);
}

/* By the quickest of a few starts, so that an emulator counts and a busy moment does not. */
static int measure_pace(void)
{
	gint64 quickest_us = G_MAXINT64;

	for (int i = 0; i < 5; i++) {
		gint64 start_us = g_get_monotonic_time();

		g_spawn_sync(NULL, (char *[]){ PROBE_PROGRAM, "pace", "nothing", NULL }, NULL,
		             G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL, NULL,
		             NULL, NULL);
		quickest_us = MIN(quickest_us, g_get_monotonic_time() - start_us);
	}
	return (int)MIN(1 + quickest_us / USUAL_START_US, SLOWEST_PACE);
}

/* The checks need a plain process, and folders from which the cage will execute the probe. */
static void prepare_process(void)
{
	const char *temp = g_getenv("TMPDIR");
	struct statvfs filesystem;

	umask(022);
	signal(SIGCHLD, SIG_DFL);
	if (statvfs(temp != NULL ? temp : "/tmp", &filesystem) == 0 && (filesystem.f_flag & ST_NOEXEC) != 0 &&
	    g_mkdir_with_parents(g_get_user_cache_dir(), 0700) == 0)
		g_setenv("TMPDIR", g_get_user_cache_dir(), TRUE);
	if (settings.root != NULL)
		settings.root = g_canonicalize_filename(settings.root, NULL);
	settings.pace = measure_pace();
}

static gboolean can_take_lane(GError **error)
{
	struct hello offer;
	Wire wire;

	if (!wire_open(&wire, (char *[]){ NULL }, &offer, error))
		return FALSE;
	wire_close(&wire);
	return TRUE;
}

static void add_digest(cJSON *report, const char *key, const char *path)
{
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *text = digest_add_file_bytes(digest, path, NULL) ? digest_finish(digest) : NULL;

	json_add_text(report, key, text);
}

static cJSON *make_report(const GPtrArray *findings, GDateTime *start, gboolean ok)
{
	cJSON *report = findings_json(findings);
	g_autofree char *date = g_date_time_format(start, "%FT%TZ");
	struct utsname host;

	uname(&host);
	json_add_flag(report, "ok", ok);
	json_add_text(report, "only", only);
	json_add_text(report, "date", date);
	json_add_text(report, "host", host.nodename);
	json_add_text(report, "kernel", host.release);
	json_add_text(report, "account", g_get_user_name());
	json_add_text(report, "root", settings.root);
	json_add_text(report, "version", VERSION);
	add_digest(report, "policy_sha256", POLICY_FILE);
	add_digest(report, "cage_sha256", CAGE_PROGRAM);
	return report;
}

static gboolean save_report(const cJSON *report, GDateTime *start, GError **error)
{
	g_autofree char *date = g_date_time_format(start, "%Y%m%dT%H%M%SZ");
	g_autofree char *path =
		g_file_test(report_path, G_FILE_TEST_IS_DIR)
			? g_strdup_printf("%s/stress-%s-%s.json", report_path, g_get_host_name(), date)
			: g_strdup(report_path);
	g_autofree char *json = json_text(report);
	g_autofree char *text = g_strconcat(json, "\n", NULL);

	if (!file_publish(path, text, strlen(text), error))
		return FALSE;
	terminal_print(stderr, INK_PLAIN, "Saved %s\n", path);
	return TRUE;
}

static int run_suite(const GPtrArray *promises)
{
	g_autoptr(GDateTime) start = g_date_time_new_now_utc();
	g_autoptr(GPtrArray) findings = findings_new();
	g_autoptr(cJSON) report = NULL;
	g_autoptr(GError) error = NULL;
	guint failed;

	for (guint i = 0; i < promises->len; i++) {
		const Promise *promise = promises->pdata[i];
		const Finding *finding;

		progress_show("%u/%u %s", i + 1, promises->len, promise->title);
		finding = check_run(promise, findings);
		if (!cli_wants_json())
			finding_print(finding, ID_WIDTH);
	}
	failed = findings_count(findings, STATUS_FAIL) + findings_count(findings, STATUS_INCONCLUSIVE);
	report = make_report(findings, start, failed == 0);
	if (report_path != NULL && !save_report(report, start, &error))
		return cli_fail(error);
	if (cli_wants_json())
		cli_print_json(g_steal_pointer(&report));
	else
		terminal_print(stdout, failed == 0 ? INK_GREEN : INK_RED, "\nRESULT: %u passed, %u failed\n",
		               findings_count(findings, STATUS_PASS), failed);
	return failed == 0 ? EXIT_WELL : EXIT_REJECTED;
}

static int run(int argc, char **argv)
{
	g_autoptr(GPtrArray) promises = NULL;
	g_autoptr(GError) error = NULL;

	settings.memory_mib = 64;
	g_strfreev(cli_parse(&syntax, argc, argv));
	if (settings.memory_mib < 1)
		return cli_fail_usage("--memory must be above zero");
	promises = pick_promises(&error);
	if (promises == NULL || !can_take_lane(&error))
		return cli_fail(error);
	prepare_process();
	return run_suite(promises);
}

int main(int argc, char **argv)
{
	return cli_finish(run(argc, argv));
}
