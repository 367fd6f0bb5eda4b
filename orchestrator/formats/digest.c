#include "formats/digest.h"

#include "box/tree.h"
#include "formats/moj_links.h"
#include "model/error.h"

#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <sys/stat.h>

struct Digest {
	struct sha256_ctx state;
	guint8 buffer[128 * 1024]; /* small enough to stay in the CPU's cache between reading and hashing */
};

Digest *digest_new(void)
{
	Digest *digest = g_new(Digest, 1);

	sha256_init(&digest->state);
	return digest;
}

void digest_free(Digest *digest)
{
	g_free(digest);
}

void digest_add_bytes(Digest *digest, const void *bytes, gsize size)
{
	if (size > 0)
		sha256_update(&digest->state, size, bytes);
}

static void add_header(Digest *digest, char kind, guint64 size)
{
	guint64 portable = GUINT64_TO_LE(size);

	digest_add_bytes(digest, &kind, 1);
	digest_add_bytes(digest, &portable, sizeof portable);
}

void digest_add_text(Digest *digest, const char *text)
{
	gsize size = text != NULL ? strlen(text) : 0;

	add_header(digest, text != NULL ? 't' : 'n', size);
	digest_add_bytes(digest, text, size);
}

void digest_add_words(Digest *digest, GStrv words)
{
	for (GStrv word = words; word != NULL && *word != NULL; word++)
		digest_add_text(digest, *word);
	digest_add_text(digest, NULL);
}

gboolean digest_add_file_bytes(Digest *digest, const char *path, GError **error)
{
	auto_fd int fd = data_open(&(Data){ .path = (char *)path }, error);
	ssize_t count;

	if (fd < 0)
		return FALSE;
	while ((count = TEMP_FAILURE_RETRY(read(fd, digest->buffer, sizeof digest->buffer))) > 0)
		digest_add_bytes(digest, digest->buffer, (gsize)count);
	return count == 0 || fail_errno(error, "%s", path);
}

typedef struct {
	const char *top;
	GHashTable *seen; /* a resolved path to its number, from 1 */
} Package;

/* Whether a number stood for the path: that of its first visit, or 0 if it leads nowhere or out of the package. */
static gboolean add_reference(Digest *digest, const Package *package, const char *path)
{
	g_autofree char *resolved = moj_may_reach(package->top, path) ? realpath(path, NULL) : NULL;
	guint number = resolved != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(package->seen, resolved)) : 0;

	if (resolved != NULL && number == 0) {
		number = g_hash_table_size(package->seen) + 1;
		g_hash_table_insert(package->seen, g_steal_pointer(&resolved), GUINT_TO_POINTER(number));
		return FALSE;
	}
	add_header(digest, 'r', number);
	return TRUE;
}

/* `package` may be NULL. */
static gboolean add_path(Digest *digest, const Package *package, const char *path, int depth, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;
	struct stat status;

	if (package != NULL && add_reference(digest, package, path))
		return TRUE;
	if (stat(path, &status) < 0)
		return fail_errno(error, "%s", path);
	if (!S_ISDIR(status.st_mode)) {
		add_header(digest, (status.st_mode & S_IXUSR) != 0 ? 'x' : 'f', (guint64)status.st_size);
		return digest_add_file_bytes(digest, path, error);
	}
	if (depth > TREE_MAX_DEPTH)
		return fail_with(error, ERROR_PROBLEM, "%s: more than %d folders deep", path, TREE_MAX_DEPTH);
	names = folder_list(AT_FDCWD, path, error);
	if (names == NULL)
		return FALSE;
	add_header(digest, 'd', names->len);
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);

		digest_add_text(digest, names->pdata[i]);
		if (!add_path(digest, package, child, depth + 1, error))
			return FALSE;
	}
	return TRUE;
}

gboolean digest_add_data(Digest *digest, const Data *data, GError **error)
{
	gsize size = 0;
	const void *bytes = data->bytes != NULL ? g_bytes_get_data(data->bytes, &size) : NULL;

	if (data->path != NULL)
		return add_path(digest, NULL, data->path, 0, error);
	add_header(digest, 'f', size);
	digest_add_bytes(digest, bytes, size);
	return TRUE;
}

gboolean digest_add_package(Digest *digest, const char *path, GError **error)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);

	return add_path(digest, &(Package){ path, seen }, path, 0, error);
}

char *digest_finish(Digest *digest)
{
	guint8 sum[SHA256_DIGEST_SIZE];
	char *hex = g_malloc0(BASE16_ENCODE_LENGTH(sizeof sum) + 1);

	sha256_digest(&digest->state, sizeof sum, sum);
	base16_encode_update(hex, sizeof sum, sum);
	return hex;
}
