#include "formats/image_language.h"

#include "box/files.h"
#include "model/error.h"

#define CLIENT_FOLDER "/opt/client"
/* The host's root has no such folder to mount on. */
#define CLIENT_FOLDER_ON_HOST "/tmp/client"
#define BUILD_SECONDS 120
/* A run's command and environment travel in one frame. */
#define VARIABLES_MAX_BYTES (14 * 1024)

static const char *const path_variables[] = { "SOLUTION_CODE_PATH", "MOUNT_POINT", "COMPILED_FILE_PATH", "HOME" };

GStrv image_default_variables(void)
{
	return g_strdupv((char *[]){ "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
	                             "HOME=/root", "SOLUTION_CODE_PATH=" CLIENT_FOLDER "/solution",
	                             "MOUNT_POINT=" CLIENT_FOLDER "/code", NULL });
}

const char *image_variable(GStrv variables, const char *name)
{
	const char *value = g_environ_getenv(variables, name);

	return value != NULL && *value != '\0' ? value : NULL;
}

static gboolean climbs(const char *path)
{
	g_autofree char *framed = g_strconcat("/", path, "/", NULL);

	return strstr(framed, "/../") != NULL;
}

gboolean image_check_variables(GStrv variables, GError **error)
{
	const char *entry = image_variable(variables, "SOLUTION_CODE_ENTRYPOINT");

	if (image_variable(variables, "RUN_COMMAND") == NULL)
		return fail_with(error, ERROR_PROBLEM, "not a language: it does not set RUN_COMMAND");
	if (image_variable(variables, "COMPILATION_COMMAND") != NULL &&
	    image_variable(variables, "COMPILED_FILE_PATH") == NULL)
		return fail_with(error, ERROR_PROBLEM, "COMPILATION_COMMAND needs COMPILED_FILE_PATH");
	for (size_t i = 0; i < G_N_ELEMENTS(path_variables); i++) {
		const char *path = g_environ_getenv(variables, path_variables[i]);

		if (path != NULL && (*path != '/' || climbs(path)))
			return fail_with(error, ERROR_PROBLEM, "%s must be an absolute path without '..', not '%s'",
			                 path_variables[i], path);
	}
	if (entry != NULL && (*entry == '/' || climbs(entry)))
		return fail_with(error, ERROR_PROBLEM,
		                 "SOLUTION_CODE_ENTRYPOINT must be a relative path without '..', not '%s'", entry);
	return TRUE;
}

static char *path_of(GStrv variables, const char *name)
{
	return g_canonicalize_filename(image_variable(variables, name), "/");
}

/* Takes `folder`, and keeps the list to the outermost ones. */
static void add_outermost(GPtrArray *folders, char *folder)
{
	for (guint i = folders->len; i-- > 0;) {
		if (path_is_within(folder, folders->pdata[i])) {
			g_free(folder);
			return;
		}
		if (path_is_within(folders->pdata[i], folder))
			g_ptr_array_remove_index(folders, i);
	}
	g_ptr_array_add(folders, folder);
}

static GPtrArray *overlays_of(GStrv variables, const char *client)
{
	GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);

	add_outermost(folders, g_strdup(client));
	add_outermost(folders, path_of(variables, "SOLUTION_CODE_PATH"));
	if (image_variable(variables, "COMPILATION_COMMAND") != NULL) {
		g_autofree char *mount = path_of(variables, "MOUNT_POINT");
		g_autofree char *built = path_of(variables, "COMPILED_FILE_PATH");

		add_outermost(folders, g_path_get_dirname(mount));
		add_outermost(folders, g_path_get_dirname(built));
	}
	return folders;
}

/* HOME, if a build needs it made writable. */
static char *writable_home(GStrv variables, const GPtrArray *overlays)
{
	g_autofree char *home = path_of(variables, "HOME");

	if (image_variable(variables, "COMPILATION_COMMAND") == NULL || strcmp(home, "/") == 0 ||
	    strcmp(home, "/tmp") == 0)
		return NULL;
	for (guint i = 0; i < overlays->len; i++)
		if (path_is_within(home, overlays->pdata[i]))
			return NULL;
	return g_steal_pointer(&home);
}

GStrv image_mount_points(GStrv variables)
{
	GPtrArray *folders = overlays_of(variables, CLIENT_FOLDER);
	char *home = writable_home(variables, folders);

	if (home != NULL)
		g_ptr_array_add(folders, home);
	g_ptr_array_add(folders, g_strdup("/dev"));
	g_ptr_array_add(folders, g_strdup("/proc"));
	g_ptr_array_add(folders, g_strdup("/tmp"));
	g_ptr_array_add(folders, NULL);
	return (GStrv)g_ptr_array_free(folders, FALSE);
}

