#include "formats/moj_parts.h"

#include "check/builtin.h"
#include "check/moj.h"
#include "formats/moj.h"
#include "formats/moj_stubs.h"
#include "formats/text.h"
#include "model/error.h"

#include <sys/stat.h>

#define CHECKER_SECONDS 60

/* A binary, like a file that is not there, is nobody's stub. */
static ScriptKind kind_of(const char *path)
{
	g_autofree char *text = path != NULL ? text_read(path, NULL) : NULL;

	return text != NULL ? moj_script_kind(text) : SCRIPT_OWN;
}

static gboolean uses(const char *path, const char *word)
{
	g_autofree char *text = path != NULL ? text_read(path, NULL) : NULL;

	return text != NULL && moj_script_uses(text, word);
}

static gboolean is_executable(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0;
}

static Checker *program_checker(Program *program, Convention convention)
{
	Checker *checker = program != NULL ? checker_new_program(program, convention) : NULL;

	if (checker != NULL)
		checker->limits = (Limits){ .clock = TIMED_BY_WALL, .time_s = CHECKER_SECONDS };
	return checker;
}

/* A script cannot open a cage from its own, so the checker that it may call is built beforehand. */
static Checker *own_checker(const char *path, const char *source, GError **error)
{
	g_autoptr(Checker) checker = program_checker(program_new(path, NULL), CONVENTION_MOJ);

	if (source != NULL && uses(path, "checker-bridge.sh") &&
	    (checker->helper = moj_testlib_program(source, error)) == NULL)
		return NULL;
	return g_steal_pointer(&checker);
}

static Checker *checker_of_script(const MojLoad *load, const char *path, GError **error)
{
	g_autofree char *source = moj_find(load, "scripts/checker.cpp", NULL);
	ScriptKind kind = kind_of(path);

	if (kind == SCRIPT_INTERACTIVE_COMPARE)
		return moj_result_checker_new(load->problem->score_kind == SCORE_RANK);
	if (kind != SCRIPT_TESTLIB_COMPARE)
		return own_checker(path, source, error);
	if (source != NULL)
		return program_checker(moj_testlib_program(source, error), CONVENTION_TESTLIB);
	fail_with(error, ERROR_PROBLEM, "%s runs scripts/checker.cpp, which the package lacks", path);
	return NULL;
}

/* Leaves *kept alone if the folder has no compare.sh. */
static gboolean load_checker(const MojLoad *load, const char *folder, const Checker **kept, GError **error)
{
	g_autofree char *path = moj_find(load, folder, "compare.sh");
	Checker *checker = path != NULL ? checker_of_script(load, path, error) : NULL;

	if (checker != NULL)
		*kept = problem_keep_checker(load->problem, checker);
	return path == NULL || checker != NULL;
}

static Program *compiled_referee(const char *path, GError **error)
{
	Program *program = moj_testlib_program(path, error);

	if (program != NULL) {
		g_free(program->name);
		program->name = g_strdup("arbitro.cpp");
	}
	return program;
}

static Program *script_referee(const char *path, const char *first_line, GError **error)
{
	g_autofree char *text = text_read(path, error);
	Program *program = text != NULL ? program_new(path, NULL) : NULL;
	char *script;

	if (program == NULL)
		return NULL;
	script = g_strconcat(g_str_has_prefix(text, "#!") ? "" : first_line, text, NULL);
	data_clear(&program->source);
	program->source.bytes = g_bytes_new_take(script, strlen(script));
	return program;
}

static Program *find_referee(const MojLoad *load, GError **error)
{
	static const char *const names[] = { "arbitro.cpp", "arbitro.cc", "arbitro.py", "arbitro.sh", "arbitro" };
	g_autofree char *path = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(names) && path == NULL; i++)
		path = moj_find(load, "scripts", names[i]);
	if (path == NULL) {
		fail_with(error, ERROR_PROBLEM,
		          "%s/scripts: an interactive problem needs arbitro.cpp, .cc, .py or .sh",
		          load->problem->directory);
		return NULL;
	}
	if (g_str_has_suffix(path, ".py"))
		return script_referee(path, "#!/usr/bin/env python3\n", error);
	if (g_str_has_suffix(path, ".sh"))
		return script_referee(path, "#!/bin/bash\n", error);
	return g_str_has_suffix(path, "/arbitro") ? program_new(path, NULL) : compiled_referee(path, error);
}

/* One language's folder makes the problem interactive for all: any other would be handed the referee's secret. */
static gboolean load_referee(MojLoad *load, GError **error)
{
	g_autoptr(GPtrArray) names = moj_list(load, "scripts", error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *folder = g_build_filename("scripts", names->pdata[i], NULL);
		g_autofree char *prepare = moj_find(load, folder, "prep.sh");
		ScriptKind kind = kind_of(prepare);
		Program *program;

		if (kind != SCRIPT_INTERACTIVE_PREP && kind != SCRIPT_EXTENDED_PREP)
			continue;
		program = find_referee(load, error);
		if (program != NULL)
			load->pattern.referee =
				problem_keep_checker(load->problem, checker_new_program(program, CONVENTION_MOJ));
		return program != NULL;
	}
	return names != NULL;
}

