#pragma once

#include "model/problem.h"

/* The largest file of settings that is read. */
#define TEXT_MAX_BYTES ((gsize)16 * 1024 * 1024)

/*
 * Reads a file that a person wrote, without its byte-order mark and with LF for CRLF. A NUL byte,
 * as in UTF-16, is an error that names the cause. Every error is ERROR_PROBLEM. Never for test data.
 */
char *text_read(const char *path, GError **error);
/* The same file as it is. A NUL follows the bytes. */
GBytes *text_read_bytes(const char *path, GError **error);

/* The byte-order mark that test data starts with: "UTF-8", "UTF-16" or NULL. */
const char *text_mark(const Data *data);
const char *text_mark_of(int fd);

/*
 * For a test that a submission failed. FALSE, with ERROR_PROBLEM, if a byte-order mark in its data could fail a
 * right solution too. Built-in checkers pass over UTF-8's mark in an answer.
 */
gboolean text_vet_test(const Test *test, const Checker *checker, GError **error);
