/* Plain files and descriptors on the host. */
#pragma once

#include "model/data.h"

#include <unistd.h>

static inline void close_fd(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

#define auto_fd __attribute__((cleanup(close_fd)))

/* Opens a regular file for reading, or makes a memory file of inline bytes. Returns -1 on failure. */
int data_open(const Data *data, GError **error);
/* Up to `most` bytes from its start. A NUL follows them. */
GBytes *data_read(const Data *data, gsize most, GError **error);
int memory_file_new(GError **error);
gint64 file_size(int fd);
gboolean file_write_all(int fd, const void *bytes, gsize size, GError **error);
/* Up to `most` bytes from `offset`, whatever the descriptor's position. A NUL follows them. */
GBytes *file_read(int fd, gint64 offset, gsize most, GError **error);
/* Appends the whole of `from` at the position of `to`. */
gboolean file_copy(int from, int to, GError **error);
/* Creates or overwrites a file. For one that must appear whole or not at all, use file_publish(). */
gboolean file_put(int dir_fd, const char *name, const void *bytes, gsize size, GError **error);
gboolean file_publish(const char *path, const void *bytes, gsize size, GError **error);

/* Whether a path is the folder or lies beneath it, going by their names alone. */
gboolean path_is_within(const char *path, const char *folder);
/* The names in a folder, in byte order, without "." and "..". */
GPtrArray *folder_list(int dir_fd, const char *path, GError **error);
/* Renames all that is in one folder into another. */
gboolean folder_move_contents(const char *from, const char *to, GError **error);
/* Removes a file or a whole tree, following no link. */
void folder_remove(const char *path);