static char *folder_of(const MojLoad *load, const char *language)
{
	const char *const own[] = { language, NULL }, *const python[] = { "py", "py3", "py2", NULL };

	for (const char *const *name = g_str_equal(language, "py") ? python : own; *name != NULL; name++) {
		g_autofree char *path = moj_find(load, "scripts", *name);

		if (path != NULL && g_file_test(path, G_FILE_TEST_IS_DIR))
			return g_build_filename("scripts", *name, NULL);
	}
	return NULL;
}

static double compile_seconds(const MojLoad *load, const char *folder)
{
	g_autofree char *path = moj_find(load, folder, "compile-tl");
	g_autofree char *text = path != NULL ? text_read(path, NULL) : NULL;
	guint64 seconds = 0;

	if (path != NULL &&
	    (text == NULL || !g_ascii_string_to_unsigned(g_strstrip(text), 10, 1, MOJ_MAX_SECONDS, &seconds, NULL)))
		problem_warn(load->problem, "%s: passed over, as it is not a whole number of seconds", path);
	return (double)seconds;
}

/* The judge joins the two sides itself, so the copied driver and whatever fetches the referee have no part. */
static void drop_driver(const MojLoad *load, Rules *rules)
{
	ScriptKind kind = kind_of(rules->prepare_script);

	if (kind == SCRIPT_OWN && rules->run_script != NULL)
		problem_warn(load->problem, "%s: passed over, as the problem is interactive", rules->run_script);
	g_clear_pointer(&rules->run_script, g_free);
	if (kind == SCRIPT_INTERACTIVE_PREP || (kind == SCRIPT_OWN && uses(rules->prepare_script, "arbitro")))
		g_clear_pointer(&rules->prepare_script, g_free);
}

/* A cage has no /sys, where Open MPI would count the CPUs. A script may also start more processes than that. */
static void describe_cpus_to_mpi(Problem *problem)
{
	g_autofree char *topology = g_strdup_printf("core:%u pu:1", problem->cpus_per_test);
	const char *const variables[][2] = {
		{ "HWLOC_SYNTHETIC", topology },
		{ "OMPI_MCA_hwloc_base_binding_policy", "none" },
		{ "OMPI_MCA_rmaps_base_oversubscribe", "1" },
		{ "PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
		problem->environment =
			g_environ_setenv(problem->environment, variables[i][0], variables[i][1], TRUE);
}

static gboolean load_language(const MojLoad *load, const char *language, Rules *rules, GError **error)
{
	g_autofree char *folder = folder_of(load, language);

	if (folder == NULL)
		return TRUE;
	rules->prepare_script = moj_find(load, folder, "prep.sh");
	rules->compile_script = moj_find(load, folder, "compile.sh");
	rules->run_script = moj_find(load, folder, "run.sh");
	rules->compile_time_s = compile_seconds(load, folder);
	if (load->pattern.referee != NULL)
		drop_driver(load, rules);
	if (rules->prepare_script != NULL && !is_executable(rules->prepare_script)) {
		problem_warn(load->problem, "%s: passed over, as it is not executable", rules->prepare_script);
		g_clear_pointer(&rules->prepare_script, g_free);
	}
	rules->uses_mpi = uses(rules->run_script, "mpirun") || uses(rules->run_script, "mpiexec") ||
	                  uses(rules->compile_script, "mpic");
	if (rules->uses_mpi)
		describe_cpus_to_mpi(load->problem);
	return load_checker(load, folder, &rules->checker, error);
}

static gboolean load_named_checker(MojLoad *load, GError **error)
{
	const char *line = moj_setting(load->conf, "CHECKER");
	g_autoptr(GError) cause = NULL;
	Checker *checker;

	if (line == NULL)
		return TRUE;
	checker = builtin_checker_parse(line, &cause);
	if (checker != NULL)
		load->pattern.checker = problem_keep_checker(load->problem, checker);
	else if (load->pattern.checker != NULL) /* The name may be a variable of the author's own scripts. */
		moj_settings_warn(load->conf, "CHECKER", cause->message);
	else
		return moj_settings_refuse(load->conf, "CHECKER", cause->message, error);
	return TRUE;
}

gboolean moj_load_scripts(MojLoad *load, GError **error)
{
	Problem *problem = load->problem;
	GHashTableIter languages;
	gpointer language, rules;

	problem->summary_script = moj_find(load, "scripts", "summary.sh");
	if (kind_of(problem->summary_script) == SCRIPT_RANK_SUMMARY)
		problem->score_kind = SCORE_RANK;
	if (!load_referee(load, error) || !load_checker(load, "scripts", &load->pattern.checker, error) ||
	    !load_named_checker(load, error))
		return FALSE;
	if (load->pattern.checker == NULL)
		load->pattern.checker = problem_keep_checker(problem, moj_lines_checker_new());
	g_hash_table_iter_init(&languages, problem->rules);
	while (g_hash_table_iter_next(&languages, &language, &rules))
		if (!load_language(load, language, rules, error))
			return FALSE;
	return TRUE;
}
