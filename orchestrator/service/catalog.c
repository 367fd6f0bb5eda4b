#include "service/catalog.h"

#include "box/files.h"
#include "model/error.h"
#include "report/statement.h"
#include "service/package.h"
#include "service/values.h"

#include <errno.h>
#include <fcntl.h>

#define SUITE_SUFFIX ".json"

typedef struct {
	GMutex mutex;
	Edition *edition; /* or else `failure` */
	GError *failure;
	char *stamp;
	gint64 checked_at_us;

	GMutex rendering;
	Edition *rendered; /* the one that `statement` is of */
	char *statement;
} Shelf;

struct Catalog {
	char *folder;
	GMutex mutex;
	GHashTable *shelves; /* by name; none is ever removed */
};

Catalog *catalog_new(const char *folder, GError **error)
{
	g_autofree char *resolved = realpath(folder, NULL);
	g_autoptr(GDir) listing = resolved != NULL ? g_dir_open(resolved, 0, NULL) : NULL;
	Catalog *catalog;

	if (listing == NULL) {
		fail_with(error, ERROR_USAGE, "%s: %s", folder, g_strerror(errno));
		return NULL;
	}
	catalog = g_new0(Catalog, 1);
	catalog->folder = g_steal_pointer(&resolved);
	catalog->shelves = g_hash_table_new(g_str_hash, g_str_equal);
	return catalog;
}

static char *path_of(const Catalog *catalog, const char *name)
{
	g_autofree char *folder = g_build_filename(catalog->folder, name, NULL);
	g_autofree char *suite = g_strconcat(folder, SUITE_SUFFIX, NULL);

	if (!name_is_plain(name))
		return NULL;
	if (g_file_test(suite, G_FILE_TEST_IS_REGULAR))
		return g_steal_pointer(&suite);
	return g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&folder) : NULL;
}

GPtrArray *catalog_names(Catalog *catalog, GError **error)
{
	GPtrArray *names = folder_list(AT_FDCWD, catalog->folder, error);

	for (guint i = names != NULL ? names->len : 0; i-- > 0;) {
		char *name = names->pdata[i];
		g_autofree char *listed = g_build_filename(catalog->folder, name, NULL);
		g_autofree char *path = NULL;

		if (g_str_has_suffix(name, SUITE_SUFFIX) && !g_file_test(listed, G_FILE_TEST_IS_DIR))
			name[strlen(name) - strlen(SUITE_SUFFIX)] = '\0';
		path = path_of(catalog, name);
		if (g_strcmp0(path, listed) != 0)
			g_ptr_array_remove_index(names, i);
	}
	return names;
}

static Shelf *shelf_of(Catalog *catalog, const char *name)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&catalog->mutex);
	Shelf *shelf = g_hash_table_lookup(catalog->shelves, name);

	if (shelf == NULL)
		g_hash_table_insert(catalog->shelves, g_strdup(name), shelf = g_new0(Shelf, 1));
	return shelf;
}

static void refresh(Shelf *shelf, const char *path)
{
	g_autofree char *before = shelf->edition != NULL ? package_stamp(shelf->edition, NULL) : NULL;
	g_autoptr(GError) earlier = g_steal_pointer(&shelf->failure);

	shelf->checked_at_us = g_get_monotonic_time();
	if (before != NULL && g_strcmp0(before, shelf->stamp) == 0 && g_str_equal(path, shelf->edition->path))
		return;
	g_clear_pointer(&shelf->edition, edition_unref);
	g_clear_pointer(&shelf->stamp, g_free);
	shelf->edition = edition_load(path, &shelf->failure);
	/* The stamp from before loading, so that a change made meanwhile is seen next time. */
	if (shelf->edition != NULL)
		shelf->stamp = before != NULL ? g_steal_pointer(&before) : package_stamp(shelf->edition, NULL);
	else if (earlier == NULL || !g_str_equal(earlier->message, shelf->failure->message))
		g_warning("%s", shelf->failure->message);
}

Edition *catalog_find(Catalog *catalog, const char *name, int trust_s, GError **error)
{
	g_autofree char *listed = path_of(catalog, name);
	g_autofree char *path = listed != NULL ? realpath(listed, NULL) : NULL;
	Shelf *shelf = path != NULL ? shelf_of(catalog, name) : NULL;
	g_autoptr(GMutexLocker) locker = NULL;

	if (shelf == NULL) {
		fail_with(error, ERROR_USAGE, "there is no such problem");
		return NULL;
	}
	locker = g_mutex_locker_new(&shelf->mutex);
	if (shelf->checked_at_us == 0 ||
	    g_get_monotonic_time() - shelf->checked_at_us >= (gint64)trust_s * G_USEC_PER_SEC)
		refresh(shelf, path);
	if (shelf->edition != NULL)
		return edition_ref(shelf->edition);
	fail_with(error, error_is_passing(shelf->failure) ? ERROR_HOST : ERROR_PROBLEM, "%s",
	          shelf->failure->message);
	return NULL;
}

char *catalog_statement(Catalog *catalog, const char *name, const Edition *edition)
{
	Shelf *shelf = shelf_of(catalog, name);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->rendering);
	g_autoptr(Statement) statement = NULL;
	g_autoptr(GError) error = NULL;

	if (shelf->rendered == edition)
		return g_strdup(shelf->statement);
	statement = statement_of_problem(edition->problem, &error);
	if (statement == NULL && error_is_passing(error)) {
		g_warning("%s: %s", name, error->message);
		return NULL;
	}
	g_clear_pointer(&shelf->rendered, edition_unref);
	g_free(shelf->statement);
	shelf->rendered = edition_ref((Edition *)edition);
	shelf->statement = statement != NULL ? g_strdup(statement->html) : NULL;
	return g_strdup(shelf->statement);
}
