#include "judge/package.h"

#include "box/temp.h"
#include "judge/build_script.h"

#include <fcntl.h>

/* A run has few mounts. Folders beyond this many are copied. */
#define SHARED_MAX 12

struct Package {
	char *directory;
	GPtrArray *writable, *shared; /* relative paths */
	gpointer kept;                /* a TempFolder that replaces `writable`; atomic */
};

static gboolean is_folder(const Package *package, const char *name)
{
	g_autofree char *path = g_build_filename(package->directory, name, NULL);

	return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static gboolean is_file(const Package *package, const char *name)
{
	g_autofree char *path = g_build_filename(package->directory, name, NULL);

	return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static gboolean sort_entries(Package *package, const char *folder, GError **error)
{
	static const char *const left_out[] = { "docs", "tests/input", "tests/output", NULL };
	g_autofree char *path = g_build_filename(package->directory, folder, NULL);
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, path, error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *name = g_build_filename(folder, names->pdata[i], NULL);

		if (*(const char *)names->pdata[i] == '.' || g_strv_contains(left_out, name))
			continue;
		if (strcmp(name, "tests") == 0 && !sort_entries(package, name, error))
			return FALSE;
		if (strcmp(name, "scripts") == 0 || (*folder == '\0' && is_file(package, name)))
			g_ptr_array_add(package->writable, g_steal_pointer(&name));
		else if (strcmp(name, "tests") != 0 && (is_folder(package, name) || is_file(package, name)))
			g_ptr_array_add(package->shared, g_steal_pointer(&name));
	}
	return names != NULL;
}

Package *package_new(const char *directory, GError **error)
{
	Package *package = g_new0(Package, 1);

	package->directory = g_strdup(directory);
	package->writable = g_ptr_array_new_with_free_func(g_free);
	package->shared = g_ptr_array_new_with_free_func(g_free);
	if (!sort_entries(package, "", error))
		g_clear_pointer(&package, package_free);
	return package;
}

void package_free(Package *package)
{
	g_free(package->directory);
	g_ptr_array_unref(package->writable);
	g_ptr_array_unref(package->shared);
	g_clear_pointer(&package->kept, temp_folder_free);
	g_free(package);
}

char *package_path(const char *directory, const char *host_path)
{
	if (directory == NULL || host_path == NULL || !g_str_has_prefix(host_path, directory) ||
	    host_path[strlen(directory)] != '/')
		return NULL;
	return g_strconcat(SOURCED_PACKAGE, host_path + strlen(directory), NULL);
}

static void place_entry(const Package *package, Spec *spec, PlaceKind kind, const char *name)
{
	g_autofree char *path = g_build_filename(package->directory, name, NULL);
	g_autofree char *target = g_build_filename(SOURCED_PACKAGE, name, NULL);

	spec_place(spec, kind, path, target);
}

void package_place(Package *package, Spec *spec)
{
	const char *kept = g_atomic_pointer_get(&package->kept);

	spec_place(spec, PLACE_WRITABLE, NULL, SOURCED_PACKAGE);
	if (kept != NULL)
		spec_place(spec, PLACE_COPY_WRITABLE, kept, SOURCED_PACKAGE);
	for (guint i = 0; kept == NULL && i < package->writable->len; i++)
		place_entry(package, spec, PLACE_COPY_WRITABLE, package->writable->pdata[i]);
	for (guint i = 0; i < package->shared->len; i++)
		place_entry(package, spec, i < SHARED_MAX ? PLACE_SHARE : PLACE_COPY, package->shared->pdata[i]);
	spec->read_back = kept == NULL;
}

static void remove_entry(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	folder_remove(path);
}

/* It only saves time, so a failure keeps nothing. */
void package_keep(Package *package, const Spec *spec, const Box *box)
{
	g_autoptr(TempFolder) folder = spec->read_back ? temp_folder_new(NULL) : NULL;

	if (folder == NULL || !box_copy_out(box, SOURCED_PACKAGE, folder, NULL))
		return;
	remove_entry(folder, "tests");
	for (guint i = 0; i < package->shared->len; i++)
		remove_entry(folder, package->shared->pdata[i]);
	if (g_atomic_pointer_compare_and_exchange(&package->kept, NULL, folder))
		folder = NULL;
}
