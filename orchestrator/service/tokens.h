/* Who may call the service. Only a token's SHA-256 is stored. */
#pragma once

#include "service/database.h"

#include <cJSON.h>

#define USER_NAME_MAX 100

typedef struct {
	gint64 user_id, token_id; /* 0 for nobody */
	char name[USER_NAME_MAX + 1];
	gboolean admin;
} Caller;

/* Returns the token, which can never be had again. The user is made if need be. */
char *token_add(Database *database, const char *user, gboolean admin, gint64 *id, GError **error);
/* A wrong or revoked token is no error: it names nobody. */
gboolean token_identify(Database *database, const char *token, Caller *caller, GError **error);
/* The token of that id, or else all of the user's. To match none is ERROR_USAGE. */
gboolean token_revoke(Database *database, gint64 id, const char *user, GError **error);
/* An array of {id, user, role, created_at, revoked_at}. */
cJSON *tokens_list(Database *database, GError **error);
