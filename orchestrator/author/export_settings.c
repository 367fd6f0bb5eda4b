/* What a MOJ package says in problem.yaml and .kattis.json. */
#include "author/kattis_parts.h"

#include "box/files.h"
#include "formats/moj.h"
#include "formats/moj_about.h"
#include "formats/moj_number.h"
#include "formats/text.h"
#include "model/error.h"
#include "report/json.h"

#include <math.h>

#define RESOLUTION_S 0.01

/* Version 5, in the namespace of URLs, as mojtools has it. */
static char *uuid_of(const char *id)
{
	static const guchar space[] = { 0x6b, 0xa7, 0xb8, 0x11, 0x9d, 0xad, 0x11, 0xd1,
		                        0x80, 0xb4, 0x00, 0xc0, 0x4f, 0xd4, 0x30, 0xc8 };
	g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
	g_autofree char *urn = g_strconcat("urn:moj:problem:", id, NULL);
	const char *hex;

	g_checksum_update(sum, space, sizeof space);
	g_checksum_update(sum, (const guchar *)urn, -1);
	hex = g_checksum_get_string(sum);
	return g_strdup_printf("%.8s-%.4s-5%.3s-%x%.3s-%.12s", hex, hex + 8, hex + 13,
	                       8 | (g_ascii_xdigit_value(hex[16]) & 3), hex + 17, hex + 20);
}

static const char *statement_language(const Export *export)
{
	const char *given[] = { g_getenv("MOJ_STATEMENT_LANG"), moj_json_text(export->sidecar, "statement_lang") };
	g_autofree char *path = moj_statement(export->problem->directory);
	g_autofree char *text = path != NULL ? text_read(path, NULL) : NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(given); i++)
		if (given[i] != NULL &&
		    g_regex_match_simple("^[a-z]{2,3}(-[A-Z]{2})?\\z", given[i], G_REGEX_RAW, 0))
			return g_intern_string(given[i]);
	return text != NULL && g_regex_match_simple("^([#*]+ +|\\\\\\w*section\\*?\\{)Input\\b", text,
	                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0)
	               ? "en"
	               : "pt-BR";
}

static void set_text(cJSON *sidecar, const char *key, const char *text)
{
	sidecar_set(sidecar, key, json_string(text != NULL ? text : "", -1));
}

static void fill_sidecar(const Export *export)
{
	GHashTable *stored = export->times->stored[MOJ_METHOD_MOJ];
	g_autoptr(GList) languages = g_list_sort(g_hash_table_get_keys(stored), (GCompareFunc)strcmp);
	g_auto(GStrv) keys = moj_setting_keys(export->conf, "TLMOD");
	g_autofree char *uuid = uuid_of(export->id);
	cJSON *sidecar = export->sidecar, *limits = cJSON_CreateObject(), *changes = cJSON_CreateObject();

	for (const GList *language = languages; language != NULL; language = language->next)
		cJSON_AddNumberToObject(limits, language->data,
		                        *(double *)g_hash_table_lookup(stored, language->data));
	for (GStrv key = keys; *key != NULL; key++)
		set_text(changes, *key, moj_setting(export->conf, "TLMOD[%s]", *key));
	if (moj_json_text(sidecar, "uuid") == NULL)
		set_text(sidecar, "uuid", uuid);
	set_text(sidecar, "moj_id", export->id);
	sidecar_set(sidecar, "per_language_tl", limits);
	set_text(sidecar, "calibrafactor", moj_setting(export->conf, "TLMOD[calibrafactor]"));
	sidecar_set(sidecar, "tlmod", changes);
	set_text(sidecar, "statement_lang", export->language);
	set_text(sidecar, "format", "2025-09");
}

/* Takes the problem. */
static Export *export_of(Problem *problem, const char *id, const char *repo, GError **error)
{
	g_autoptr(Export) export = g_new(Export, 1);

	*export = (Export){ .id = id,
		            .repo = repo != NULL ? g_strdup(repo) : g_strndup(id, strcspn(id, "#")),
		            .problem = problem,
		            .sidecar = sidecar_read(problem->directory),
		            .conf = moj_conf_load(problem->directory, NULL, error) };
	export->times = export->conf != NULL ? moj_times_load(problem->directory, export->conf, NULL, error) : NULL;
	if (export->times == NULL)
		return NULL;
	export->language = statement_language(export);
	fill_sidecar(export);
	return g_steal_pointer(&export);
}

Export *export_open(const char *package, const char *id, GError **error)
{
	Problem *problem = moj_recognise(package) ? moj_load(package, NULL, error) : NULL;

	if (!moj_recognise(package))
		fail_with(error, ERROR_PROBLEM, "%s: not a MOJ package (a folder with tests/input)", package);
	return problem != NULL ? export_of(problem, id, NULL, error) : NULL;
}

void export_free(Export *export)
{
	g_clear_pointer(&export->draft, draft_free);
	g_clear_pointer(&export->times, moj_times_free);
	g_clear_pointer(&export->conf, moj_settings_free);
	cJSON_Delete(export->sidecar);
	problem_free(export->problem);
	g_free(export->repo);
	g_free(export);
}

