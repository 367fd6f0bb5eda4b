#include "classroom/enrol.h"

#include "box/temp.h"
#include "formats/archive.h"
#include "model/error.h"

#include <fcntl.h>

/* It bounds the disk that one student can fill. */
#define ARCHIVES_MAX 10

/* The student's own file name comes last and the first field is lazy, so no such name can pose as another's. */
#define MOODLE_ENTRY "^(?<folder>(?<name>.*?)_(?<user>[0-9]+)_assignsubmission_file_?)(?<file>.*)$"
#define CANVAS_ENTRY "^(?<name>.*?)_(?:(?<late>(?i)late)_)?(?<user>[0-9]+)_(?<upload>[0-9]+)_(?<file>.+)$"
/* By name, since documents and Java libraries are zips too. */
#define ARCHIVE_NAME "(?i)\\.(zip|tar|tgz|gz|rar|7z|xz|bz2|zst)$"

/* A file or folder at the top of the export. */
typedef struct {
	Student *student;
	char *name, *path; /* the name is empty for a folder of Moodle's */
	guint64 number;    /* Canvas gives a later upload a higher one */
} Upload;

typedef struct {
	Roster *roster;
	gboolean is_canvas;
	GRegex *moodle, *canvas, *archive_name;
	GHashTable *students; /* by the name of their folder */
	GArray *uploads;
} Export;

static void upload_clear(gpointer pointer)
{
	Upload *upload = pointer;

	g_free(upload->name);
	g_free(upload->path);
}

static void export_clear(Export *export)
{
	g_regex_unref(export->moodle);
	g_regex_unref(export->canvas);
	g_regex_unref(export->archive_name);
	g_hash_table_unref(export->students);
	g_array_unref(export->uploads);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Export, export_clear)

static Folder *folder_of(const Student *student)
{
	return student->folders->pdata[0];
}

static Student *find_student(Export *export, const char *folder, const char *id, const char *full)
{
	Student *student = g_hash_table_lookup(export->students, folder);

	if (student == NULL) {
		student = roster_add_student(export->roster, id, full);
		g_hash_table_insert(export->students, student_add_folder(student, folder)->name, student);
	}
	return student;
}

static void read_moodle(Export *export, const GMatchInfo *match, Upload *upload)
{
	g_autofree char *folder = g_match_info_fetch_named(match, "folder");
	g_autofree char *word = g_match_info_fetch_named(match, "name");
	g_autofree char *user = g_match_info_fetch_named(match, "user");

	word[strcspn(word, " ")] = '\0';
	upload->student = find_student(export, folder, strpbrk(word, "0123456789") != NULL ? word : user, folder);
}

static gboolean names_task(const Assignment *assignment, const char *name)
{
	for (guint i = 0; i < assignment->tasks->len; i++)
		if (g_str_equal(((const Task *)assignment->tasks->pdata[i])->problem->name, name))
			return TRUE;
	return FALSE;
}

/* Canvas calls a second area.c area-1.c. */
static void drop_repeat_mark(const Assignment *assignment, char **name)
{
	g_autoptr(GRegex) mark = g_regex_new("-[0-9]+(?=(\\.[^.]*)?$)", G_REGEX_RAW, 0, NULL);
	g_autofree char *plain = g_regex_replace_literal(mark, *name, -1, 0, "", 0, NULL);

	if (plain != NULL && !names_task(assignment, *name) && names_task(assignment, plain)) {
		g_free(*name);
		*name = g_steal_pointer(&plain);
	}
}

static void read_canvas(Export *export, const GMatchInfo *match, Upload *upload)
{
	g_autofree char *name = g_match_info_fetch_named(match, "name");
	g_autofree char *late = g_match_info_fetch_named(match, "late");
	g_autofree char *user = g_match_info_fetch_named(match, "user");
	g_autofree char *number = g_match_info_fetch_named(match, "upload");
	g_autofree char *folder = g_strconcat(name, "_", user, NULL);

	upload->student = find_student(export, folder, user, name);
	upload->number = g_ascii_strtoull(number, NULL, 10);
	if (late != NULL && *late != '\0' && upload->student->flags->len == 0)
		flag_add(upload->student->flags, "late", folder, "", "%s was handed in late", upload->name);
	drop_repeat_mark(export->roster->assignment, &upload->name);
}

static void read_entry(Export *export, const char *top, const char *name)
{
	g_autoptr(GMatchInfo) match = NULL;
	Upload upload = {};

	if (!g_regex_match(export->is_canvas ? export->canvas : export->moodle, name, 0, &match)) {
		flag_add(export->roster->flags, "unused_file", name, "",
		         "it is not named as %s names a student's file", export->is_canvas ? "Canvas" : "Moodle");
		return;
	}
	upload.name = g_match_info_fetch_named(match, "file");
	upload.path = g_build_filename(top, name, NULL);
	(export->is_canvas ? read_canvas : read_moodle)(export, match, &upload);
	g_array_append_val(export->uploads, upload);
}

/* Positive if more names fit Canvas, and negative if more fit Moodle. A name that fits both is Moodle's. */
static int vote_on_layout(const Export *export, const GPtrArray *names, guint *voters)
{
	int lead = 0;

	*voters = 0;
	for (guint i = 0; i < names->len; i++) {
		int vote = g_regex_match(export->moodle, names->pdata[i], 0, NULL)
		                   ? -1
		                   : g_regex_match(export->canvas, names->pdata[i], 0, NULL);

		lead += vote;
		*voters += vote != 0;
	}
	return lead;
}

