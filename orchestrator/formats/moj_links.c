#include "formats/moj_links.h"

#include "box/files.h"
#include "box/tree.h"
#include "model/error.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DIR, closedir)

typedef struct {
	const char *package;
	GHashTable *seen; /* resolved paths, so that a ring of links ends */
} Walk;

static gboolean folder_holds(const char *folder, const char *resolved)
{
	g_autofree char *top = realpath(folder, NULL);

	return top != NULL && (path_is_within(resolved, top) || g_str_equal(top, "/"));
}

static gboolean may_reach_resolved(const char *package, const char *resolved)
{
	const char *variable = g_getenv(MOJ_TRUSTED_VARIABLE);
	g_auto(GStrv) trusted = g_strsplit(variable != NULL ? variable : "", ":", -1);

	for (char **folder = trusted; *folder != NULL; folder++)
		if (folder_holds(*folder, resolved))
			return TRUE;
	return folder_holds(package, resolved);
}

gboolean moj_may_reach(const char *package, const char *path)
{
	g_autofree char *resolved = realpath(path, NULL);

	return resolved != NULL && may_reach_resolved(package, resolved);
}

static gboolean check_path(const Walk *walk, const char *path, int depth, GError **error);

/* Regular files are told by the listing alone, so a folder of tests costs no call for each. */
static gboolean check_folder(const Walk *walk, const char *path, int depth, GError **error)
{
	g_autoptr(DIR) folder = opendir(path);
	const struct dirent *entry;

	if (folder == NULL)
		return errno == ENOTDIR || fail_with(error, ERROR_PROBLEM, "%s: %s", path, g_strerror(errno));
	if (depth > TREE_MAX_DEPTH)
		return fail_with(error, ERROR_PROBLEM, "%s: more than %d folders deep", path, TREE_MAX_DEPTH);
	while ((entry = readdir(folder)) != NULL) {
		g_autofree char *child = NULL;

		if (entry->d_type == DT_REG || g_str_equal(entry->d_name, ".") || g_str_equal(entry->d_name, ".."))
			continue;
		child = g_build_filename(path, entry->d_name, NULL);
		if (!check_path(walk, child, depth + 1, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean check_path(const Walk *walk, const char *path, int depth, GError **error)
{
	char *resolved = realpath(path, NULL);

	/* A path that is too long to resolve can still be opened, so only a dead end is let through. */
	if (resolved == NULL)
		return errno == ENOENT || errno == ENOTDIR || errno == ELOOP ||
		       fail_with(error, ERROR_PROBLEM, "%s: %s", path, g_strerror(errno));
	if (!g_hash_table_add(walk->seen, resolved))
		return TRUE;
	if (!may_reach_resolved(walk->package, resolved))
		return fail_with(
			error, ERROR_PROBLEM,
			"%s leads out of the package through a link; copy its target in, or have the judge's "
			"operator name the target's folder in " MOJ_TRUSTED_VARIABLE,
			path);
	return !g_file_test(path, G_FILE_TEST_IS_DIR) || check_folder(walk, path, depth, error);
}

gboolean moj_links_check(const char *package, const char *part, GError **error)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
	g_autofree char *path = g_build_filename(package, g_str_equal(part, ".") ? NULL : part, NULL);

	return check_path(&(Walk){ package, seen }, path, 0, error);
}
