#include "formats/walk.h"

#include "box/tree.h"
#include "model/error.h"

#include <fcntl.h>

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
