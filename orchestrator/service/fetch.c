#include "service/fetch.h"

#include "box/temp.h"
#include "formats/archive.h"
#include "formats/digest.h"
#include "formats/moj.h"
#include "judge/cache.h"
#include "model/error.h"
#include "service/package.h"

#include <fcntl.h>

typedef struct {
	const Broker *broker;
	const char *subject;
	gint64 job;
	const char *problem, *digest; /* of a package */
	GError *error;
} Wanted;

static natsMsg *ask_piece(const Wanted *wanted, gint64 offset, GError **error)
{
	natsMsg *call = message_new(wanted->subject, NULL, 0);

	message_set_count(call, "Job", wanted->job);
	message_set_count(call, "Offset", offset);
	if (wanted->problem != NULL) {
		message_set(call, "Problem", wanted->problem);
		message_set(call, "Digest", wanted->digest);
	}
	return broker_call(wanted->broker, call, error);
}

static gboolean download(const Wanted *wanted, int fd, GError **error)
{
	for (gint64 offset = 0;;) {
		g_autoptr(natsMsg) piece = ask_piece(wanted, offset, error);
		int size = piece != NULL ? natsMsg_GetDataLength(piece) : 0;

		if (piece == NULL || !file_write_all(fd, natsMsg_GetData(piece), (gsize)size, error))
			return FALSE;
		offset += size;
		if (offset >= message_count(piece, "Size"))
			return TRUE;
		if (size == 0)
			return fail_with(error, ERROR_HOST, "the server sent less than it announced");
	}
}

GBytes *fetch_source(const Broker *broker, gint64 job, GError **error)
{
	auto_fd int fd = memory_file_new(error);

	if (fd < 0 ||
	    !download(&(Wanted){ .broker = broker, .subject = SUBJECT_CALL CALL_SOURCE, .job = job }, fd, error))
		return NULL;
	return file_read(fd, 0, (gsize)file_size(fd), error);
}

static gboolean check_digest(const char *path, const char *expected, GError **error)
{
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *found = digest_add_file_bytes(digest, path, error) ? digest_finish(digest) : NULL;

	return found != NULL && (g_str_equal(found, expected) ||
	                         fail_with(error, ERROR_HOST, "package %s arrived damaged", expected));
}

static gboolean unpack(const char *tar, gint64 size, const char *folder, GError **error)
{
	return archive_unpack(&(Data){ .path = (char *)tar }, folder,
	                      &(ArchiveLimits){ size, size, size, PACKAGE_MAX_ENTRIES }, error);
}

static gboolean fill(const char *folder, gpointer data)
{
	Wanted *wanted = data;
	g_autofree char *tar = g_build_filename(folder, ".tar", NULL);
	g_autofree char *package = g_build_filename(folder, wanted->problem, NULL);
	auto_fd int fd = open(tar, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	gboolean ok = (fd >= 0 || fail_errno(&wanted->error, "%s", tar)) && download(wanted, fd, &wanted->error) &&
	              check_digest(tar, wanted->digest, &wanted->error) &&
	              unpack(tar, file_size(fd), package, &wanted->error);

	unlink(tar);
	return ok;
}

/* Time limits are measured into the entry, so hosts that share a home must not share that. */
static char *cache_key(const Wanted *wanted)
{
	g_autoptr(Digest) key = digest_new();

	digest_add_text(key, "package");
	digest_add_text(key, moj_host());
	digest_add_text(key, wanted->problem);
	digest_add_text(key, wanted->digest);
	return digest_finish(key);
}

static Edition *obtain(Wanted *wanted, const char *entry, GError **error)
{
	g_autofree char *key = cache_key(wanted);
	g_autoptr(CacheEntry) kept = cache_obtain(key, TRUE, fill, wanted);
	g_autofree char *folder = NULL, *path = NULL;
	Edition *edition;

	if (kept == NULL) {
		if (wanted->error == NULL)
			fail_with(&wanted->error, ERROR_HOST, "cannot keep packages in %s/cagejudge",
			          g_get_user_cache_dir());
		g_propagate_error(error, wanted->error);
		return NULL;
	}
	g_clear_error(&wanted->error);
	folder = g_build_filename(cache_entry_path(kept), wanted->problem, NULL);
	path = g_canonicalize_filename(entry, folder);
	edition = edition_load(path, error);
	if (edition != NULL) {
		edition->digest = g_strdup(wanted->digest);
		edition->kept = g_steal_pointer(&kept);
	}
	return edition;
}

static GMutex mutex;
static GHashTable *editions; /* the latest of each problem */

static Edition *recall(const char *problem, const char *digest)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
	Edition *edition = editions != NULL ? g_hash_table_lookup(editions, problem) : NULL;

	/* A cache may be deleted at any time. */
	return edition != NULL && g_str_equal(edition->digest, digest) && access(edition->path, F_OK) == 0
	               ? edition_ref(edition)
	               : NULL;
}

static void remember(const char *problem, Edition *edition)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	if (editions == NULL)
		editions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)edition_unref);
	g_hash_table_insert(editions, g_strdup(problem), edition_ref(edition));
}

Edition *fetch_edition(const Broker *broker, const char *problem, const char *digest, const char *entry,
                       GError **error)
{
	Wanted wanted = {
		.broker = broker, .subject = SUBJECT_CALL CALL_PACKAGE, .problem = problem, .digest = digest
	};
	Edition *edition = recall(problem, digest);

	if (edition == NULL && (edition = obtain(&wanted, entry, error)) != NULL)
		remember(problem, edition);
	return edition;
}
