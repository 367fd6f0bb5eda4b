#include "formats/moj_parts.h"

#include "formats/languages.h"

#define ACCEPTED VERDICT_BIT(VERDICT_ACCEPTED)
#define TOO_SLOW VERDICT_BIT(VERDICT_TIME_LIMIT)
#define WRONG (VERDICTS_FAILING & ~VERDICT_BIT(VERDICT_COMPILE_ERROR) & ~VERDICT_BIT(VERDICT_JUDGE_ERROR))

typedef struct {
	const char *name;
	TimingRole timing;
	VerdictSet permitted, overall;
} Category;

static const Category categories[] = {
	{ "good", TIMING_LOWER_BOUND, ACCEPTED, ACCEPTED },
	{ "pass", TIMING_NONE, ACCEPTED, ACCEPTED },
	{ "slow", TIMING_UPPER_BOUND, ACCEPTED | TOO_SLOW, TOO_SLOW },
	{ "wrong", TIMING_NONE, ACCEPTED | WRONG, WRONG },
};

/* To MOJ an extension is a language's name, aliases included. */
static const Language *language_of_solution(const Problem *problem, const char *path)
{
	const char *dot = strrchr(path, '.');
	const Language *language = language_of_path(path, NULL);

	if (language != NULL || dot == NULL)
		return language;
	for (guint i = 0; i < problem->own_languages->len; i++) {
		language = problem->own_languages->pdata[i];
		if (g_str_equal(language->id, dot + 1))
			return language;
	}
	return language_find(dot + 1, NULL);
}

static void add_solution(Problem *problem, const Category *category, const char *path)
{
	Program *program = program_new(path, language_of_solution(problem, path));
	Solution *solution = problem_add_solution(problem, category->name, program);
	Expectation *expectation = solution_add_expectation(solution);

	solution->timing = category->timing;
	expectation->permitted = category->permitted;
	expectation->overall = category->overall;
	/* That is how a compile script refuses a banned function. */
	if (category->overall == WRONG && problem_rules(problem, program->language)->compile_script != NULL)
		expectation->overall |= VERDICT_BIT(VERDICT_COMPILE_ERROR);
	if (category->timing == TIMING_LOWER_BOUND && problem->calibration.tolerate_time_limit)
		expectation->permitted = expectation->overall = ACCEPTED | TOO_SLOW;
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
