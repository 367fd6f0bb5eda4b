/* An input is the package's settings: the texts of `files`, in order, each ended by a form feed. */
#include "box/temp.h"
#include "formats/icpc.h"

#include <math.h>

static const char *const files[] = { "problem.yaml",
	                             "data/testdata.yaml",
	                             "data/secret/a/testdata.yaml",
	                             "data/secret/test_group.yaml",
	                             "data/secret/a/test_group.yaml",
	                             "data/secret/b/test_group.yaml",
	                             "data/secret/b/1.yaml",
	                             "submissions/submissions.yaml",
	                             "output_validator/run",
	                             "graders/grade",
	                             "statement/problem.en.tex" };
static const char *const fixed[] = { "data/sample/1.in",       "data/sample/1.ans",      "data/secret/a/1.in",
	                             "data/secret/a/1.ans",    "data/secret/b/1.in",     "data/secret/b/1.ans",
	                             "input_validators/check", "submissions/accepted/a", "submissions/other/b" };

static void put(const char *top, const char *name, const char *text)
{
	g_autofree char *path = g_build_filename(top, name, NULL), *folder = g_path_get_dirname(path);

	g_assert_true(g_mkdir_with_parents(folder, 0700) == 0 &&
	              g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void check_problem(const Problem *problem)
{
	g_assert_true(problem->tests->len == 3);
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		g_assert_true((test->checker == NULL) != (test->referee == NULL) && isfinite(test->points));
		g_assert_true(problem->needs_calibration || test->limits.time_s > 0);
	}
	for (guint i = 0; i < problem->groups->len; i++)
		g_assert_true(isfinite(((const Group *)problem->groups->pdata[i])->points));
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autoptr(TempFolder) top = temp_folder_new(NULL);
	g_autofree char *text = g_strndup(size > 0 ? bytes : "", size);
	g_auto(GStrv) texts = g_strsplit(text, "\f", G_N_ELEMENTS(files));
	g_autoptr(GError) error = NULL;
	g_autoptr(IcpcPackage) package = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
		put(top, fixed[i], "#!/bin/sh\n");
	for (size_t i = 0; texts[i] != NULL; i++)
		if (*texts[i] != '\0')
			put(top, files[i], texts[i]);
	package = icpc_package_load(top, NULL, &error);
	g_assert_true((package == NULL) != (error == NULL));
	if (package != NULL)
		check_problem(package->problem);
	return 0;
}
