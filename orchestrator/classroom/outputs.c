#include "classroom/outputs.h"

#include "box/files.h"
#include "classroom/pages.h"
#include "classroom/sheets.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>

/* It leaves room in a file's name for a counter, the extension and a temporary suffix. */
#define PAGE_STEM_BYTES 200

/* The path with its links resolved, as far as it exists. */
static char *resolve(const char *path)
{
	char *real = realpath(path, NULL);
	g_autofree char *parent = g_path_get_dirname(path);
	g_autofree char *name = g_path_get_basename(path);

	if (real != NULL || g_str_equal(parent, path))
		return real != NULL ? real : g_strdup(path);

	g_autofree char *above = resolve(parent);

	return g_canonicalize_filename(name, above);
}

static char *path_of(const char *folder, const char *kind, const Roster *roster, const char *extension)
{
	g_autofree char *name = g_strconcat(kind, "_", roster->name, extension, NULL);

	return g_build_filename(folder, name, NULL);
}

static gboolean make_folder(const char *path, const Roster *roster, GError **error)
{
	g_autofree char *real = resolve(path);

	if (path_is_within(real, roster->assignment->directory))
		return fail_with(error, ERROR_USAGE,
		                 "%s lies inside the assignment's folder; name another with --out", path);
	return (g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK) == 0) ||
	       fail_with(error, ERROR_USAGE, "%s: %s", path, g_strerror(errno));
}

static gboolean lock(Outputs *outputs, const char *folder, GError **error)
{
	outputs->lock_fd = open(outputs->memos, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (outputs->lock_fd < 0)
		return fail_errno(error, "%s", outputs->memos);
	/* Some network file systems have no locks. */
	return flock(outputs->lock_fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
	       fail_with(error, ERROR_USAGE, "this class is being graded into %s already", folder);
}

Outputs *outputs_open(const Roster *roster, const char *folder, GError **error)
{
	g_autoptr(Outputs) outputs = g_new(Outputs, 1);

	*outputs = (Outputs){ .summary = path_of(folder, "summary", roster, ".csv"),
		              .review = path_of(folder, "review", roster, ".csv"),
		              .overview = path_of(folder, "overview", roster, ".html"),
		              .feedback = path_of(folder, "feedback", roster, ""),
		              .memos = path_of(folder, ".cache", roster, ""),
		              .lock_fd = -1 };
	if (!make_folder(folder, roster, error) || !make_folder(outputs->feedback, roster, error) ||
	    !make_folder(outputs->memos, roster, error) || !lock(outputs, folder, error))
		return NULL;
	return g_steal_pointer(&outputs);
}

void outputs_free(Outputs *outputs)
{
	close_fd(&outputs->lock_fd);
	g_free(outputs->summary);
	g_free(outputs->review);
	g_free(outputs->overview);
	g_free(outputs->feedback);
	g_free(outputs->memos);
	g_free(outputs);
}

void outputs_prune(const char *folder, const char *glob, GHashTable *kept)
{
	g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
	const char *name;

	while (dir != NULL && (name = g_dir_read_name(dir)) != NULL) {
		if (!g_hash_table_contains(kept, name) && g_pattern_match_simple(glob, name)) {
			g_autofree char *path = g_build_filename(folder, name, NULL);

			unlink(path);
		}
	}
}

/* Takes the text. A file that holds it already keeps its date, which also spares a wait for the disk. */
static gboolean publish(const char *path, char *taken, GError **error)
{
	g_autofree char *text = taken;
	g_autofree char *old = NULL;

	return (g_file_get_contents(path, &old, NULL, NULL) && g_str_equal(old, text)) ||
	       file_publish(path, text, strlen(text), error);
}

/* Names that differ only in case count as repeats, since the folder may be copied to where they are. */
static char *page_name(const char *id, GHashTable *counts)
{
	g_autoptr(GString) name = g_string_new(NULL);
	char *folded;
	guint count;

	for (const char *at = id; *at != '\0' && name->len < PAGE_STEM_BYTES; at++)
		if (g_ascii_isalnum(*at) || *at == '_' || *at == '-')
			g_string_append_c(name, *at);
		else
			g_string_append_printf(name, "%%%02X", (guchar)*at);
	if (name->len == 0)
		g_string_assign(name, "_");
	folded = g_ascii_strdown(name->str, -1);
	count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, folded)) + 1;
	g_hash_table_insert(counts, folded, GUINT_TO_POINTER(count));
	return count > 1 ? g_strdup_printf("%s.%u.html", name->str, count) : g_strconcat(name->str, ".html", NULL);
}

static gboolean write_feedback(const char *folder, const Roster *roster, GError **error)
{
	g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < roster->students->len; i++) {
		Student *student = roster->students->pdata[i];
		g_autofree char *path = NULL;

		student->page = page_name(student->id, counts);
		path = g_build_filename(folder, student->page, NULL);
		g_hash_table_add(names, student->page);
		if (!publish(path, page_of_student(roster, student), error))
			return FALSE;
	}
	outputs_prune(folder, "*.html", names);
	/* What an interrupted file_publish() left. */
	outputs_prune(folder, "*.html.??????", names);
	return TRUE;
}

gboolean outputs_write(const Outputs *outputs, const Roster *roster, GError **error)
{
	g_autofree char *pages = g_path_get_basename(outputs->feedback);

	return publish(outputs->summary, sheet_of_scores(roster), error) &&
	       publish(outputs->review, sheet_of_flags(roster), error) &&
	       write_feedback(outputs->feedback, roster, error) &&
	       publish(outputs->overview, page_of_class(roster, pages), error);
}
