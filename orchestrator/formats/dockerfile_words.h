/* Quotes and variables in a Dockerfile's instruction. */
#pragma once

#include <glib.h>

#define DOCKERFILE_VALUE_MAX_BYTES (64 * 1024)

typedef struct {
	GStrv environment, arguments; /* ENV hides ARG */
} Scope;

/* Expands the text at *at, up to its end or, with `one_word`, an unquoted blank, and moves *at there. */
char *dockerfile_expand(const char **at, gboolean one_word, const Scope *scope, GError **error);
