#pragma once

#include "model/problem.h"

/* The largest file of settings that is read. */
#define TEXT_MAX_BYTES ((gsize)16 * 1024 * 1024)
#define TEXT_UTF8_MARK "\xef\xbb\xbf"

/* In place, drops a byte-order mark and makes every line end LF. A lone CR ends lines only where no LF does. */
char *text_make_plain(char *text);

/*
 * Reads a file that a person wrote, and makes it plain. A NUL byte, as in UTF-16, is an error that names the cause.
 * Every error is ERROR_PROBLEM. Never for test data.
 */
char *text_read(const char *path, GError **error);
/* The same, with spaces for the no-break spaces that come with text copied from a web page. */
char *text_read_settings(const char *path, GError **error);
/* The same file as it is. A NUL follows the bytes. */
GBytes *text_read_bytes(const char *path, GError **error);

/* The byte-order mark that test data starts with: "UTF-8", "UTF-16" or NULL. */
const char *text_mark(const Data *data);
const char *text_mark_of(int fd);
/* Whether its first line ends in CRLF. */
gboolean text_has_crlf(const Data *data);

/*
 * For a test that a submission failed. FALSE, with ERROR_PROBLEM, if a byte-order mark in its data could fail a
 * right solution too. Built-in checkers pass over UTF-8's mark in an answer.
 */
gboolean text_vet_test(const Test *test, const Checker *checker, GError **error);
