#include "author/draft.h"

#include "box/tree.h"
#include "config.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>

/* An interrupted command leaves only this, and the next one removes it. */
#define HIDDEN ".cagejudge-draft"

#define FORMAT_REST(text, format)                                                                                  \
	do {                                                                                                       \
		va_list arguments;                                                                                 \
		va_start(arguments, format);                                                                       \
		(text) = g_strdup_vprintf(format, arguments);                                                      \
		va_end(arguments);                                                                                 \
	} while (0)

static gboolean is_vacant(const char *target)
{
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, target, NULL);

	return names != NULL && (names->len == 0 || (names->len == 1 && g_str_equal(names->pdata[0], HIDDEN)));
}

Draft *draft_open(const char *target, GError **error)
{
	gboolean exists = g_file_test(target, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
	g_autofree char *whole = g_canonicalize_filename(target, NULL);
	g_autofree char *folder = g_build_filename(whole, HIDDEN, NULL);
	Draft *draft;

	if (*target == '\0' || (exists && !is_vacant(whole))) {
		fail_with(error, ERROR_USAGE, "'%s' is taken; name a new or an empty folder", target);
		return NULL;
	}
	folder_remove(folder);
	if (g_mkdir_with_parents(folder, 0777) != 0) {
		fail_with(error, ERROR_USAGE, "cannot write to %s: %s", target, g_strerror(errno));
		return NULL;
	}
	draft = g_new(Draft, 1);
	*draft = (Draft){ .target = g_steal_pointer(&whole),
		          .folder = g_steal_pointer(&folder),
		          .made_target = !exists,
		          .losses = g_ptr_array_new_with_free_func(g_free) };
	return draft;
}

gboolean draft_publish(Draft *draft, GError **error)
{
	if (draft->error != NULL) {
		g_propagate_error(error, g_steal_pointer(&draft->error));
		return FALSE;
	}
	if (!folder_move_contents(draft->folder, draft->target, error))
		return FALSE;
	rmdir(draft->folder);
	return TRUE;
}

void draft_free(Draft *draft)
{
	folder_remove(draft->folder);
	/* This fails, as it should, once the package is there. */
	if (draft->made_target)
		rmdir(draft->target);
	g_clear_error(&draft->error);
	g_ptr_array_unref(draft->losses);
	g_free(draft->target);
	g_free(draft->folder);
	g_free(draft);
}

static void put(Draft *draft, const Data *from, const char *name)
{
	g_autofree char *path = g_build_filename(draft->folder, name, NULL);

	if (draft->error == NULL)
		tree_copy_in(from, AT_FDCWD, path, FALSE, &draft->error);
}

void draft_write(Draft *draft, const char *name, const char *format, ...)
{
	g_autoptr(GBytes) bytes = NULL;
	char *text;

	FORMAT_REST(text, format);
	bytes = g_bytes_new_take(text, strlen(text));
	put(draft, &(Data){ .bytes = bytes }, name);
}

void draft_copy(Draft *draft, const char *from, const char *name_format, ...)
{
	g_autofree char *name = NULL;

	FORMAT_REST(name, name_format);
	put(draft, &(Data){ .path = (char *)from }, name);
}

void draft_copy_installed(Draft *draft, const char *from, const char *name)
{
	g_autofree char *path = g_build_filename(DATA_DIR, from, NULL);

	put(draft, &(Data){ .path = path }, name);
}

void draft_link(Draft *draft, const char *from, const char *name)
{
	g_autofree char *path = g_build_filename(draft->folder, name, NULL);
	g_autofree char *parent = g_path_get_dirname(path);

	if (g_mkdir_with_parents(parent, 0755) != 0 ||
	    linkat(AT_FDCWD, from, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
		put(draft, &(Data){ .path = (char *)from }, name);
}

void draft_lose(Draft *draft, const char *format, ...)
{
	g_autofree char *text = NULL;

	FORMAT_REST(text, format);
	if (!g_ptr_array_find_with_equal_func(draft->losses, text, g_str_equal, NULL))
		g_ptr_array_add(draft->losses, g_steal_pointer(&text));
}
