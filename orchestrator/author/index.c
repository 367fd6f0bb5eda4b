#include "author/index.h"

#include "author/index_limits.h"
#include "box/files.h"
#include "formats/moj_about.h"
#include "formats/moj_settings.h"
#include "model/error.h"
#include "report/json.h"
#include "report/statement.h"

#include <errno.h>

char *index_default_id(const char *package)
{
	g_autofree char *whole = g_canonicalize_filename(package, NULL);
	g_autofree char *parent = g_path_get_dirname(whole);

	return g_strconcat(strrchr(parent, '/') + 1, "#", strrchr(whole, '/') + 1, NULL);
}

char *index_path(const char *folder, const char *id, GError **error)
{
	if (*id != '\0' && strchr(id, '/') == NULL)
		return g_strconcat(folder, "/", id, ".json", NULL);
	fail_with(error, ERROR_USAGE, "'%s' is no id: it must be a name without a slash", id);
	return NULL;
}

gboolean index_write(const char *path, const cJSON *value, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *text = json_text(value);

	if (g_mkdir_with_parents(folder, 0777) != 0)
		return fail_errno(error, "cannot make %s", folder);
	return file_publish(path, text, strlen(text), error);
}

/* Whatever cannot be read makes it private. */
static gboolean is_public(const char *package, const IndexOptions *options)
{
	g_autoptr(cJSON) meta = moj_meta(package);
	g_autoptr(MojSettings) conf = moj_conf_load(package, NULL, NULL);
	const char *word = conf != NULL ? moj_setting(conf, "PUBLIC") : "no";

	return !options->force_private && cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(meta, "public")) &&
	       (word == NULL || g_ascii_tolower(*word) != 'n');
}

static cJSON *tags_of(const char *package)
{
	g_auto(GStrv) lines = moj_lines(package, "tags");
	cJSON *tags = cJSON_CreateArray();

	for (GStrv line = lines; *line != NULL; line++) {
		g_autofree char *tag = g_ascii_strdown(*line, -1);

		if (*tag == '#')
			cJSON_AddItemToArray(tags, json_string(tag, -1));
	}
	return tags;
}

static void copy_list(cJSON *entry, const cJSON *meta, const char *key)
{
	const cJSON *list = cJSON_GetObjectItemCaseSensitive(meta, key);

	json_add(entry, key, cJSON_IsArray(list) ? cJSON_Duplicate(list, TRUE) : cJSON_CreateArray());
}

cJSON *index_entry(const char *package, const IndexOptions *options, GError **error)
{
	g_autoptr(Statement) statement = statement_of_package(package, error);
	cJSON *limits = statement != NULL ? index_limits(package, options, error) : NULL;
	g_autoptr(cJSON) meta = moj_meta(package);
	g_auto(GStrv) authors = moj_lines(package, "author");
	g_autofree char *author = g_strjoinv(",", authors);
	g_autofree char *title = moj_title(package);
	g_autofree char *page = NULL;
	cJSON *entry;

	if (limits == NULL)
		return NULL;
	page = g_base64_encode((const guchar *)statement->html, strlen(statement->html));
	entry = cJSON_CreateObject();
	json_add_text(entry, "id", options->id);
	json_add_text(entry, "title", title);
	json_add_text(entry, "author", author);
	json_add(entry, "time_limits", limits);
	json_add(entry, "tags", tags_of(package));
	copy_list(entry, meta, "collections");
	copy_list(entry, meta, "languages");
	json_add_flag(entry, "public", is_public(package, options));
	json_add_text(entry, "statement_html_b64", page);
	return entry;
}

static gboolean remove_file(const char *path, GError **error)
{
	return unlink(path) == 0 || errno == ENOENT || fail_errno(error, "cannot remove %s", path);
}

cJSON *index_publish(const char *package, const IndexOptions *options, const char *public_folder, GError **error)
{
	g_autofree char *whole = g_canonicalize_filename(public_folder, NULL);
	g_autofree char *parent = g_path_get_dirname(whole);
	g_autofree char *private_folder = g_build_filename(parent, "jsons-private", NULL);
	g_autofree char *list = g_build_filename(parent, "problems.json", NULL);
	g_autofree char *public = index_path(whole, options->id, error);
	g_autofree char *private = index_path(private_folder, options->id, NULL);
	g_autoptr(cJSON) entry = NULL;
	gboolean shown;

	if (public == NULL)
		return NULL;
	if (!is_public(package, options) && !(remove_file(public, error) && remove_file(list, error)))
		return NULL;
	entry = index_entry(package, options, error);
	if (entry == NULL || !index_write(private, entry, error))
		return NULL;
	shown = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(entry, "public"));
	if (!(shown ? index_write(public, entry, error) : remove_file(public, error)) || !remove_file(list, error))
		return NULL;
	return g_steal_pointer(&entry);
}
