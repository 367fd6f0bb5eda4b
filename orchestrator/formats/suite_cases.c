/* A suite's cases: their data, limits and checkers. */
#include "check/builtin.h"
#include "formats/languages.h"
#include "formats/moj_links.h"
#include "formats/suite_detail.h"

#include <errno.h>
#include <sys/stat.h>

#define MOST_TIME_MS 600000
#define MOST_KB ((gint64)1 << 40)
#define ID_MAX_BYTES 1000
#define SETTING_KEYS "time_limit_ms memory_limit_kb visibility checker"

static const Limits script_limits = { .time_s = 10, .memory_kb = 512 * 1024, .output_kb = 64 };

static const struct {
	const char *extension, *language;
} interpreters[] = { { ".py", "py" }, { ".js", "js" }, { ".php", "php" }, { NULL, NULL } };
/* In the same order. */
#define INTERPRETERS "python node php native"

const char *suite_read_id(const Node *object, const char *fallback, GHashTable *taken)
{
	Node node = node_get(object, "id");
	const char *id = node.json == NULL && fallback != NULL ? fallback
	                 : node_require(&node)                 ? node_as_text(&node)
	                                                       : NULL;

	if (id == NULL)
		return NULL;
	if (*id == '\0' || strlen(id) > ID_MAX_BYTES)
		node_fail(&node, "must have from 1 to %d bytes", ID_MAX_BYTES);
	else if (g_hash_table_contains(taken, id))
		node_fail(&node, "\"%s\" is repeated", id);
	else
		return id;
	return NULL;
}

/* The absolute path of a regular file in the data directory. NULL if it is absent, or after noting a fault. */
static char *read_path(const Suite *suite, const Node *node)
{
	const char *name = node_as_text(node), *folder = suite->problem->directory;
	g_autofree char *path = name != NULL ? g_build_filename(folder, name, NULL) : NULL;
	struct stat status;

	if (name == NULL)
		return NULL;
	if (g_path_is_absolute(name))
		node_fail(node, "\"%.200s\" must be relative to the suite's folder", name);
	else if (stat(path, &status) != 0)
		node_fail(node, "\"%.200s\": %s", name, g_strerror(errno));
	else if (!moj_may_reach(folder, path))
		node_fail(node, "\"%.200s\" leaves the suite's folder", name);
	else if (!S_ISREG(status.st_mode))
		node_fail(node, "\"%.200s\" is not a regular file", name);
	else
		return g_steal_pointer(&path);
	return NULL;
}

static Checker *read_script(const Suite *suite, const Node *object)
{
	Node node = node_get(object, "path");
	g_autofree char *path = node_require(&node) ? read_path(suite, &node) : NULL;
	g_autofree char *lower = g_ascii_strdown(path != NULL ? path : "", -1);
	g_autoptr(GError) error = NULL;
	const Language *language = NULL;
	Checker *checker;
	int kind = 0;

	node_is_object(object, "type path cmd");
	while (interpreters[kind].extension != NULL && !g_str_has_suffix(lower, interpreters[kind].extension))
		kind++;
	kind = node_choice(object, "cmd", INTERPRETERS, kind);
	if (path != NULL && interpreters[kind].language != NULL)
		language = language_find(interpreters[kind].language, &error);
	if (error != NULL)
		node_fail(object, "%s", error->message);
	if (path == NULL || error != NULL)
		return NULL;
	checker = checker_new_program(program_new(path, language), CONVENTION_SCORE_LINE);
	checker->limits = script_limits;
	return checker;
}

static Checker *make_checker(const Suite *suite, const Node *node)
{
	if (strcmp(node->key, "checker") != 0)
		return builtin_checker_read_ranges(node, strcmp(node->key, "dvx") == 0);
	if (g_strcmp0(cJSON_GetStringValue(node_get(node, "type").json), "script") == 0)
		return read_script(suite, node);
	return builtin_checker_read(node);
}

/* Cases with the same checker share one, so a pattern or a script is built once. */
static const Checker *read_checker(const Suite *suite, const Node *node)
{
	g_autofree char *json = cJSON_PrintUnformatted(node->json);
	g_autofree char *key = g_strconcat(node->key, ":", json, NULL);
	gpointer checker;

	if (g_hash_table_lookup_extended(suite->checkers, key, NULL, &checker))
		return checker;
	checker = make_checker(suite, node);
	g_hash_table_insert(suite->checkers, g_steal_pointer(&key), checker);
	return checker != NULL ? problem_keep_checker(suite->problem, checker) : NULL;
}

static void read_settings(const Node *object, Test *test)
{
	Limits *limits = &test->limits;
	gint64 time_ms = node_integer(object, "time_limit_ms", 1, MOST_TIME_MS, 0);

	limits->time_s = time_ms > 0 ? (double)time_ms / 1e3 : limits->time_s;
	limits->wall_s = 2 * limits->time_s + 1;
	limits->memory_kb = node_integer(object, "memory_limit_kb", 1, MOST_KB, limits->memory_kb);
	test->visibility = node_choice(object, "visibility", "public summary hidden", (int)test->visibility);
}

