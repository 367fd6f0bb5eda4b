/* The service's SQLite file. Any thread may borrow a session; readers never wait for the writer. */
#pragma once

#include <glib.h>

typedef struct Database Database;
typedef struct Session Session;

/* Makes the folder and the file if need be. A newer schema is ERROR_USAGE. It stays open until the process ends. */
Database *database_open(const char *folder, GError **error);
/* Whether it can be written. After a failed write, this tries another. */
gboolean database_is_well(Database *database);

typedef enum {
	SESSION_READ,
	SESSION_WRITE, /* on disk once committed */
	SESSION_NOTE,  /* a write that a power cut may undo */
} SessionKind;

/* One transaction. After its first failure all calls do nothing, and session_commit() reports that failure. */
Session *session_begin(Database *database, SessionKind kind);
gboolean session_commit(Session *session, GError **error);
/* Undoes what was not committed. */
void session_free(Session *session);

/*
 * Runs a statement, which must be a literal, and says whether it gave a row. `types` has a letter for each
 * parameter: i for gint64, d for double (NAN is NULL), t for a text or NULL, b for GBytes.
 */
gboolean session_run(Session *session, const char *sql, const char *types, ...);
gboolean session_next(Session *session);
/* Columns of the current row. A text lasts until the next row. */
gint64 session_integer(Session *session, int column);
const char *session_text(Session *session, int column);
GBytes *session_bytes(Session *session, int column);

/* Times are kept in milliseconds since the epoch. */
gint64 database_now(void);

extern const char database_schema[];
#define SCHEMA_VERSION 1

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)
