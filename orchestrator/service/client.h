/* The API, from a caller's side. */
#pragma once

#include "service/values.h"

typedef struct {
	const char *url, *token;
	const char *authority; /* a file of certificates to trust; may be NULL */
	void *handle;
	gboolean reached;
} Remote;

/*
 * GET, or POST if there is a body. While the server is away or busy, it tries again for up to a minute, which an
 * idempotency key makes safe. A refusal has the server's message.
 */
cJSON *remote_call(Remote *remote, const char *path, const char *body, const char *key, GError **error);
