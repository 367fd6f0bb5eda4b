#include "author/calibration_record.h"

#include "box/files.h"
#include "formats/moj_logs.h"
#include "model/error.h"
#include "report/json.h"
#include "report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>

Record *record_new(void)
{
	Record *record = g_new(Record, 1);

	record->rows = cJSON_CreateArray();
	record->pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	return record;
}

void record_free(Record *record)
{
	cJSON_Delete(record->rows);
	g_hash_table_unref(record->pages);
	g_free(record);
}

static void add_seconds(cJSON *object, const char *key, double seconds)
{
	json_add_number(object, key, round(seconds * 1e6) / 1e6);
}

static cJSON *test_row(const TestResult *test, const Rules *rules)
{
	cJSON *row = cJSON_CreateObject();

	json_add_text(row, "name", test->test->name);
	json_add_text(row, "code", moj_code(test)->code);
	json_add_number(row, "time", round((double)test->time_us / 1e3) / 1e3);
	add_seconds(row, "tl", test->limits.time_s);
	if (test->other_verdict != VERDICT_SKIPPED) {
		json_add_text(row, "code_alt", moj_code_as(test, test->other_verdict)->code);
		add_seconds(row, "tl_alt", rules->other_time_s);
	}
	if (test->limits.clock == TIMED_BY_CPU && test->usage.ending == ENDED_BY_WALL)
		json_add_flag(row, "wall", TRUE);
	return row;
}

static const char *language_name(const Program *program)
{
	const char *dot = strrchr(program->name, '.');

	if (program->language != NULL)
		return program->language->id;
	return dot != NULL ? dot + 1 : "";
}

static cJSON *solution_row(const Trial *trial, double overrun_s)
{
	const Result *result = trial->result;
	const Program *program = trial->solution->program;
	g_auto(MojVerdict) verdict = moj_verdict(result);
	cJSON *row = cJSON_CreateObject();
	cJSON *tests = cJSON_CreateArray();
	double stop_s = overrun_s;

	for (guint i = 0; i < result->tests->len; i++) {
		const TestResult *test = result_test(result, i);

		if (test->verdict == VERDICT_SKIPPED)
			continue;
		cJSON_AddItemToArray(tests, test_row(test, problem_rules(result->problem, program->language)));
		stop_s = MAX(stop_s, test->limits.time_s + test->limits.grace_s);
	}
	json_add_text(row, "file", program->name);
	json_add_text(row, "lang", language_name(program));
	json_add_text(row, "category", trial->solution->category);
	json_add_text(row, "verdict", verdict.line);
	json_add_text(row, "method", result->problem->calibration.formula.resolution_s > 0 ? "kattis" : "moj");
	add_seconds(row, "etl", stop_s);
	if (trial->surprise != NULL)
		json_add_text(row, "warning", trial->surprise);
	json_add(row, "tests", tests);
	return row;
}

void record_add(Record *record, const Trial *trial, double overrun_s)
{
	g_autoptr(View) view = view_new(trial->result, AUDIENCE_JUDGE);
	char *name = g_strdup_printf("%s-%s.html", trial->solution->category, trial->solution->program->name);

	cJSON_AddItemToArray(record->rows, solution_row(trial, overrun_s));
	g_hash_table_insert(record->pages, name, report_html(view));
}

static gboolean write_pages(GHashTable *pages, const char *folder, GError **error)
{
	auto_fd int fd = mkdir(folder, 0777) == 0 ? open(folder, O_DIRECTORY | O_CLOEXEC) : -1;
	GHashTableIter each;
	gpointer name;
	gpointer page;

	if (fd < 0)
		return fail_errno(error, "cannot make %s", folder);
	g_hash_table_iter_init(&each, pages);
	while (g_hash_table_iter_next(&each, &name, &page))
		if (!file_put(fd, name, page, strlen(page), error))
			return FALSE;
	return TRUE;
}

static gboolean replace_folder(const char *staged, const char *folder, GError **error)
{
	if (renameat2(AT_FDCWD, staged, AT_FDCWD, folder, RENAME_EXCHANGE) == 0)
		return TRUE;
	/* There is no old folder, or this file system cannot exchange. */
	folder_remove(folder);
	return rename(staged, folder) == 0 || fail_errno(error, "cannot replace %s", folder);
}

gboolean record_publish(const Record *record, const char *package, GError **error)
{
	g_autofree char *rows_path = g_build_filename(package, ".calib-sols.json", NULL);
	g_autofree char *folder = g_build_filename(package, ".calib-reports", NULL);
	g_autofree char *staged = g_strconcat(folder, ".staging", NULL);
	g_autofree char *line = json_text(record->rows);
	g_autofree char *rows = g_strconcat(line, "\n", NULL);
	auto_fd int lock = open(package, O_DIRECTORY | O_CLOEXEC);
	gboolean published;

	/* Two calibrations of one package take turns. NFS cannot lock a folder, which is no reason to fail. */
	flock(lock, LOCK_EX);
	folder_remove(staged);
	published = write_pages(record->pages, staged, error) && replace_folder(staged, folder, error) &&
	            file_publish(rows_path, rows, strlen(rows), error);
	folder_remove(staged);
	return published;
}
