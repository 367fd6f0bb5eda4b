/* The tree under data/: groups, tests, and the specimens that try the validators. */
#include "formats/icpc_parts.h"

#include "box/tree.h"
#include "formats/moj_about.h"
#include "model/error.h"

#include <stdint.h>
#include <sys/stat.h>

#define TESTS_MAX 100000
#define FOLDERS_MAX 10000

#define LEGACY_KEYS                                                                                                \
	"on_reject grading grader_flags input_validator_flags output_validator_flags accept_score reject_score "   \
	"range"
#define SHARED_KEYS                                                                                                \
	"args input_validator_args output_validator_args input_visualizer_args output_visualizer_args "            \
	"full_feedback "
#define GROUP_KEYS SHARED_KEYS "max_score score_aggregation require_pass"
#define TEST_KEYS SHARED_KEYS "hint description"

typedef struct {
	IcpcLoad *load;
	const char *data;
	GHashTable *twins; /* what decides a run, to the first test that has it */
	guint folders, cases;
} Walk;

/* Where the walk is. Beneath a folder of specimens there is no group. */
typedef struct {
	const char *name; /* relative to data/ */
	Group *group;
	SpecimenKind kind;
	const Scope *scope;
	guint depth;
} Place;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Data, data_clear)

static void specimen_free(gpointer pointer)
{
	Specimen *specimen = pointer;

	g_free(specimen->name);
	g_free(specimen->files);
	data_clear(&specimen->input);
	data_clear(&specimen->answer);
	data_clear(&specimen->output);
	g_ptr_array_unref(specimen->arguments);
	g_free(specimen);
}

Specimen *specimen_add(GPtrArray **specimens, SpecimenKind kind, const char *name, const char *input)
{
	Specimen *specimen = g_new(Specimen, 1);

	*specimen = (Specimen){ .kind = kind,
		                .name = g_strdup(name),
		                .input.path = g_strdup(input),
		                .arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev) };
	if (*specimens == NULL)
		*specimens = g_ptr_array_new_with_free_func(specimen_free);
	g_ptr_array_add(*specimens, specimen);
	return specimen;
}

static const Yml *either(const Scope *scope, const char *key, const char *legacy_key)
{
	return scope_get(scope, key) != NULL ? scope_get(scope, key) : scope_get(scope, legacy_key);
}

static GStrv joined(GStrv first, const Yml *rest)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();
	g_auto(GStrv) more = yml_words(rest);

	if (first != NULL)
		g_strv_builder_addv(words, (const char **)first);
	g_strv_builder_addv(words, (const char **)more);
	return g_strv_builder_end(words);
}

/* A map gives each validator its own, by its name with or without the extension. */
static const Yml *arguments_for(const Yml *given, const char *name)
{
	g_autofree char *stem = g_strndup(name, strcspn(name, "."));

	if (given == NULL || given->kind != YML_MAP)
		return given;
	if (g_strcmp0(given->key, "input_validator_flags") == 0 && yml_get(given, "flags") != NULL) {
		const char *named = yml_text(yml_get(given, "name"), name);

		return g_str_equal(named, name) || g_str_equal(named, stem) ? yml_get(given, "flags") : NULL;
	}
	return yml_get(given, name) != NULL ? yml_get(given, name) : yml_get(given, stem);
}

static char *beside(const Walk *walk, const char *name, const char *extension)
{
	g_autofree char *file = g_strconcat(name, extension, NULL);

	return icpc_find(walk->data, file);
}

static gboolean require(const Walk *walk, const char *name, const char *extension, Data *data, GError **error)
{
	data->path = g_strconcat(walk->data, "/", name, extension, NULL);
	if (g_file_test(data->path, G_FILE_TEST_IS_REGULAR))
		return TRUE;
	return fail_with(error, ERROR_PROBLEM,
	                 "%s is %s, so the package is incomplete; restore it, or remove the test", data->path,
	                 g_file_test(data->path, G_FILE_TEST_IS_SYMLINK) ? "a link to no file" : "missing");
}

