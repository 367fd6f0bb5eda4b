#include "formats/walk.h"

#include "box/tree.h"
#include "model/error.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

static gboolean walk(const char *top, const char *inner, guint depth, GPtrArray *files, GError **error)
{
	g_autofree char *folder = g_build_filename(top, inner, NULL);
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder, error);
	g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);

	if (names == NULL)
		return FALSE;
	if (depth > TREE_MAX_DEPTH)
		return fail_with(error, ERROR_CONTENT, "%s: more than %d levels of folders", top, TREE_MAX_DEPTH);
	for (guint i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(folder, name, NULL);

		if (*name != '.')
			g_ptr_array_add(g_file_test(path, G_FILE_TEST_IS_DIR) ? folders : files,
			                g_build_filename(inner, name, NULL));
	}
	for (guint i = 0; i < folders->len; i++)
		if (!walk(top, folders->pdata[i], depth + 1, files, error))
			return FALSE;
	return TRUE;
}

GPtrArray *walk_files(const char *folder, GError **error)
{
	g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

	return walk(folder, "", 0, files, error) ? g_steal_pointer(&files) : NULL;
}

/* `top` has no links, and ends in a slash. */
static gboolean check_contained(const char *top, const char *path, guint depth, GError **error)
{
	struct stat status;

	if (lstat(path, &status) != 0)
		return fail_errno(error, "%s", path);
	if (!S_ISDIR(status.st_mode)) {
		g_autofree char *target = realpath(path, NULL);

		if (target != NULL && g_str_has_prefix(target, top) && g_file_test(target, G_FILE_TEST_IS_REGULAR))
			return TRUE;
		return fail_with(error, ERROR_CONTENT, "%s is neither a file of the submission nor a link to one",
		                 path + strlen(top));
	}
	if (depth >= TREE_MAX_DEPTH)
		return fail_with(error, ERROR_CONTENT, "there are more than %d levels of folders", TREE_MAX_DEPTH);

	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, path, error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);

		if (!check_contained(top, child, depth + 1, error))
			return FALSE;
	}
	return names != NULL;
}

gboolean walk_check_contained(const char *folder, GError **error)
{
	g_autofree char *real = realpath(folder, NULL);

	if (real == NULL)
		return fail_errno(error, "%s", folder);

	g_autofree char *top = g_build_filename(real, "/", NULL);

	return check_contained(top, top, 0, error);
}
