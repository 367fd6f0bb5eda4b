/* Makes a view of what a work folder records, and its page. */
#include "box/files.h"
#include "check/moj.h"
#include "formats/text.h"
#include "judge/excerpt.h"
#include "report/json.h"
#include "report/report.h"
#include "report/report_env.h"

#include <fcntl.h>

#define LOG_BYTES ((gsize)64 * 1024)
/* A page has room for the data of no more failures, or of no more passes, than these. */
#define MOST_DETAILED 100
#define VERDICT_SUFFIX "-log.verdict"

typedef struct {
	const char *path;
	GHashTable *env;
	View *view;
	GPtrArray *kept; /* TestResult, for the excerpts that the view points to */
	guint detailed[2];
} Rebuild;

static const char *value_of(const Rebuild *rebuild, const char *key)
{
	const char *value = g_hash_table_lookup(rebuild->env, key);

	return value != NULL && *value != '\0' ? value : NULL;
}

static double number_of(const Rebuild *rebuild, const char *key)
{
	return value_of(rebuild, key) != NULL ? g_ascii_strtod(value_of(rebuild, key), NULL) : 0;
}

/* The model's verdicts and MOJ's canonical labels have the same names. */
static Verdict verdict_named(const char *label)
{
	return MIN(verdict_of_label(label), VERDICT_JUDGE_ERROR);
}

static Verdict verdict_of_code(const char *code)
{
	const MojCode *known = moj_codes;

	while (known->code != NULL && g_strcmp0(known->code, code) != 0)
		known++;
	return verdict_named(known->canon);
}

static char *path_of(const char *folder, const char *start, const char *end)
{
	return g_strconcat(folder != NULL ? folder : "", "/", start, end, NULL);
}

/* -1 if it is missing, which leaves a part out of the page. */
static int open_log(const Rebuild *rebuild, const char *name, const char *suffix)
{
	g_autofree char *path = path_of(rebuild->path, name, suffix);

	return data_open(&(Data){ .path = path }, NULL);
}

static GBytes *read_log(const Rebuild *rebuild, const char *name, const char *suffix)
{
	auto_fd int fd = open_log(rebuild, name, suffix);

	return fd >= 0 && file_size(fd) > 0 ? file_read(fd, 0, LOG_BYTES, NULL) : NULL;
}

static const char *read_line(const Rebuild *rebuild, const char *name, const char *suffix)
{
	g_autoptr(GBytes) bytes = read_log(rebuild, name, suffix);

	if (bytes == NULL)
		return NULL;
	return g_strchomp(g_string_chunk_insert_len(rebuild->view->texts, g_bytes_get_data(bytes, NULL),
	                                            (gssize)MIN(g_bytes_get_size(bytes), VIEW_TEXT_BYTES)));
}

static double measurement(const char *log, const char *key)
{
	const char *found = log != NULL ? strstr(log, key) : NULL;

	return found != NULL ? g_ascii_strtod(found + strlen(key), NULL) : 0;
}

static void read_usage(const Rebuild *rebuild, TestView *test)
{
	const char *log = read_line(rebuild, test->name, "-log.timelog");
	const char *charged = read_line(rebuild, test->name, "-log.exectime");

	test->wall_us = (gint64)(measurement(log, "real ") * 1e6);
	test->cpu_us = (gint64)((measurement(log, "user ") + measurement(log, "sys ")) * 1e6);
	test->time_us = charged != NULL ? (gint64)(measurement(charged, "") * 1e6) : test->wall_us;
	test->memory_kb = (gint64)measurement(log, "res ");
	test->time_limit_s = number_of(rebuild, "TL_LANG");
}

static void free_kept(gpointer kept)
{
	test_result_clear(kept);
	g_free(kept);
}

static void read_data(Rebuild *rebuild, TestView *test)
{
	const char *package = value_of(rebuild, "PROBLEMTEMPLATEDIR");
	g_autofree char *input_path = path_of(package, "tests/input/", test->name);
	g_autofree char *answer_path = path_of(package, "tests/output/", test->name);
	Test files = { .input.path = input_path, .answer.path = answer_path, .visibility = VISIBILITY_PUBLIC };
	auto_fd int answer = data_open(&files.answer, NULL);
	auto_fd int output = open_log(rebuild, test->name, "-team_output");
	g_autoptr(GBytes) errors = read_log(rebuild, test->name, "-stderr");
	g_autoptr(Checker) comparer = moj_lines_checker_new();
	TestResult *kept = g_memdup2(&(TestResult){ .test = &files, .verdict = test->verdict }, sizeof *kept);

	/* The folder does not record where the outputs first differ. */
	if (test->verdict == VERDICT_WRONG_ANSWER && output >= 0 && answer >= 0)
		comparer->function(comparer, output, answer, &kept->check, NULL);
	excerpts_take(kept, output);
	kept->test = NULL;
	if (errors != NULL)
		kept->errors = excerpt_of_bytes(errors);
	g_ptr_array_add(rebuild->kept, kept);
	test_view_set_data(test, kept);
	test->message = read_line(rebuild, test->name, "-log.compare");
}