static void add_text(GString *yaml, const char *key, const char *text)
{
	g_autofree char *quoted = text != NULL && *text != '\0' ? yml_quote(text) : NULL;

	if (quoted != NULL)
		g_string_append_printf(yaml, "%s %s\n", key, quoted);
}

static void add_seconds(GString *yaml, const char *key, double seconds)
{
	g_autofree char *text = moj_seconds_text(seconds);

	g_string_append_printf(yaml, "%s %s\n", key, text);
}

/* One item for each line of a file, less the "#" that a tag starts with. */
static void add_lines(GString *yaml, const char *heading, const char *package, const char *name)
{
	g_auto(GStrv) lines = moj_lines(package, name);

	if (*lines != NULL)
		g_string_append(yaml, heading);
	for (GStrv line = lines; *line != NULL; line++)
		add_text(yaml, "    -", *line + (**line == '#'));
}

double export_time_limit(const Problem *problem)
{
	double most = problem->default_rules.time_s + problem->default_rules.grace_s;

	for (guint i = 0; i < problem->solutions->len; i++) {
		const Solution *solution = problem->solutions->pdata[i];
		const Rules *rules = problem_rules(problem, solution->program->language);

		most = MAX(most, rules->time_s + rules->grace_s);
	}
	return problem->needs_calibration ? 0 : ceil(most / RESOLUTION_S - 1e-6) * RESOLUTION_S;
}

static void add_limits(GString *yaml, const Problem *problem)
{
	const Test *test = problem->tests->pdata[0];
	const Limits *limits = &test->limits;
	const LimitFormula *formula = &problem->calibration.formula;
	gint64 memory_kb = limits->memory_kb > 0    ? limits->memory_kb
	                   : limits->address_kb > 0 ? MIN(limits->address_kb, limits->memory_cap_kb)
	                                            : limits->memory_cap_kb;
	double time_s = export_time_limit(problem);

	if (memory_kb == 0)
		return;
	g_string_append_printf(yaml, "limits:\n  memory: %.0f\n  output: %.0f\n", ceil((double)memory_kb / 1024),
	                       ceil((double)limits->output_kb / 1024));
	if (test->passes > 1)
		g_string_append_printf(yaml, "  validation_passes: %u\n", test->passes);
	if (time_s > 0)
		add_seconds(yaml, "  time_limit:", time_s);
	if (time_s > 0 || formula->resolution_s > 0)
		add_seconds(yaml, "  time_resolution:", time_s > 0 ? RESOLUTION_S : formula->resolution_s);
	add_seconds(yaml, "  time_multipliers:\n    ac_to_time_limit:", MAX(formula->factor, 1));
	add_seconds(yaml, "    time_limit_to_tle:", formula->margin);
}

static const char *license_of(const Export *export)
{
	const char *own = moj_json_text(export->sidecar, "license"), *usual = g_getenv("KT_LICENSE");

	return own != NULL ? own : usual != NULL && *usual != '\0' ? usual : "unknown";
}

char *export_settings(const Export *export)
{
	const Problem *problem = export->problem;
	const Test *test = problem->tests->pdata[0];
	const char *source = moj_json_text(export->sidecar, "source");
	g_autofree char *title = moj_title(problem->directory);
	GString *yaml = g_string_new("problem_format_version: 2025-09\n");

	g_string_append_printf(yaml, "type: [%s%s%s]\nname:\n  %s",
	                       problem->score_kind == SCORE_TESTS ? "pass-fail" : "scoring",
	                       test->referee != NULL ? ", interactive" : "", test->passes > 1 ? ", multi-pass" : "",
	                       export->language);
	add_text(yaml, ":", title);
	add_text(yaml, "uuid:", moj_json_text(export->sidecar, "uuid"));
	add_lines(yaml, "credits:\n  authors:\n", problem->directory, "author");
	add_text(yaml, "source:", source != NULL ? source : export->repo);
	add_text(yaml, "license:", license_of(export));
	add_text(yaml, "rights_owner:", moj_json_text(export->sidecar, "rights_owner"));
	add_lines(yaml, "keywords:\n", problem->directory, "tags");
	add_limits(yaml, problem);
	return g_string_free(yaml, FALSE);
}

static gboolean publish(const Export *export, const char *name, char *taken, GError **error)
{
	g_autofree char *text = taken;
	g_autofree char *path = g_build_filename(export->problem->directory, name, NULL);

	return file_publish(path, text, strlen(text), error);
}

gboolean kattis_write_sidecar(const char *package, const char *id, const char *repo, GError **error)
{
	Problem *problem = moj_load(package, NULL, NULL);
	g_autoptr(Export) export = NULL;

	/* The server asks from a problem's first save on, when it may have no tests yet. */
	if (problem == NULL)
		problem = moj_load_scripts_only(package, error);
	export = problem != NULL ? export_of(problem, id, repo, error) : NULL;
	return export != NULL && publish(export, "problem.yaml", export_settings(export), error) &&
	       publish(export, SIDECAR, sidecar_text(export->sidecar), error);
}
