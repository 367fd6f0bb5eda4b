#include "box/files.h"

#include "model/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

int memory_file_new(GError **error)
{
	int fd = memfd_create("data", MFD_CLOEXEC | MFD_ALLOW_SEALING);

	if (fd < 0)
		fail_errno(error, "cannot make a memory file");
	return fd;
}

static int open_inline(GBytes *bytes, GError **error)
{
	auto_fd int fd = memory_file_new(error);
	gsize size = 0;
	const void *start = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

	if (fd < 0 || !file_write_all(fd, start, size, error))
		return -1;
	lseek(fd, 0, SEEK_SET);
	return g_steal_fd(&fd);
}

int data_open(const Data *data, GError **error)
{
	auto_fd int fd = -1;
	struct stat status;

	if (data->path == NULL)
		return open_inline(data->bytes, error);
	/* O_NONBLOCK keeps a FIFO from stalling us, and means nothing to a regular file. */
	fd = open(data->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0 || fstat(fd, &status) < 0) {
		fail_errno(error, "%s", data->path);
		return -1;
	}
	if (!S_ISREG(status.st_mode)) {
		fail_with(error, ERROR_PROBLEM, "%s: not a regular file", data->path);
		return -1;
	}
	return g_steal_fd(&fd);
}

gint64 file_size(int fd)
{
	struct stat status;

	return fstat(fd, &status) == 0 ? status.st_size : 0;
}

gboolean file_write_all(int fd, const void *bytes, gsize size, GError **error)
{
	for (gsize done = 0; done < size;) {
		ssize_t count = TEMP_FAILURE_RETRY(write(fd, (const char *)bytes + done, size - done));

		if (count < 0)
			return fail_errno(error, "cannot write");
		done += (gsize)count;
	}
	return TRUE;
}

GBytes *file_read(int fd, gint64 offset, gsize most, GError **error)
{
	gint64 left = file_size(fd) - offset;
	gsize size = MIN(most, (gsize)MAX(left, 0)), done = 0;
	g_autofree char *buffer = g_malloc(size + 1);

	while (done < size) {
		ssize_t count = pread(fd, buffer + done, size - done, offset + (off_t)done);

		if (count < 0) {
			fail_errno(error, "cannot read");
			return NULL;
		}
		if (count == 0)
			break;
		done += (gsize)count;
	}
	buffer[done] = '\0';
	return g_bytes_new_take(g_steal_pointer(&buffer), done);
}

GBytes *data_read(const Data *data, gsize most, GError **error)
{
	auto_fd int fd = data_open(data, error);

	return fd >= 0 ? file_read(fd, 0, most, error) : NULL;
}

gboolean file_copy(int from, int to, GError **error)
{
	off_t offset = 0;
	ssize_t count;

	do
		count = TEMP_FAILURE_RETRY(sendfile(to, from, &offset, (size_t)1 << 30));
	while (count > 0);
	return count == 0 || fail_errno(error, "cannot copy");
}

gboolean file_put(int dir_fd, const char *name, const void *bytes, gsize size, GError **error)
{
	auto_fd int fd = openat(dir_fd, name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);

	if (fd < 0)
		return fail_errno(error, "%s", name);
	if (file_write_all(fd, bytes, size, error))
		return TRUE;
	g_prefix_error(error, "%s: ", name);
	return FALSE;
}

gboolean file_publish(const char *path, const void *bytes, gsize size, GError **error)
{
	g_autoptr(GError) cause = NULL;

	return g_file_set_contents(path, bytes, (gssize)size, &cause) ||
	       fail_with(error, ERROR_HOST, "%s", cause->message);
}

gboolean path_is_within(const char *path, const char *folder)
{
	gsize length = strlen(folder);

	return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

static int compare_names(gconstpointer a, gconstpointer b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *folder_list(int dir_fd, const char *path, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	int fd = openat(dir_fd, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), cause;
	DIR *folder = fd >= 0 ? fdopendir(fd) : NULL;
	const struct dirent *entry;

	if (folder == NULL) {
		fail_errno(error, "%s", path);
		close_fd(&fd);
		return NULL;
	}
	for (errno = 0; (entry = readdir(folder)) != NULL; errno = 0)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			g_ptr_array_add(names, g_strdup(entry->d_name));
	cause = errno;
	closedir(folder);
	if (cause != 0) {
		fail_with(error, ERROR_HOST, "%s: %s", path, g_strerror(cause));
		return NULL;
	}
	g_ptr_array_sort(names, compare_names);
	return g_steal_pointer(&names);
}

gboolean folder_move_contents(const char *from, const char *to, GError **error)
{
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, from, error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *old = g_build_filename(from, names->pdata[i], NULL);
		g_autofree char *new = g_build_filename(to, names->pdata[i], NULL);

		if (rename(old, new) != 0)
			return fail_errno(error, "%s", new);
	}
	return names != NULL;
}

static int remove_entry(const char *path, const struct stat *status [[maybe_unused]], int kind [[maybe_unused]],
                        struct FTW *position [[maybe_unused]])
{
	(void)remove(path);
	return 0;
}

void folder_remove(const char *path)
{
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
