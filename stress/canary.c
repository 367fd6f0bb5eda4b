#include "canary.h"

#include "box/temp.h"

#include <fcntl.h>
#include <sys/stat.h>

static GSList *public_folders;

char *token_new(void)
{
	return g_uuid_string_random();
}

char *private_folder(void)
{
	GError *error = NULL;
	char *path = temp_folder_new(&error);

	require_no(error);
	return path;
}

static void remove_public_folders(void)
{
	g_slist_free_full(g_steal_pointer(&public_folders), (GDestroyNotify)temp_folder_free);
}

/* For a check that is interrupted: a shell waits for the end of a pipe that only the check holds. */
static void remove_at_death(char *path)
{
	char *words[] = { "/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; rm -rf -- \"$0\"", path, NULL };
	GError *error = NULL;
	int lifeline;

	g_spawn_async_with_pipes(NULL, words, NULL,
	                         G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES,
	                         NULL, NULL, NULL, &lifeline, NULL, NULL, &error);
	require_no(error);
}

char *public_folder(const char *parent)
{
	char *path = g_build_filename(parent, "cagejudge-canary.XXXXXX", NULL);

	if (mkdtemp(path) == NULL)
		return NULL;
	if (public_folders == NULL)
		must(atexit(remove_public_folders), "arrange to remove the canaries");
	public_folders = g_slist_prepend(public_folders, path);
	remove_at_death(path);
	must(chmod(path, 0755), "open up a canary");
	return path;
}

char *test_root(void)
{
	char *root = private_folder();

	put_folder(root, "dev", 0755);
	put_folder(root, "etc", 0755);
	put_folder(root, "proc", 0755);
	put_folder(root, "tmp", 0755);
	return root;
}

static char *make_way(const char *folder, const char *name)
{
	char *path = g_build_filename(folder, name, NULL);

	must(g_mkdir_with_parents(g_path_get_dirname(path), 0755), "make a canary's folder");
	return path;
}

char *put_folder(const char *folder, const char *name, mode_t mode)
{
	char *path = make_way(folder, name);

	must(mkdir(path, mode), "make a canary folder");
	must(chmod(path, mode), "set a canary's mode");
	return path;
}

/* A file that is there already is replaced by a new one, as an editor or a package manager does it. */
char *put_file(const char *folder, const char *name, const char *text, mode_t mode)
{
	char *path = make_way(folder, name);
	GError *error = NULL;

	unlink(path);
	file_put(AT_FDCWD, path, text, strlen(text), &error);
	require_no(error);
	must(chmod(path, mode), "set a canary's mode");
	return path;
}

char *put_link(const char *folder, const char *name, const char *target)
{
	char *path = make_way(folder, name);

	must(symlink(target, path), "make a link");
	return path;
}

gboolean file_holds(const char *path, const char *text)
{
	char *found;
	gsize size;

	return g_file_get_contents(path, &found, &size, NULL) && size == strlen(text) && g_str_equal(found, text);
}

guint count_entries(const char *folder)
{
	GError *error = NULL;
	const GPtrArray *names = folder_list(AT_FDCWD, folder, &error);

	require_no(error);
	return names->len;
}
