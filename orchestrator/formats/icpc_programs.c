/* A package's programs: their languages, the validators, and included code. */
#include "formats/icpc_parts.h"

#include "check/icpc.h"
#include "formats/archive.h"
#include "formats/languages.h"
#include "formats/moj_about.h"
#include "formats/text.h"
#include "model/error.h"

/* Codes of the format that are neither an id nor an alias here. */
static const char *const language_codes[][2] = {
	{ "bash", "sh" },  { "csharp", "cs" },  { "haskell", "hs" }, { "javascript", "js" }, { "kotlin", "kt" },
	{ "ocaml", "ml" }, { "pascal", "pas" }, { "prolog", "pl" },  { "rust", "rs" },
};

const Language *icpc_language(const char *code)
{
	for (size_t i = 0; i < G_N_ELEMENTS(language_codes); i++)
		if (g_str_equal(code, language_codes[i][0]))
			return language_find(language_codes[i][1], NULL);
	return language_find(code, NULL);
}

/* For a folder whose `build` script leaves a `run`. Archives often lose the modes of both. */
static const Language *script_language(void)
{
	static const char text[] =
		"[language]\nname = build script\nentry = build\n"
		"[compile]\ncommand = sh -c 'chmod +x build && ./build && chmod +x run'\nprogram = run\n"
		"[run]\ncommand = {folder}/{program}\n";
	static const Language *language;

	if (g_once_init_enter(&language))
		g_once_init_leave(&language, language_parse("build", text, "build", NULL));
	return language;
}

static gboolean starts_with(const char *path, const char *pattern)
{
	g_autofree char *text = icpc_is_folder(path) ? NULL : text_read(path, NULL);

	return text != NULL && g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

static const Language *language_of(const char *path)
{
	if (g_str_has_suffix(path, ".py2") ||
	    (g_str_has_suffix(path, ".py") && starts_with(path, "#!.*python2\\b")))
		return icpc_language("python2");
	return language_of_path(path, NULL);
}

Program *icpc_program(const IcpcLoad *load, const char *path, GError **error)
{
	g_autofree char *filled = icpc_filled(load, path, error);

	return filled != NULL ? program_new(filled, language_of(filled)) : NULL;
}

static gboolean holds(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static gboolean is_tool(const char *path)
{
	return icpc_is_folder(path) || language_of_path(path, NULL) != NULL || starts_with(path, "#!");
}

GPtrArray *icpc_list_tools(const IcpcLoad *load, const char *folder, GError **error)
{
	g_autofree char *whole = g_build_filename(load->top, folder, NULL);
	g_autoptr(GPtrArray) names = icpc_list(load, whole, error);
	GPtrArray *paths = names != NULL ? g_ptr_array_new_with_free_func(g_free) : NULL;

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *path = g_build_filename(whole, names->pdata[i], NULL);

		if (is_tool(path) || g_str_has_suffix(path, ".ctd") || g_str_has_suffix(path, ".viva"))
			g_ptr_array_add(paths, g_steal_pointer(&path));
		else if (!g_str_has_suffix(path, ".h"))
			problem_warn(load->problem, "%s: passed over, as no language has this extension", path);
	}
	return paths;
}

/* Headers that lie beside a lone source belong to it. */
static gboolean include_headers(const IcpcLoad *load, const char *path, Program *program, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autoptr(GPtrArray) names = moj_names(folder, ".");

	for (guint i = 0; i < names->len; i++) {
		g_autofree char *header = g_build_filename(folder, names->pdata[i], NULL);
		g_autofree char *filled = NULL;

		if (!g_str_has_suffix(header, ".h"))
			continue;
		filled = icpc_filled(load, header, error);
		if (filled == NULL)
			return FALSE;
		named_data_add(&program->included, names->pdata[i], filled);
	}
	return TRUE;
}

/* The kernel finds no interpreter behind a byte-order mark or before a CR, so a plain copy replaces such a script.
 */
static void include_plain_script(Program *program, const char *inner)
{
	g_autofree char *path = g_build_filename(program->source.path, inner, NULL);
	g_autoptr(GBytes) saved = starts_with(path, "#!") ? text_read_bytes(path, NULL) : NULL;
	g_autofree char *text = saved != NULL ? text_read(path, NULL) : NULL;

	if (text != NULL && strlen(text) != g_bytes_get_size(saved))
		named_data_add(&program->included, inner != NULL ? inner : program->name, NULL)->data.bytes =
			g_bytes_new(text, strlen(text));
}

Program *icpc_tool(const IcpcLoad *load, const char *path, GError **error)
{
	g_autoptr(Program) program = icpc_program(load, path, error);

	if (program == NULL || (!icpc_is_folder(path) && !include_headers(load, path, program, error)))
		return NULL;
	if (holds(path, "build") || holds(path, "run"))
		program->language = holds(path, "build") ? script_language() : NULL;
	else if (program->language == NULL && icpc_is_folder(path)) {
		fail_with(error, ERROR_PROBLEM, "%s: no language is known for these files; add a script named run",
		          path);
		return NULL;
	}
	if (program->language == NULL)
		include_plain_script(program, NULL);
	include_plain_script(program, "build");
	include_plain_script(program, "run");
	return g_steal_pointer(&program);
}

gboolean icpc_load_input_validators(IcpcLoad *load, GError **error)
{
	static const char *const folders[] = { "input_validators", "input_format_validators" };

	load->package->input_validators = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
		g_autoptr(GPtrArray) paths = icpc_list_tools(load, folders[i], error);

		if (paths == NULL)
			return FALSE;
		for (guint j = 0; j < paths->len; j++) {
			Program *program = icpc_tool(load, paths->pdata[j], error);

			if (program == NULL)
				return FALSE;
			g_ptr_array_add(load->package->input_validators, program);
		}
	}
	return TRUE;
}

