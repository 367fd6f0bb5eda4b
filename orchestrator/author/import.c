#include "author/kattis_parts.h"

#include "formats/moj.h"
#include "formats/moj_about.h"
#include "formats/text.h"
#include "formats/walk.h"
#include "model/error.h"
#include "report/json.h"

static const Yml *setting(const Import *import, const char *key)
{
	return yml_get(yml_top(import->package->settings), key);
}

/* A person or a source is a text, or a map with a name. */
static const char *name_of(const Yml *value)
{
	if (value != NULL && value->kind == YML_LIST)
		return yml_count(value) > 0 ? name_of(yml_item(value, 0)) : NULL;
	return yml_text(value != NULL && value->kind == YML_MAP ? yml_get(value, "name") : value, NULL);
}

static char *one_line(const char *text)
{
	return g_strstrip(g_strdelimit(g_strdup(text), "\r\n", ' '));
}

static void add_line(GString *lines, const char *prefix, const char *text)
{
	g_autofree char *line = text != NULL ? one_line(text) : NULL;

	if (line != NULL)
		g_string_append_printf(lines, "%s%s\n", prefix, line);
}

static void import_credits(const Import *import)
{
	const Yml *authors = setting(import, import->package->kind.legacy ? "author" : "credits");
	const Yml *keywords = setting(import, "keywords");
	g_auto(GStrv) words = yml_words(keywords);
	g_autoptr(GString) names = g_string_new(NULL), tags = g_string_new(NULL);

	if (authors != NULL && authors->kind == YML_MAP)
		authors = yml_get(authors, "authors");
	if (authors != NULL && authors->kind == YML_MAP)
		add_line(names, "", name_of(authors));
	else
		for (guint i = 0; i < yml_count(authors); i++)
			add_line(names, "", name_of(yml_item(authors, i)));
	for (GStrv word = words; *word != NULL; word++)
		add_line(tags, "#", *word);
	draft_write(import->draft, "author", "%s", names->len > 0 ? names->str : "Unknown\n");
	if (tags->len > 0)
		draft_write(import->draft, "tags", "%s", tags->str);
}

static void tell_of_other_statements(const Import *import, const char *kept)
{
	g_autofree char *folder = g_path_get_dirname(kept);
	g_autoptr(GPtrArray) names = moj_names(folder, ".");

	for (guint i = 0; i < names->len; i++)
		if (g_regex_match_simple("^problem([.][^.]+)?[.](md|tex|pdf)$", names->pdata[i], G_REGEX_RAW, 0) &&
		    !g_str_equal(names->pdata[i], strrchr(kept, '/') + 1))
			draft_lose(import->draft, "the statement %s", (const char *)names->pdata[i]);
}

static void import_statement(const Import *import, const char *title)
{
	const char *package = import->problem->directory, *wanted = g_getenv("MOJ_STATEMENT_LANG");
	g_autofree char *chosen = icpc_statement(
		package, (const char *const[]){ wanted != NULL ? wanted : "pt-BR", "en", "pt", NULL });
	g_autofree char *name = chosen != NULL ? g_path_get_basename(chosen) : g_strdup("");
	g_auto(GStrv) parts = g_strsplit(name, ".", -1);
	g_autofree char *home = NULL, *path = NULL, *text = NULL, *editorial = NULL;

	if (chosen == NULL)
		return;
	/* The problem's own statement lies in a folder that has the constants replaced. */
	home = g_path_get_dirname(import->problem->statement);
	path = g_build_filename(home, name, NULL);
	if (!g_file_test(path, G_FILE_TEST_EXISTS) || g_str_has_prefix(home, package)) {
		g_free(path);
		path = g_strdup(chosen);
	}
	text = g_str_has_suffix(name, ".md") ? text_read(path, NULL) : NULL;
	if (text != NULL)
		draft_write(import->draft, "docs/enunciado.md", "%% %s\n\n%s", title, text);
	else
		draft_copy(import->draft, path, "docs/enunciado%s", strrchr(name, '.'));
	if (g_str_has_suffix(name, ".pdf"))
		draft_lose(import->draft, "a statement that MOJ can show; there is only docs/enunciado.pdf");
	kattis_copy_pictures(import->draft, package, path, "docs");
	tell_of_other_statements(import, path);
	if (g_strv_length(parts) != 3)
		return;
	sidecar_set(import->sidecar, "statement_lang", json_string(parts[1], -1));
	editorial = moj_file(package, "solution/solution.%s.md", parts[1]);
	if (editorial != NULL)
		draft_copy(import->draft, editorial, "docs/solucao.md");
}

static const char *folder_for(const Solution *solution)
{
	if (g_str_equal(solution->category, "accepted"))
		return solution->timing == TIMING_LOWER_BOUND ? "sols/good" : "sols/pass";
	return g_str_equal(solution->category, "time_limit_exceeded") ? "sols/slow" : "sols/wrong";
}

