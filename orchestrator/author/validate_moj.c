#include "author/validate_moj.h"

#include "box/tree.h"
#include "formats/moj_about.h"
#include "formats/moj_score.h"
#include "formats/text.h"
#include "report/json.h"
#include "report/statement.h"

#include <sys/stat.h>

static gboolean has_file(const char *package, const char *folder, const char *name)
{
	g_autofree char *path = moj_file(package, "%s/%s", folder, name);

	return path != NULL;
}

void validate_moj_parts(GPtrArray *notices, const char *package)
{
	g_autofree char *statement = moj_statement(package);

	notices_check(notices, "has_author", has_file(package, ".", "author"),
	              "write the authors' names in the file 'author', one to a line");
	if (statement != NULL)
		notices_add(notices, "has_statement", NOTICE_PASS, "%s", strrchr(statement, '/') + 1);
	else
		notices_add(notices, "has_statement", NOTICE_FAIL, "write docs/enunciado.md, .org or .tex");
}

static gboolean has_heading(const char *text, const char *format, const char *words)
{
	const char *start = g_strcmp0(format, "org") == 0   ? "\\*{1,3}"
	                    : g_strcmp0(format, "tex") == 0 ? "\\\\(?:sub){0,2}section\\*?\\{"
	                                                    : "#{1,3}";
	g_autofree char *pattern = g_strdup_printf("^[ \\t]*%s[ \\t]*(%s)", start, words);

	return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

static void check_notes(GPtrArray *notices, const char *package)
{
	g_autoptr(GPtrArray) notes = moj_names(package, "docs/notes");
	g_autoptr(GPtrArray) examples = moj_example_names(package);
	g_autofree char *path = notes->len == 0 ? moj_file(package, "docs/sample-notes.json") : NULL;
	g_autoptr(cJSON) list = moj_json_read(path);
	guint count = (guint)cJSON_GetArraySize(list);

	for (guint i = 0; i < notes->len; i++) {
		const char *name = notes->pdata[i];
		g_autofree char *test = g_str_has_suffix(name, ".md") ? g_strndup(name, strlen(name) - 3) : NULL;

		if (test != NULL && !has_file(package, "tests/input", test))
			notices_add(notices, "notes", NOTICE_WARN, "docs/notes/%s explains no test; rename it",
			            name)
				->moj_word = g_strdup_printf("nota-sem-sample(%s)", test);
	}
	if (path != NULL && !cJSON_IsArray(list))
		notices_add(notices, "notes", NOTICE_WARN, "docs/sample-notes.json is not a JSON array");
	else if (path != NULL && count != examples->len)
		notices_add(notices, "notes", NOTICE_WARN, "docs/sample-notes.json has %u notes for %u examples",
		            count, examples->len)
			->moj_word = g_strdup_printf("notas(%u)!=samples(%u)", count, examples->len);
}

void validate_moj_statement(GPtrArray *notices, const char *package)
{
	g_autofree char *path = moj_statement(package);
	g_autofree char *read = path != NULL ? text_read(path, NULL) : NULL;
	g_autofree char *text = g_utf8_make_valid(read != NULL ? read : "", -1);
	const char *format = path != NULL ? statement_format(path) : NULL;

	notices_check(notices, "secao_entrada", has_heading(text, format, "entrada|input"),
	              "the statement needs a heading 'Entrada' or 'Input'");
	notices_check(notices, "secao_saida", has_heading(text, format, "sa[íi]da|output"),
	              "the statement needs a heading 'Saída' or 'Output'");
	if (has_heading(text, format, "exemplo|example|sample") ||
	    g_regex_match_simple("^[ \\t]*```", text, G_REGEX_MULTILINE, 0))
		notices_add(notices, "example_in_text", NOTICE_WARN,
		            "the statement may hold an example; examples are added from the tests named sample*")
			->moj_word = g_strdup("exemplo-no-texto?");
	check_notes(notices, package);
}

static void find_unexecutable(const char *package, const char *name, int depth, GPtrArray *found)
{
	g_autofree char *path = g_build_filename(package, name, NULL);
	g_autoptr(GPtrArray) names = NULL;
	struct stat status;

	if (lstat(path, &status) != 0 || depth > TREE_MAX_DEPTH)
		return;
	if (S_ISREG(status.st_mode) && g_str_has_suffix(name, ".sh") && (status.st_mode & S_IXUSR) == 0)
		g_ptr_array_add(found, g_strdup(name));
	if (S_ISDIR(status.st_mode))
		names = moj_names(package, name);
	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *child = g_build_filename(name, names->pdata[i], NULL);

		find_unexecutable(package, child, depth + 1, found);
	}
}

static void check_comparator(GPtrArray *notices, const char *package)
{
	g_autofree char *path = moj_file(package, "scripts/compare.sh");
	g_autoptr(GBytes) start = data_read(&(Data){ .path = path }, TEXT_MAX_BYTES, NULL);
	const char *text = start != NULL && g_bytes_get_size(start) > 0 ? g_bytes_get_data(start, NULL) : "";

	if (g_str_has_prefix(text, "\177ELF"))
		notices_add(
			notices, "binary_checker", NOTICE_WARN,
			"scripts/compare.sh is a compiled program, which other hosts may not run; ship its source")
			->moj_word = g_strdup("compare.sh-binário(use-testlib/install-checker.sh)");
	else if (strstr(text, "checker-bridge") == NULL && strstr(text, "checker.cpp") == NULL)
		return;
	else if (has_file(package, "scripts", "checker.cpp"))
		notices_add(notices, "checker_src", NOTICE_PASS, "scripts/checker.cpp");
	else
		notices_add(notices, "checker_src", NOTICE_FAIL,
		            "scripts/compare.sh runs scripts/checker.cpp; add that file");
}

