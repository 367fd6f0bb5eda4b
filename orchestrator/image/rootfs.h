/* From what --rootfs names to a folder that a cage can use as its root. */
#pragma once

#include <glib.h>

/*
 * A plain folder is used in place. An image is unpacked into the store, unless it is there already, and its own
 * variables are set in *variables. `tag` picks one of several images, and may be NULL.
 */
char *rootfs_obtain(const char *source, const char *tag, GStrv *variables, GError **error);
/* Makes the empty folders that a cage mounts on. */
gboolean rootfs_make_mount_points(const char *root, GStrv folders, GError **error);
/* Holds off other changes to the store until the descriptor is closed. */
int rootfs_lock_store(GError **error);
/* With that lock: removes whatever in the store is not among the paths in `used`. */
void rootfs_sweep(GHashTable *used);
