#include "formats/grade_cases.h"

#include "box/files.h"
#include "check/builtin.h"
#include "check/search.h"

#include <errno.h>
#include <stdlib.h>

#define CASE_KEYS                                                                                                  \
	"input output output_disallowed output_length_limit checker penalty external_files bash_test hidden"
/* A command travels to the cage in one frame. */
#define COMMAND_MAX_BYTES 16384

const Yml *grade_member(const Yml *map, const char *key)
{
	for (guint i = 0; i < yml_count(map); i++)
		if (g_strcmp0(yml_item(map, i)->key, key) == 0)
			return yml_item(map, i);
	return NULL;
}

const char *grade_text(const Yml *value)
{
	return yml_text(value, value != NULL && value->text != NULL && *value->text != '\0' ? value->text : NULL);
}

const char *grade_text_at(const Yml *map, const char *key)
{
	return grade_text(grade_member(map, key));
}

const char *grade_required_text(const Yml *map, const char *key)
{
	const Yml *value = grade_member(map, key);
	const char *text = grade_text(value);

	if (text == NULL && (value == NULL || value->kind == YML_NULL))
		yml_fail(map, "'%s' is missing", key);
	return text;
}

guint grade_count(const Yml *list)
{
	if (list == NULL || list->kind == YML_LIST)
		return yml_count(list);
	yml_fail(list, "must be a list: start each item with '- '");
	return 0;
}

gboolean grade_is_entry(const Yml *item, const char *keys)
{
	return item->kind == YML_NULL ? yml_fail(item, "this item is empty") : yml_is_map(item, keys);
}

static Data data_of(const char *text)
{
	return (Data){ .bytes = g_bytes_new(text, text != NULL ? strlen(text) : 0) };
}

static gboolean stays_inside(const char *name)
{
	g_autofree char *framed = g_strconcat("/", name, "/", NULL);

	return *name != '/' && strstr(framed, "/../") == NULL && !g_str_has_suffix(framed, "/./") &&
	       !g_str_has_suffix(framed, "//");
}

static void read_file(const Problem *problem, const Yml *entry, Test *test)
{
	const char *source = grade_required_text(entry, "source");
	const char *destination = grade_required_text(entry, "destination");

	if (source == NULL || destination == NULL)
		return;

	g_autofree char *named = g_build_filename(problem->directory, source, NULL);
	g_autofree char *path = realpath(named, NULL);

	if (*source != '/' && (path == NULL || access(path, R_OK) != 0))
		yml_fail(grade_member(entry, "source"), "%s: %s", source, g_strerror(errno));
	else if (*source == '/' || !path_is_within(path, problem->directory) ||
	         !g_file_test(path, G_FILE_TEST_IS_REGULAR))
		yml_fail(grade_member(entry, "source"), "must name a file inside the assignment's folder");
	else if (!stays_inside(destination))
		yml_fail(grade_member(entry, "destination"), "must name a file inside the working folder");
	else
		named_data_add(&test->files, destination, path);
}

static void read_files(const Problem *problem, const Yml *list, Test *test)
{
	for (guint i = 0; i < grade_count(list); i++)
		if (grade_is_entry(yml_item(list, i), "source destination"))
			read_file(problem, yml_item(list, i), test);
	/* Even with no files, the working folder is writable. */
	if (test->files == NULL)
		test->files = g_ptr_array_new();
}

static Pattern *read_pattern(const Yml *entry, const char *key, const char *text)
{
	g_autoptr(GError) error = NULL;
	Pattern *pattern = text != NULL && *text != '\0' ? pattern_new(text, "", PATTERN_ANYWHERE, &error) : NULL;

	if (error != NULL)
		yml_fail(grade_member(entry, key), "not a pattern: %s", error->message);
	return pattern;
}

static const Checker *read_builtin(Problem *problem, const Yml *entry, const Demand *demand, Test *test)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Checker) checker = builtin_checker_parse(demand->checker, &error);

	if (demand->output != NULL)
		test->answer = data_of(demand->output);
	if (checker != NULL && builtin_checker_fits(checker, &test->answer, &error))
		return problem_keep_checker(problem, g_steal_pointer(&checker));
	yml_fail(grade_member(entry, "checker"), "%s", error->message);
	return NULL;
}

static Checker *read_search(Problem *problem, const Yml *entry, Demand *demand, Test *test)
{
	Checker *checker;

	demand->checker = grade_text_at(entry, "checker");
	demand->output = (demand->checker != NULL ? grade_text_at : grade_required_text)(entry, "output");
	demand->disallowed = grade_text_at(entry, "output_disallowed");
	demand->length_limit = yml_integer(yml_get(entry, "output_length_limit"), 0, G_MAXINT32, 0);
	checker = search_checker_new(demand->checker == NULL ? read_pattern(entry, "output", demand->output) : NULL,
	                             read_pattern(entry, "output_disallowed", demand->disallowed),
	                             demand->length_limit);
	if (demand->checker != NULL)
		checker->next = read_builtin(problem, entry, demand, test);
	return checker;
}

static Checker *read_bash_test(Problem *problem, const Yml *entry, Demand *demand, Test *test)
{
	static const char *const unused[] = { "output", "output_disallowed", "output_length_limit", "checker" };
	const Yml *settings = yml_get(entry, "bash_test");
	Checker *checker = checker_new_program(NULL, CONVENTION_AFTER_RUN);

	for (size_t i = 0; i < G_N_ELEMENTS(unused); i++)
		if (yml_get(entry, unused[i]) != NULL)
			problem_warn(problem, "%s, case %s: %s is ignored beside bash_test", problem->name,
			             test->name, unused[i]);
	if (!yml_is_map(settings, "command expected"))
		return checker;
	demand->command = grade_required_text(settings, "command");
	demand->expected = grade_required_text(settings, "expected");
	if (demand->command != NULL && strlen(demand->command) > COMMAND_MAX_BYTES)
		yml_fail(settings, "the command is over the limit of %d bytes", COMMAND_MAX_BYTES);
	checker->arguments = g_strdupv((char *[]){ "bash", "-c", (char *)demand->command, NULL });
	test->answer = data_of(demand->expected);
	return checker;
}

void grade_read_case(Task *task, const Yml *entry, const Test *model)
{
	if (!grade_is_entry(entry, CASE_KEYS))
		return;

	Problem *problem = task->problem;
	g_autofree char *name = g_strdup_printf("%u", problem->tests->len + 1);
	Test *test = problem_add_test(problem, problem->root, name);
	gboolean has_command = yml_get(entry, "bash_test") != NULL;
	Demand demand = {};

	test->limits = model->limits;
	test->any_exit = model->any_exit;
	test->input = data_of(grade_text_at(entry, "input"));
	test->failure_points = -yml_number(yml_get(entry, "penalty"), 0, GRADE_MAX_SCORE, 1);
	test->visibility = yml_flag(yml_get(entry, "hidden"), FALSE) ? VISIBILITY_SUMMARY : VISIBILITY_PUBLIC;
	test->checker = problem_keep_checker(
		problem, (has_command ? read_bash_test : read_search)(problem, entry, &demand, test));
	read_files(problem, yml_get(entry, "external_files"), test);
	g_array_append_val(task->demands, demand);
}