static void add_test(Rebuild *rebuild, const char *name)
{
	const char *code = read_line(rebuild, name, VERDICT_SUFFIX);
	TestView test = { .name = name,
		          .verdict = verdict_of_code(code),
		          .decides = g_strcmp0(name, value_of(rebuild, "FIRST_FAIL")) == 0,
		          .loose = g_strcmp0(code, "AC,PE") == 0 };

	read_usage(rebuild, &test);
	if (rebuild->detailed[test_view_failed(&test)]++ < MOST_DETAILED || test.decides)
		read_data(rebuild, &test);
	view_add_test(rebuild->view, &test);
}

static void add_groups(const Rebuild *rebuild)
{
	g_autoptr(cJSON) groups = cJSON_Parse(value_of(rebuild, "SCORE_GROUPS"));
	const cJSON *group;

	cJSON_ArrayForEach(group, groups)
	{
		const cJSON *earned = cJSON_GetObjectItem(group, "earned");
		g_autofree char *name = g_strdup_printf("Group %u", rebuild->view->groups->len + 1);
		GroupView row = { .name = g_string_chunk_insert(rebuild->view->texts, name),
			          .label = verdict_label(VERDICT_SKIPPED),
			          .score_max = cJSON_GetNumberValue(cJSON_GetObjectItem(group, "max")) };

		if (cJSON_IsNumber(earned)) {
			row.score = earned->valuedouble;
			row.verdict = row.score >= row.score_max ? VERDICT_ACCEPTED : VERDICT_WRONG_ANSWER;
			row.label = row.verdict == VERDICT_ACCEPTED ? verdict_label(row.verdict) : "Failed";
		}
		g_array_append_val(rebuild->view->groups, row);
	}
}

static void fill_view(Rebuild *rebuild, const GPtrArray *files)
{
	View *view = rebuild->view;

	view->problem = value_of(rebuild, "PROBLEM");
	view->source = value_of(rebuild, "SRCBASENAME");
	view->language = value_of(rebuild, "LANGUAGE");
	view->toolchain = value_of(rebuild, "TOOLCHAIN_VER");
	view->verdict = verdict_named(value_of(rebuild, "VERDICT_CANON"));
	view->summary = value_of(rebuild, "FINALRESP");
	view->score = number_of(rebuild, "SCORE");
	view->score_max = number_of(rebuild, "SCORE_MAX");
	view->counted = TRUE;
	view->accepted = (guint)CLAMP(number_of(rebuild, "CORRECT"), 0, G_MAXINT);
	view->total = (guint)CLAMP(number_of(rebuild, "TOTALTESTS"), 0, G_MAXINT);
	add_groups(rebuild);
	for (guint i = 0; i < files->len; i++) {
		const char *file = files->pdata[i];

		if (g_str_has_suffix(file, VERDICT_SUFFIX))
			add_test(rebuild,
			         g_string_chunk_insert_len(view->texts, file,
			                                   (gssize)(strlen(file) - strlen(VERDICT_SUFFIX))));
	}
}

gboolean work_folder_rebuild_page(const char *path, GError **error)
{
	g_autofree char *env_path = g_build_filename(path, "report.env", NULL);
	g_autofree char *page_path = g_build_filename(path, "report.html", NULL);
	g_autofree char *text = text_read(env_path, error);
	g_autoptr(GPtrArray) files = text != NULL ? folder_list(AT_FDCWD, path, error) : NULL;
	g_autoptr(GHashTable) env = files != NULL ? report_env_parse(text) : NULL;
	g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(free_kept);
	g_autoptr(View) view = view_new_empty();
	Rebuild rebuild = { .path = path, .env = env, .view = view, .kept = kept };
	g_autoptr(GBytes) compile_log = read_log(&rebuild, "compile.log", ".stderr");
	g_autofree char *page = NULL;

	if (env == NULL)
		return FALSE;
	view->compile_log = compile_log;
	fill_view(&rebuild, files);
	page = report_html(view);
	return file_publish(page_path, page, strlen(page), error);
}
