#include "image/registry.h"

#include "box/files.h"
#include "box/root.h"
#include "formats/dockerfile.h"
#include "formats/image_language.h"
#include "formats/languages.h"
#include "formats/text.h"
#include "image/rootfs.h"
#include "model/error.h"

#include <fcntl.h>

#define VARIABLES_FILE "variables"

static char *path_of(const char *name, const char *file)
{
	g_autofree char *own = languages_own_folder();

	return g_build_filename(own, name, file, NULL);
}

static gboolean has_file(const char *name, const char *file)
{
	g_autofree char *path = path_of(name, file);

	return language_id_is_valid(name) && g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean registry_has(const char *name)
{
	return has_file(name, VARIABLES_FILE);
}

static GPtrArray *names_with(const char *file)
{
	g_autofree char *own = languages_own_folder();
	g_autoptr(GPtrArray) all = folder_list(AT_FDCWD, own, NULL);
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

	for (guint i = 0; all != NULL && i < all->len; i++)
		if (has_file(all->pdata[i], file))
			g_ptr_array_add(names, g_strdup(all->pdata[i]));
	return names;
}

GPtrArray *registry_names(void)
{
	return names_with(VARIABLES_FILE);
}

static gboolean read_root(const char *name, char **root, GError **error)
{
	g_autofree char *folder = path_of(name, NULL);
	g_autoptr(Language) language = language_load(folder, error);

	*root = language != NULL ? g_strdup(language->root) : NULL;
	return language != NULL;
}

GStrv registry_read(const char *name, char **root, GError **error)
{
	g_autofree char *path = path_of(name, VARIABLES_FILE);
	g_autofree char *text = text_read(path, error);

	return text != NULL && read_root(name, root, error) ? g_strsplit(text, "\n", -1) : NULL;
}

/* A language that cannot be read may use any root, so then all stay. */
static void sweep_roots(void)
{
	g_autoptr(GPtrArray) names = names_with("lang.ini");
	g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (guint i = 0; i < names->len; i++) {
		char *root;

		if (!read_root(names->pdata[i], &root, NULL))
			return;
		if (root != NULL)
			g_hash_table_add(used, root);
	}
	rootfs_sweep(used);
}

static gboolean check_name(const char *name, GError **error)
{
	if (!language_id_is_valid(name))
		return fail_with(error, ERROR_USAGE, "'%s': a name has lower-case letters, digits and _+- only",
		                 name);
	/* Hiding one would change how every problem is judged. */
	if (!registry_has(name) && (has_file(name, "lang.ini") || language_find(name, NULL) != NULL))
		return fail_with(error, ERROR_USAGE, "the language %s exists already; choose another name", name);
	return TRUE;
}

static gboolean publish(const char *name, GStrv variables, const char *text, GError **error)
{
	g_autofree char *folder = path_of(name, NULL);
	g_autofree char *ini = path_of(name, "lang.ini");
	g_autofree char *record = path_of(name, VARIABLES_FILE);
	g_autofree char *lines = g_strjoinv("\n", variables);
	g_autoptr(Language) language = language_parse(name, text, ini, error);

	if (language == NULL)
		return FALSE;
	if (g_mkdir_with_parents(folder, 0755) != 0)
		return fail_errno(error, "%s", folder);
	return file_publish(record, lines, strlen(lines), error) && file_publish(ini, text, strlen(text), error);
}

static gboolean define(const ImageSources *sources, GStrv variables, const char *root, GError **error)
{
	const char *shell = root_has(root, "/bin/bash")       ? "/bin/bash"
	                    : root_has(root, "/usr/bin/bash") ? "/usr/bin/bash"
	                                                      : "/bin/sh";
	g_autofree char *text = image_language_text(sources->name, variables, root, shell, error);

	if (text == NULL) {
		g_prefix_error(error, "%s: ", sources->dockerfile != NULL ? sources->dockerfile : sources->rootfs);
		return FALSE;
	}
	if (!root_has(root, shell))
		return fail_with(error, ERROR_PROBLEM, "%s has no bash or sh to run the commands", sources->rootfs);

	g_auto(GStrv) mount_points = image_mount_points(variables);

	return (root == NULL || rootfs_make_mount_points(root, mount_points, error)) &&
	       publish(sources->name, variables, text, error);
}

static gboolean add_locked(const ImageSources *sources, GError **error)
{
	g_auto(GStrv) base = image_default_variables();
	/* A mistake in the Dockerfile shows before a long unpacking. */
	g_auto(GStrv) trial =
		sources->dockerfile != NULL ? dockerfile_read(sources->dockerfile, base, error) : g_strdupv(base);

	if (trial == NULL)
		return FALSE;

	g_autofree char *root =
		sources->rootfs != NULL ? rootfs_obtain(sources->rootfs, sources->tag, &base, error) : NULL;

	if (sources->rootfs != NULL && root == NULL)
		return FALSE;

	g_auto(GStrv) variables =
		sources->dockerfile != NULL ? dockerfile_read(sources->dockerfile, base, error) : g_strdupv(base);

	return variables != NULL && define(sources, variables, root, error);
}

gboolean registry_add(const ImageSources *sources, GError **error)
{
	auto_fd int lock = check_name(sources->name, error) ? rootfs_lock_store(error) : -1;

	if (lock < 0)
		return FALSE;

	gboolean ok = add_locked(sources, error);

	sweep_roots();
	return ok;
}

gboolean registry_remove(const char *name, GError **error)
{
	if (!registry_has(name))
		return fail_with(error, ERROR_USAGE, "no image is called %s; see cagejudge image list", name);

	auto_fd int lock = rootfs_lock_store(error);
	g_autofree char *folder = path_of(name, NULL);

	if (lock < 0)
		return FALSE;
	folder_remove(folder);
	sweep_roots();
	return TRUE;
}