static GStrv moved_for_host(GStrv variables)
{
	GStrv moved = g_environ_setenv(g_strdupv(variables), "HOME", "/tmp", TRUE);

	for (GStrv variable = moved; *variable != NULL; variable++) {
		GString *text = g_string_new(*variable);

		g_string_replace(text, CLIENT_FOLDER, CLIENT_FOLDER_ON_HOST, 0);
		g_free(*variable);
		*variable = g_string_free(text, FALSE);
	}
	return moved;
}

static gboolean check_fit(GStrv variables, const GPtrArray *overlays, const char *root, GError **error)
{
	gsize size = 0;

	for (GStrv variable = variables; *variable != NULL; variable++) {
		size += strlen(*variable) + 1;
		if (strpbrk(*variable, "\r\n") != NULL)
			return fail_with(error, ERROR_PROBLEM, "%.*s has a line break",
			                 (int)strcspn(*variable, "="), *variable);
	}
	if (size > VARIABLES_MAX_BYTES)
		return fail_with(error, ERROR_PROBLEM, "the variables are over the limit of %d KiB",
		                 VARIABLES_MAX_BYTES / 1024);
	for (guint i = 0; i < overlays->len; i++) {
		const char *folder = overlays->pdata[i];

		if (strcmp(folder, "/") == 0 || strcmp(folder, "/tmp") == 0)
			return fail_with(error, ERROR_PROBLEM,
			                 "a solution's files need a folder of their own, not %s", folder);
		if (root == NULL && !path_is_within(folder, "/tmp"))
			return fail_with(error, ERROR_PROBLEM,
			                 "%s is outside " CLIENT_FOLDER ", which needs --rootfs", folder);
	}
	return TRUE;
}

static void add_word(GString *text, const char *key, const char *word)
{
	g_autofree char *quoted = g_shell_quote(word);

	g_string_append_printf(text, "%s = %s\n", key, quoted);
}

static void add_step(GString *text, const char *section, GStrv variables, const char *shell, const char *command)
{
	g_autofree char *quoted = g_shell_quote(image_variable(variables, command));
	g_autofree char *folder = path_of(variables, "SOLUTION_CODE_PATH");

	g_string_append_printf(text, "\n[%s]\ncommand = %s -c %s\nfolder = %s\n", section, shell, quoted, folder);
	for (GStrv variable = variables; *variable != NULL; variable++)
		add_word(text, "environment", *variable);
}

static void add_compile(GString *text, GStrv variables, const char *shell, const char *client,
                        const GPtrArray *overlays)
{
	g_autofree char *built = path_of(variables, "COMPILED_FILE_PATH");
	g_autofree char *mount = path_of(variables, "MOUNT_POINT");
	g_autofree char *home = writable_home(variables, overlays);

	add_step(text, "compile", variables, shell, "COMPILATION_COMMAND");
	g_string_append_printf(text, "cwd = %s\nseconds = %d\nprogram_mount = %s\n", client, BUILD_SECONDS, mount);
	add_word(text, "program", built);
	if (home != NULL)
		add_word(text, "writable", home);
}

char *image_language_text(const char *name, GStrv variables, const char *root, const char *shell, GError **error)
{
	if (!image_check_variables(variables, error))
		return NULL;

	const char *client = root != NULL ? CLIENT_FOLDER : CLIENT_FOLDER_ON_HOST;
	g_auto(GStrv) own = root != NULL ? g_strdupv(variables) : moved_for_host(variables);
	g_autoptr(GPtrArray) overlays = overlays_of(own, client);
	const char *entry = image_variable(own, "SOLUTION_CODE_ENTRYPOINT");

	if (!check_fit(own, overlays, root, error))
		return NULL;

	GString *text = g_string_new(NULL);

	/* It has no extensions, so that it never competes with an installed language for a file. */
	g_string_printf(text, "# Written by `cagejudge image add`.\n[language]\nname = %s\n", name);
	if (root != NULL)
		g_string_append_printf(text, "root = %s\n", root);
	if (entry != NULL)
		g_string_append_printf(text, "entry = %s\n", entry);
	for (guint i = 0; i < overlays->len; i++)
		add_word(text, "overlays", overlays->pdata[i]);
	if (image_variable(own, "COMPILATION_COMMAND") != NULL)
		add_compile(text, own, shell, client, overlays);
	add_step(text, "run", own, shell, "RUN_COMMAND");
	return g_string_free(text, FALSE);
}
