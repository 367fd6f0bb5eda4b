#include "classroom/overrides.h"

#include "formats/text.h"
#include "model/error.h"

static gboolean attach(const Roster *roster, const Override *override, GError **error)
{
	const GPtrArray *tasks = roster->assignment->tasks;
	const Student *student = roster_find(roster, override->student, error);

	for (guint i = 0; student != NULL && i < tasks->len; i++) {
		const Problem *problem = ((const Task *)tasks->pdata[i])->problem;
		Grade *grade = &student->grades[i];

		if (!g_str_equal(problem->name, override->problem))
			continue;
		if (grade->override != NULL)
			return fail_with(error, ERROR_PROBLEM, "line %u sets this score too",
			                 grade->override->line);
		if (override->score > problem->root->points)
			return fail_with(error, ERROR_PROBLEM, "%s is worth at most %g", problem->name,
			                 problem->root->points);
		grade->override = override;
		return TRUE;
	}
	return student != NULL && fail_with(error, ERROR_PROBLEM, "no problem is called '%s'", override->problem);
}

gboolean overrides_attach(Roster *roster, GError **error)
{
	g_autofree char *path = g_build_filename(roster->assignment->directory, "overrides.csv", NULL);

	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		return TRUE;

	g_autofree char *text = text_read(path, error);

	roster->overrides = text != NULL ? overrides_parse(text, path, error) : NULL;
	for (guint i = 0; roster->overrides != NULL && i < roster->overrides->len; i++) {
		const Override *override = roster->overrides->pdata[i];
		g_autoptr(GError) cause = NULL;

		if (!attach(roster, override, &cause))
			return fail_with(error, ERROR_PROBLEM, "%s:%u: %s", path, override->line, cause->message);
	}
	return roster->overrides != NULL;
}
