/* skopeo reads every kind of image and checks its digests; umoci applies the layers. Neither is given a network
 * address. */
#include "image/rootfs.h"

#include "box/files.h"
#include "formats/json_parse.h"
#include "formats/text.h"
#include "image/tarball.h"
#include "model/error.h"

#include <cJSON.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* Names in the working folder. The tools take a colon in a path for the start of a tag, so they see only these. */
#define SOURCE "source"
#define LAYERS "layers"
#define LAYOUT "layout:image"
#define UNPACKED "rootfs"

static char *store_folder(void)
{
	return g_build_filename(g_get_user_data_dir(), "cagejudge", "roots", NULL);
}

int rootfs_lock_store(GError **error)
{
	g_autofree char *store = store_folder();
	auto_fd int fd = g_mkdir_with_parents(store, 0700) == 0 ? open(store, O_RDONLY | O_CLOEXEC) : -1;

	if (fd >= 0 && flock(fd, LOCK_EX) == 0)
		return g_steal_fd(&fd);
	fail_errno(error, "%s", store);
	return -1;
}

/* Toolchains sit in /root, and runs have a uid of their own. Set-id bits and special files go. */
static gboolean open_up(int dir, const char *name, GError **error)
{
	struct stat status;

	if (fstatat(dir, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
		return fail_errno(error, "%s", name);
	if (S_ISLNK(status.st_mode))
		return TRUE;
	if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
		return unlinkat(dir, name, 0) == 0 || fail_errno(error, "%s", name);
	if (fchmodat(dir, name, S_ISDIR(status.st_mode) || (status.st_mode & 0111) != 0 ? 0755 : 0644, 0) != 0)
		return fail_errno(error, "%s", name);
	if (S_ISREG(status.st_mode))
		return TRUE;

	auto_fd int fd = openat(dir, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	g_autoptr(GPtrArray) names = folder_list(dir, name, error);

	for (guint i = 0; names != NULL && i < names->len; i++)
		if (!open_up(fd, names->pdata[i], error))
			return FALSE;
	return names != NULL;
}

static void discard(const char *path)
{
	open_up(AT_FDCWD, path, NULL);
	folder_remove(path);
}

void rootfs_sweep(GHashTable *used)
{
	g_autofree char *store = store_folder();
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, store, NULL);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *path = g_build_filename(store, names->pdata[i], NULL);
		g_autofree char *doomed = g_strconcat(path, ".old", NULL);

		/* Renamed first, so that an interruption leaves no half of a root under its digest. */
		if (!g_hash_table_contains(used, path) && rename(path, doomed) == 0)
			discard(doomed);
	}
}

static void limit_file_size(gpointer data [[maybe_unused]])
{
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ IMAGE_MAX_BYTES, IMAGE_MAX_BYTES });
}

static gboolean run_tool(const char *work, const char *const *command, GError **error)
{
	g_autofree char *said = NULL;
	int status;

	if (!g_spawn_sync(work, (GStrv)command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
	                  limit_file_size, NULL, NULL, &said, &status, NULL))
		return fail_with(error, ERROR_HOST, "cannot run %s: install the package of that name", command[0]);
	return status == 0 || fail_with(error, ERROR_PROBLEM, "%s: %s", command[0], g_strstrip(said));
}

/* Local files carry no signatures for skopeo's policy to judge. */
static gboolean copy_image(const char *work, const char *option, const char *from, const char *to, GError **error)
{
	return run_tool(work,
	                (const char *[]){ "skopeo", "--insecure-policy", "--tmpdir", work, "copy", "--quiet",
	                                  option, from, to, NULL },
	                error);
}

/* Puts the source in the working folder, and returns its name for skopeo. */
static char *place_source(const char *work, const char *source, const char *tag, GError **error)
{
	g_autofree char *placed = g_build_filename(work, SOURCE, NULL);
	gboolean is_folder = g_file_test(source, G_FILE_TEST_IS_DIR);
	Survey survey = {};

	if (!is_folder && !tarball_survey(source, &survey, error))
		return NULL;
	if (survey.compressed ? !tarball_decompress(source, placed, error)
	                      : symlink(source, placed) != 0 && !fail_errno(error, "%s", placed))
		return NULL;
	if (!is_folder && !survey.has_docker_manifest && !survey.has_oci_layout)
		return g_strdup("tarball:" SOURCE);
	return g_strconcat(is_folder                    ? "oci:"
	                   : survey.has_docker_manifest ? "docker-archive:"
	                                                : "oci-archive:",
	                   SOURCE, tag != NULL ? ":" : "", tag, NULL);
}

static cJSON *read_json(const char *work, const char *name, GError **error)
{
	g_autofree char *path = g_build_filename(work, LAYERS, name, NULL);
	g_autofree char *text = text_read(path, error);
	cJSON *json = text != NULL ? cJSON_Parse(text) : NULL;

	if (text != NULL && json == NULL)
		fail_with(error, ERROR_PROBLEM, "the image's %s is not JSON", name);
	return json;
}

