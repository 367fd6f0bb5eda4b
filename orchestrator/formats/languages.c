#include "formats/languages.h"

#include "box/temp.h"
#include "config.h"
#include "formats/archive.h"
#include "formats/walk.h"
#include "model/error.h"

static GMutex lock;
static GHashTable *loaded; /* id to Language */
static GPtrArray *all;

char *languages_own_folder(void)
{
	return g_build_filename(g_get_user_data_dir(), "cagejudge", "lang", NULL);
}

gboolean language_id_is_valid(const char *id)
{
	return g_ascii_isalnum(*id) && id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789_+-")] == '\0';
}

static char *folder_of(const char *id)
{
	g_autofree char *own = languages_own_folder();
	const char *parents[] = { own, DATA_DIR "/lang" };

	for (size_t i = 0; i < G_N_ELEMENTS(parents) && language_id_is_valid(id); i++) {
		g_autofree char *path = g_build_filename(parents[i], id, "lang.ini", NULL);

		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return g_path_get_dirname(path);
	}
	return NULL;
}

/* With the lock held. An id that has no folder leaves *language NULL, and is no error. */
static gboolean load_by_id(const char *id, Language **language, GError **error)
{
	if (loaded == NULL)
		loaded = g_hash_table_new(g_str_hash, g_str_equal);
	*language = g_hash_table_lookup(loaded, id);
	g_autofree char *folder = *language == NULL ? folder_of(id) : NULL;

	if (folder == NULL)
		return TRUE;
	*language = language_load(folder, error);
	if (*language != NULL)
		g_hash_table_insert(loaded, (*language)->id, *language);
	return *language != NULL;
}

static gboolean load_folder(const char *parent, GPtrArray *found, GError **error)
{
	g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
	const char *id;

	while (dir != NULL && (id = g_dir_read_name(dir)) != NULL) {
		Language *language;

		if (!load_by_id(id, &language, error))
			return FALSE;
		if (language != NULL && !g_ptr_array_find(found, language, NULL))
			g_ptr_array_add(found, language);
	}
	return TRUE;
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
	return strcmp((*(Language *const *)a)->id, (*(Language *const *)b)->id);
}

const GPtrArray *languages_all(GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	g_autofree char *own = languages_own_folder();
	g_autoptr(GPtrArray) found = g_ptr_array_new();

	if (all == NULL && load_folder(own, found, error) && load_folder(DATA_DIR "/lang", found, error)) {
		g_ptr_array_sort(found, compare_ids);
		all = g_steal_pointer(&found);
	}
	return all;
}

static const Language *find_by_alias(const char *alias, GError **error)
{
	const GPtrArray *languages = languages_all(error);
	g_autoptr(GString) ids = g_string_new(NULL);

	if (languages == NULL)
		return NULL;
	for (guint i = 0; i < languages->len; i++) {
		const Language *language = languages->pdata[i];

		if (language->aliases != NULL && g_strv_contains((const char *const *)language->aliases, alias))
			return language;
		g_string_append_printf(ids, " %s", language->id);
	}
	fail_with(error, ERROR_NO_LANGUAGE, "unknown language '%s'; this host has:%s", alias, ids->str);
	return NULL;
}

const Language *language_find(const char *name, GError **error)
{
	g_autofree char *id = g_ascii_strdown(name, -1);
	Language *language;

	g_mutex_lock(&lock);
	gboolean ok = load_by_id(id, &language, error);
	g_mutex_unlock(&lock);
	return !ok || language != NULL ? language : find_by_alias(id, error);
}

/* The exact spelling counts for more: ".C" is C++, although ".PY" is Python. */
static guint claim_on(const Language *language, const GPtrArray *names)
{
	guint claim = 0;

	for (guint i = 0; i < names->len; i++) {
		g_autofree char *lower = g_ascii_strdown(names->pdata[i], -1);

		if (language_extension_of(language, names->pdata[i]) != NULL)
			claim += 2;
		else if (language_extension_of(language, lower) != NULL)
			claim++;
	}
	return claim;
}

const Language *language_of_names(const GPtrArray *names, const char *what, GError **error)
{
	const GPtrArray *languages = languages_all(error);
	const Language *best = NULL, *rival = NULL;
	guint best_claim = 0;

	if (languages == NULL)
		return NULL;
	for (guint i = 0; i < languages->len; i++) {
		guint claim = claim_on(languages->pdata[i], names);

		if (claim > best_claim) {
			best = languages->pdata[i];
			best_claim = claim;
			rival = NULL;
		} else if (claim == best_claim) {
			rival = languages->pdata[i];
		}
	}
	if (best == NULL)
		fail_with(error, ERROR_NO_LANGUAGE, "%s: no language has this extension", what);
	else if (rival != NULL)
		fail_with(error, ERROR_NO_LANGUAGE, "%s: this could be %s or %s", what, best->id, rival->id);
	return rival == NULL ? best : NULL;
}

static GPtrArray *names_in_archive(const Data *archive, GError **error)
{
	g_autoptr(TempFolder) folder = temp_folder_new(error);

	return folder != NULL && archive_unpack(archive, folder, &archive_submission_limits, error)
	               ? walk_files(folder, error)
	               : NULL;
}

const Language *language_of_path(const char *path, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;
	const Data file = { .path = (char *)path };

	if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
		names = walk_files(path, error);
	} else if (archive_recognise(&file)) {
		names = names_in_archive(&file, error);
	} else {
		names = g_ptr_array_new_with_free_func(g_free);
		g_ptr_array_add(names, g_path_get_basename(path));
	}
	return names != NULL ? language_of_names(names, path, error) : NULL;
}
