#include "box/files.h"
#include "formats/json_parse.h"
#include "formats/languages.h"
#include "formats/suite_detail.h"
#include "model/error.h"

#include <errno.h>
#include <stdlib.h>

#define FOLDER_FILE "problem.json"
#define MOST_LANES 100000

enum { SCORING_PARTIAL, SCORING_BINARY };

static char *file_of(const char *path)
{
	return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_build_filename(path, FOLDER_FILE, NULL) : g_strdup(path);
}

gboolean suite_recognise(const char *path)
{
	g_autofree char *file = file_of(path);
	const char *extension = strrchr(file, '.');

	return extension != NULL && g_ascii_strcasecmp(extension, ".json") == 0 &&
	       g_file_test(file, G_FILE_TEST_EXISTS);
}

static void read_languages(Problem *problem, const Node *policy)
{
	Node list = node_get(policy, "languages");
	g_autoptr(GStrvBuilder) ids = g_strv_builder_new();

	for (Node item = node_first(&list); item.json != NULL; node_advance(&item)) {
		const char *name = node_as_text(&item);
		const Language *language = name != NULL ? language_find(name, NULL) : NULL;

		if (name != NULL && language == NULL)
			node_warn(&item, "this host has no language \"%.100s\"", name);
		if (name != NULL)
			g_strv_builder_add(ids, language != NULL ? language->id : name);
	}
	if (cJSON_GetArraySize(list.json) > 0)
		problem->languages = g_strv_builder_end(ids);
}

static void read_policy(Problem *problem, const Node *policy)
{
	gboolean binary = node_choice(policy, "scoring", "partial binary", SCORING_PARTIAL) == SCORING_BINARY;
	VerdictSet stop = node_flag(policy, "stop_on_first_failure", binary) ? VERDICTS_FAILING : 0;

	node_is_object(policy, "scoring reveal stop_on_first_failure include_sample max_parallel languages guard");
	problem->score_kind = SCORE_POINTS;
	problem->root->aggregation = binary ? AGGREGATE_ALL : AGGREGATE_SUM;
	problem->root->decision = DECIDE_BY_FIRST;
	problem->root->stop_on = stop;
	/* Running on would change a partial score, so there the rule holds even when all tests are asked for. */
	problem->root->always_stop_on = binary ? 0 : stop;
	problem->reveal = node_choice(policy, "reveal", "full summary none", REVEAL_SUMMARY);
	problem->guard = node_choice(policy, "guard", "off warn block", GUARD_BLOCK);
	problem->max_lanes = (guint)node_integer(policy, "max_parallel", 0, MOST_LANES, 0);
	read_languages(problem, policy);
}

static void read_suite(Problem *problem, const Node *record, const Node *node)
{
	g_autoptr(GHashTable) groups_by_id = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) checkers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	Suite suite = { .problem = problem, .groups = groups_by_id, .checkers = checkers };
	Node version = node_get(node, "version"), defaults = node_get(node, "defaults");
	Node policy = node_get(node, "policy"), groups = node_get(node, "groups"), cases = node_get(node, "cases");

	if (!node_is_object(node, "version defaults policy groups cases"))
		return;
	if (cJSON_GetNumberValue(version.json) != 2)
		node_fail(&version, "must be the number 2");
	read_policy(problem, &policy);
	suite_read_defaults(&suite, &defaults);
	suite_read_groups(&suite, &groups);
	if (node_flag(&policy, "include_sample", TRUE) && record != NULL)
		suite_read_sample(&suite, record);
	suite_read_cases(&suite, &cases);
	suite_check_groups(&suite, &groups);
	if (node->remarks->fault_count > 0)
		return;
	suite_share_points(&suite, &groups, &cases);
	suite_order_cases(&suite);
}

/* A record is a row of a site's database, so its other keys are no one's mistake. */
static void read_record(Problem *problem, const Node *record)
{
	Node node = node_get(record, "test_cases");
	const char *text = cJSON_GetStringValue(node.json);
	g_autoptr(GError) error = NULL;
	g_autoptr(cJSON) inner = text != NULL ? json_parse(text, strlen(text), &error) : NULL;

	problem->title = g_strdup(node_text(record, "title", NULL));
	node.json = text != NULL ? inner : node.json;
	if (error != NULL)
		node_fail(&node, "%s", error->message);
	else
		read_suite(problem, record, &node);
}

static Problem *empty_problem(const char *path)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *file = g_path_get_basename(path);
	g_autofree char *name = strcmp(file, FOLDER_FILE) == 0
	                                ? g_path_get_basename(folder)
	                                : g_strndup(file, strlen(file) - MIN(strlen(file), strlen(".json")));

	return problem_new("suite", name, folder);
}

Problem *suite_parse(const char *path, const char *text, gsize size, GError **error)
{
	g_autofree char *file = g_path_get_basename(path);
	g_autoptr(cJSON) json = json_parse(text, size, error);
	g_autoptr(Problem) problem = empty_problem(path);
	g_auto(Remarks) remarks = remarks_new();
	Node top = node_top(json, &remarks);

	if (json == NULL) {
		g_prefix_error(error, "%s: ", file);
		return NULL;
	}
	if (node_get(&top, "test_cases").json != NULL)
		read_record(problem, &top);
	else
		read_suite(problem, NULL, &top);
	for (guint i = 0; i < remarks.warnings->len; i++)
		problem_warn(problem, "%s: %s", file, (char *)remarks.warnings->pdata[i]);
	if (remarks.warning_count > remarks.warnings->len)
		problem_warn(problem, "%s: and %u more", file, remarks.warning_count - remarks.warnings->len);
	return remarks_check(&remarks, file, error) ? g_steal_pointer(&problem) : NULL;
}

static GBytes *read_file(const char *file, GError **error)
{
	auto_fd int fd = data_open(&(Data){ .path = (char *)file }, error);

	if (fd < 0)
		return NULL;
	if ((gsize)file_size(fd) <= SUITE_MAX_BYTES)
		return file_read(fd, 0, SUITE_MAX_BYTES, error);
	fail_with(error, ERROR_PROBLEM, "%s: larger than %zu MiB; move large data to in_file and out_file", file,
	          SUITE_MAX_BYTES >> 20);
	return NULL;
}

Problem *suite_load(const char *path, const LoadOptions *options, GError **error)
{
	g_autoptr(GError) cause = NULL;
	g_autofree char *file = file_of(path), *parent = g_path_get_dirname(file),
			*name = g_path_get_basename(file);
	g_autoptr(GBytes) text = read_file(file, &cause);
	g_autofree char *folder = realpath(parent, NULL), *absolute = NULL;
	Problem *problem;

	if (text == NULL || folder == NULL) {
		fail_with(error, ERROR_PROBLEM, "%s", cause != NULL ? cause->message : g_strerror(errno));
		return NULL;
	}
	absolute = g_build_filename(folder, name, NULL);
	problem = suite_parse(absolute, g_bytes_get_size(text) > 0 ? g_bytes_get_data(text, NULL) : "",
	                      g_bytes_get_size(text), error);
	if (problem != NULL && options != NULL)
		problem->default_rules.root = g_strdup(options->root);
	return problem;
}
