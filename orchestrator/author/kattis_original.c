#include "author/kattis_parts.h"

#include "formats/digest.h"
#include "formats/moj_about.h"
#include "formats/moj_links.h"
#include "formats/text.h"
#include "formats/walk.h"

/* To the ICPC format, a name that starts with a dot is absent. */
#define HOME ".moj"

/* Export writes the first two itself. */
static const char *const parts[] = { "conf",        "tl",      "scripts",
	                             "tests/score", "samples", "docs/sample-notes.json",
	                             "docs/notes" };
#define FIRST_COPIED 2

static void digest_file(Digest *digest, const char *folder, const char *name, gboolean with_bytes)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	digest_add_text(digest, name);
	if (with_bytes)
		digest_add_file_bytes(digest, path, NULL);
}

/* Covers all of an ICPC package that the original stands in for. The tests' data is not part of that. */
static char *fingerprint(const char *package)
{
	static const char *const folders[] = { "data", "output_validator", "include" };
	g_autoptr(Digest) digest = digest_new();

	digest_file(digest, package, "problem.yaml", TRUE);
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
		g_autofree char *folder = g_build_filename(package, folders[i], NULL);
		g_autoptr(GPtrArray) names = walk_files(folder, NULL);

		for (guint j = 0; names != NULL && j < names->len; j++)
			digest_file(digest, folder, names->pdata[j],
			            i > 0 || g_str_has_suffix(names->pdata[j], ".yaml"));
	}
	return digest_finish(digest);
}

static void copy_part(Draft *draft, const char *package, const char *from, const char *to)
{
	g_autofree char *path = g_build_filename(package, from, NULL);

	if (draft->error == NULL && g_file_test(path, G_FILE_TEST_EXISTS) &&
	    moj_links_check(package, from, &draft->error))
		draft_copy(draft, path, "%s", to);
}

static gboolean is_plain(const char *path)
{
	g_autofree char *text = text_read(path, NULL);
	g_autoptr(MojSettings) settings = text != NULL ? moj_settings_parse(path, text) : NULL;

	return settings != NULL;
}

/* MOJ's agent sources these files outside any cage, so no shell code may come back in them. */
static void save_settings(Draft *draft, const MojSettings *settings, const char *name)
{
	g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(settings->values), (GCompareFunc)strcmp);
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *target = g_build_filename(HOME, name, NULL);

	if (is_plain(settings->path)) {
		draft_copy(draft, settings->path, "%s", target);
		return;
	}
	if (!g_file_test(settings->path, G_FILE_TEST_EXISTS))
		return;
	for (const GList *key = keys; key != NULL; key = key->next) {
		g_autofree char *value = g_shell_quote(g_hash_table_lookup(settings->values, key->data));

		g_string_append_printf(text, "%s=%s\n", (const char *)key->data, value);
	}
	draft_write(draft, target, "%s", text->str);
	draft_lose(draft, "the shell code in %s; the values that it gives are kept", name);
}

void original_save(const Export *export, cJSON *names)
{
	g_autofree char *print = fingerprint(export->draft->folder);

	/* A package with no conf has an original too. */
	draft_write(export->draft, HOME "/conf", "%s", "");
	save_settings(export->draft, export->conf, "conf");
	save_settings(export->draft, export->times->table, "tl");
	for (size_t i = FIRST_COPIED; i < G_N_ELEMENTS(parts); i++) {
		g_autofree char *target = g_build_filename(HOME, parts[i], NULL);

		copy_part(export->draft, export->problem->directory, parts[i], target);
	}
	sidecar_set(export->sidecar, "moj_tests", names);
	sidecar_set(export->sidecar, "fingerprint", cJSON_CreateString(print));
}

static gboolean is_fit(const char *package, const cJSON *names)
{
	g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
	const cJSON *name;

	for (size_t i = 0; i < FIRST_COPIED; i++) {
		g_autofree char *path = g_build_filename(package, HOME, parts[i], NULL);

		if (g_file_test(path, G_FILE_TEST_EXISTS) && !is_plain(path))
			return FALSE;
	}
	cJSON_ArrayForEach(name, names)
	{
		char *text = cJSON_GetStringValue(name);

		if (text == NULL || *text == '\0' || *text == '.' || strchr(text, '/') != NULL ||
		    !g_hash_table_add(used, text))
			return FALSE;
	}
	return cJSON_IsObject(names);
}

const cJSON *original_find(const Import *import)
{
	const char *package = import->problem->directory, *saved = moj_json_text(import->sidecar, "fingerprint");
	const cJSON *names = cJSON_GetObjectItemCaseSensitive(import->sidecar, "moj_tests");
	g_autofree char *print = saved != NULL ? fingerprint(package) : NULL;
	g_autofree char *home = g_build_filename(package, HOME, NULL);

	if (saved == NULL)
		return NULL;
	if (g_str_equal(saved, print) && g_file_test(home, G_FILE_TEST_IS_DIR) && is_fit(package, names))
		return names;
	draft_lose(import->draft, "the MOJ settings, scripts and test names in " HOME
	                          ", since the package has changed after its export");
	return NULL;
}

void original_restore(const Import *import)
{
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		g_autofree char *from = g_build_filename(HOME, parts[i], NULL);

		copy_part(import->draft, import->problem->directory, from, parts[i]);
	}
}
