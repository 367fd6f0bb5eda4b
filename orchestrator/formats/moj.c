#include "formats/moj.h"

#include "box/files.h"
#include "formats/icpc.h"
#include "formats/languages.h"
#include "formats/moj_about.h"
#include "formats/moj_links.h"
#include "formats/moj_number.h"
#include "formats/moj_parts.h"
#include "model/error.h"

#include <fcntl.h>

static char *find_in(const char *dir, const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(dir, folder, name, NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

char *moj_find(const MojLoad *load, const char *folder, const char *name)
{
	return find_in(load->problem->directory, folder, name);
}

GPtrArray *moj_list(const MojLoad *load, const char *folder, GError **error)
{
	g_autofree char *path = g_build_filename(load->problem->directory, folder, NULL);
	GPtrArray *names =
		g_file_test(path, G_FILE_TEST_IS_DIR) ? folder_list(AT_FDCWD, path, error) : g_ptr_array_new();

	for (guint i = names != NULL ? names->len : 0; i > 0; i--)
		if (*(const char *)names->pdata[i - 1] == '.')
			g_ptr_array_remove_index(names, i - 1);
	return names;
}

gboolean moj_recognise(const char *dir)
{
	static const char *const parts[] = { "tests/input", "conf", "tl", "sols/good" };

	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		g_autofree char *path = find_in(dir, parts[i], NULL);

		if (path != NULL)
			return TRUE;
	}
	return FALSE;
}

static Problem *empty_problem(const char *dir, GError **error)
{
	g_autofree char *directory = realpath(dir, NULL);
	g_autofree char *name = directory != NULL ? g_path_get_basename(directory) : NULL;
	const char *id = g_getenv("MOJ_PROBLEM_ID");

	if (directory == NULL) {
		fail_with(error, ERROR_PROBLEM, "%s: %s", dir, g_strerror(errno));
		return NULL;
	}
	return problem_new("moj", id != NULL && *id != '\0' ? id : name, directory);
}

/* An author's script is shown the whole package, so with one every link counts. */
static gboolean check_links(const MojLoad *load, GError **error)
{
	g_autofree char *scripts = moj_find(load, "scripts", NULL);
	const char *package = load->problem->directory;

	if (scripts != NULL)
		return moj_links_check(package, ".", error);
	return moj_links_check(package, "tests", error) && moj_links_check(package, "sols", error);
}

/* A package can bring a language of its own, as a folder with both scripts. */
static gboolean add_own_languages(const MojLoad *load, GError **error)
{
	g_autoptr(GPtrArray) names = moj_list(load, "scripts", error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		const char *id = names->pdata[i];
		g_autofree char *folder = g_build_filename("scripts", id, NULL);
		g_autofree char *compile = moj_find(load, folder, "compile.sh"),
				*run = moj_find(load, folder, "run.sh");

		if (compile == NULL || run == NULL || language_find(id, NULL) != NULL)
			continue;
		problem_keep_language(load->problem, language_new(id));
		problem_add_rules(load->problem, id);
	}
	return names != NULL;
}

/* Each language gets rules of its own, which the later steps fill. */
static gboolean add_rules(const MojLoad *load, GError **error)
{
	const GPtrArray *languages = languages_all(error);

	for (guint i = 0; languages != NULL && i < languages->len; i++)
		problem_add_rules(load->problem, ((const Language *)languages->pdata[i])->id);
	return languages != NULL && add_own_languages(load, error);
}

static gboolean apply_times(const MojTimes *times, const char *language, Rules *rules, GString *bash,
                            GError **error)
{
	g_autofree char *key = g_shell_quote(language);
	g_autofree char *seconds = NULL;

	if (!moj_times_apply(times, language, rules, error))
		return FALSE;
	seconds = moj_seconds_text(rules->time_s);
	g_string_append_printf(bash, "TL[%s]=%s\n", key, seconds);
	return TRUE;
}

static void take_warnings(Problem *problem, const MojSettings *settings)
{
	for (guint i = 0; i < settings->warnings->len; i++)
		problem_warn(problem, "%s", (const char *)settings->warnings->pdata[i]);
}

static void note_method(Problem *problem, const MojTimes *times)
{
	g_hash_table_insert(problem->facts, "TL_METHOD", g_strdup(moj_method_name(times->method)));
	g_hash_table_insert(problem->facts, "TL_METHOD_WANTED", g_strdup(moj_method_name(times->wanted)));
	g_hash_table_insert(problem->facts, "TL_METHOD_ALT",
	                    g_strdup(moj_method_name(moj_other_method(times->method))));
	if (times->unified)
		g_hash_table_insert(problem->facts, "TL_UNIFIED", g_strdup("y"));
}

static gboolean load_times(MojLoad *load, GError **error)
{
	Problem *problem = load->problem;
	g_autoptr(MojTimes) times = moj_times_load(problem->directory, load->conf, load->options, error);
	g_autoptr(GString) bash = g_string_new("declare -gA TL TLMOD TLOVERRIDE ULIMITS\n");
	g_autofree char *conf = moj_settings_to_bash(load->conf);
	GHashTableIter languages;
	gpointer language, rules;

	if (times == NULL || !moj_times_calibration(times, &problem->calibration, error) ||
	    !apply_times(times, "default", &problem->default_rules, bash, error))
		return FALSE;
	g_hash_table_iter_init(&languages, problem->rules);
	while (g_hash_table_iter_next(&languages, &language, &rules))
		if (!apply_times(times, language, rules, bash, error))
			return FALSE;
	problem->needs_calibration = !moj_times_exist(times);
	problem->script_variables = g_strconcat(bash->str, conf, NULL);
	load->pattern.limits.time_s = problem->default_rules.time_s;
	load->pattern.limits.grace_s = problem->default_rules.grace_s;
	note_method(problem, times);
	take_warnings(problem, times->table);
	return TRUE;
}

typedef gboolean (*LoadStep)(MojLoad *load, GError **error);

static Problem *load_with(const char *dir, const LoadOptions *options, LoadStep last_step, GError **error)
{
	g_autoptr(Problem) problem = empty_problem(dir, error);
	g_autoptr(MojSettings) conf = NULL;
	MojLoad load = { .problem = problem, .options = options };

	if (problem == NULL)
		return NULL;
	load.conf = conf = moj_conf_load(problem->directory, options->language, error);
	if (conf == NULL || !check_links(&load, error) || !add_rules(&load, error) ||
	    !moj_load_conf(&load, error) || !moj_load_scripts(&load, error) ||
	    !icpc_bridge_load(problem, conf, &load.pattern, error) || !last_step(&load, error))
		return NULL;
	take_warnings(problem, conf);
	return g_steal_pointer(&problem);
}

/* Notepad adds an extension, which Windows then hides. */
static void warn_of_extensions(const MojLoad *load)
{
	static const char *const names[] = { "conf", "tl", "tests/score" };

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autofree char *meant = g_build_filename(load->problem->directory, names[i], NULL);
		g_autofree char *saved = g_strconcat(meant, ".txt", NULL);

		if (g_file_test(saved, G_FILE_TEST_EXISTS) && !g_file_test(meant, G_FILE_TEST_EXISTS))
			problem_warn(load->problem, "%s: passed over; remove the .txt from its name", saved);
	}
}

static gboolean load_contents(MojLoad *load, GError **error)
{
	warn_of_extensions(load);
	load->problem->statement = moj_statement(load->problem->directory);
	return load_times(load, error) && moj_load_tests(load, error) && moj_load_solutions(load, error);
}

Problem *moj_load(const char *dir, const LoadOptions *options, GError **error)
{
	return load_with(dir, options != NULL ? options : &(LoadOptions){}, load_contents, error);
}

static gboolean add_blank_test(MojLoad *load, GError **error [[maybe_unused]])
{
	Test *test = problem_add_test(load->problem, load->problem->root, "");

	test->checker = load->pattern.checker;
	test->referee = load->pattern.referee;
	return TRUE;
}

Problem *moj_load_scripts_only(const char *dir, GError **error)
{
	return load_with(dir, &(LoadOptions){}, add_blank_test, error);
}
