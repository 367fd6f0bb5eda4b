#include "formats/grade.h"

#include "box/files.h"
#include "formats/grade_cases.h"
#include "formats/guard_file.h"
#include "formats/languages.h"
#include "formats/text.h"
#include "model/error.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>

#define ASSIGNMENT_KEYS "problems merge_pattern name_distance encoding"
#define TASK_KEYS                                                                                                  \
	"name test_cases timeout deny_list deny_mode max_score min_score language compile_flags memory_mb "        \
	"output_kb require_exit_zero"
#define USUAL_MERGE_PATTERN "^(1[A-Z][0-9A-Z]{6})_[0-9]+$"

static void task_free(gpointer pointer)
{
	Task *task = pointer;

	problem_free(task->problem);
	g_array_unref(task->demands);
	g_strfreev(task->deny_list);
	g_clear_pointer(&task->guard, guard_free);
	g_free(task);
}

void assignment_free(Assignment *assignment)
{
	g_ptr_array_unref(assignment->tasks);
	g_clear_pointer(&assignment->merge_pattern, g_regex_unref);
	g_clear_pointer(&assignment->file, yml_file_free);
	g_free(assignment->directory);
	g_free(assignment);
}

static const char *read_name(const Yml *entry, GHashTable *names)
{
	const char *name = grade_required_text(entry, "name");

	if (name == NULL)
		return "";
	if (*name == '\0' || *name == '.' || strchr(name, '/') != NULL || strlen(name) > NAME_MAX)
		yml_fail(grade_member(entry, "name"), "must be a file's name, such as area.c");
	else if (!g_hash_table_add(names, (gpointer)name))
		yml_fail(grade_member(entry, "name"), "an earlier problem is called %s too", name);
	return name;
}

static void read_scores(const Yml *entry, Problem *problem)
{
	Group *root = problem->root;

	problem->score_kind = SCORE_POINTS;
	root->points = root->base = yml_number(yml_get(entry, "max_score"), 0, GRADE_MAX_SCORE, 5);
	root->floor = yml_number(yml_get(entry, "min_score"), 0, root->base, 1);
	/* With both at 1 by default, a program that does not compile would get full marks. */
	if (yml_get(entry, "min_score") == NULL && root->base <= root->floor)
		yml_fail(yml_get(entry, "max_score"), "is not above the usual min_score of 1; set min_score too");
}

static GStrv read_deny_list(const Yml *list)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	for (guint i = 0; i < grade_count(list); i++) {
		const char *word = grade_text(yml_item(list, i));

		if (word == NULL || *word == '\0')
			yml_fail(yml_item(list, i), "an item of deny_list must be text; quote one that holds a #");
		else
			g_strv_builder_add(words, word);
	}
	return g_strv_builder_end(words);
}

static void read_cases(const Yml *entry, Task *task)
{
	const Yml *cases = yml_get(entry, "test_cases");
	const Test model = {
		.limits = { .clock = TIMED_BY_WALL,
		            .time_s = yml_number(yml_get(entry, "timeout"), 0.001, 3600, 10),
		            .memory_kb = 1024 * yml_integer(yml_get(entry, "memory_mb"), 1, 1048576, 256),
		            .output_kb = yml_integer(yml_get(entry, "output_kb"), 1, 1048576, 1024) },
		.any_exit = !yml_flag(yml_get(entry, "require_exit_zero"), FALSE),
	};

	if (cases == NULL)
		yml_fail(entry, "'test_cases' is missing; write 'test_cases: []' if compiling is enough");
	for (guint i = 0; i < grade_count(cases); i++)
		grade_read_case(task, yml_item(cases, i), &model);
}

static Task *read_task(const Yml *entry, const char *directory, GHashTable *names)
{
	Task *task = g_new0(Task, 1);

	task->entry = entry;
	task->problem = problem_new("grade.yaml", read_name(entry, names), directory);
	task->problem->marked_data = TRUE;
	/* Other students' programs run meanwhile, so a second run would be no quieter than the first. */
	task->problem->rerun_time_limits = FALSE;
	task->demands = g_array_new(FALSE, FALSE, sizeof(Demand));
	task->deny_list = read_deny_list(yml_get(entry, "deny_list"));
	read_scores(entry, task->problem);
	read_cases(entry, task);
	return task;
}

static GRegex *read_merge_pattern(const Yml *value)
{
	g_autoptr(GError) error = NULL;
	GRegex *regex = g_regex_new(yml_text(value, USUAL_MERGE_PATTERN), G_REGEX_RAW, 0, &error);

	if (regex == NULL)
		yml_fail(value, "%s", error->message);
	else if (g_regex_get_capture_count(regex) == 0)
		yml_fail(value, "must capture the student's id, in parentheses");
	return regex;
}

static const char *read_encoding(const Yml *value)
{
	const char *name = yml_text(value, NULL);
	g_autofree char *nothing = name != NULL ? g_convert("", 0, "UTF-8", name, NULL, NULL, NULL) : NULL;

	if (name != NULL && (nothing == NULL || *name == '\0'))
		yml_fail(value, "'%.100s' is not among the encodings that 'iconv -l' lists", name);
	return name;
}

