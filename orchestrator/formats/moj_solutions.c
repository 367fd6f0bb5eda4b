#include "formats/moj_parts.h"

#include "formats/languages.h"

#define ACCEPTED VERDICT_BIT(VERDICT_ACCEPTED)
#define TOO_SLOW VERDICT_BIT(VERDICT_TIME_LIMIT)
#define WRONG (VERDICTS_FAILING & ~VERDICT_BIT(VERDICT_COMPILE_ERROR) & ~VERDICT_BIT(VERDICT_JUDGE_ERROR))

typedef struct {
	const char *name;
	TimingRole timing;
	VerdictSet permitted, required;
} Category;

static const Category categories[] = {
	{ "good", TIMING_LOWER_BOUND, ACCEPTED, 0 },
	{ "pass", TIMING_NONE, ACCEPTED, 0 },
	{ "slow", TIMING_UPPER_BOUND, ACCEPTED | TOO_SLOW, TOO_SLOW },
	{ "wrong", TIMING_NONE, ACCEPTED | WRONG, WRONG },
};

static void add_solution(Problem *problem, const Category *category, const char *path)
{
	const char *dot = strrchr(path, '.');
	const Language *language = language_of_path(path, NULL);
	Solution *solution;
	Expectation *expectation;

	/* To MOJ an extension is a language's name, aliases included. */
	if (language == NULL && dot != NULL)
		language = language_find(dot + 1, NULL);
	solution = problem_add_solution(problem, category->name, program_new(path, language));
	solution->timing = category->timing;
	expectation = solution_add_expectation(solution);
	expectation->permitted = category->permitted;
	expectation->required = category->required;
	if (category->timing == TIMING_LOWER_BOUND && problem->calibration.tolerate_time_limit)
		expectation->permitted |= TOO_SLOW;
}

gboolean moj_load_solutions(MojLoad *load, GError **error)
{
	for (size_t i = 0; i < G_N_ELEMENTS(categories); i++) {
		g_autofree char *folder = g_build_filename("sols", categories[i].name, NULL);
		g_autoptr(GPtrArray) names = moj_list(load, folder, error);

		if (names == NULL)
			return FALSE;
		for (guint j = 0; j < names->len; j++) {
			g_autofree char *path = moj_find(load, folder, names->pdata[j]);

			if (path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR))
				add_solution(load->problem, &categories[i], path);
		}
	}
	return TRUE;
}