void suite_read_defaults(Suite *suite, const Node *defaults)
{
	Node checker = node_get(defaults, "checker");

	node_is_object(defaults, SETTING_KEYS " output_limit_kb");
	suite->defaults = (Test){ .limits = { .clock = TIMED_BY_CPU, .time_s = 2, .memory_kb = 262144 },
		                  .visibility = VISIBILITY_SUMMARY,
		                  .checker = read_checker(suite, &checker) };
	suite->defaults.limits.output_kb = node_integer(defaults, "output_limit_kb", 1, MOST_KB, 8192);
	read_settings(defaults, &suite->defaults);
}

static Test *add_test(const Suite *suite, Group *group, const char *name)
{
	Test *test = problem_add_test(suite->problem, group, name);

	test->limits = suite->defaults.limits;
	test->visibility = suite->defaults.visibility;
	test->checker = suite->defaults.checker;
	return test;
}

static Data inline_data(const char *text)
{
	return (Data){ .bytes = text != NULL ? g_bytes_new(text, strlen(text)) : NULL };
}

static Data read_data(const Suite *suite, const Node *object, const char *key, const char *file_key)
{
	Node text = node_get(object, key), file = node_get(object, file_key);

	if (text.json != NULL && file.json != NULL)
		node_fail(object, "has both %s and %s", key, file_key);
	return file.json != NULL ? (Data){ .path = read_path(suite, &file) } : inline_data(node_as_text(&text));
}

static void check_answer(const Test *test, const Node *place)
{
	g_autoptr(GError) error = NULL;

	if (test->checker != NULL && test->checker->function != NULL &&
	    !builtin_checker_fits(test->checker, &test->answer, &error))
		node_fail(place, "%s", error->message);
}

void suite_read_sample(Suite *suite, const Node *record)
{
	Node output = node_get(record, "sample_output");
	const char *input = node_text(record, "sample_input", ""), *answer = node_as_text(&output);
	Test *test;

	if (answer == NULL || (*input == '\0' && *answer == '\0'))
		return;
	test = add_test(suite, suite->problem->root, "@sample");
	test->visibility = VISIBILITY_PUBLIC;
	test->input = inline_data(input);
	test->answer = inline_data(answer);
	check_answer(test, &output);
	suite->first_case = 1;
}

static Group *read_group_of(const Suite *suite, const Node *object)
{
	Node node = node_get(object, "group");
	const char *id = node_as_text(&node);
	Group *group = id != NULL ? g_hash_table_lookup(suite->groups, id) : NULL;

	if (id != NULL && group == NULL)
		node_fail(&node, "no group \"%.100s\"", id);
	return group != NULL ? group : suite->problem->root;
}

static void read_checking(const Suite *suite, const Node *object, Test *test)
{
	static const char *const by_precedence[] = { "checker", "dvx", "dv" };
	guint faults = object->remarks->fault_count;
	Node out = node_get(object, node_get(object, "out_file").json != NULL ? "out_file" : "out");

	test->answer = read_data(suite, object, "out", "out_file");
	for (size_t i = 0; i < G_N_ELEMENTS(by_precedence); i++) {
		Node node = node_get(object, by_precedence[i]);

		if (node.json != NULL) {
			test->checker = read_checker(suite, &node);
			break;
		}
	}
	if (object->remarks->fault_count == faults)
		check_answer(test, &out);
}

static void read_case(const Suite *suite, const Node *object, GHashTable *ids)
{
	g_autofree char *numbered = g_strdup_printf("case-%u", object->index + 1);
	const char *id = suite_read_id(object, numbered, ids);
	Test *test = add_test(suite, read_group_of(suite, object), id != NULL ? id : numbered);
	Node id_node = node_get(object, "id");

	if (*test->name == '@')
		node_fail(&id_node, "must not start with @");
	if (id != NULL)
		g_hash_table_add(ids, test->name);
	test->points = node_amount(object, "points", SUITE_MAX_POINTS, 0);
	test->input = read_data(suite, object, "in", "in_file");
	read_settings(object, test);
	read_checking(suite, object, test);
}

void suite_read_cases(Suite *suite, const Node *cases)
{
	g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
	int count = cJSON_GetArraySize(cases->json);

	if (!cJSON_IsArray(cases->json) || count == 0 || count > SUITE_MAX_CASES) {
		node_fail(cases, "must be an array of 1 to %d cases", SUITE_MAX_CASES);
		return;
	}
	for (Node item = node_first(cases); item.json != NULL; node_advance(&item))
		if (node_is_object(&item, SETTING_KEYS " id group points in in_file out out_file dv dvx"))
			read_case(suite, &item, ids);
}
