#include "judge/toolchain.h"

#include "box/box.h"
#include "box/files.h"
#include "box/root.h"
#include "model/bytes.h"
#include "model/error.h"

#define VERSION_WALL_MS 60000
#define VERSION_MEMORY_KB ((guint64)1024 * 1024)
#define VERSION_MAX_CHARACTERS 250

const char *toolchain_root(const Language *language, const char *root)
{
	if (language != NULL && language->root != NULL)
		return language->root;
	return root != NULL && *root != '\0' ? root : NULL;
}

static gboolean is_program(const char *root, const char *path, struct stat *status)
{
	auto_fd int fd = root_open(root, path);

	return fd >= 0 && fstat(fd, status) == 0 && S_ISREG(status->st_mode) && (status->st_mode & S_IXOTH) != 0;
}

static gboolean find_program(const Step *step, const char *root, const char *name, struct stat *status)
{
	g_autoptr(Spec) plain = spec_new();
	const char *own_path = g_environ_getenv(step->environment, "PATH");
	g_auto(GStrv) folders =
		g_strsplit(own_path != NULL ? own_path : g_environ_getenv(plain->environment, "PATH"), ":", -1);

	if (*name == '/')
		return is_program(root, name, status);
	for (GStrv folder = folders; *folder != NULL; folder++) {
		g_autofree char *path = g_build_filename("/", *folder, name, NULL);

		if (is_program(root, path, status))
			return TRUE;
	}
	return FALSE;
}

static gboolean fail_missing(const Language *language, const char *root, const char *what, GError **error)
{
	gboolean packaged = language->packages != NULL;

	return fail_with(error, ERROR_NO_LANGUAGE, "%s needs %s, which %s%s lacks: %s%s", language->name, what,
	                 root != NULL ? "the root " : "this host", root != NULL ? root : "",
	                 packaged ? "apt install " : "see cagejudge-lang(5)", packaged ? language->packages : "");
}

static const char *find_tool(const Language *language, const Step *step, const char *root, struct stat *status,
                             GError **error)
{
	char *first_word[] = { step->command[0], NULL };
	GStrv tools = step->tools != NULL ? step->tools : first_word;

	/* What the build itself makes is not part of the toolchain. */
	if (step->tools == NULL && (*tools[0] == '.' || strchr(tools[0], '{') != NULL))
		return step->command[0];
	for (GStrv tool = tools; *tool != NULL; tool++)
		if (find_program(step, root, *tool, status))
			return *tool;

	g_autofree char *wanted = g_strjoinv(" or ", tools);

	fail_missing(language, root, wanted, error);
	return NULL;
}

const char *toolchain_tool(const Language *language, const Step *step, const char *root, GError **error)
{
	struct stat status;

	for (GStrv path = language->needs; path != NULL && *path != NULL; path++)
		if (!root_has(root, *path)) {
			fail_missing(language, root, *path, error);
			return NULL;
		}
	return find_tool(language, step, root, &status, error);
}

char *toolchain_stamp(const Language *language, const Step *step, const char *root)
{
	struct stat status = {};

	if (step->command != NULL)
		find_tool(language, step, root, &status, NULL);
	return g_strdup_printf("%s %ju %jd %jd", root != NULL ? root : "", (uintmax_t)status.st_ino,
	                       (intmax_t)status.st_size, (intmax_t)status.st_ctime);
}

/* "$NAME/rest" starts from a variable of the caller's, and a relative path from the language's folder. */
static char *supply_path(const Language *language, const char *written)
{
	if (*written != '$')
		return g_canonicalize_filename(written, language->home);

	size_t end = strcspn(written, "/");
	g_autofree char *name = g_strndup(written + 1, end - 1);
	const char *value = strcmp(name, "XDG_CACHE_HOME") == 0 ? g_get_user_cache_dir() : g_getenv(name);

	return value != NULL && *value != '\0' ? g_strconcat(value, written + end, NULL) : NULL;
}

