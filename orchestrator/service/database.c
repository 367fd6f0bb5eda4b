#include "service/database.h"

#include "box/files.h"
#include "model/error.h"

#include <fcntl.h>
#include <sqlite3.h>

#define READERS 4
#define BUSY_MS 10000
#define APPLICATION_ID 0x63616765 /* "cage" */

struct Database {
	char *path;
	GAsyncQueue *readers, *writer; /* idle sessions */
	gint write_failed;
};

struct Session {
	Database *database;
	GAsyncQueue *home;
	sqlite3 *connection;
	GHashTable *statements; /* by the address of their text */
	sqlite3_stmt *current;
	GError *error;
	SessionKind kind;
};

gint64 database_now(void)
{
	return g_get_real_time() / 1000;
}

static gboolean check(Session *session, int status)
{
	if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE && session->error == NULL)
		fail_with(&session->error, ERROR_HOST, "%s: %s", session->database->path,
		          sqlite3_errmsg(session->connection));
	return session->error == NULL;
}

static void execute(Session *session, const char *sql)
{
	if (session->current != NULL) {
		sqlite3_reset(session->current);
		sqlite3_clear_bindings(g_steal_pointer(&session->current));
	}
	if (sql != NULL && session->error == NULL)
		check(session, sqlite3_exec(session->connection, sql, NULL, NULL, NULL));
}

static int bind_bytes(sqlite3_stmt *statement, int index, GBytes *bytes)
{
	gsize size;
	const void *data = g_bytes_get_data(bytes, &size);

	return sqlite3_bind_blob64(statement, index, size > 0 ? data : "", size, SQLITE_STATIC);
}

static int bind(sqlite3_stmt *statement, int index, char type, va_list *arguments)
{
	switch (type) {
	case 'i':
		return sqlite3_bind_int64(statement, index, va_arg(*arguments, gint64));
	case 'd':
		return sqlite3_bind_double(statement, index, va_arg(*arguments, double));
	case 't':
		return sqlite3_bind_text(statement, index, va_arg(*arguments, const char *), -1, SQLITE_STATIC);
	default:
		return bind_bytes(statement, index, va_arg(*arguments, GBytes *));
	}
}

gboolean session_run(Session *session, const char *sql, const char *types, ...)
{
	sqlite3_stmt *statement = g_hash_table_lookup(session->statements, sql);
	va_list arguments;

	execute(session, NULL);
	if (session->error != NULL ||
	    (statement == NULL &&
	     !check(session, sqlite3_prepare_v2(session->connection, sql, -1, &statement, NULL))))
		return FALSE;
	g_hash_table_insert(session->statements, (gpointer)sql, statement);
	session->current = statement;
	va_start(arguments, types);
	for (int i = 0; types[i] != '\0'; i++)
		check(session, bind(statement, i + 1, types[i], &arguments));
	va_end(arguments);
	return session_next(session);
}

gboolean session_next(Session *session)
{
	int status = session->error == NULL ? sqlite3_step(session->current) : SQLITE_DONE;

	return check(session, status) && status == SQLITE_ROW;
}

gint64 session_integer(Session *session, int column)
{
	return sqlite3_column_int64(session->current, column);
}

const char *session_text(Session *session, int column)
{
	return (const char *)sqlite3_column_text(session->current, column);
}

GBytes *session_bytes(Session *session, int column)
{
	const void *data = sqlite3_column_blob(session->current, column);

	return g_bytes_new(data, (gsize)sqlite3_column_bytes(session->current, column));
}

Session *session_begin(Database *database, SessionKind kind)
{
	static const char *const openings[] = {
		[SESSION_READ] = "BEGIN",
		[SESSION_WRITE] = "PRAGMA synchronous = FULL; BEGIN IMMEDIATE",
		[SESSION_NOTE] = "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
	};
	Session *session = g_async_queue_pop(kind == SESSION_READ ? database->readers : database->writer);

	session->kind = kind;
	execute(session, openings[kind]);
	return session;
}

gboolean session_commit(Session *session, GError **error)
{
	execute(session, "COMMIT");
	if (session->kind != SESSION_READ && session->error != NULL)
		g_atomic_int_set(&session->database->write_failed, TRUE);
	if (session->error == NULL)
		return TRUE;
	g_propagate_error(error, g_steal_pointer(&session->error));
	return FALSE;
}

void session_free(Session *session)
{
	g_clear_error(&session->error);
	execute(session, sqlite3_get_autocommit(session->connection) ? NULL : "ROLLBACK");
	g_clear_error(&session->error);
	g_async_queue_push(session->home, session);
}

static void stamp(Session *session)
{
	execute(session, "PRAGMA user_version = " G_STRINGIFY(SCHEMA_VERSION));
	execute(session, "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID));
}

gboolean database_is_well(Database *database)
{
	g_autoptr(Session) session = NULL;

	if (!g_atomic_int_compare_and_exchange(&database->write_failed, TRUE, FALSE))
		return TRUE;
	session = session_begin(database, SESSION_WRITE);
	stamp(session);
	return session_commit(session, NULL);
}

static gboolean add_session(Database *database, GAsyncQueue *home, GError **error)
{
	Session *session = g_new0(Session, 1);

	*session = (Session){ .database = database, .home = home, .statements = g_hash_table_new(NULL, NULL) };
	g_async_queue_push(home, session);
	if (check(session, sqlite3_open_v2(database->path, &session->connection,
	                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL)))
		sqlite3_busy_timeout(session->connection, BUSY_MS);
	execute(session, "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY");
	if (session->error == NULL)
		return TRUE;
	g_propagate_error(error, g_steal_pointer(&session->error));
	return FALSE;
}

static gint64 number_of(Session *session, const char *sql)
{
	return session_run(session, sql, "") ? session_integer(session, 0) : 0;
}

static gboolean settle_schema(Database *database, GError **error)
{
	g_autoptr(Session) session = session_begin(database, SESSION_WRITE);
	gint64 version = number_of(session, "PRAGMA user_version");

	if (number_of(session, "SELECT count(*) FROM sqlite_schema") == 0) {
		execute(session, database_schema);
		stamp(session);
	} else if (number_of(session, "PRAGMA application_id") != APPLICATION_ID) {
		return fail_with(error, ERROR_USAGE, "%s is not a database of cagejudge", database->path);
	} else if (version > SCHEMA_VERSION) {
		return fail_with(error, ERROR_USAGE,
		                 "%s has schema version %" G_GINT64_FORMAT
		                 ", and this cagejudge knows only up to %d; "
		                 "run the newer cagejudge that wrote it",
		                 database->path, version, SCHEMA_VERSION);
	}
	execute(session, "COMMIT; PRAGMA journal_mode = WAL; BEGIN");
	return session_commit(session, error);
}

/* SQLite would let everyone read a file that it makes. Its other files take this one's mode. */
static gboolean make_private_file(const char *folder, const char *path, GError **error)
{
	auto_fd int fd =
		g_mkdir_with_parents(folder, 0700) == 0 ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;

	return fd >= 0 || fail_errno(error, "%s", path);
}

Database *database_open(const char *folder, GError **error)
{
	Database *database = g_new0(Database, 1);

	*database = (Database){ .path = g_build_filename(folder, "cagejudge.db", NULL),
		                .readers = g_async_queue_new(),
		                .writer = g_async_queue_new() };
	if (!make_private_file(folder, database->path, error) || !add_session(database, database->writer, error) ||
	    !settle_schema(database, error))
		return NULL;
	for (int i = 0; i < READERS; i++)
		if (!add_session(database, database->readers, error))
			return NULL;
	return database;
}
