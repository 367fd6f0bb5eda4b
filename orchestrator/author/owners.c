#include "author/owners.h"

#include "author/checksum_cache.h"
#include "author/index_limits.h"
#include "formats/moj_about.h"
#include "model/error.h"
#include "report/json.h"

#include <unistd.h>

#define NOT_REPOSITORIES "^(mojtools$|repositorio-template|trab-)|\\.(tar|bz2|gz|tgz|zip)$"

typedef struct {
	const OwnersFolders *folders;
	cJSON *repositories, *first_public;
	ChecksumCache *checksums;
} Scan;

typedef struct {
	const char *repository, *name, *id, *path;
	const cJSON *meta, *registered;
} Package;

static const cJSON *member(const cJSON *object, const char *key)
{
	return cJSON_GetObjectItemCaseSensitive(object, key);
}

static cJSON *read_state(const OwnersFolders *folders, const char *name)
{
	g_autofree char *path = g_build_filename(folders->state, name, NULL);

	return moj_json_read(path);
}

static const char *owner_of(const Package *package)
{
	const char *owner = moj_json_text(package->meta, "owner");

	if (owner == NULL)
		owner = moj_json_text(member(package->meta, "gitea"), "owner");
	return owner != NULL ? owner : moj_json_text(package->registered, "owner");
}

/* For searching: ASCII letters in lower case and digits, with one space for each run of anything else. */
static char *search_form(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	g_autofree char *ascii = g_str_to_ascii(valid, "C");
	GString *form = g_string_new(NULL);

	for (const char *at = ascii; *at != '\0'; at++)
		if (g_ascii_isalnum(*at))
			g_string_append_c(form, g_ascii_tolower(*at));
		else if (!g_str_has_suffix(form->str, " "))
			g_string_append_c(form, ' ');
	return g_string_free(form, FALSE);
}

static void add_author(cJSON *row, const Package *package)
{
	g_auto(GStrv) lines = moj_lines(package->path, "author");
	const char *author = lines[0] != NULL ? lines[0] : "";
	g_autofree char *form = search_form(author);

	json_add_text(row, "author", author);
	json_add_text(row, "author_norm", form);
}

static void add_publication(cJSON *row, const Scan *scan, const Package *package)
{
	g_autofree char *public = moj_file(scan->folders->state, "jsons/%s.json", package->id);
	g_autofree char *private = moj_file(scan->folders->state, "jsons-private/%s.json", package->id);
	const char *title = moj_json_text(package->meta, "display_title");
	g_autoptr(cJSON) entry = title == NULL ? moj_json_read(public) : NULL;
	const cJSON *flag = member(package->meta, "public");
	const cJSON *since = member(package->meta, "public_at");

	if (title == NULL)
		title = moj_json_text(entry, "title");
	if (since == NULL || cJSON_IsNull(since))
		since = member(scan->first_public, package->id);
	json_add_text(row, "title", title != NULL ? title : package->name);
	json_add_flag(row, "public", cJSON_IsBool(flag) ? cJSON_IsTrue(flag) : public != NULL);
	json_add_flag(row, "html", public != NULL || private != NULL);
	if (cJSON_IsString(since) && g_ascii_isdigit(*since->valuestring))
		json_add_number(row, "public_at", g_ascii_strtod(since->valuestring, NULL));
	else
		json_add(row, "public_at",
		         cJSON_IsNumber(since) ? cJSON_Duplicate(since, FALSE) : cJSON_CreateNull());
}

/* Adds the texts of a list, and says whether it had any. */
static gboolean add_texts(cJSON *to, const cJSON *from)
{
	for (const cJSON *item = cJSON_IsArray(from) ? from->child : NULL; item != NULL; item = item->next)
		if (cJSON_IsString(item) && *item->valuestring != '\0')
			cJSON_AddItemToArray(to, json_string(item->valuestring, -1));
	return to->child != NULL;
}