static gboolean set_checker(const Walk *walk, Test *test, const Scope *scope, ScoreUse scores, GError **error)
{
	const Yml *given = either(scope, "output_validator_args", "output_validator_flags");
	g_auto(GStrv) arguments = joined(walk->load->validator_flags, given);
	g_autoptr(GError) cause = NULL;

	if (icpc_set_checker(walk->load, test, arguments, scores, &cause))
		return TRUE;
	if (walk->load->kind.custom) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return FALSE;
	}
	if (given == NULL)
		given = yml_get(yml_top(walk->load->package->settings), "validator_flags");
	yml_fail(given, "%s", cause->message);
	return yml_check(given->file, error);
}

static Specimen *add_specimen(const Walk *walk, SpecimenKind kind, const char *name, const Scope *scope,
                              GError **error)
{
	IcpcPackage *package = walk->load->package;
	const Yml *given = either(scope, "input_validator_args", "input_validator_flags");
	Specimen *specimen = specimen_add(&package->specimens, kind, name, NULL);

	specimen->files = beside(walk, name, ".files");
	for (guint i = 0; i < package->input_validators->len; i++) {
		g_auto(GStrv) own =
			yml_words(arguments_for(given, ((Program *)package->input_validators->pdata[i])->name));

		g_ptr_array_add(specimen->arguments, joined(own, scope_get(scope, "args")));
	}
	return require(walk, name, ".in", &specimen->input, error) ? specimen : NULL;
}

static gboolean add_output(const Walk *walk, Specimen *specimen, const Scope *scope, GError **error)
{
	Test stand_in = {};

	if (!set_checker(walk, &stand_in, scope, SCORES_IGNORED, error))
		return FALSE;
	specimen->checker = stand_in.checker;
	return require(walk, specimen->name, ".ans", &specimen->answer, error) &&
	       require(walk, specimen->name, ".out", &specimen->output, error);
}

/* Subtasks share tests through links, and such a test runs once. */
static void find_twin(const Walk *walk, Test *test)
{
	struct stat input, answer;
	char *key;

	if (test->arguments != NULL || test->files != NULL || stat(test->input.path, &input) != 0 ||
	    stat(test->answer.path, &answer) != 0)
		return;
	key = g_strdup_printf("%jx %jx %jx %jx %p %p", (uintmax_t)input.st_dev, (uintmax_t)input.st_ino,
	                      (uintmax_t)answer.st_dev, (uintmax_t)answer.st_ino, (void *)test->checker,
	                      (void *)test->referee);
	test->twin = g_hash_table_lookup(walk->twins, key);
	g_hash_table_insert(walk->twins, key, (gpointer)(test->twin != NULL ? test->twin : test));
}

static gboolean add_test(const Walk *walk, const Place *place, const Specimen *specimen, const Scope *scope,
                         GError **error)
{
	const IcpcLoad *load = walk->load;
	Test *test = problem_add_test(load->problem, place->group, specimen->name);
	/* The input of an interactive test is the validator's secret. */
	gboolean is_shown = g_str_has_prefix(test->name, "sample/") && !load->kind.interactive;

	test->input.path = g_strdup(specimen->input.path);
	test->limits = load->limits;
	test->visibility =
		yml_flag(scope_get(scope, "full_feedback"), is_shown) ? VISIBILITY_PUBLIC : VISIBILITY_SUMMARY;
	if (yml_count(scope_get(scope, "args")) > 0)
		test->arguments = yml_words(scope_get(scope, "args"));
	if (specimen->files != NULL)
		named_data_add(&test->files, ".", specimen->files);
	else if (load->writes_files)
		test->files = g_ptr_array_new();
	if (!require(walk, test->name, ".ans", &test->answer, error) ||
	    !set_checker(walk, test, scope, icpc_score_use(load, place->group), error))
		return FALSE;
	find_twin(walk, test);
	return TRUE;
}

/* Leaves *file alone if there is none. */
static gboolean read_scope(const Walk *walk, const char *path, const char *keys, YmlFile **file, Scope *scope,
                           GError **error)
{
	if (path == NULL)
		return TRUE;
	*file = icpc_read_yml(walk->load, path, error);
	scope->top = *file != NULL ? yml_top(*file) : NULL;
	return yml_is_map(scope->top, keys) && yml_check(*file, error);
}

