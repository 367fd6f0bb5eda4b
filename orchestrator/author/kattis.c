#include "author/kattis_parts.h"

#include "box/files.h"
#include "formats/moj_about.h"
#include "formats/moj_links.h"
#include "formats/walk.h"
#include "report/json.h"

cJSON *sidecar_read(const char *package)
{
	g_autofree char *path = moj_file(package, SIDECAR);
	g_autoptr(cJSON) sidecar = moj_json_read(path);

	return cJSON_IsObject(sidecar) ? g_steal_pointer(&sidecar) : cJSON_CreateObject();
}

void sidecar_set(cJSON *sidecar, const char *key, cJSON *value)
{
	cJSON_DeleteItemFromObjectCaseSensitive(sidecar, key);
	cJSON_AddItemToObject(sidecar, key, value);
}

char *sidecar_text(const cJSON *sidecar)
{
	g_autofree char *line = json_text(sidecar);

	return g_strconcat(line, "\n", NULL);
}

char *kattis_plain_name(const char *name)
{
	char *plain = g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-", '_');

	if (*plain == '.' || *plain == '-')
		*plain = '_';
	return plain;
}

char *kattis_source_name(const Program *program, const char *name)
{
	const Language *language = program->language;
	g_autofree char *plain = kattis_plain_name(name);
	gboolean is_told =
		language == NULL || language->extensions == NULL || language_extension_of(language, plain) != NULL;

	return g_strconcat(plain, is_told ? NULL : language->extensions[0], NULL);
}

char *kattis_free_name(const Draft *draft, const char *folder, const char *name, const char *extension)
{
	for (guint number = 1;; number++) {
		g_autofree char *chosen = number == 1 ? g_strdup_printf("%s/%s", folder, name)
		                                      : g_strdup_printf("%s/%u_%s", folder, number, name);
		g_autofree char *path = g_strconcat(draft->folder, "/", chosen, extension, NULL);

		if (!g_file_test(path, G_FILE_TEST_EXISTS))
			return g_steal_pointer(&chosen);
	}
}

void kattis_copy_program(Draft *draft, const Program *program, const char *folder)
{
	if (g_file_test(program->source.path, G_FILE_TEST_IS_DIR))
		draft_copy(draft, program->source.path, "%s", folder);
	else
		draft_copy(draft, program->source.path, "%s/%s", folder, program->name);
	for (guint i = 0; program->included != NULL && i < program->included->len; i++) {
		const NamedData *header = program->included->pdata[i];

		draft_copy(draft, header->data.path, "%s/%s", folder, header->name);
	}
}

void kattis_copy_included(Draft *draft, const Problem *problem, const char *folder)
{
	GHashTableIter languages;
	gpointer rules;

	g_hash_table_iter_init(&languages, problem->rules);
	while (g_hash_table_iter_next(&languages, NULL, &rules)) {
		const GPtrArray *included = ((const Rules *)rules)->included;

		for (guint i = 0; included != NULL && i < included->len; i++) {
			const char *path = ((const NamedData *)included->pdata[i])->data.path;

			draft_copy(draft, path, "%s%s", folder, strrchr(path, '/'));
		}
	}
}

void kattis_copy_pictures(Draft *draft, const char *package, const char *statement, const char *folder)
{
	g_autofree char *home = g_path_get_dirname(statement);
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) names = walk_files(home, &error);

	if (names == NULL)
		draft_lose(draft, "the statement's pictures: %s", error->message);
	for (guint i = 0; names != NULL && i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(home, name, NULL);

		if (!g_regex_match_simple("[.](png|jpe?g|gif|svg|webp)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
			continue;
		if (moj_may_reach(path_is_within(home, package) ? package : home, path))
			draft_copy(draft, path, "%s/%s", folder, name);
		else
			draft_lose(draft, "the picture %s, which is a link that leaves the package", name);
	}
}
