#include "box/tree.h"

#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>

/* As a destination, this makes a copy only count. */
#define NOWHERE (-1)
#define OPEN_FLAGS (O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)

typedef struct {
	gboolean from_run, writable;
	TreeSize used, most;
	GString *path; /* of the entry at hand, for messages */
} Copy;

static gboolean copy_entry(Copy *copy, int from, int to_dir, const char *name, guint depth, GError **error);

static gboolean refuse(ErrorCode code, const char *path, const char *why, GError **error)
{
	g_autofree char *shown = g_strescape(path, NULL);

	return fail_with(error, code, "%s: %s", shown, why);
}

static gboolean refuse_entry(const Copy *copy, const char *why, GError **error)
{
	return refuse(copy->from_run ? ERROR_CONTENT : ERROR_PROBLEM, copy->path->str, why, error);
}

static int open_beneath(int dir, const char *name, const char *shown, GError **error)
{
	struct open_how how = { .flags = OPEN_FLAGS,
		                .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS | RESOLVE_NO_XDEV };
	int fd = (int)syscall(SYS_openat2, dir, name, &how, sizeof how);

	if (fd >= 0)
		return fd;
	if (errno == ELOOP)
		refuse(ERROR_CONTENT, shown, "is a symbolic link, or lies behind one", error);
	else if (errno == EXDEV)
		refuse(ERROR_CONTENT, shown, "lies outside the run's folders", error);
	else if (errno == ENXIO)
		refuse(ERROR_CONTENT, shown, "not a regular file or a folder", error);
	else if (errno == ENOENT || errno == ENOTDIR || errno == EACCES || errno == ENAMETOOLONG)
		refuse(ERROR_CONTENT, shown, g_strerror(errno), error);
	else
		refuse(ERROR_HOST, shown, g_strerror(errno), error);
	return -1;
}

static int open_source(const Copy *copy, int dir, const char *name, GError **error)
{
	int fd;

	if (copy->from_run)
		return open_beneath(dir, name, copy->path->str, error);
	fd = openat(dir, name, OPEN_FLAGS);
	if (fd < 0)
		fail_errno(error, "%s", copy->path->str);
	return fd;
}

static mode_t copy_mode(const Copy *copy, gboolean executable)
{
	return (executable ? 0755 : 0644) | (copy->writable ? 0022 : 0);
}

/* A folder that is already there keeps its mode. */
static gboolean make_folder(const Copy *copy, int dir, const char *name, GError **error)
{
	if (mkdirat(dir, name, 0700) == 0 ? fchmodat(dir, name, copy_mode(copy, TRUE), 0) == 0 : errno == EEXIST)
		return TRUE;
	return fail_errno(error, "cannot make %s", name);
}

static gboolean make_parents(const Copy *copy, int dir, const char *name, GError **error)
{
	g_autofree char *parent = g_path_get_dirname(name);

	return faccessat(dir, parent, F_OK, 0) == 0 || strcmp(parent, name) == 0 ||
	       (make_parents(copy, dir, parent, error) && make_folder(copy, dir, parent, error));
}

static int create_file(int dir, const char *name, mode_t mode, GError **error)
{
	const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
	auto_fd int fd = openat(dir, name, flags, 0600);

	if (fd < 0 && errno == EEXIST && unlinkat(dir, name, 0) == 0)
		fd = openat(dir, name, flags, 0600);
	if (fd < 0 || fchmod(fd, mode) < 0) {
		fail_errno(error, "cannot make %s", name);
		return -1;
	}
	return g_steal_fd(&fd);
}

static gboolean copy_file(const Copy *copy, int from, mode_t mode, int to_dir, const char *name, GError **error)
{
	auto_fd int to = create_file(to_dir, name, copy_mode(copy, (mode & 0111) != 0), error);

	if (to >= 0 && file_copy(from, to, error))
		return TRUE;
	g_prefix_error(error, "%s: ", copy->path->str);
	return FALSE;
}

static gboolean copy_child(Copy *copy, int from_dir, int to_dir, const char *name, guint depth, GError **error)
{
	gsize length = copy->path->len;
	auto_fd int from = -1;

	g_string_append_printf(copy->path, "/%s", name);
	from = open_source(copy, from_dir, name, error);
	if (from < 0 || !copy_entry(copy, from, to_dir, name, depth, error))
		return FALSE;
	g_string_truncate(copy->path, length);
	return TRUE;
}

static gboolean copy_folder(Copy *copy, int from, int to_dir, const char *name, guint depth, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;
	auto_fd int to = NOWHERE;

	if (depth >= TREE_MAX_DEPTH)
		return refuse_entry(copy, "folders nest deeper than " G_STRINGIFY(TREE_MAX_DEPTH) " levels", error);
	names = folder_list(from, ".", error);
	if (names == NULL)
		return FALSE;
	if (to_dir != NOWHERE) {
		if (!make_folder(copy, to_dir, name, error))
			return FALSE;
		to = openat(to_dir, name, O_PATH | O_DIRECTORY | O_CLOEXEC | (depth > 0 ? O_NOFOLLOW : 0));
		if (to < 0)
			return fail_errno(error, "cannot copy %s", copy->path->str);
	}
	for (guint i = 0; i < names->len; i++)
		if (!copy_child(copy, from, to, names->pdata[i], depth + 1, error))
			return FALSE;
	return TRUE;
}