static void import_solution(Draft *draft, const Solution *solution)
{
	const Program *program = solution->program;
	gboolean is_folder = g_file_test(program->source.path, G_FILE_TEST_IS_DIR);
	g_autoptr(GPtrArray) files = is_folder ? walk_files(program->source.path, NULL) : NULL;
	g_autofree char *source = NULL, *name = NULL, *target = NULL;

	if (is_folder && (files == NULL || files->len != 1)) {
		draft_lose(draft, "the solution %s/%s, since a MOJ solution is one file", solution->category,
		           program->name);
		return;
	}
	if (!g_regex_match_simple("^(accepted|partially_accepted|wrong_answer|time_limit_exceeded|run_time_error|"
	                          "rejected|brute_force)$",
	                          solution->category, G_REGEX_RAW, 0)) {
		draft_lose(draft, "the solutions in submissions/%s, since MOJ has no such kind",
		           solution->category);
		return;
	}
	source = g_build_filename(program->source.path, is_folder ? files->pdata[0] : NULL, NULL);
	name = kattis_source_name(program, strrchr(source, '/') + 1);
	target = kattis_free_name(draft, folder_for(solution), name, "");
	draft_copy(draft, source, "%s", target);
}

static void write_json(Draft *draft, const char *name, const cJSON *value)
{
	g_autofree char *text = sidecar_text(value);

	draft_write(draft, name, "%s", text);
}

static void write_records(const Import *import, const char *title)
{
	static const char *const kept[] = { "uuid", "source", "license", "rights_owner" };
	g_autofree char *settings = moj_file(import->problem->directory, "problem.yaml");
	g_autoptr(cJSON) meta = cJSON_CreateObject();
	GStrv languages = import->problem->languages;

	json_add_text(meta, "display_title", title);
	if (languages != NULL)
		json_add(meta, "languages",
		         cJSON_CreateStringArray((const char *const *)languages, (int)g_strv_length(languages)));
	write_json(import->draft, ".moj-meta.json", meta);
	for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
		if (name_of(setting(import, kept[i])) != NULL)
			sidecar_set(import->sidecar, kept[i], json_string(name_of(setting(import, kept[i])), -1));
	cJSON_DeleteItemFromObjectCaseSensitive(import->sidecar, "moj_tests");
	cJSON_DeleteItemFromObjectCaseSensitive(import->sidecar, "fingerprint");
	write_json(import->draft, SIDECAR, import->sidecar);
	if (settings != NULL)
		draft_copy(import->draft, settings, "problem.yaml");
}

static void convert(const Import *import)
{
	g_autofree char *rules = moj_file(import->problem->directory, "submissions/submissions.yaml");

	import_settings(import);
	import_tests(import);
	if (import->package->input_validators->len > 0)
		draft_lose(import->draft, "the input validators; MOJ takes only a testlib one");
	if (rules != NULL)
		draft_lose(import->draft, "what submissions.yaml expects of each solution");
}

static void tell_of_warnings(Draft *draft, const Problem *problem)
{
	for (guint i = 0; problem != NULL && i < problem->warnings->len; i++) {
		const char *warning = problem->warnings->pdata[i];

		draft_lose(draft, "%s",
		           warning + (g_str_has_prefix(warning, problem->directory) ? strlen(problem->directory) + 1
		                                                                    : 0));
	}
}

static void write_package(const Import *import)
{
	const Problem *problem = import->problem;
	const cJSON *names = original_find(import);
	g_autofree char *title = one_line(problem->title != NULL ? problem->title : problem->name);
	g_autoptr(Problem) written = NULL;

	if (names != NULL) {
		original_restore(import);
		import_named_tests(import, names);
	} else {
		convert(import);
	}
	for (guint i = 0; i < problem->solutions->len; i++)
		import_solution(import->draft, problem->solutions->pdata[i]);
	import_credits(import);
	import_statement(import, title);
	write_records(import, title);
	if (import->draft->error == NULL)
		written = moj_load(import->draft->folder, NULL, &import->draft->error);
	tell_of_warnings(import->draft, problem);
	tell_of_warnings(import->draft, names == NULL ? written : NULL);
}

GPtrArray *kattis_import(const char *path, const char *target, gboolean shares, GError **error)
{
	g_autoptr(IcpcPackage) package = NULL;
	g_autoptr(cJSON) sidecar = NULL;
	g_autoptr(Draft) draft = NULL;

	if (!icpc_recognise(path) || moj_recognise(path)) {
		fail_with(error, ERROR_PROBLEM,
		          "%s: not an ICPC package (a folder or an archive with problem.yaml and data)", path);
		return NULL;
	}
	package = icpc_package_load(path, NULL, error);
	draft = package != NULL ? draft_open(target, error) : NULL;
	if (draft == NULL)
		return NULL;
	sidecar = sidecar_read(package->problem->directory);
	write_package(&(Import){ package, package->problem, sidecar, shares, draft });
	return draft_publish(draft, error) ? g_ptr_array_ref(draft->losses) : NULL;
}