/* The name of a descriptor's blob. */
static const char *blob_name(const cJSON *descriptor, GError **error)
{
	const char *digest = cJSON_GetStringValue(cJSON_GetObjectItem(descriptor, "digest"));

	if (digest != NULL && g_regex_match_simple("\\Asha256:[0-9a-f]{64}\\z", digest, G_REGEX_RAW, 0))
		return strchr(digest, ':') + 1;
	fail_with(error, ERROR_PROBLEM, "the image's manifest has a digest that is not SHA-256");
	return NULL;
}

static gboolean check_layers(const char *work, const cJSON *layers, GError **error)
{
	Survey survey = {};
	const cJSON *layer;

	if (cJSON_GetArraySize(layers) > IMAGE_MAX_LAYERS)
		return fail_with(error, ERROR_PROBLEM, "it is over the limit of %d layers", IMAGE_MAX_LAYERS);
	cJSON_ArrayForEach(layer, layers)
	{
		const char *name = blob_name(layer, error);
		g_autofree char *path = g_build_filename(work, LAYERS, name, NULL);

		if (name == NULL || !tarball_survey(path, &survey, error))
			return FALSE;
	}
	return TRUE;
}

static void set_variables(const cJSON *config, GStrv *variables)
{
	const cJSON *list = cJSON_GetObjectItem(cJSON_GetObjectItem(config, "config"), "Env"), *item;

	cJSON_ArrayForEach(item, list)
	{
		g_auto(GStrv) pair = g_strsplit(cJSON_IsString(item) ? item->valuestring : "", "=", 2);

		if (g_strv_length(pair) == 2 && *pair[0] != '\0')
			*variables = g_environ_setenv(*variables, pair[0], pair[1], TRUE);
	}
}

static gboolean unpack_layers(const char *work, const cJSON *manifest, const char *root, GError **error)
{
	g_autofree char *unpacked = g_build_filename(work, UNPACKED, NULL);

	return check_layers(work, cJSON_GetObjectItem(manifest, "layers"), error) &&
	       copy_image(work, "--dest-compress-level=1", "dir:" LAYERS, "oci:" LAYOUT, error) &&
	       run_tool(work,
	                (const char *[]){ "umoci", "--log=error", "raw", "unpack", "--rootless", "--image", LAYOUT,
	                                  UNPACKED, NULL },
	                error) &&
	       open_up(AT_FDCWD, unpacked, error) && (rename(unpacked, root) == 0 || fail_errno(error, "%s", root));
}

static char *import(const char *work, const char *source, const char *tag, GStrv *variables, GError **error)
{
	g_autofree char *reference = place_source(work, source, tag, error);

	if (reference == NULL || !copy_image(work, "--dest-decompress", reference, "dir:" LAYERS, error))
		return NULL;

	g_autoptr(cJSON) manifest = read_json(work, "manifest.json", error);
	const char *digest = manifest != NULL ? blob_name(cJSON_GetObjectItem(manifest, "config"), error) : NULL;
	g_autoptr(cJSON) config = digest != NULL ? read_json(work, digest, error) : NULL;

	if (config == NULL)
		return NULL;

	g_autofree char *store = store_folder();
	g_autofree char *root = g_build_filename(store, digest, NULL);

	set_variables(config, variables);
	return g_file_test(root, G_FILE_TEST_IS_DIR) || unpack_layers(work, manifest, root, error)
	               ? g_steal_pointer(&root)
	               : NULL;
}

char *rootfs_obtain(const char *source, const char *tag, GStrv *variables, GError **error)
{
	g_autofree char *path = g_canonicalize_filename(source, NULL);
	g_autofree char *marker = g_build_filename(path, "oci-layout", NULL);

	if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(marker, G_FILE_TEST_EXISTS))
		return g_steal_pointer(&path);

	g_autofree char *store = store_folder();
	g_autofree char *work = g_build_filename(store, "new-XXXXXX", NULL);

	if (g_mkdtemp(work) == NULL) {
		fail_errno(error, "%s", work);
		return NULL;
	}

	char *root = import(work, path, tag, variables, error);

	discard(work);
	if (root == NULL)
		g_prefix_error(error, "%s: ", source);
	return root;
}

static gboolean make_mount_point(const char *root, const char *folder, GError **error)
{
	g_auto(GStrv) parts = g_strsplit(folder + 1, "/", -1);
	auto_fd int dir = open(root, O_PATH | O_DIRECTORY | O_CLOEXEC);

	for (GStrv part = parts; *part != NULL && dir >= 0; part++) {
		auto_fd int parent = g_steal_fd(&dir);

		if (mkdirat(parent, *part, 0755) == 0 && fchmodat(parent, *part, 0755, 0) != 0)
			break;
		dir = openat(parent, *part, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	}
	return dir >= 0 || fail_with(error, ERROR_PROBLEM,
	                             "the root %s needs %s as a folder, with no link on the way", root, folder);
}

gboolean rootfs_make_mount_points(const char *root, GStrv folders, GError **error)
{
	for (GStrv folder = folders; *folder != NULL; folder++)
		if (!make_mount_point(root, *folder, error))
			return FALSE;
	return TRUE;
}
