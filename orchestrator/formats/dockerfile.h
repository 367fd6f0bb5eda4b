/* The variables that a Dockerfile sets. Nothing in it is ever run. */
#pragma once

#include <glib.h>

#define DOCKERFILE_MAX_BYTES ((gsize)1024 * 1024)

/*
 * The environment of the last stage, as NAME=value, starting from `base`. `text` has LF line ends.
 * Errors are ERROR_PROBLEM, and give `path` and the line.
 */
GStrv dockerfile_parse(const char *text, const char *path, GStrv base, GError **error);
GStrv dockerfile_read(const char *path, GStrv base, GError **error);
