/* SHA-256 of texts, files and trees, for checksums and for the keys of caches. */
#pragma once

#include "model/data.h"

typedef struct Digest Digest;

Digest *digest_new(void);
void digest_free(Digest *digest);

/* For keys. Each piece is marked off from the next, so "ab", "c" differs from "a", "bc". NULL is a piece too. */
void digest_add_text(Digest *digest, const char *text);
/* A list, with its end marked. NULL is an empty one. */
void digest_add_words(Digest *digest, GStrv words);
/* A file, inline bytes, or a folder with its names; links are followed. Of modes, only "executable" counts. */
gboolean digest_add_data(Digest *digest, const Data *data, GError **error);
/* The same for a package: what its links share is read once, and what lies outside it is not read. */
gboolean digest_add_package(Digest *digest, const char *path, GError **error);

/* For a stream that someone else defined: these add the bytes and nothing more. */
void digest_add_bytes(Digest *digest, const void *bytes, gsize size);
gboolean digest_add_file_bytes(Digest *digest, const char *path, GError **error);

/* 64 hex digits. The digest starts afresh. */
char *digest_finish(Digest *digest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Digest, digest_free)
