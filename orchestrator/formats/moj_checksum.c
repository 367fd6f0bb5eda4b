#include "formats/moj.h"

#include "box/files.h"
#include "formats/digest.h"
#include "formats/text.h"
#include "model/error.h"

#include <fcntl.h>
#include <sys/stat.h>

#define CHECKSUM_DIGITS 16

typedef struct {
	Digest *digest;
	const char *package;
	gboolean all_solutions;
} Sum;

static void add_string(Digest *digest, const char *text)
{
	digest_add_bytes(digest, text, strlen(text));
}

/* These keys move no limit, so editing them must not discard one. */
static gboolean is_dropped(const char *line)
{
	static const char *const names[] = { "SAMPLE", "FUNCTION_LANGS", "TLMETHOD" };
	const char *blanks = " \t\r\v\f";

	line += strspn(line, blanks);
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		gsize size = strlen(names[i]);

		if (strncmp(line, names[i], size) == 0 && line[size + strspn(line + size, blanks)] == '=')
			return TRUE;
	}
	return FALSE;
}

static gboolean add_conf(const Sum *sum, GError **error)
{
	g_autofree char *path = g_build_filename(sum->package, "conf", NULL);
	g_autoptr(GBytes) bytes = NULL;
	const char *line;
	gsize left;

	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return TRUE;
	bytes = text_read_bytes(path, error);
	if (bytes == NULL)
		return FALSE;
	add_string(sum->digest, "=conf\n");
	for (line = g_bytes_get_data(bytes, &left); left > 0;) {
		const char *end = memchr(line, '\n', left);
		gsize size = end != NULL ? (gsize)(end + 1 - line) : left;

		if (!is_dropped(line))
			digest_add_bytes(sum->digest, line, size);
		line += size;
		left -= size;
	}
	add_string(sum->digest, "\n");
	return TRUE;
}

static gboolean add_record(const Sum *sum, const char *name, const struct stat *status, GError **error)
{
	g_autofree char *path = g_build_filename(sum->package, name, NULL);
	g_autofree char *header = g_str_has_prefix(name, "scripts/")
	                                  ? g_strdup_printf("=%s mode=%o\n", name, status->st_mode & ALLPERMS)
	                                  : g_strdup_printf("=%s\n", name);

	if ((g_str_has_prefix(name, "tests/output/") && status->st_size == 0) ||
	    (g_str_equal(name, "scripts/validator.cpp") && !sum->all_solutions))
		return TRUE;
	add_string(sum->digest, header);
	if (!digest_add_file_bytes(sum->digest, path, error))
		return FALSE;
	add_string(sum->digest, "\n");
	return TRUE;
}

/* Fills a tree from the name of each regular file to its status. No link is followed. */
static gboolean find_files(const Sum *sum, const char *name, GTree *files, GError **error)
{
	g_autofree char *path = g_build_filename(sum->package, name, NULL);
	g_autoptr(GPtrArray) entries = NULL;
	struct stat status;

	if (lstat(path, &status) < 0)
		return fail_errno(error, "%s", path);
	if (S_ISREG(status.st_mode))
		g_tree_insert(files, g_strdup(name), g_memdup2(&status, sizeof status));
	if (!S_ISDIR(status.st_mode))
		return TRUE;
	entries = folder_list(AT_FDCWD, path, error);
	for (guint i = 0; entries != NULL && i < entries->len; i++) {
		g_autofree char *child = g_build_filename(name, entries->pdata[i], NULL);

		if (!find_files(sum, child, files, error))
			return FALSE;
	}
	return entries != NULL;
}

static int compare_names(gconstpointer one, gconstpointer other, gpointer data [[maybe_unused]])
{
	return strcmp(one, other);
}

static gboolean add_part(const Sum *sum, const char *name, GError **error)
{
	g_autofree char *path = g_build_filename(sum->package, name, NULL);
	g_autoptr(GTree) files = g_tree_new_full(compare_names, NULL, g_free, g_free);
	struct stat status;

	if (stat(path, &status) < 0)
		return errno == ENOENT || errno == ENOTDIR || errno == ELOOP || fail_errno(error, "%s", path);
	if (S_ISREG(status.st_mode))
		return g_str_equal(name, "scripts") || add_record(sum, name, &status, error);
	if (!find_files(sum, name, files, error))
		return FALSE;
	for (GTreeNode *file = g_tree_node_first(files); file != NULL; file = g_tree_node_next(file))
		if (!add_record(sum, g_tree_node_key(file), g_tree_node_value(file), error))
			return FALSE;
	return TRUE;
}

char *moj_checksum(const char *dir, gboolean all_solutions, GError **error)
{
	static const struct {
		const char *name;
		gboolean always;
	} parts[] = {
		{ "tests/input", TRUE }, { "tests/output", TRUE },   { "tests/score", TRUE },
		{ "sols/good", TRUE },   { "sols/pass", FALSE },     { "sols/slow", FALSE },
		{ "sols/wrong", FALSE }, { "sols/upcoming", FALSE }, { "scripts", TRUE },
	};
	g_autoptr(Digest) digest = digest_new();
	const Sum sum = { digest, dir, all_solutions };
	g_autofree char *hex = NULL;

	if (!g_file_test(dir, G_FILE_TEST_IS_DIR)) {
		fail_with(error, ERROR_PROBLEM, "%s: no such folder", dir);
		return NULL;
	}
	if (!add_conf(&sum, error))
		return NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
		if ((parts[i].always || all_solutions) && !add_part(&sum, parts[i].name, error))
			return NULL;
	hex = digest_finish(digest);
	return g_strndup(hex, CHECKSUM_DIGITS);
}
