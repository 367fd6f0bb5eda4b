#include "service/package.h"

#include "box/tree.h"
#include "formats/digest.h"
#include "formats/moj_links.h"
#include "model/error.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

typedef struct Walk Walk;
typedef gboolean (*Visit)(Walk *walk, const char *name, const char *path, const struct stat *status,
                          GError **error);

struct Walk {
	const Problem *problem;
	Visit visit;
	Digest *digest;
	struct archive *tar;
	int fd; /* receives the tar, unless it is -1 */
	GError *write_error;
	gint64 entries;
};

const char *package_entry(const Edition *edition)
{
	return g_file_test(edition->path, G_FILE_TEST_IS_DIR) ? "." : strrchr(edition->path, '/') + 1;
}

static gboolean walk_from(Walk *walk, const char *name, int depth, GError **error);

static gboolean walk_folder(Walk *walk, const char *name, const char *path, int depth, GError **error)
{
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, path, error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *child = g_build_filename(name, names->pdata[i], NULL);

		if (!g_str_equal(names->pdata[i], ".git") && !walk_from(walk, child, depth + 1, error))
			return FALSE;
	}
	return names != NULL;
}

static gboolean walk_from(Walk *walk, const char *name, int depth, GError **error)
{
	const char *top = walk->problem->directory;
	g_autofree char *path = g_build_filename(top, name, NULL);
	struct stat status;

	if (lstat(path, &status) != 0)
		return errno == ENOENT || fail_errno(error, "%s", path);
	if (S_ISLNK(status.st_mode) && stat(path, &status) == 0 && !moj_may_reach(top, path))
		return walk->fd < 0 || fail_with(error, ERROR_PROBLEM,
		                                 "%s leads out of the problem, so workers cannot have it", path);
	if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
		return TRUE;
	if (depth > TREE_MAX_DEPTH || ++walk->entries > PACKAGE_MAX_ENTRIES)
		return fail_with(error, ERROR_PROBLEM, "%s: more than %d files, or %d folders deep", top,
		                 PACKAGE_MAX_ENTRIES, TREE_MAX_DEPTH);
	return (*name == '\0' || walk->visit(walk, name, path, &status, error)) &&
	       (!S_ISDIR(status.st_mode) || walk_folder(walk, name, path, depth, error));
}

static gboolean has_program_checker(const Problem *problem)
{
	for (guint i = 0; i < problem->checkers->len; i++)
		if (((const Checker *)problem->checkers->pdata[i])->function == NULL)
			return TRUE;
	return FALSE;
}

static gboolean walk_data(Walk *walk, const Data *data, GHashTable *seen, GError **error)
{
	if (data->path == NULL || !g_hash_table_add(seen, data->path))
		return TRUE;
	if (!path_is_within(data->path, walk->problem->directory))
		return fail_with(error, ERROR_PROBLEM, "%s lies outside its problem", data->path);
	return walk_from(walk, data->path + strlen(walk->problem->directory) + 1, 0, error);
}

/* A lone suite shares its folder with other problems. It needs only the files it names, unless a script may read
 * any. */
static gboolean walk_edition(Walk *walk, const Edition *edition, GError **error)
{
	const Problem *problem = walk->problem = edition->problem;
	const char *entry = package_entry(edition);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	gboolean ok;

	if (g_str_equal(entry, ".") || has_program_checker(problem))
		return walk_from(walk, "", 0, error);
	ok = walk_from(walk, entry, 0, error);
	for (guint i = 0; ok && i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		ok = walk_data(walk, &test->input, seen, error) && walk_data(walk, &test->answer, seen, error);
	}
	return ok;
}

static gboolean stamp_file(Walk *walk, const char *name, const char *path [[maybe_unused]],
                           const struct stat *status, GError **error [[maybe_unused]])
{
	const gint64 facts[] = { (gint64)status->st_ino, status->st_size, status->st_ctim.tv_sec,
		                 status->st_ctim.tv_nsec };

	digest_add_text(walk->digest, name);
	digest_add_bytes(walk->digest, facts, sizeof facts);
	return TRUE;
}

