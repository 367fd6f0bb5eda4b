#include "formats/grade.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autofree char *text = g_strndup(bytes, size);
	g_autoptr(GError) error = NULL;
	g_autoptr(Assignment) assignment = assignment_parse(text, "grade.yaml", "/nonexistent", &error);

	g_assert_true((assignment == NULL) == (error != NULL));
	for (guint i = 0; assignment != NULL && i < assignment->tasks->len; i++) {
		const Task *task = assignment->tasks->pdata[i];
		const Problem *problem = task->problem;

		g_assert_true(*problem->name != '\0' && strchr(problem->name, '/') == NULL);
		g_assert_true(problem->root->floor >= 0 && problem->root->floor <= problem->root->base);
		g_assert_true(task->demands->len == problem->tests->len);
		for (guint j = 0; j < problem->tests->len; j++) {
			const Test *test = problem->tests->pdata[j];

			g_assert_true(test->checker != NULL && test->failure_points <= 0 &&
			              test->limits.time_s > 0);
		}
	}
	return 0;
}
