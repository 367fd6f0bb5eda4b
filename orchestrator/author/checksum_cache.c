#include "author/checksum_cache.h"

#include "author/index.h"
#include "box/tree.h"
#include "config.h"
#include "formats/digest.h"
#include "formats/moj.h"
#include "formats/moj_about.h"
#include "report/json.h"

#include <fcntl.h>
#include <sys/stat.h>

struct ChecksumCache {
	cJSON *old, *fresh;
};

ChecksumCache *checksum_cache_open(const char *path)
{
	ChecksumCache *cache = g_new(ChecksumCache, 1);

	cache->old = moj_json_read(path);
	cache->fresh = cJSON_CreateObject();
	return cache;
}

void checksum_cache_free(ChecksumCache *cache)
{
	cJSON_Delete(cache->old);
	cJSON_Delete(cache->fresh);
	g_free(cache);
}

/* The time of the last change of status, unlike that of modification, cannot be set back. */
static void add_status(Digest *digest, const char *path, int depth)
{
	g_autoptr(GPtrArray) names = NULL;
	struct stat status = {};

	fstatat(AT_FDCWD, path, &status, depth > 0 ? AT_SYMLINK_NOFOLLOW : 0);
	digest_add_text(digest, path);
	digest_add_bytes(digest,
	                 (gint64[]){ (gint64)status.st_ino, status.st_mode, status.st_size, status.st_ctim.tv_sec,
	                             status.st_ctim.tv_nsec },
	                 5 * sizeof(gint64));
	if (S_ISDIR(status.st_mode) && depth < TREE_MAX_DEPTH)
		names = folder_list(AT_FDCWD, path, NULL);
	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);

		add_status(digest, child, depth + 1);
	}
}

static char *signature_of(const char *package)
{
	static const char *const parts[] = { "conf",        "tests/input", "tests/output",
		                             "tests/score", "sols/good",   "scripts" };
	g_autoptr(Digest) digest = digest_new();

	digest_add_text(digest, VERSION);
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		g_autofree char *path = g_build_filename(package, parts[i], NULL);

		add_status(digest, path, 0);
	}
	return digest_finish(digest);
}

const char *checksum_cache_get(ChecksumCache *cache, const char *id, const char *package)
{
	const cJSON *old = cJSON_GetObjectItemCaseSensitive(cache->old, id);
	g_autofree char *signature = signature_of(package);
	g_autofree char *checksum =
		g_strcmp0(moj_json_text(old, "sig"), signature) == 0 ? g_strdup(moj_json_text(old, "cks")) : NULL;
	cJSON *entry;

	if (checksum == NULL)
		checksum = moj_checksum(package, FALSE, NULL);
	if (checksum == NULL)
		return "";
	entry = cJSON_AddObjectToObject(cache->fresh, id);
	json_add_text(entry, "sig", signature);
	json_add_text(entry, "cks", checksum);
	return moj_json_text(entry, "cks");
}

void checksum_cache_save(const ChecksumCache *cache, const char *path)
{
	index_write(path, cache->fresh, NULL);
}