char *toolchain_supply(const Language *language, GError **error)
{
	g_autoptr(GString) tried = g_string_new(NULL);

	for (GStrv written = language->supply_from; *written != NULL; written++) {
		g_autofree char *path = supply_path(language, *written);

		if (path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR))
			return g_steal_pointer(&path);
		g_string_append_printf(tried, "%s%s", tried->len > 0 ? " or " : "", path != NULL ? path : *written);
	}
	fail_with(error, ERROR_NO_LANGUAGE, "%s needs %s: install it as %s", language->name, language->supply,
	          tried->str);
	return NULL;
}

gboolean toolchain_check(const Language *language, const char *root, GError **error)
{
	root = toolchain_root(language, root);
	if (language->compile.command != NULL && toolchain_tool(language, &language->compile, root, error) == NULL)
		return FALSE;
	if (toolchain_tool(language, &language->run, root, error) == NULL)
		return FALSE;

	g_autofree char *supply = language->supply != NULL ? toolchain_supply(language, error) : NULL;

	return language->supply == NULL || supply != NULL;
}

GPtrArray *toolchain_binds(const Language *language, const char *root, GError **error)
{
	g_autoptr(GPtrArray) binds = g_ptr_array_new_with_free_func(g_free);

	/* Another root brings its own toolchains, whole. */
	if (language == NULL || language->binds == NULL || root != NULL)
		return g_steal_pointer(&binds);

	g_autoptr(Lane) lane = lane_take(error);

	if (lane == NULL)
		return NULL;
	for (GStrv path = language->binds; *path != NULL; path++)
		if (root_has(NULL, *path) && folders_find(&lane_offer(lane)->binds, *path) >= 0)
			g_ptr_array_add(binds, g_strdup(*path));
	return g_steal_pointer(&binds);
}

Spec *toolchain_spec(const char *root, const GPtrArray *binds)
{
	Spec *spec = spec_new();

	spec->root = root;
	for (guint i = 0; i < binds->len; i++)
		spec_place(spec, PLACE_BIND, binds->pdata[i], binds->pdata[i]);
	return spec;
}

static char *first_line(GBytes *bytes)
{
	g_autofree char *text = g_strchug(bytes_text(bytes, G_MAXSIZE));

	text[strcspn(text, "\r\n")] = '\0';
	return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), VERSION_MAX_CHARACTERS));
}

/* A compiler may put its target before its name, as in x86_64-linux-gnu-gcc. */
static const char *without_target(const char *line, const char *tool)
{
	g_autofree char *ending = g_strconcat("-", tool, " ", NULL);
	const char *found = g_strstr_len(line, (gssize)strcspn(line, " ") + 1, ending);

	return found != NULL ? found + 1 : line;
}

static char *ask_version(const Language *language, const char *root, const char *tool, GError **error)
{
	g_autoptr(GPtrArray) binds = toolchain_binds(language, root, error);

	if (binds == NULL)
		return NULL;

	g_autoptr(Spec) spec = toolchain_spec(root, binds);

	spec->profile = PROFILE_COMPILE;
	spec->merge_errors = TRUE;
	spec->limits[LIMIT_CPU_MS] = spec->limits[LIMIT_WALL_MS] = VERSION_WALL_MS;
	spec->limits[LIMIT_MEMORY_KB] = VERSION_MEMORY_KB;
	spec_add_argument(spec, tool);
	spec_add_arguments(spec, (const char *const *)language->version.command + 1);
	spec_setenv_all(spec, language->version.environment);

	g_autoptr(Box) box = box_run(spec, NULL, error);

	if (box == NULL)
		return NULL;

	g_autofree char *line = first_line(box_errors(box));
	g_autofree char *ending = usage_describe(box_usage(box));

	if (usage_is_success(box_usage(box)))
		return g_strdup(without_target(line, tool));
	fail_with(error, ERROR_NO_LANGUAGE, "%s does not work in the cage (%s): %s", tool, ending, line);
	return NULL;
}

char *toolchain_version(const Language *language, const char *root, GError **error)
{
	root = toolchain_root(language, root);
	if (language->version.command == NULL)
		return g_strdup("");

	const char *tool = toolchain_tool(language, &language->version, root, error);

	return tool != NULL ? ask_version(language, root, tool, error) : NULL;
}
