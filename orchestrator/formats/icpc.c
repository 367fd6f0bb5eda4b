#include "formats/icpc_parts.h"

#include "formats/archive.h"
#include "formats/moj_links.h"
#include "model/error.h"

gboolean icpc_recognise(const char *path)
{
	g_autofree char *settings = icpc_find(path, "problem.yaml"), *secret = icpc_find(path, "data/secret");

	return settings != NULL || secret != NULL ||
	       (g_file_test(path, G_FILE_TEST_IS_REGULAR) && archive_recognise(&(Data){ .path = (char *)path }));
}

void icpc_load_clear(IcpcLoad *load)
{
	g_strfreev(load->validator_flags);
	g_clear_pointer(&load->constants, g_hash_table_unref);
	g_clear_pointer(&load->validators, g_ptr_array_unref);
	g_clear_pointer(&load->checkers, g_hash_table_unref);
}

void icpc_package_free(IcpcPackage *package)
{
	g_clear_pointer(&package->problem, problem_free);
	g_clear_pointer(&package->settings, yml_file_free);
	g_clear_pointer(&package->input_validators, g_ptr_array_unref);
	g_clear_pointer(&package->specimens, g_ptr_array_unref);
	g_free(package);
}

/* Contests share tools through links from folders that judging never reads, such as generators/. */
static gboolean check_links(IcpcLoad *load, GError **error)
{
	static const char *const parts[] = { "problem.yaml",
		                             "data",
		                             "submissions",
		                             "include",
		                             "graders",
		                             "output_validator",
		                             "output_validators",
		                             "input_validators",
		                             "input_format_validators" };

	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
		if (!moj_links_check(load->top, parts[i], error))
			return FALSE;
	return TRUE;
}

static void set_root(gpointer language [[maybe_unused]], gpointer rules, gpointer root)
{
	((Rules *)rules)->root = g_strdup(root);
}

static void apply_options(const IcpcLoad *load, const LoadOptions *options)
{
	Problem *problem = load->problem;
	double time_s = load->kind.time_limit_s > 0 && !options->calibrating ? load->kind.time_limit_s
	                                                                     : options->trial_time_s;
	const char *root = options->root != NULL ? options->root : g_getenv("CAGE_ROOT");

	problem->needs_calibration = time_s <= 0;
	for (guint i = 0; i < problem->tests->len; i++)
		((Test *)problem->tests->pdata[i])->limits.time_s = time_s;
	if (root == NULL || *root == '\0')
		return;
	problem->default_rules.root = g_strdup(root);
	g_hash_table_foreach(problem->rules, set_root, (gpointer)root);
}

static Problem *empty_problem(const char *path, GError **error)
{
	static const Verdict mildest_first[] = { VERDICT_PARTIAL,    VERDICT_WRONG_ANSWER, VERDICT_OUTPUT_LIMIT,
		                                 VERDICT_TIME_LIMIT, VERDICT_MEMORY_LIMIT, VERDICT_RUNTIME_ERROR,
		                                 VERDICT_JUDGE_ERROR };
	g_autofree char *folder = icpc_unpacked(path, error);
	g_autofree char *name = folder != NULL ? g_path_get_basename(folder) : NULL;
	Problem *problem = folder != NULL ? problem_new("icpc", name, folder) : NULL;

	for (size_t i = 0; problem != NULL && i < G_N_ELEMENTS(mildest_first); i++)
		problem->severity[mildest_first[i]] = (guint8)(i + 1);
	return problem;
}

IcpcPackage *icpc_package_load(const char *path, const LoadOptions *options, GError **error)
{
	static gboolean (*const steps[])(IcpcLoad *, GError **) = { check_links,         icpc_load_settings,
		                                                    icpc_load_statement, icpc_find_validators,
		                                                    icpc_load_included,  icpc_load_input_validators,
		                                                    icpc_load_tests,     icpc_load_solutions };
	g_autoptr(IcpcPackage) package = g_new0(IcpcPackage, 1);
	g_auto(IcpcLoad) load = { .package = package };

	load.problem = package->problem = empty_problem(path, error);
	if (load.problem == NULL)
		return NULL;
	load.top = load.problem->directory;
	for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
		if (!steps[i](&load, error))
			return NULL;
	package->kind = load.kind;
	apply_options(&load, options != NULL ? options : &(LoadOptions){});
	return g_steal_pointer(&package);
}

Problem *icpc_load(const char *path, const LoadOptions *options, GError **error)
{
	g_autoptr(IcpcPackage) package = icpc_package_load(path, options, error);

	return package != NULL ? g_steal_pointer(&package->problem) : NULL;
}

gboolean icpc_bridge_load(Problem *problem, MojSettings *conf, Test *pattern, GError **error)
{
	const char *validation = moj_setting(conf, "ICPC_VALIDATION"),
		   *line = moj_setting(conf, "ICPC_VALIDATOR_ARGS");
	g_autofree char *scripts = NULL;
	g_auto(GStrv) arguments = NULL;
	g_auto(IcpcLoad) load = { .problem = problem };

	if (validation == NULL)
		return TRUE;
	if (!g_regex_match_simple("^(default|custom( interactive)?)$", validation, 0, 0))
		return moj_settings_refuse(conf, "ICPC_VALIDATION",
		                           "must be default, custom or \"custom interactive\"", error);
	if (line != NULL && !g_shell_parse_argv(line, NULL, &arguments, NULL))
		return moj_settings_refuse(conf, "ICPC_VALIDATOR_ARGS", "must be words, quoted as in a shell",
		                           error);
	load.top = scripts = g_build_filename(problem->directory, "scripts", NULL);
	load.kind = (IcpcKind){ .custom = g_str_has_prefix(validation, "custom"),
		                .interactive = g_str_has_suffix(validation, "interactive"),
		                .passes = (guint)moj_setting_number(conf, "ICPC_PASSES", 1, 1000, 1) };
	return icpc_find_validators(&load, error) && icpc_load_included(&load, error) &&
	       icpc_set_checker(&load, pattern, arguments, SCORES_IGNORED, error);
}
