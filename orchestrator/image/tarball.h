/* Looks into a tar without unpacking it. */
#pragma once

#include <glib.h>

#define IMAGE_MAX_BYTES ((gint64)16 * 1024 * 1024 * 1024)
#define IMAGE_MAX_ENTRIES 2000000
#define IMAGE_MAX_LAYERS 128

typedef struct {
	gint64 bytes, entries;
	gboolean compressed, has_docker_manifest, has_oci_layout;
} Survey;

/* Adds to *survey. More than an image may hold is ERROR_PROBLEM. */
gboolean tarball_survey(const char *path, Survey *survey, GError **error);
gboolean tarball_decompress(const char *path, const char *to, GError **error);