static gboolean read_entries(Export *export, const char *top, GError **error)
{
	g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, top, error);
	guint voters;

	if (names == NULL)
		return FALSE;
	export->is_canvas = vote_on_layout(export, names, &voters) > 0;
	if (voters > 0) {
		for (guint i = 0; i < names->len; i++)
			read_entry(export, top, names->pdata[i]);
		return TRUE;
	}

	/* A browser may have unpacked it, and the teacher packed the folder again. */
	g_autofree char *inner = names->len == 1 ? g_build_filename(top, names->pdata[0], NULL) : NULL;

	return inner != NULL && g_file_test(inner, G_FILE_TEST_IS_DIR)
	               ? read_entries(export, inner, error)
	               : fail_with(error, ERROR_CONTENT, "nothing in it is named as Moodle or Canvas names files");
}

static int earlier_first(gconstpointer a, gconstpointer b)
{
	guint64 first = ((const Upload *)a)->number, second = ((const Upload *)b)->number;

	return (first > second) - (first < second);
}

static void add_upload(const Upload *upload)
{
	Folder *folder = folder_of(upload->student);

	if (!g_file_test(upload->path, G_FILE_TEST_IS_DIR))
		named_data_add(&folder->files, upload->name, upload->path);
	else if (*upload->name == '\0')
		folder_add_contents(folder, upload->path);
	else
		g_ptr_array_add(folder->unused, g_strdup(upload->name));
}

/* FALSE if it is refused. */
static gboolean add_archive(Roster *roster, const Student *student, const NamedData *archive)
{
	Folder *folder = folder_of(student);
	g_autoptr(GError) error = NULL;
	g_autoptr(TempFolder) place = temp_folder_new(&error);

	if (place != NULL && archive_unpack(&archive->data, place, &archive_submission_limits, &error)) {
		g_autofree char *inner = archive_unwrap(place, NULL);

		folder_add_contents(folder, inner);
		g_ptr_array_add(roster->scratch, g_steal_pointer(&place));
		return TRUE;
	}
	if (g_error_matches(error, JUDGE_ERROR, ERROR_CONTENT))
		flag_add(student->flags, "bad_archive", folder->name, "", "%s: %s", archive->name, error->message);
	else if (folder->error == NULL)
		folder->error = g_steal_pointer(&error);
	return FALSE;
}

/* Puts each archive's files in its place among the others. */
static void unpack_archives(const Export *export, const Student *student)
{
	Folder *folder = folder_of(student);
	g_autoptr(GPtrArray) files = g_steal_pointer(&folder->files);
	guint archives = 0;

	for (guint i = 0; files != NULL && i < files->len; i++) {
		const NamedData *file = files->pdata[i];

		if (!g_regex_match(export->archive_name, file->name, 0, NULL))
			named_data_add(&folder->files, file->name, file->data.path);
		else if (++archives > ARCHIVES_MAX || !add_archive(export->roster, student, file))
			g_ptr_array_add(folder->unused, g_strdup(file->name));
	}
	if (archives > ARCHIVES_MAX)
		flag_add(student->flags, "bad_archive", folder->name, "", "only the first %d archives are unpacked",
		         ARCHIVES_MAX);
}

static void keep_latest(Folder *folder)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = folder->files != NULL ? folder->files->len : 0; i-- > 0;) {
		char *name = ((NamedData *)folder->files->pdata[i])->name;

		if (g_hash_table_contains(seen, name))
			g_ptr_array_remove_index(folder->files, i);
		else
			g_hash_table_add(seen, name);
	}
}

static gboolean read_export(Roster *roster, const char *top, GError **error)
{
	g_auto(Export) export = { .roster = roster,
		                  .moodle = g_regex_new(MOODLE_ENTRY, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL),
		                  .canvas = g_regex_new(CANVAS_ENTRY, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL),
		                  .archive_name = g_regex_new(ARCHIVE_NAME, G_REGEX_RAW, 0, NULL),
		                  .students = g_hash_table_new(g_str_hash, g_str_equal),
		                  .uploads = g_array_new(FALSE, FALSE, sizeof(Upload)) };

	g_array_set_clear_func(export.uploads, upload_clear);
	if (!read_entries(&export, top, error))
		return FALSE;
	g_array_sort(export.uploads, earlier_first);
	for (guint i = 0; i < export.uploads->len; i++)
		add_upload(&g_array_index(export.uploads, Upload, i));
	for (guint i = 0; i < roster->students->len; i++) {
		unpack_archives(&export, roster->students->pdata[i]);
		if (export.is_canvas)
			keep_latest(folder_of(roster->students->pdata[i]));
	}
	return TRUE;
}

gboolean enrol_from_export(Roster *roster, const char *path, GError **error)
{
	ArchiveLimits limits = archive_bundle_limits;
	g_autoptr(GError) cause = NULL;
	g_auto(GStrv) skipped = NULL;
	char *top = temp_folder_new(error);

	if (top == NULL)
		return FALSE;
	g_ptr_array_add(roster->scratch, top);
	/* One student's huge file must not have the class refused. */
	limits.file_bytes = limits.unpacked_bytes;
	if (!archive_unpack_skipping(&(Data){ .path = (char *)path }, top, &limits, &skipped, &cause) ||
	    !read_export(roster, top, &cause))
		return fail_with(error, cause->code == ERROR_CONTENT ? ERROR_USAGE : (ErrorCode)cause->code,
		                 "%s: %s", path, cause->message);
	for (GStrv line = skipped; *line != NULL; line++)
		flag_add(roster->flags, "bad_archive", "", "", "%s", *line);
	return TRUE;
}
