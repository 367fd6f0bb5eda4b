/*
 * An image's language builds and runs in folders of its root, such as /opt/client. A root is read-only, so
 * those folders are copied, the submission is added, and the copies are mounted in their place.
 */
#include "box/root.h"
#include "box/tree.h"
#include "judge/build_detail.h"
#include "model/error.h"

#include <fcntl.h>
#include <sys/stat.h>

#define OVERLAY_MAX_BYTES ((gint64)4096 * 1024 * 1024)

typedef struct {
	const char *root;
	int overlay;
	TreeSize used;
	GArray *above; /* the inodes of the folders being copied */
} Seeding;

static gboolean seed(Seeding *seeding, const char *path, GError **error);

static gboolean seed_folder(Seeding *seeding, int fd, ino_t inode, const char *path, GError **error)
{
	/* A link back up would never end. */
	for (guint i = 0; i < seeding->above->len; i++)
		if (g_array_index(seeding->above, ino_t, i) == inode)
			return TRUE;

	g_autoptr(GPtrArray) names = folder_list(fd, ".", error);
	gboolean ok = names != NULL;

	if (ok && ((mkdirat(seeding->overlay, path + 1, 0755) != 0 && errno != EEXIST) ||
	           fchmodat(seeding->overlay, path + 1, 0755, 0) != 0))
		return fail_errno(error, "cannot copy %s", path);
	g_array_append_val(seeding->above, inode);
	for (guint i = 0; ok && i < names->len; i++) {
		g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);

		ok = seed(seeding, child, error);
	}
	g_array_set_size(seeding->above, seeding->above->len - 1);
	return ok;
}

/* A link becomes a copy of what it means inside the root, never of a file of the host. */
static gboolean seed(Seeding *seeding, const char *path, GError **error)
{
	auto_fd int fd = root_open(seeding->root, path);
	struct stat status;

	if (fd < 0 || fstat(fd, &status) != 0)
		return TRUE;
	seeding->used.bytes += status.st_size;
	if (++seeding->used.files > TREE_MAX_FILES || seeding->used.bytes > OVERLAY_MAX_BYTES)
		return fail_with(error, ERROR_NO_LANGUAGE,
		                 "the root %s holds too much to copy, at %s; see cagejudge-image(1)", seeding->root,
		                 path);
	if (S_ISDIR(status.st_mode))
		return seed_folder(seeding, fd, status.st_ino, path, error);

	g_autofree char *opened = g_strdup_printf("/proc/self/fd/%d", fd);

	return !S_ISREG(status.st_mode) ||
	       tree_copy_in(&(Data){ .path = opened }, seeding->overlay, path + 1, FALSE, error);
}

static gboolean make_folder(const Build *build, const char *path, GError **error)
{
	g_autofree char *copy = g_build_filename(build->detail->overlay, path, NULL);

	return g_mkdir_with_parents(copy, 0755) == 0 || fail_errno(error, "%s", copy);
}

/* The host's own folders are never shown, so on its root they start empty. */
static gboolean seed_all(const Build *build, int overlay, GStrv folders, GError **error)
{
	g_autoptr(GArray) above = g_array_new(FALSE, FALSE, sizeof(ino_t));
	Seeding seeding = { build->root, overlay, { 0 }, above };

	for (GStrv folder = folders; folder != NULL && *folder != NULL; folder++)
		if (!make_folder(build, *folder, error) || (build->root != NULL && !seed(&seeding, *folder, error)))
			return FALSE;
	return TRUE;
}

static gboolean add_file(const Build *build, const char *name, const char *target, GError **error)
{
	g_autofree char *path = g_build_filename(build->folder, name, NULL);
	auto_fd int overlay = open(build->detail->overlay, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	return tree_copy_in(&(Data){ .path = path }, overlay, target + 1, FALSE, error);
}

/* The image's own files win, so that a submission cannot replace the organiser's libraries or build files. */
static gboolean add_sources(Build *build, const char *inner, GError **error)
{
	g_autofree char *folder = g_build_filename(build->folder, inner, NULL);
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder, error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *name = g_build_filename(inner, names->pdata[i], NULL);
		g_autofree char *source = g_build_filename(build->folder, name, NULL);
		g_autofree char *target = g_build_filename(build->language->run.folder, name, NULL);
		g_autofree char *copy = g_build_filename(build->detail->overlay, target, NULL);

		if (g_file_test(copy, G_FILE_TEST_IS_DIR) && g_file_test(source, G_FILE_TEST_IS_DIR)) {
			if (!add_sources(build, name, error))
				return FALSE;
		} else if (g_file_test(copy, G_FILE_TEST_EXISTS)) {
			build_note(build, "warning: %s is ignored, since the image has its own", name);
		} else if (!add_file(build, name, target, error)) {
			return FALSE;
		}
	}
	return names != NULL;
}

gboolean build_make_overlay(Build *build, GError **error)
{
	const Language *language = build->language;

	build->detail->overlay = temp_folder_new(error);
	if (build->detail->overlay == NULL)
		return FALSE;

	auto_fd int overlay = open(build->detail->overlay, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	return seed_all(build, overlay, language->overlays, error) &&
	       seed_all(build, overlay, language->writable, error) &&
	       make_folder(build, language->run.folder, error) && add_sources(build, "", error);
}

gboolean build_mount_program(const Build *build, GError **error)
{
	const char *mount = build->language->program_mount;
	g_autofree char *copy = g_build_filename(build->detail->overlay, mount, NULL);

	return add_file(build, build->program, mount, error) &&
	       (chmod(copy, 0755) == 0 || fail_errno(error, "%s", copy));
}

void build_place_overlay(const Build *build, GStrv folders, PlaceKind kind, Spec *spec)
{
	for (GStrv folder = folders; folder != NULL && *folder != NULL; folder++) {
		g_autofree char *copy = g_build_filename(build->detail->overlay, *folder, NULL);

		if (kind == PLACE_COPY_WRITABLE)
			spec_place(spec, PLACE_WRITABLE, NULL, *folder);
		spec_place(spec, kind, copy, *folder);
	}
}