static void check_referee(GPtrArray *notices, const char *package, const Problem *problem)
{
	g_autoptr(GPtrArray) names = moj_names(package, "scripts");

	if (problem == NULL || ((const Test *)problem->tests->pdata[0])->referee != NULL)
		return;
	for (guint i = 0; i < names->len; i++)
		if (g_str_has_prefix(names->pdata[i], "arbitro"))
			notices_add(notices, "shared_cage", NOTICE_WARN,
			            "the package's own scripts start scripts/%s, so it shares a cage with the "
			            "submission, "
			            "which can then read the test; use interactive/install-interactive.sh",
			            (char *)names->pdata[i]);
}

void validate_moj_scripts(GPtrArray *notices, const char *package, const Problem *problem)
{
	g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *list = NULL;

	find_unexecutable(package, "scripts", 0, found);
	list = notices_list(found);
	notices_check(notices, "scripts_exec", found->len == 0, "run chmod +x on %s", list);
	check_comparator(notices, package);
	check_referee(notices, package, problem);
}

static void pass_pairs(GPtrArray *notices, const char *id, guint pairs)
{
	notices_add(notices, id, NOTICE_PASS, "%u with input and output", pairs)->moj_word =
		g_strdup_printf("%u par(es)", pairs);
}

/* Returns how many of `names` are in the folder, and notes the paths of those that are not. */
static guint find_missing(const char *package, const GPtrArray *names, const char *folder, GPtrArray *missing)
{
	guint before = missing->len;

	for (guint i = 0; i < names->len; i++)
		if (!has_file(package, folder, names->pdata[i]))
			g_ptr_array_add(missing, g_build_filename(folder, names->pdata[i], NULL));
	return names->len - (missing->len - before);
}

static void check_pairs(GPtrArray *notices, const char *package, const GPtrArray *inputs)
{
	g_autoptr(GPtrArray) outputs = moj_names(package, "tests/output");
	g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
	guint pairs = find_missing(package, inputs, "tests/output", missing);
	g_autofree char *list = NULL;

	find_missing(package, outputs, "tests/input", missing);
	list = notices_list(missing);
	if (pairs > 0)
		pass_pairs(notices, "examples_present", pairs);
	else
		notices_add(notices, "examples_present", NOTICE_FAIL,
		            "add tests/input/sample1 and tests/output/sample1");
	if (missing->len == 0)
		pass_pairs(notices, "tests_paired", pairs);
	else
		notices_add(notices, "tests_paired", NOTICE_FAIL, "add %s", list);
}

static void check_examples_marked(GPtrArray *notices, const char *package)
{
	g_autoptr(GPtrArray) marked = moj_example_names(package);

	if (marked->len == 0 && moj_shows_examples(package))
		notices_add(notices, "examples_marked", NOTICE_WARN,
		            "no test is named sample*, so the statement shows no example; "
		            "rename some, or put SAMPLE=no in conf")
			->moj_word = g_strdup("");
}

static void check_score(GPtrArray *notices, const char *package, const GPtrArray *inputs)
{
	g_autofree char *path = moj_file(package, "tests/score");
	g_autoptr(Problem) scratch = problem_new("moj", "", package);
	g_autoptr(GError) error = NULL;
	g_autofree char *text = path != NULL ? text_read(path, &error) : NULL;
	g_autofree char *list = NULL;
	guint groups;

	if (path == NULL)
		return;
	if (text == NULL || !moj_score_add_tests(scratch, path, text, inputs, &error))
		problem_warn(scratch, "%s", error->message);
	list = notices_list(scratch->warnings);
	groups = scratch->groups->len - 1;
	if (scratch->warnings->len > 0)
		notices_add(notices, "score_file_sane", NOTICE_FAIL, "%s", list);
	else
		notices_add(notices, "score_file_sane", NOTICE_PASS, "%u in tests/score", groups)->moj_word =
			g_strdup_printf("%u grupo(s)", groups);
}

void validate_moj_tests(GPtrArray *notices, const char *package)
{
	g_autoptr(GPtrArray) inputs = moj_names(package, "tests/input");
	g_autoptr(GPtrArray) good = moj_names(package, "sols/good");
	g_autoptr(GPtrArray) odd = g_ptr_array_new_with_free_func(g_free);
	guint count = find_missing(package, good, "sols/good", odd);

	check_pairs(notices, package, inputs);
	check_examples_marked(notices, package);
	check_score(notices, package, inputs);
	if (count > 0)
		notices_add(notices, "has_good_sol", NOTICE_PASS, "%u", count);
	else
		notices_add(notices, "has_good_sol", NOTICE_FAIL, "put a right solution in sols/good");
}