static gboolean add_case(Walk *walk, const Place *place, const char *name, GError **error)
{
	const IcpcKind *kind = &walk->load->kind;
	g_autofree char *settings = kind->legacy ? NULL : beside(walk, name, ".yaml");
	g_autofree char *shown =
		kind->legacy || kind->interactive || kind->multi_pass ? NULL : beside(walk, name, ".out");
	SpecimenKind specimen_kind = shown != NULL && place->group != NULL ? SPECIMEN_VALID_OUTPUT : place->kind;
	g_autoptr(YmlFile) file = NULL;
	Scope scope = { place->scope, NULL };
	Specimen *specimen;

	if (++walk->cases > TESTS_MAX)
		return fail_with(error, ERROR_PROBLEM, "%s holds more than %d tests", walk->data, TESTS_MAX);
	if (!read_scope(walk, settings, TEST_KEYS, &file, &scope, error))
		return FALSE;
	specimen = add_specimen(walk, specimen_kind, name, &scope, error);
	return specimen != NULL &&
	       (specimen_kind < SPECIMEN_VALID_OUTPUT || add_output(walk, specimen, &scope, error)) &&
	       (place->group == NULL || add_test(walk, place, specimen, &scope, error)) &&
	       (file == NULL || yml_check(file, error));
}

static gboolean enter(Walk *walk, const Place *parent, const char *name, GError **error);

/* "1.in" comes before "1-b.in", as the names of the tests do. */
static int compare_stems(gconstpointer left, gconstpointer right)
{
	const char *one = *(const char *const *)left, *other = *(const char *const *)right;
	g_autofree char *first = g_strndup(one, strlen(one) - (g_str_has_suffix(one, ".in") ? 3 : 0));
	g_autofree char *second = g_strndup(other, strlen(other) - (g_str_has_suffix(other, ".in") ? 3 : 0));

	return strcmp(first, second);
}

static gboolean add_entry(Walk *walk, const Place *place, const char *entry, GError **error)
{
	g_autofree char *name = g_build_filename(place->name, entry, NULL);
	g_autofree char *path = g_build_filename(walk->data, name, NULL);
	char *dot = strrchr(name, '.');
	g_autofree char *stem = g_strndup(name, dot != NULL ? (gsize)(dot - name) : 0);
	g_auto(Data) input = {};

	if (icpc_is_folder(path))
		return g_str_has_suffix(name, ".files") || enter(walk, place, name, error);
	if (g_str_has_suffix(name, ".in"))
		return add_case(walk, place, stem, error);
	if (g_str_has_suffix(name, ".ans"))
		return require(walk, stem, ".in", &input, error);
	if (g_ascii_strcasecmp(dot != NULL ? dot : "", ".in") == 0)
		problem_warn(walk->load->problem, "%s: passed over; a test's input ends in .in, in lower case",
		             path);
	return g_file_test(path, G_FILE_TEST_EXISTS) || dot != NULL ||
	       fail_with(error, ERROR_PROBLEM, "%s is a link to nothing; restore its target, or remove it", path);
}

static gboolean add_entries(Walk *walk, const Place *place, GError **error)
{
	g_autofree char *folder = g_build_filename(walk->data, place->name, NULL);
	g_autoptr(GPtrArray) names = icpc_list(walk->load, folder, error);

	if (names == NULL)
		return FALSE;
	g_ptr_array_sort(names, compare_stems);
	for (guint i = 0; i < names->len; i++)
		if (!add_entry(walk, place, names->pdata[i], error))
			return FALSE;
	return TRUE;
}

static gboolean add_top_folders(Walk *walk, const Place *top, GError **error)
{
	static const char *const names[] = { "sample", "invalid_input", "valid_output", "invalid_output" };

	for (SpecimenKind kind = SPECIMEN_VALID_INPUT; kind <= SPECIMEN_INVALID_OUTPUT; kind++) {
		g_autofree char *path = g_build_filename(walk->data, names[kind], NULL);
		Place place = { "", kind == SPECIMEN_VALID_INPUT ? top->group : NULL, kind, top->scope, 0 };

		if (icpc_is_folder(path) && !enter(walk, &place, names[kind], error))
			return FALSE;
	}
	return enter(walk, top, "secret", error);
}

