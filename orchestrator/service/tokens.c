#include "service/tokens.h"

#include "model/error.h"
#include "service/values.h"

#include <nettle/base16.h>
#include <sys/random.h>

#define TOKEN_BYTES 32

static char *random_token(GError **error)
{
	guint8 bytes[TOKEN_BYTES];
	char hex[BASE16_ENCODE_LENGTH(TOKEN_BYTES)];

	if (getentropy(bytes, sizeof bytes) != 0) {
		fail_errno(error, "cannot get random bytes");
		return NULL;
	}
	base16_encode_update(hex, sizeof bytes, bytes);
	return g_strndup(hex, sizeof hex);
}

static gboolean store(Database *database, const char *user, gboolean admin, const char *token, gint64 *id,
                      GError **error)
{
	g_autofree char *sha256 = sha256_of(token, strlen(token));
	g_autoptr(Session) session = session_begin(database, SESSION_WRITE);

	session_run(session, "INSERT OR IGNORE INTO users (name) VALUES (?)", "t", user);
	if (session_run(session,
	                "INSERT INTO tokens (user_id, role, sha256, created_ms) "
	                "SELECT id, ?, ?, ? FROM users WHERE name = ? RETURNING id",
	                "ttit", admin ? "admin" : "user", sha256, database_now(), user))
		*id = session_integer(session, 0);
	return session_commit(session, error);
}

char *token_add(Database *database, const char *user, gboolean admin, gint64 *id, GError **error)
{
	g_autofree char *token = NULL;

	if (!text_is_plain(user, USER_NAME_MAX)) {
		fail_with(error, ERROR_USAGE, "a user's name is 1 to %d bytes of UTF-8, with no control character",
		          USER_NAME_MAX);
		return NULL;
	}
	token = random_token(error);
	return token != NULL && store(database, user, admin, token, id, error) ? g_steal_pointer(&token) : NULL;
}

/* Only hashes are compared, so the time that this takes tells nothing of any token. */
gboolean token_identify(Database *database, const char *token, Caller *caller, GError **error)
{
	g_autofree char *sha256 = sha256_of(token, strlen(token));
	g_autoptr(Session) session = session_begin(database, SESSION_READ);

	*caller = (Caller){};
	if (session_run(
		    session,
		    "SELECT user_id, tokens.id, role = 'admin', name FROM tokens JOIN users ON users.id = user_id "
		    "WHERE sha256 = ? AND revoked_ms IS NULL",
		    "t", sha256)) {
		caller->user_id = session_integer(session, 0);
		caller->token_id = session_integer(session, 1);
		caller->admin = session_integer(session, 2) != 0;
		g_strlcpy(caller->name, session_text(session, 3), sizeof caller->name);
	}
	return session_commit(session, error);
}

gboolean token_revoke(Database *database, gint64 id, const char *user, GError **error)
{
	g_autoptr(Session) session = session_begin(database, SESSION_WRITE);
	gboolean found = session_run(session,
	                             "UPDATE tokens SET revoked_ms = coalesce(revoked_ms, ?) "
	                             "WHERE id = ? OR user_id = (SELECT id FROM users WHERE name = ?) RETURNING id",
	                             "iit", database_now(), id, user);

	return session_commit(session, error) &&
	       (found || fail_with(error, ERROR_USAGE, "no such token; 'cagejudge token list' shows them"));
}

cJSON *tokens_list(Database *database, GError **error)
{
	g_autoptr(cJSON) list = cJSON_CreateArray();
	g_autoptr(Session) session = session_begin(database, SESSION_READ);
	gboolean more = session_run(session,
	                            "SELECT tokens.id, name, role, created_ms, revoked_ms "
	                            "FROM tokens JOIN users ON users.id = user_id ORDER BY tokens.id",
	                            "");

	for (; more; more = session_next(session)) {
		cJSON *token = json_append_object(list);

		json_add_number(token, "id", (double)session_integer(session, 0));
		json_add_text(token, "user", session_text(session, 1));
		json_add_text(token, "role", session_text(session, 2));
		json_add_time(token, "created_at", session_integer(session, 3));
		json_add_time(token, "revoked_at", session_integer(session, 4));
	}
	return session_commit(session, error) ? g_steal_pointer(&list) : NULL;
}