char *package_stamp(const Edition *edition, GError **error)
{
	g_autoptr(Digest) digest = digest_new();
	Walk walk = { .visit = stamp_file, .digest = digest, .fd = -1 };

	return walk_edition(&walk, edition, error) ? digest_finish(digest) : NULL;
}

/* Limits that were measured here stay here, wherever a worker has the solutions to measure its own. */
static gboolean is_measured_table(const Problem *problem, const char *name)
{
	if (!g_str_equal(problem->format, "moj") || !(g_str_equal(name, "tl") || g_str_has_prefix(name, "tl.")))
		return FALSE;
	for (guint i = 0; i < problem->solutions->len; i++)
		if (((const Solution *)problem->solutions->pdata[i])->timing == TIMING_LOWER_BOUND)
			return TRUE;
	return FALSE;
}

static la_ssize_t on_write(struct archive *tar [[maybe_unused]], void *data, const void *bytes, size_t size)
{
	Walk *walk = data;

	digest_add_bytes(walk->digest, bytes, size);
	if (walk->fd >= 0 && walk->write_error == NULL)
		file_write_all(walk->fd, bytes, size, &walk->write_error);
	return (la_ssize_t)size;
}

static gboolean pack_bytes(Walk *walk, const char *path, GError **error)
{
	auto_fd int fd = data_open(&(Data){ .path = (char *)path }, error);
	char buffer[64 * 1024];
	ssize_t count;

	if (fd < 0)
		return FALSE;
	while ((count = TEMP_FAILURE_RETRY(read(fd, buffer, sizeof buffer))) > 0)
		archive_write_data(walk->tar, buffer, (size_t)count);
	return count == 0 || fail_errno(error, "%s", path);
}

static gboolean pack_file(Walk *walk, const char *name, const char *path, const struct stat *status, GError **error)
{
	gboolean folder = S_ISDIR(status->st_mode);
	struct archive_entry *entry;
	int written;

	if (is_measured_table(walk->problem, name))
		return TRUE;
	if (walk->fd >= 0 && archive_filter_bytes(walk->tar, 0) + status->st_size > PACKAGE_MAX_BYTES)
		return fail_with(error, ERROR_PROBLEM, "%s: more than %d MiB, which is too large for workers",
		                 walk->problem->directory, (int)(PACKAGE_MAX_BYTES >> 20));
	entry = archive_entry_new();
	archive_entry_set_pathname(entry, name);
	archive_entry_set_mode(entry,
	                       (status->st_mode & S_IFMT) | ((status->st_mode & S_IXUSR) != 0 ? 0755 : 0644));
	archive_entry_set_size(entry, folder ? 0 : status->st_size);
	written = archive_write_header(walk->tar, entry);
	archive_entry_free(entry);
	if (written < ARCHIVE_WARN)
		return fail_with(error, ERROR_PROBLEM, "%s: %s", path, archive_error_string(walk->tar));
	return folder || pack_bytes(walk, path, error);
}

static char *pack(const Edition *edition, int fd, GError **error)
{
	g_autoptr(Digest) digest = digest_new();
	Walk walk = { .visit = pack_file, .digest = digest, .tar = archive_write_new(), .fd = fd };
	gboolean ok;

	archive_write_set_format_gnutar(walk.tar);
	archive_write_open(walk.tar, &walk, NULL, on_write, NULL);
	ok = walk_edition(&walk, edition, error);
	archive_write_free(walk.tar);
	if (walk.write_error == NULL)
		return ok ? digest_finish(digest) : NULL;
	g_propagate_prefixed_error(ok ? error : NULL, walk.write_error, "cannot pack %s: ", edition->path);
	return NULL;
}

static int nameless_file(const char *folder, GError **error)
{
	g_autofree char *path = g_build_filename(folder, "package.XXXXXX", NULL);
	int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);

	if (fd < 0)
		fail_errno(error, "%s", path);
	else
		unlink(path);
	return fd;
}

gboolean package_seal(Edition *edition, const char *folder, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&edition->mutex);

	if (edition->digest != NULL)
		return TRUE;
	if (folder != NULL && (edition->package_fd = nameless_file(folder, error)) < 0)
		return FALSE;
	edition->digest = pack(edition, edition->package_fd, error);
	if (edition->digest == NULL)
		close_fd(&edition->package_fd);
	return edition->digest != NULL;
}