static gint64 whole_pages(gint64 bytes)
{
	gint64 page = getpagesize();

	return (bytes + page - 1) / page * page;
}

static gboolean copy_entry(Copy *copy, int from, int to_dir, const char *name, guint depth, GError **error)
{
	struct stat status;

	if (fstat(from, &status) < 0)
		return fail_errno(error, "%s", copy->path->str);
	if (++copy->used.files > copy->most.files)
		return refuse_entry(copy, "too many files to copy", error);
	if (S_ISDIR(status.st_mode))
		return copy_folder(copy, from, to_dir, name, depth, error);
	if (!S_ISREG(status.st_mode))
		return refuse_entry(copy, "not a regular file or a folder", error);
	if (status.st_size > copy->most.bytes - copy->used.bytes)
		return refuse_entry(copy, "too large to copy", error);
	copy->used.bytes += copy->from_run ? status.st_size : whole_pages(status.st_size);
	return to_dir == NOWHERE || copy_file(copy, from, status.st_mode, to_dir, name, error);
}

static gboolean copy_tree(Copy *copy, int from_dir, const char *from, int to_dir, const char *to, GError **error)
{
	g_autoptr(GString) path = g_string_new(from);
	auto_fd int fd = -1;

	copy->path = path;
	fd = open_source(copy, from_dir, from, error);
	return fd >= 0 && (to_dir == NOWHERE || make_parents(copy, to_dir, to, error)) &&
	       copy_entry(copy, fd, to_dir, to, 0, error);
}

static gboolean copy_bytes(const Copy *copy, GBytes *bytes, int to_dir, const char *name, GError **error)
{
	gsize size = 0;
	const void *start = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
	auto_fd int to = -1;

	if (!make_parents(copy, to_dir, name, error))
		return FALSE;
	to = create_file(to_dir, name, copy_mode(copy, FALSE), error);
	return to >= 0 && file_write_all(to, start, size, error);
}

static const TreeSize host_most = { .bytes = G_MAXINT64 / 2, .files = TREE_MAX_FILES };

gboolean tree_copy_in(const Data *from, int to_dir, const char *name, gboolean writable, GError **error)
{
	Copy copy = { .writable = writable, .most = host_most };

	if (from->path == NULL)
		return copy_bytes(&copy, from->bytes, to_dir, name, error);
	return copy_tree(&copy, AT_FDCWD, from->path, to_dir, name, error);
}

gboolean tree_measure(const Data *from, TreeSize *size, GError **error)
{
	Copy copy = { .used = *size, .most = host_most };

	if (from->path == NULL) {
		size->files++;
		size->bytes += from->bytes != NULL ? whole_pages((gint64)g_bytes_get_size(from->bytes)) : 0;
		return TRUE;
	}
	if (!copy_tree(&copy, AT_FDCWD, from->path, NOWHERE, "", error))
		return FALSE;
	*size = copy.used;
	return TRUE;
}

static gboolean link_stays_inside(int dir, const char *name)
{
	char target[PATH_MAX] = "";

	return readlinkat(dir, name, target, sizeof target - 1) > 0 && target[0] != '/' && !strstr(target, "..");
}

/* Sockets and FIFOs work through a read-only mount, and a mount leaves out the mounts beneath it. */
static gboolean is_shareable(int dir, const char *name, guint depth)
{
	g_autoptr(GPtrArray) names = NULL;
	auto_fd int fd = -1;
	struct statx status;

	if (statx(dir, name, AT_SYMLINK_NOFOLLOW, STATX_TYPE | STATX_MODE, &status) < 0)
		return FALSE;
	if (depth > 0 && (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0)
		return FALSE;
	if (S_ISLNK(status.stx_mode))
		return link_stays_inside(dir, name);
	if (S_ISREG(status.stx_mode))
		return (status.stx_mode & S_IROTH) != 0 &&
		       !(status.stx_mode & 0111) == !(status.stx_mode & S_IXOTH);
	if (!S_ISDIR(status.stx_mode) || (status.stx_mode & 0005) != 0005 || depth >= TREE_MAX_DEPTH)
		return FALSE;
	if (depth > 0)
		dir = fd = openat(dir, name, O_PATH | O_DIRECTORY | O_CLOEXEC);
	names = folder_list(dir, ".", NULL);
	for (guint i = 0; names != NULL && i < names->len; i++)
		if (!is_shareable(dir, names->pdata[i], depth + 1))
			return FALSE;
	return names != NULL;
}

gboolean tree_is_shareable(int dir_fd)
{
	return is_shareable(dir_fd, ".", 0);
}

int tree_open_out(int from_dir, const char *name, GError **error)
{
	auto_fd int fd = open_beneath(from_dir, name, name, error);
	struct stat status;

	if (fd >= 0 && (fstat(fd, &status) < 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))) {
		refuse(ERROR_CONTENT, name, "not a regular file or a folder", error);
		return -1;
	}
	return g_steal_fd(&fd);
}

gboolean tree_copy_out(int from_dir, const char *name, const char *to, TreeSize most, GError **error)
{
	Copy trial = { .from_run = TRUE, .most = most }, copy = trial;

	/* The trial leaves the destination untouched by a tree that is refused. */
	return copy_tree(&trial, from_dir, name, NOWHERE, to, error) &&
	       copy_tree(&copy, from_dir, name, AT_FDCWD, to, error);
}
