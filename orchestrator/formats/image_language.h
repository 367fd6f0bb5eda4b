/* The language that an image's variables describe; see cagejudge-image(1). */
#pragma once

#include <glib.h>

/* NAME=value: what holds before the image or its Dockerfile says anything. */
GStrv image_default_variables(void);
/* A variable's value, or NULL if it is unset or empty. */
const char *image_variable(GStrv variables, const char *name);
/* Variables that are not a language, or that hold a bad path, are ERROR_PROBLEM. */
gboolean image_check_variables(GStrv variables, GError **error);
/* The folders that a root must have for those variables, to be mounted on. */
GStrv image_mount_points(GStrv variables);
/* The text of a lang.ini. `root` is NULL for the host's toolchain, and `shell` runs the commands. */
char *image_language_text(const char *name, GStrv variables, const char *root, const char *shell, GError **error);
