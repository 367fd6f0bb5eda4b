#pragma once

#include <glib.h>

/* The largest file of settings that is read. */
#define TEXT_MAX_BYTES ((gsize)16 * 1024 * 1024)

/*
 * Reads a file that a person wrote, without its byte-order mark and with LF for CRLF. A NUL byte,
 * as in UTF-16, is an error that names the cause. Every error is ERROR_PROBLEM. Never for test data.
 */
char *text_read(const char *path, GError **error);
