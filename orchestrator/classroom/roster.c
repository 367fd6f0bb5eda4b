#include "classroom/roster.h"

#include "box/temp.h"
#include "model/error.h"

#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>

static void flag_free(gpointer pointer)
{
	Flag *flag = pointer;

	g_free(flag->folder);
	g_free(flag->detail);
	g_free(flag);
}

static void folder_free(gpointer pointer)
{
	Folder *folder = pointer;

	for (guint i = 0; i < folder->attempt_count; i++) {
		g_free(folder->attempts[i].detail);
		g_clear_pointer(&folder->attempts[i].result, result_free);
	}
	g_free(folder->attempts);
	g_free(folder->name);
	g_clear_pointer(&folder->files, g_ptr_array_unref);
	g_ptr_array_unref(folder->unused);
	g_clear_error(&folder->error);
	g_free(folder);
}

static void student_free(gpointer pointer)
{
	Student *student = pointer;

	g_ptr_array_unref(student->folders);
	g_ptr_array_unref(student->flags);
	g_free(student->grades);
	g_free(student->id);
	g_free(student->full);
	g_free(student->page);
	g_free(student);
}

Roster *roster_new(const Assignment *assignment, const char *name)
{
	Roster roster = { .assignment = assignment,
		          .name = g_strdup(name),
		          .students = g_ptr_array_new_with_free_func(student_free),
		          .flags = g_ptr_array_new_with_free_func(flag_free),
		          .scratch = g_ptr_array_new_with_free_func((GDestroyNotify)temp_folder_free) };

	return g_memdup2(&roster, sizeof roster);
}

void roster_free(Roster *roster)
{
	g_ptr_array_unref(roster->students);
	g_ptr_array_unref(roster->flags);
	g_clear_pointer(&roster->overrides, g_ptr_array_unref);
	g_ptr_array_unref(roster->scratch);
	g_free(roster->name);
	g_free(roster);
}

Student *roster_add_student(Roster *roster, const char *id, const char *full)
{
	Student *student = g_new0(Student, 1);

	student->id = g_strdup(id);
	student->full = g_strdup(full);
	student->folders = g_ptr_array_new_with_free_func(folder_free);
	student->flags = g_ptr_array_new_with_free_func(flag_free);
	student->grades = g_new0(Grade, roster->assignment->tasks->len);
	g_ptr_array_add(roster->students, student);
	return student;
}

Student *roster_find(const Roster *roster, const char *name, GError **error)
{
	for (int by_id = 0; by_id <= 1; by_id++) {
		Student *found = NULL;

		for (guint i = 0; i < roster->students->len; i++) {
			Student *student = roster->students->pdata[i];

			if (!g_str_equal(by_id ? student->id : student->full, name))
				continue;
			if (found != NULL) {
				fail_with(error, ERROR_USAGE, "several students are called '%s'; give the %s", name,
				          by_id ? "student_full" : "student_id");
				return NULL;
			}
			found = student;
		}
		if (found != NULL)
			return found;
	}
	fail_with(error, ERROR_USAGE, "no student is called '%s'", name);
	return NULL;
}

Folder *student_add_folder(Student *student, const char *name)
{
	Folder *folder = g_new0(Folder, 1);

	folder->name = g_strdup(name);
	folder->unused = g_ptr_array_new_with_free_func(g_free);
	g_ptr_array_add(student->folders, folder);
	return folder;
}

void folder_add_contents(Folder *folder, const char *path)
{
	g_autoptr(GPtrArray) names = folder->error == NULL ? folder_list(AT_FDCWD, path, &folder->error) : NULL;

	for (guint i = 0; folder->error == NULL && i < names->len; i++) {
		const char *name = names->pdata[i];
		g_autofree char *file = g_build_filename(path, name, NULL);
		struct stat status;

		if (*name == '.')
			continue;
		if (lstat(file, &status) != 0)
			fail_errno(&folder->error, "%s", file);
		else if (S_ISREG(status.st_mode))
			named_data_add(&folder->files, name, file);
		else
			g_ptr_array_add(folder->unused, g_strdup(name));
	}
}

void flag_add(GPtrArray *flags, const char *kind, const char *folder, const char *problem, const char *format, ...)
{
	Flag flag = { kind, g_strdup(folder), problem, NULL };
	va_list arguments;

	va_start(arguments, format);
	flag.detail = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_ptr_array_add(flags, g_memdup2(&flag, sizeof flag));
}

/* The error of a sum of binary fractions lies far below a billionth, so rounding to that restores the decimal. */
gint64 score_of_points(double points)
{
	const gint64 hundredth = 10000000;
	gint64 billionths = llround(points * 1e9), score = billionths / hundredth;

	return score + (2 * (billionths % hundredth) + score % 2 > hundredth);
}

double score_in_points(gint64 score)
{
	return (double)score / 100;
}

Words score_words(gint64 score)
{
	return score == NO_SCORE ? (Words){ "" } : words_score(score_in_points(score));
}
