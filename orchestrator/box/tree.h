/* Copies of whole trees. Copies belong to the caller and have fixed modes; only "executable" carries over. */
#pragma once

#include "box/files.h"

#define TREE_MAX_DEPTH 32
#define TREE_MAX_FILES 1000000

typedef struct {
	gint64 bytes, files;
} TreeSize;

/*
 * Copies a file or folder of the host, or inline bytes, to `name` beneath `to_dir`. Folders merge,
 * files are replaced, and links are followed. With `writable`, a run may change the copy.
 */
gboolean tree_copy_in(const Data *from, int to_dir, const char *name, gboolean writable, GError **error);
/* Adds to *size what that copy takes on a tmpfs. */
gboolean tree_measure(const Data *from, TreeSize *size, GError **error);
/* Whether a run that had this open folder mounted would find in it just what it would find in a copy. */
gboolean tree_is_shareable(int dir_fd);

/* Opens what a run left at `name`. A link, a special file or a mount on the way is ERROR_CONTENT. */
int tree_open_out(int from_dir, const char *name, GError **error);
/* Copies what a run left at `name` to the host path `to`. More than `most`, or an odd file, is ERROR_CONTENT. */
gboolean tree_copy_out(int from_dir, const char *name, const char *to, TreeSize most, GError **error);
