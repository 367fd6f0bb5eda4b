/* A verification and its rows: which solutions get one, and what they come to. */
#include "author/verify_parts.h"

#include "judge/calibrate.h"

#include <fnmatch.h>

static void row_free(gpointer pointer)
{
	Row *row = pointer;

	g_free(row->name);
	g_free(row->cells);
	g_free(row->detail);
	g_free(row->warning);
	g_free(row);
}

Verification *verification_new(const char *path)
{
	Verification verification = { .path = g_strdup(path),
		                      .rows = g_ptr_array_new_with_free_func(row_free),
		                      .notices = notices_new() };

	return g_memdup2(&verification, sizeof verification);
}

void verification_free(Verification *verification)
{
	g_free(verification->path);
	g_clear_error(&verification->error);
	g_clear_pointer(&verification->package, icpc_package_free);
	g_ptr_array_unref(verification->rows);
	g_ptr_array_unref(verification->notices);
	g_free(verification);
}

static gboolean is_chosen(const VerifyOptions *options, const Solution *solution, const char *name)
{
	for (GStrv glob = options->solutions; glob != NULL && *glob != NULL; glob++)
		if (icpc_glob_matches(*glob, name) || fnmatch(*glob, solution->program->name, 0) == 0)
			return TRUE;
	return options->solutions == NULL;
}

gboolean solution_bounds_from_below(const Problem *problem, const Solution *solution)
{
	for (guint i = 0; i < problem->tests->len; i++)
		if (calibrate_bounds(solution, problem->tests->pdata[i], TIMING_LOWER_BOUND))
			return TRUE;
	return FALSE;
}

static gboolean is_right(const Solution *solution)
{
	for (guint i = 0; i < solution->expectations->len; i++) {
		const Expectation *expectation = &g_array_index(solution->expectations, Expectation, i);

		if (expectation->scope == NULL && expectation->permitted == VERDICT_BIT(VERDICT_ACCEPTED))
			return TRUE;
	}
	return solution->timing == TIMING_LOWER_BOUND;
}

static void add_row(Verification *verification, guint index, const char *name, gboolean sanitized)
{
	const Problem *problem = verification->package->problem;
	Row row = { .name = g_strconcat(name, sanitized ? " (sanitized)" : "", NULL),
		    .solution = problem->solutions->pdata[index],
		    .index = index,
		    .sanitized = sanitized,
		    .cells = g_new0(Cell, problem->tests->len) };

	g_ptr_array_add(verification->rows, g_memdup2(&row, sizeof row));
}

void verification_add_rows(Verification *verification, const VerifyOptions *options)
{
	const Problem *problem = verification->package->problem;
	guint chosen = 0, right = 0;

	for (guint i = 0; i < problem->solutions->len; i++) {
		const Solution *solution = problem->solutions->pdata[i];
		const Language *language = solution->program->language;
		g_autofree char *name = g_build_filename(solution->category, solution->program->name, NULL);
		gboolean is_wanted = is_chosen(options, solution, name);

		chosen += is_wanted;
		right += is_right(solution);
		if (is_wanted || (problem->needs_calibration && solution_bounds_from_below(problem, solution)))
			add_row(verification, i, name, FALSE);
		if (is_wanted && options->sanitize && solution->timing != TIMING_UPPER_BOUND && language != NULL &&
		    language->sanitize_flags != NULL)
			add_row(verification, i, name, TRUE);
	}
	if (right == 0)
		notices_add(verification->notices, "solutions", NOTICE_FAIL,
		            "there is no right solution; add one to %s",
		            verification->package->settings != NULL ? "submissions/accepted/"
		                                                    : "sols/good/ of a MOJ package");
	else if (chosen == 0)
		notices_add(verification->notices, "solutions", NOTICE_FAIL, "none has such a name");
}

guint verification_failures(const Verification *verification)
{
	guint count = notices_count(verification->notices, NOTICE_FAIL) + (verification->error != NULL);

	for (guint i = 0; i < verification->rows->len; i++)
		count += ((const Row *)verification->rows->pdata[i])->standing == ROW_FAILED;
	return count;
}

guint verification_warnings(const Verification *verification)
{
	guint count = notices_count(verification->notices, NOTICE_WARN);

	for (guint i = 0; i < verification->rows->len; i++) {
		const Row *row = verification->rows->pdata[i];

		count += row->standing == ROW_UNTRIED || row->warning != NULL;
	}
	return count;
}
