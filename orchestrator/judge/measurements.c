#include "judge/measurements.h"

#include "box/files.h"
#include "formats/digest.h"
#include "formats/moj.h"

#define SECTION "slowest"

static char *cache_path(const char *path, const char *root)
{
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *key = NULL;

	digest_add_text(digest, moj_host());
	digest_add_text(digest, root != NULL ? root : g_getenv("CAGE_ROOT"));
	if (!digest_add_package(digest, path, NULL))
		return NULL;
	key = digest_finish(digest);
	return g_build_filename(g_get_user_cache_dir(), "cagejudge", "times", key, NULL);
}

GHashTable *measurements_find(const char *path, const char *root)
{
	g_autoptr(GHashTable) slowest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_autofree char *cached = cache_path(path, root);
	g_autoptr(GKeyFile) file = g_key_file_new();
	g_auto(GStrv) languages = NULL;

	if (cached == NULL || !g_key_file_load_from_file(file, cached, G_KEY_FILE_NONE, NULL))
		return NULL;
	languages = g_key_file_get_keys(file, SECTION, NULL, NULL);
	for (GStrv language = languages; language != NULL && *language != NULL; language++) {
		double seconds = g_key_file_get_double(file, SECTION, *language, NULL);

		g_hash_table_insert(slowest, g_strdup(*language), g_memdup2(&seconds, sizeof seconds));
	}
	return g_hash_table_size(slowest) > 0 ? g_steal_pointer(&slowest) : NULL;
}

static void add_language(gpointer language, gpointer seconds, gpointer file)
{
	g_key_file_set_double(file, SECTION, language, *(double *)seconds);
}

void measurements_save(const char *path, const char *root, GHashTable *slowest)
{
	g_autofree char *cached = cache_path(path, root);
	g_autofree char *folder = cached != NULL ? g_path_get_dirname(cached) : NULL;
	g_autoptr(GKeyFile) file = g_key_file_new();
	g_autofree char *text = NULL;

	if (folder == NULL || g_mkdir_with_parents(folder, 0700) != 0)
		return;
	g_hash_table_foreach(slowest, add_language, file);
	text = g_key_file_to_data(file, NULL, NULL);
	file_publish(cached, text, strlen(text), NULL);
}