static void read_assignment(Assignment *assignment)
{
	const Yml *top = yml_top(assignment->file);
	const Yml *settings = top->kind == YML_MAP && yml_is_map(top, ASSIGNMENT_KEYS) ? top : NULL;
	const Yml *list = settings != NULL ? yml_get(settings, "problems") : top;
	g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

	assignment->merge_pattern = read_merge_pattern(yml_get(settings, "merge_pattern"));
	assignment->name_distance = (guint)yml_integer(yml_get(settings, "name_distance"), 0, NAME_MAX, 3);
	assignment->encoding = read_encoding(yml_get(settings, "encoding"));
	if (yml_count(list) == 0)
		yml_fail(top, "there are no problems; start each with '- name: FILE'");
	for (guint i = 0; i < grade_count(list); i++)
		if (grade_is_entry(yml_item(list, i), TASK_KEYS))
			g_ptr_array_add(assignment->tasks,
			                read_task(yml_item(list, i), assignment->directory, names));
}

Assignment *assignment_parse(const char *text, const char *path, const char *directory, GError **error)
{
	g_autoptr(Assignment) assignment = g_new0(Assignment, 1);

	assignment->tasks = g_ptr_array_new_with_free_func(task_free);
	assignment->directory = g_strdup(directory);
	assignment->file = yml_parse_map_or_list(text, path, error);
	if (assignment->file == NULL)
		return NULL;
	read_assignment(assignment);
	return yml_check(assignment->file, error) ? g_steal_pointer(&assignment) : NULL;
}

static const Language *find_language(const Task *task)
{
	const Yml *given = yml_get(task->entry, "language");
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autoptr(GError) error = NULL;
	const Language *language;

	g_ptr_array_add(names, task->problem->name);
	language = given != NULL ? language_find(yml_text(given, ""), &error)
	                         : language_of_names(names, task->problem->name, &error);
	if (language == NULL)
		yml_fail(given != NULL ? given : grade_member(task->entry, "name"), "%s%s", error->message,
		         given != NULL ? "" : "; add 'language: ID'");
	return language;
}

static void choose_flags(Task *task)
{
	/* C is built as a student's plain gcc builds it. These change only how long that takes. */
	static const char *plain_c[] = { "-pipe", "-fno-use-linker-plugin", "-Wl,--as-needed", "-static-libgcc",
		                         NULL };
	const Language *language = task->language;
	const char **usual = g_str_equal(language->id, "c") ? plain_c : (const char **)language->flags;
	const Yml *given = yml_get(task->entry, "compile_flags");
	g_auto(GStrv) own = yml_words(given);
	g_autoptr(GStrvBuilder) flags = g_strv_builder_new();

	task->has_own_flags = own[0] != NULL;
	if (task->has_own_flags && (language->compile.command == NULL ||
	                            !g_strv_contains((const char *const *)language->compile.command, "{flags}")))
		yml_fail(given, "%s takes none", language->name);
	if (usual != NULL)
		g_strv_builder_addv(flags, usual);
	g_strv_builder_addv(flags, (const char **)own);
	task->problem->default_rules.flags = g_strv_builder_end(flags);
}

static void choose_guard(Task *task)
{
	const Yml *mode = yml_get(task->entry, "deny_mode");
	g_autoptr(GError) error = NULL;

	if (yml_choice(mode, "text code", 0) == 0)
		return;
	task->guard = guard_load_dialect(task->language, &error);
	if (task->guard == NULL)
		yml_fail(mode, "%s", error->message);
	else if (task->guard->dialect.line_comments[0] == NULL)
		yml_fail(mode, "%s has no guard.ini to tell its code from its comments", task->language->name);
	else
		for (GStrv word = task->deny_list; *word != NULL; word++)
			if (!guard_ban(task->guard, BAN_NAME, *word))
				yml_fail(mode, "'%.100s' must be code of 1 to %d tokens", *word, GUARD_MAX_TOKENS);
}

static char *find_settings(const char *directory, GError **error)
{
	g_autoptr(GError) cause = NULL;
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, directory, &cause);
	const char *found = NULL;
	guint count = 0;

	if (names == NULL) {
		fail_with(error, ERROR_USAGE, "%s", cause->message);
		return NULL;
	}
	for (guint i = 0; i < names->len; i++) {
		if (g_str_equal(names->pdata[i], "grade.yaml"))
			return g_build_filename(directory, "grade.yaml", NULL);
		if (g_regex_match_simple("^[^._].*\\.ya?ml$", names->pdata[i], G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
			found = names->pdata[i];
			count++;
		}
	}
	if (count == 1)
		return g_build_filename(directory, found, NULL);
	fail_with(error, ERROR_PROBLEM, "%s has no grade.yaml%s; see cagejudge-grade(5)", directory,
	          count > 1 ? ", and several other YAML files" : "");
	return NULL;
}

Assignment *assignment_load(const char *directory, GError **error)
{
	g_autofree char *path = find_settings(directory, error);
	g_autofree char *text = path != NULL ? text_read(path, error) : NULL;
	g_autofree char *resolved = realpath(directory, NULL);
	g_autoptr(Assignment) assignment = text != NULL ? assignment_parse(text, path, resolved, error) : NULL;

	if (assignment == NULL)
		return NULL;
	for (guint i = 0; i < assignment->tasks->len; i++) {
		Task *task = assignment->tasks->pdata[i];

		task->language = find_language(task);
		if (task->language != NULL) {
			choose_flags(task);
			choose_guard(task);
		}
	}
	return yml_check(assignment->file, error) ? g_steal_pointer(&assignment) : NULL;
}
