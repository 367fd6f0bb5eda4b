#include "author/kattis_parts.h"

#include "author/convert.h"
#include "box/temp.h"
#include "config.h"
#include "formats/moj_about.h"
#include "formats/text.h"
#include "model/error.h"

#include <stdio.h>

#define UNCARRIED_KEYS                                                                                             \
	"^(STACKLIMITMB|ULIMITS\\[-[sn]\\]|COMPILEMEMLIMIT|CPUNEEDED|STOPWHEN_\\w+|CAGE_ROOT\\w*|ALLOWBOM)$"

static void export_statement(const Export *export)
{
	const char *package = export->problem->directory, *source = export->problem->statement;
	g_autofree char *name = g_strdup_printf("statement/problem.%s.md", export->language);
	g_autofree char *editorial = moj_file(package, "docs/solucao.md");
	g_autoptr(GError) error = NULL;
	g_autofree char *text = NULL;

	if (editorial != NULL)
		draft_copy(export->draft, editorial, "solution/solution.%s.md", export->language);
	if (source != NULL)
		text = g_str_has_suffix(source, ".md") ? text_read(source, &error)
		                                       : convert_statement(package, source, &error);
	if (text == NULL) {
		draft_lose(export->draft, "a statement, which ICPC requires: %s",
		           error != NULL ? error->message : "there is no docs/enunciado.md");
		return;
	}
	/* The title is in problem.yaml. */
	draft_write(export->draft, name, "%s", g_strchug(text + (*text == '%' ? strcspn(text, "\n") : 0)));
	kattis_copy_pictures(export->draft, package, source, "statement");
	if (!g_str_has_suffix(source, ".md"))
		draft_lose(export->draft, "the markup of %s, which is now Markdown; read it over",
		           source + strlen(package) + 1);
}

static const char *folder_for(const Solution *solution)
{
	if (g_str_equal(solution->category, "slow"))
		return "submissions/time_limit_exceeded";
	/* To MOJ a wrong solution may fail in any way, and to ICPC a wrong_answer may not. */
	return g_str_equal(solution->category, "wrong") ? "submissions/rejected" : "submissions/accepted";
}

static void export_solutions(const Export *export)
{
	g_autoptr(GString) rules = g_string_new(NULL);

	for (guint i = 0; i < export->problem->solutions->len; i++) {
		const Solution *solution = export->problem->solutions->pdata[i];
		g_autofree char *name = kattis_source_name(solution->program, solution->program->name);
		g_autofree char *path = kattis_free_name(export->draft, folder_for(solution), name, "");

		draft_copy(export->draft, solution->program->source.path, "%s", path);
		if (g_str_equal(solution->category, "pass"))
			g_string_append_printf(rules, "%s:\n  use_for_time_limit: false\n", strchr(path, '/') + 1);
	}
	if (rules->len > 0)
		draft_write(export->draft, "submissions/submissions.yaml", "%s", rules->str);
}

static void tell_of_scripts(const Export *export)
{
	const Problem *problem = export->problem;
	g_autoptr(GList) languages = g_list_sort(g_hash_table_get_keys(problem->rules), (GCompareFunc)strcmp);
	g_autoptr(GString) scripted = g_string_new(NULL);
	gboolean times_differ = FALSE;

	for (const GList *language = languages; language != NULL; language = language->next) {
		const Rules *rules = g_hash_table_lookup(problem->rules, language->data);

		times_differ |= rules->time_s != problem->default_rules.time_s;
		if (rules->prepare_script != NULL || rules->compile_script != NULL || rules->run_script != NULL ||
		    rules->checker != NULL)
			g_string_append_printf(scripted, " %s", (const char *)language->data);
	}
	if (scripted->len > 0)
		draft_lose(export->draft, "the scripts of these languages, so their verdicts may change:%s",
		           scripted->str);
	if (times_differ)
		draft_lose(export->draft, "a time limit for each language; all get %g s",
		           export_time_limit(problem));
	if (problem->score_kind == SCORE_RANK)
		draft_lose(export->draft, "the ranking's rule that one wrong answer forfeits the whole score");
	else if (problem->summary_script != NULL)
		draft_lose(export->draft, "scripts/summary.sh, so scores may change");
}

