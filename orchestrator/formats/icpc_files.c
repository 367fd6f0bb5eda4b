/* A package's files: which of them count, archives, and copies that have the constants replaced. */
#include "formats/icpc_parts.h"

#include "box/temp.h"
#include "box/tree.h"
#include "formats/archive.h"
#include "formats/digest.h"
#include "formats/languages.h"
#include "formats/text.h"
#include "formats/walk.h"
#include "model/error.h"

#include <fcntl.h>
#include <sys/stat.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-"

typedef gboolean (*FillFunction)(const IcpcLoad *load, const char *from, const char *to, GError **error);

char *icpc_find(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ? g_steal_pointer(&path) : NULL;
}

gboolean icpc_is_folder(const char *path)
{
	return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static gboolean is_allowed(const IcpcLoad *load, const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	if (*name == '.' || g_str_equal(name, "__pycache__"))
		return FALSE;
	/* The format names .c++ as an extension, although its own rule for names has no plus. */
	if (*name != '-' && g_str_has_prefix("++", name + strspn(name, NAME_CHARACTERS)))
		return TRUE;
	if (g_str_has_suffix(name, ".in") || icpc_is_folder(path) || language_of_path(path, NULL) != NULL)
		problem_warn(load->problem, "%s: passed over; rename it, using only letters, digits and _ . -",
		             path);
	return FALSE;
}

GPtrArray *icpc_list(const IcpcLoad *load, const char *folder, GError **error)
{
	g_autoptr(GPtrArray) names =
		icpc_is_folder(folder) ? folder_list(AT_FDCWD, folder, error) : g_ptr_array_new();
	GPtrArray *allowed = names != NULL ? g_ptr_array_new_with_free_func(g_free) : NULL;

	for (guint i = 0; names != NULL && i < names->len; i++)
		if (is_allowed(load, folder, names->pdata[i]))
			g_ptr_array_add(allowed, g_strdup(names->pdata[i]));
	return allowed;
}

/* Each copy is made once, however often a package is loaded. `digest` stands for what it is made of. */
static char *lasting_copy(const IcpcLoad *load, const char *from, const char *name, FillFunction fill,
                          Digest *digest, GError **error)
{
	static GMutex mutex;
	static GHashTable *copies;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
	g_autoptr(TempFolder) folder = NULL;
	g_autofree char *key = NULL, *to = NULL;

	digest_add_text(digest, name);
	key = digest_finish(digest);
	if (copies == NULL)
		copies = g_hash_table_new(g_str_hash, g_str_equal);
	if (g_hash_table_contains(copies, key))
		return g_build_filename(g_hash_table_lookup(copies, key), name, NULL);
	folder = temp_folder_new(error);
	to = g_build_filename(folder, name, NULL);
	if (folder == NULL || !fill(load, from, to, error))
		return NULL;
	g_hash_table_insert(copies, g_steal_pointer(&key), g_steal_pointer(&folder));
	return g_steal_pointer(&to);
}

static gboolean unpack(const IcpcLoad *load [[maybe_unused]], const char *from, const char *to, GError **error)
{
	GError *cause = NULL;

	if (archive_unpack(&(Data){ .path = (char *)from }, to, &archive_bundle_limits, &cause))
		return TRUE;
	if (g_error_matches(cause, JUDGE_ERROR, ERROR_CONTENT))
		cause->code = ERROR_PROBLEM;
	g_propagate_prefixed_error(error, cause, "%s: ", from);
	return FALSE;
}

char *icpc_unpacked(const char *path, GError **error)
{
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *whole = realpath(path, NULL);
	g_autofree char *name = g_path_get_basename(path);
	g_autofree char *folder = NULL, *inner = NULL;
	struct stat status;

	if (whole == NULL || stat(whole, &status) != 0) {
		fail_with(error, ERROR_PROBLEM, "%s: %s", path, g_strerror(errno));
		return NULL;
	}
	if (S_ISDIR(status.st_mode))
		return g_steal_pointer(&whole);
	/* Not by its bytes, which may be far over the limit. */
	digest_add_text(digest, whole);
	digest_add_bytes(digest, &status.st_size, sizeof status.st_size);
	digest_add_bytes(digest, &status.st_ctim, sizeof status.st_ctim);
	name[strcspn(name, ".")] = '\0';
	folder = lasting_copy(NULL, whole, *name != '\0' ? name : "problem", unpack, digest, error);
	if (folder == NULL)
		return NULL;
	inner = archive_unwrap(folder, "data");
	if (icpc_is_folder(inner) && icpc_recognise(inner))
		return realpath(inner, NULL);
	fail_with(error, ERROR_PROBLEM, "%s: not a problem; the archive holds no problem.yaml at its top", path);
	return NULL;
}

/* The text of that file, with each {{constant}} replaced; in LaTeX, each \constant{name}. */
static char *fill_text(const IcpcLoad *load, const char *path, const char *text)
{
	gboolean is_latex = g_str_has_suffix(path, ".tex");
	const char *opening = is_latex ? "\\constant{" : "{{", *closing = is_latex ? "}" : "}}", *open;
	GString *filled = g_string_new(NULL);

	while (load->constants != NULL && (open = strstr(text, opening)) != NULL && filled->len <= TEXT_MAX_BYTES) {
		const char *start = open + strlen(opening), *end = start + strspn(start, NAME_CHARACTERS);
		g_autofree char *name = g_strndup(start, (gsize)(end - start));
		const char *value =
			g_str_has_prefix(end, closing) ? g_hash_table_lookup(load->constants, name) : NULL;

		g_string_append_len(filled, text, open - text + (value == NULL));
		g_string_append(filled, value != NULL ? value : "");
		text = value != NULL ? end + strlen(closing) : open + 1;
	}
	return g_string_free(g_string_append(filled, text), FALSE);
}

static gboolean fill_file(const IcpcLoad *load, const char *path, GError **error)
{
	g_autofree char *text = text_read(path, NULL);
	g_autofree char *filled = text != NULL ? fill_text(load, path, text) : NULL;

	if (filled == NULL)
		return TRUE;
	if (strlen(filled) > TEXT_MAX_BYTES)
		return fail_with(error, ERROR_PROBLEM, "%s: over 16 MiB with its constants replaced",
		                 strrchr(path, '/') + 1);
	if (g_str_equal(text, filled))
		return TRUE;
	return unlink(path) == 0 ? file_put(AT_FDCWD, path, filled, strlen(filled), error)
	                         : fail_errno(error, "%s", path);
}

static gboolean fill_copy(const IcpcLoad *load, const char *from, const char *to, GError **error)
{
	g_autoptr(GPtrArray) files = NULL;

	if (!tree_copy_in(&(Data){ .path = (char *)from }, AT_FDCWD, to, FALSE, error))
		return FALSE;
	if (!icpc_is_folder(to))
		return fill_file(load, to, error);
	files = walk_files(to, error);
	for (guint i = 0; files != NULL && i < files->len; i++) {
		g_autofree char *path = g_build_filename(to, files->pdata[i], NULL);

		if (!fill_file(load, path, error))
			return FALSE;
	}
	return files != NULL;
}

static void digest_constant(gpointer name, gpointer value, gpointer digest)
{
	digest_add_text(digest, name);
	digest_add_text(digest, value);
}

char *icpc_filled(const IcpcLoad *load, const char *path, GError **error)
{
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *name = g_path_get_basename(path);

	if (load->constants == NULL)
		return g_strdup(path);
	g_hash_table_foreach(load->constants, digest_constant, digest);
	if (!digest_add_data(digest, &(Data){ .path = (char *)path }, error))
		return NULL;
	return lasting_copy(load, path, name, fill_copy, digest, error);
}

YmlFile *icpc_read_yml(const IcpcLoad *load, const char *path, GError **error)
{
	g_autofree char *text = text_read(path, error);
	g_autofree char *filled = text != NULL ? fill_text(load, path, text) : NULL;

	return filled != NULL ? yml_parse(filled, path, error) : NULL;
}