/* A draft of the current format may still be scored the legacy way. */
static gboolean read_folder_scope(const Walk *walk, const char *name, YmlFile **file, Scope *scope, GError **error)
{
	g_autofree char *folder = g_build_filename(walk->data, name, NULL);
	g_autofree char *legacy = icpc_find(folder, "testdata.yaml"),
			*current = icpc_find(folder, "test_group.yaml");

	if (current != NULL && walk->load->kind.legacy)
		return fail_with(error, ERROR_PROBLEM,
		                 "%s belongs to the current format; rename it testdata.yaml, or set "
		                 "'problem_format_version: 2025-09' in problem.yaml",
		                 current);
	if (current != NULL)
		return read_scope(walk, current, GROUP_KEYS, file, scope, error);
	return read_scope(walk, legacy, walk->load->kind.legacy ? LEGACY_KEYS : LEGACY_KEYS " " SHARED_KEYS, file,
	                  scope, error);
}

/* Without scores, any folder of secret may as well be shown as a group. */
static gboolean makes_group(const IcpcLoad *load, const Place *place)
{
	if (place->group == NULL || load->has_graders || place->depth <= 1)
		return place->group != NULL;
	return place->depth == 2 && g_str_has_prefix(place->name, "secret/") &&
	       (place->scope->top != NULL || !load->scoring);
}

static gboolean enter(Walk *walk, const Place *parent, const char *name, GError **error)
{
	IcpcLoad *load = walk->load;
	g_autoptr(YmlFile) file = NULL;
	Scope scope = { parent->scope, NULL };
	Place place = { name, parent->group, parent->kind, &scope, parent->depth + (*name != '\0') };
	gboolean is_group;

	if (++walk->folders > FOLDERS_MAX || place.depth > TREE_MAX_DEPTH)
		return fail_with(error, ERROR_PROBLEM,
		                 "%s has more than %d folders, or %d levels; look for a link that leads "
		                 "back up",
		                 walk->data, FOLDERS_MAX, TREE_MAX_DEPTH);
	if (!read_folder_scope(walk, name, &file, &scope, error))
		return FALSE;
	is_group = makes_group(load, &place);
	if (is_group && place.depth > 0)
		place.group = problem_add_group(load->problem, parent->group, name);
	if (is_group)
		icpc_open_group(load, place.group, &scope);
	else
		icpc_refuse_scoring_keys(scope.top, ICPC_ONLY_SECRET_SCORES);
	return (place.depth == 0 ? add_top_folders : add_entries)(walk, &place, error) &&
	       (!is_group || icpc_close_group(load, place.group, &scope, error)) &&
	       (file == NULL || yml_check(file, error));
}

static gboolean has_legacy_files(const char *data)
{
	g_autoptr(GPtrArray) names = moj_names(data, "secret");
	gboolean found = FALSE;

	g_ptr_array_add(names, g_strdup("."));
	g_ptr_array_add(names, g_strdup(".."));
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *path = g_build_filename(data, "secret", names->pdata[i], "testdata.yaml", NULL);

		found |= g_file_test(path, G_FILE_TEST_EXISTS);
	}
	return found;
}

gboolean icpc_load_tests(IcpcLoad *load, GError **error)
{
	g_autofree char *data = g_build_filename(load->top, "data", NULL);
	g_autoptr(GHashTable) twins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	const GPtrArray *tests = load->problem->tests;

	load->has_graders = load->kind.legacy || has_legacy_files(data);
	if (!enter(&(Walk){ .load = load, .data = data, .twins = twins }, &(Place){ .group = load->problem->root },
	           "", error))
		return FALSE;
	if (tests->len == 0 || !g_str_has_prefix(((Test *)tests->pdata[tests->len - 1])->name, "secret/"))
		return fail_with(error, ERROR_NO_TESTS, "%s/secret holds no test; add NAME.in and NAME.ans", data);
	return TRUE;
}