gboolean icpc_find_validators(IcpcLoad *load, GError **error)
{
	g_autofree char *single = icpc_find(load->top, "output_validator");

	load->checkers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	load->validators = icpc_list_tools(load, "output_validators", error);
	if (load->validators == NULL)
		return FALSE;
	/* Drafts of the current format kept the program one folder further down. */
	if (single != NULL)
		g_ptr_array_add(load->validators, archive_unwrap(single, NULL));
	if (load->kind.custom && load->validators->len == 0)
		return fail_with(error, ERROR_PROBLEM,
		                 "%s: the problem needs a validator; put one in output_validator%s/", load->top,
		                 load->kind.legacy ? "s" : "");
	if (!load->kind.custom && load->validators->len > 0)
		return fail_with(error, ERROR_PROBLEM,
		                 "%s is not in use; set 'validation: custom' in problem.yaml, or remove it",
		                 (char *)load->validators->pdata[0]);
	if (load->kind.interactive && load->validators->len > 1)
		return fail_with(error, ERROR_PROBLEM,
		                 "%s: an interactive problem has one validator; remove the others",
		                 (char *)load->validators->pdata[1]);
	return TRUE;
}

static const Checker *custom_checker(const IcpcLoad *load, GStrv arguments, ScoreUse scores, GError **error)
{
	const Checker *next = NULL;

	for (guint i = load->validators->len; i > 0; i--) {
		Program *program = icpc_tool(load, load->validators->pdata[i - 1], error);
		Checker *checker;

		if (program == NULL)
			return NULL;
		checker = checker_new_program(program, CONVENTION_ICPC);
		checker->arguments = g_strdupv(arguments);
		checker->limits = load->validator_limits;
		checker->scores = scores;
		checker->next = next;
		next = problem_keep_checker(load->problem, checker);
	}
	return next;
}

static const Checker *default_checker(const IcpcLoad *load, GStrv arguments, GError **error)
{
	Checker *checker = icpc_checker_new(arguments, !load->kind.legacy, error);

	return checker != NULL ? problem_keep_checker(load->problem, checker) : NULL;
}

gboolean icpc_set_checker(IcpcLoad *load, Test *test, GStrv arguments, ScoreUse scores, GError **error)
{
	g_autofree char *joined = arguments != NULL ? g_strjoinv("\n", arguments) : NULL;
	g_autofree char *key =
		g_strdup_printf("%d %s", load->kind.custom ? (int)scores : 0, joined != NULL ? joined : "");
	const Checker *checker = g_hash_table_lookup(load->checkers, key);

	if (checker == NULL)
		checker = load->kind.custom ? custom_checker(load, arguments, scores, error)
		                            : default_checker(load, arguments, error);
	if (checker == NULL)
		return FALSE;
	g_hash_table_insert(load->checkers, g_steal_pointer(&key), (gpointer)checker);
	test->referee = load->kind.interactive ? checker : NULL;
	test->checker = load->kind.interactive ? NULL : checker;
	test->passes = load->kind.passes;
	return TRUE;
}

static gboolean include_folder(const IcpcLoad *load, const char *name, Rules *rules, GError **error)
{
	g_autofree char *path = g_build_filename(load->top, "include", name, NULL);
	g_autofree char *filled = NULL;

	if (!icpc_is_folder(path))
		return TRUE;
	filled = icpc_filled(load, path, error);
	if (filled != NULL)
		named_data_add(&rules->included, ".", filled);
	return filled != NULL;
}

static gboolean include_defaults(const IcpcLoad *load, GError **error)
{
	const GPtrArray *languages = languages_all(error);

	for (guint i = 0; languages != NULL && i < languages->len; i++)
		if (!include_folder(load, "default",
		                    problem_add_rules(load->problem, ((Language *)languages->pdata[i])->id), error))
			return FALSE;
	return languages != NULL;
}

gboolean icpc_load_included(IcpcLoad *load, GError **error)
{
	g_autofree char *folder = g_build_filename(load->top, "include", NULL);
	g_autoptr(GPtrArray) codes = icpc_list(load, folder, error);

	if (codes == NULL || (codes->len > 0 && !include_defaults(load, error)))
		return FALSE;
	for (guint i = 0; i < codes->len; i++) {
		const Language *language = icpc_language(codes->pdata[i]);

		if (language != NULL &&
		    !include_folder(load, codes->pdata[i], problem_add_rules(load->problem, language->id), error))
			return FALSE;
	}
	return TRUE;
}
