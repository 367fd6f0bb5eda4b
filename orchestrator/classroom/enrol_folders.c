#include "classroom/enrol.h"

#include "box/files.h"
#include "model/error.h"

#include <fcntl.h>

/* What the pattern captures of the name, or else all of it. */
static char *owner_of(const GRegex *pattern, const char *name)
{
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *captured = g_regex_match(pattern, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;

	return captured != NULL && *captured != '\0' ? g_steal_pointer(&captured) : g_strdup(name);
}

static void add_folder(Roster *roster, GHashTable *by_name, const char *name, const char *path)
{
	g_autofree char *full = owner_of(roster->assignment->merge_pattern, name);
	g_autofree char *id = g_strndup(full, strcspn(full, " "));
	Student *student = g_hash_table_lookup(by_name, full);

	if (student == NULL) {
		student = roster_add_student(roster, id, full);
		g_hash_table_insert(by_name, student->full, student);
	}
	folder_add_contents(student_add_folder(student, name), path);
}

static void flag_unmerged(const Roster *roster)
{
	g_autoptr(GRegex) numbered = g_regex_new("^(.*)_[0-9]+$", G_REGEX_RAW, 0, NULL);
	g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (guint i = 0; i < roster->students->len; i++) {
		Student *student = roster->students->pdata[i];
		g_autofree char *stem = owner_of(numbered, student->full);
		Student *first = g_hash_table_lookup(firsts, stem);

		if (first == NULL) {
			g_hash_table_insert(firsts, g_steal_pointer(&stem), student);
			continue;
		}
		if (first->flags->len == 0)
			flag_add(first->flags, "not_merged", first->full, "",
			         "merge_pattern does not join it to %s", student->full);
		flag_add(student->flags, "not_merged", student->full, "", "merge_pattern does not join it to %s",
		         first->full);
	}
}

gboolean enrol_from_folders(Roster *roster, GError **error)
{
	const char *directory = roster->assignment->directory;
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, directory, error);
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);

	if (names == NULL)
		return FALSE;
	for (guint i = 0; i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *path = g_build_filename(directory, name, NULL);

		if (*name == '.' || *name == '_' || !g_file_test(path, G_FILE_TEST_IS_DIR))
			continue;
		if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
			flag_add(roster->flags, "unused_file", name, "", "a link to a folder is not followed");
		else
			add_folder(roster, by_name, name, path);
	}
	flag_unmerged(roster);
	return roster->students->len > 0 ||
	       fail_with(error, ERROR_USAGE, "%s has no student's folder; for a Moodle or Canvas zip, use --from",
	                 directory);
}