static cJSON *good_languages(const char *package)
{
	g_autoptr(GPtrArray) names = moj_names(package, "sols/good");
	g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GList) sorted = NULL;
	cJSON *languages = cJSON_CreateArray();

	for (guint i = 0; i < names->len; i++) {
		g_autofree char *path = moj_file(package, "sols/good/%s", (char *)names->pdata[i]);
		const char *dot = strrchr(names->pdata[i], '.');

		if (path != NULL && dot != NULL && dot[1] != '\0')
			g_hash_table_add(found, (char *)index_language(dot + 1));
	}
	sorted = g_list_sort(g_hash_table_get_keys(found), (GCompareFunc)strcmp);
	for (GList *language = sorted; language != NULL; language = language->next)
		cJSON_AddItemToArray(languages, json_string(language->data, -1));
	return languages;
}

static cJSON *row_of(const Scan *scan, const Package *package)
{
	g_autofree char *limits = moj_file(scan->folders->limits, "%s.json", package->id);
	cJSON *row = cJSON_CreateObject();
	cJSON *list;

	json_add_text(row, "id", package->id);
	json_add_text(row, "repo", package->repository);
	json_add_text(row, "prob", package->name);
	add_author(row, package);
	add_publication(row, scan, package);
	json_add_text(row, "owner", owner_of(package));
	list = json_add(row, "collaborators", cJSON_CreateArray());
	if (!add_texts(list, member(package->meta, "collaborators")))
		add_texts(list, member(package->registered, "collaborators"));
	list = json_add(row, "collections", cJSON_CreateArray());
	if (!add_texts(list, member(package->meta, "collections")))
		cJSON_AddItemToArray(list, json_string(package->repository, -1));
	json_add_text(row, "tl_checksum",
	              limits != NULL ? checksum_cache_get(scan->checksums, package->id, package->path) : "");
	json_add(row, "good_langs", good_languages(package->path));
	add_texts(json_add(row, "languages", cJSON_CreateArray()), member(package->meta, "languages"));
	return row;
}

static void scan_repository(const Scan *scan, const char *repository, cJSON *rows)
{
	g_autoptr(GPtrArray) names = moj_names(scan->folders->problems, repository);

	for (guint i = 0; i < names->len; i++) {
		g_autofree char *path =
			g_build_filename(scan->folders->problems, repository, names->pdata[i], NULL);
		g_autofree char *id = g_strconcat(repository, "#", names->pdata[i], NULL);
		g_autoptr(cJSON) meta = moj_meta(path);
		Package package = { repository, names->pdata[i],
			            id,         path,
			            meta,       member(scan->repositories, repository) };

		if (moj_is_draft(path) && owner_of(&package) != NULL)
			cJSON_AddItemToArray(rows, row_of(scan, &package));
	}
}

gboolean owners_publish(const OwnersFolders *folders, guint *count, GError **error)
{
	g_autofree char *path = g_build_filename(folders->state, OWNERS_FILE, NULL);
	g_autofree char *cache_path = g_build_filename(folders->state, "tl-checksum-cache.json", NULL);
	g_autoptr(ChecksumCache) checksums = checksum_cache_open(cache_path);
	g_autoptr(cJSON) repositories = read_state(folders, "problem-repos.json");
	g_autoptr(cJSON) first_public = read_state(folders, "public-at-seed.json");
	g_autoptr(GPtrArray) names = moj_names(folders->problems, ".");
	g_autoptr(cJSON) list = cJSON_CreateObject();
	Scan scan = { folders, repositories, first_public, checksums };
	cJSON *rows;

	/* An empty list would take every problem from its owner. */
	if (!g_file_test(folders->problems, G_FILE_TEST_IS_DIR) || access(folders->problems, R_OK | X_OK) != 0)
		return fail_with(error, ERROR_USAGE, "%s is no readable folder; set MOJ_PROBLEMS_DIR",
		                 folders->problems);
	json_add_number(list, "generated_at", (double)time(NULL));
	rows = json_add(list, "problems", cJSON_CreateArray());
	for (guint i = 0; i < names->len; i++)
		if (!g_regex_match_simple(NOT_REPOSITORIES, names->pdata[i], G_REGEX_RAW, 0))
			scan_repository(&scan, names->pdata[i], rows);
	*count = (guint)cJSON_GetArraySize(rows);
	json_add_number(list, "count", *count);
	checksum_cache_save(checksums, cache_path);
	return index_write(path, list, error);
}