static void tell_of_settings(const Export *export)
{
	const char *package = export->problem->directory;
	g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(export->conf->values), (GCompareFunc)strcmp);
	g_autoptr(cJSON) meta = moj_meta(package);
	g_autofree char *notes = moj_file(package, "docs/sample-notes.json");
	g_autoptr(GPtrArray) own_notes = moj_names(package, "docs/notes");

	for (const GList *key = keys; key != NULL; key = key->next)
		if (g_regex_match_simple(UNCARRIED_KEYS, key->data, G_REGEX_RAW, 0))
			draft_lose(export->draft, "the setting %s", (const char *)key->data);
	if (cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(meta, "languages")) > 0)
		draft_lose(export->draft, "the list of languages in .moj-meta.json");
	if (notes != NULL || own_notes->len > 0)
		draft_lose(export->draft, "the notes on the examples");
}

static gboolean write_folder(Export *export, const char *folder, GError **error)
{
	g_autofree char *settings = export_settings(export);
	g_autofree char *sidecar = NULL;
	g_autoptr(Problem) written = NULL;
	g_auto(GStrv) arguments = NULL;
	Draft *draft = export->draft = draft_open(folder, error);

	if (draft == NULL)
		return FALSE;
	draft_write(draft, "problem.yaml", "%s", settings);
	export_statement(export);
	export_solutions(export);
	arguments = export_validators(export);
	original_save(export, export_tests(export, arguments));
	sidecar = sidecar_text(export->sidecar);
	draft_write(draft, SIDECAR, "%s", sidecar);
	tell_of_scripts(export);
	tell_of_settings(export);
	if (draft->error == NULL)
		written = icpc_load(draft->folder, NULL, &draft->error);
	return draft_publish(draft, error);
}

static gboolean pack(const char *parent, const char *name, const char *target, const char *kind, GError **error)
{
	g_autofree char *whole = g_canonicalize_filename(target, NULL);
	g_autofree char *partial = g_strconcat(whole, ".partial", NULL);
	const char *command[] = { LIBEXEC_DIR "/pack", name, partial, kind, NULL };
	g_autofree char *complaint = NULL;
	int status;

	if (!g_spawn_sync(parent, (char **)command, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, &complaint, &status,
	                  error))
		return FALSE;
	if (status == 0 && rename(partial, whole) == 0)
		return TRUE;
	fail_with(error, ERROR_USAGE, "cannot write %s: %s", target,
	          status == 0 ? g_strerror(errno) : g_strchomp(complaint));
	unlink(partial);
	return FALSE;
}

static gboolean write_archive(Export *export, const char *target, const char *kind, GError **error)
{
	const char *mark = strrchr(export->id, '#');
	g_autofree char *name = kattis_plain_name(mark != NULL && mark[1] != '\0' ? mark + 1 : export->id);
	g_autoptr(TempFolder) parent = temp_folder_new(error);
	g_autofree char *folder = g_build_filename(parent, name, NULL);

	return parent != NULL && write_folder(export, folder, error) && pack(parent, name, target, kind, error);
}

GPtrArray *kattis_export(const char *package, const char *id, const char *target, GError **error)
{
	const GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_RAW;
	const char *kind = g_regex_match_simple("[.](zip|kpp)$", target, flags, 0)        ? "zip"
	                   : g_regex_match_simple("[.](tar[.]gz|tgz)$", target, flags, 0) ? "tar"
	                                                                                  : NULL;
	g_autoptr(Export) export = export_open(package, id, error);

	if (export == NULL ||
	    !(kind != NULL ? write_archive(export, target, kind, error) : write_folder(export, target, error)))
		return NULL;
	return g_ptr_array_ref(export->draft->losses);
}
