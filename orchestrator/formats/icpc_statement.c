/* A package's statement, and the examples that it shows. */
#include "formats/icpc_parts.h"

#include "formats/moj_about.h"
#include "formats/moj_links.h"
#include "formats/text.h"

/* What the format's LaTeX class provides. It has no line end, so that pandoc's messages count lines right. */
static const char macros[] =
	"\\newcommand{\\illustration}[3]{\\begin{figure}\\includegraphics[width=0#1\\textwidth]{#2}\\caption{#3}"
	"\\end{figure}}"
	"\\newenvironment{Input}{\\section*{Input}}{}\\newenvironment{Output}{\\section*{Output}}{}"
	"\\newenvironment{Interaction}{\\section*{Interaction}}{}";

static char *statement_named(const char *package, const char *language)
{
	static const char *const folders[] = { "statement", "problem_statement" }, *const kinds[] = { "md", "tex",
		                                                                                      "pdf" };

	for (size_t i = 0; i < G_N_ELEMENTS(kinds) * G_N_ELEMENTS(folders); i++) {
		g_autofree char *path = g_strdup_printf("%s/%s/problem%s%s.%s", package, folders[i % 2],
		                                        *language != '\0' ? "." : "", language, kinds[i / 2]);

		if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && moj_may_reach(package, path))
			return g_steal_pointer(&path);
	}
	return NULL;
}

static char *any_statement(const char *package, const char *folder)
{
	g_autoptr(GPtrArray) names = moj_names(package, folder);
	char *path = NULL;

	for (guint i = 0; path == NULL && i < names->len; i++) {
		g_auto(GStrv) parts = g_strsplit(names->pdata[i], ".", 3);

		if (g_strv_length(parts) == 3)
			path = statement_named(package, parts[1]);
	}
	return path;
}

char *icpc_statement(const char *package, const char *const *languages)
{
	char *path = NULL;

	for (; path == NULL && *languages != NULL; languages++)
		path = statement_named(package, *languages);
	if (path == NULL)
		path = statement_named(package, "");
	if (path == NULL)
		path = any_statement(package, "statement");
	return path != NULL ? path : any_statement(package, "problem_statement");
}

/* A legacy package may have its title nowhere else. */
static char *title_in(const char *path)
{
	g_autoptr(GRegex) regex =
		g_regex_new("^\\h*\\\\problemname\\{(.+)\\}", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
	g_autofree char *text = g_str_has_suffix(path, ".tex") ? text_read(path, NULL) : NULL;
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *title =
		text != NULL && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;

	return title != NULL ? g_utf8_make_valid(title, -1) : NULL;
}

gboolean icpc_load_statement(IcpcLoad *load, GError **error)
{
	g_autofree char *path = icpc_statement(load->top, (const char *const[]){ "en", NULL });
	g_autofree char *folder = path != NULL ? g_path_get_dirname(path) : NULL;
	g_autofree char *name = path != NULL ? g_path_get_basename(path) : NULL;
	g_autofree char *filled = NULL;

	if (path != NULL && load->problem->title == NULL)
		load->problem->title = title_in(path);
	if (path == NULL || load->constants == NULL) {
		load->problem->statement = g_steal_pointer(&path);
		return TRUE;
	}
	if (!moj_links_check(load->top, folder + strlen(load->top), error))
		return FALSE;
	filled = icpc_filled(load, folder, error);
	load->problem->statement = g_build_filename(filled, name, NULL);
	return filled != NULL;
}

char *icpc_statement_read(const char *path, GError **error)
{
	g_autofree char *text = text_read(path, error);
	GString *plain;

	if (text == NULL || g_str_has_suffix(path, ".tex"))
		return text != NULL ? g_strconcat(macros, text, NULL) : NULL;
	plain = g_string_new(text);
	g_string_replace(plain, "{{nextsample}}", "", 0);
	g_string_replace(plain, "{{remainingsamples}}", "", 0);
	return g_string_free(plain, FALSE);
}

static void example_free(gpointer pointer)
{
	IcpcExample *example = pointer;

	g_free(example->input);
	g_free(example->output);
	g_free(example->interaction);
	g_free(example);
}

static char *first_sample_file(const char *package, const char *stem, const char *const *endings)
{
	char *path = NULL;

	for (; path == NULL && *endings != NULL; endings++)
		path = moj_file(package, "data/sample/%s%s", stem, *endings);
	return path;
}

/* A referee's own input and answer are secret. */
static IcpcExample example_named(const Problem *problem, const char *stem)
{
	gboolean is_open = ((const Test *)problem->tests->pdata[0])->referee == NULL;
	const char *const inputs[] = { ".in.statement", is_open ? ".in" : NULL, NULL };
	const char *const outputs[] = { ".ans.statement", ".out", is_open ? ".ans" : NULL, NULL };

	return (IcpcExample){ first_sample_file(problem->directory, stem, inputs),
		              first_sample_file(problem->directory, stem, outputs),
		              moj_file(problem->directory, "data/sample/%s.interaction", stem) };
}

GPtrArray *icpc_examples(const Problem *problem)
{
	g_autoptr(GPtrArray) names = moj_names(problem->directory, "data/sample");
	GPtrArray *examples = g_ptr_array_new_with_free_func(example_free);

	for (guint i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];
		gboolean is_input = g_str_has_suffix(name, ".in");
		g_autofree char *stem = is_input || g_str_has_suffix(name, ".interaction")
		                                ? g_strndup(name, (gsize)(strrchr(name, '.') - name))
		                                : NULL;
		IcpcExample *example = stem != NULL ? g_new(IcpcExample, 1) : NULL;

		if (example == NULL)
			continue;
		*example = example_named(problem, stem);
		if (is_input ? example->interaction == NULL && example->input != NULL && example->output != NULL
		             : example->interaction != NULL)
			g_ptr_array_add(examples, example);
		else
			example_free(example);
	}
	return examples;
}
