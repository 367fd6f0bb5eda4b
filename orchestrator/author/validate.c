#include "author/validate.h"

#include "author/convert.h"
#include "author/validate_data.h"
#include "author/validate_moj.h"
#include "formats/moj.h"
#include "formats/moj_about.h"
#include "judge/calibrate.h"
#include "judge/measurements.h"
#include "model/error.h"
#include "report/statement.h"

static gboolean is_host_fault(const GError *error)
{
	return error != NULL &&
	       (error->domain != JUDGE_ERROR || error->code == ERROR_HOST || error->code == ERROR_BUSY);
}

static void warn_of_latex(GPtrArray *remarks, const char *html)
{
	/* A formula carries its own source, where such commands belong. */
	g_autoptr(GRegex) formulas = g_regex_new("<annotation[^<]*", G_REGEX_RAW, 0, NULL);
	g_autofree char *prose = g_regex_replace_literal(formulas, html, -1, 0, "", 0, NULL);
	g_autofree char *commands = g_strchomp(latex_leftovers(prose != NULL ? prose : html));

	if (*commands != '\0')
		remarks_add(remarks, "latex_in_page", REMARK_WARN, "the page shows LaTeX commands: %s", commands)
			->moj_word = g_strdup(commands);
}

/* Takes the statement, or else the cause of its absence. */
static gboolean check_page(GPtrArray *remarks, Statement *taken, GError **cause, GError **error)
{
	g_autoptr(Statement) statement = taken;

	if (is_host_fault(*cause)) {
		g_propagate_error(error, g_steal_pointer(cause));
		return FALSE;
	}
	if (statement == NULL) {
		remarks_add(remarks, "html_builds", REMARK_FAIL, "%s", (*cause)->message);
		return TRUE;
	}
	if (remarks_check(remarks, "html_builds", statement->failure == NULL, "%s", statement->failure))
		warn_of_latex(remarks, statement->html);
	for (guint i = 0; i < statement->warnings->len; i++)
		remarks_add(remarks, "statement_files", REMARK_WARN, "%s", (char *)statement->warnings->pdata[i]);
	return TRUE;
}

static gboolean check_package(GPtrArray *remarks, const char *package, const Problem *problem, GError **error)
{
	g_autoptr(GError) cause = NULL;

	validate_moj_parts(remarks, package);
	if (!check_page(remarks, statement_of_package(package, 0, &cause), &cause, error))
		return FALSE;
	validate_moj_statement(remarks, package);
	validate_moj_scripts(remarks, package, problem);
	validate_moj_tests(remarks, package);
	return TRUE;
}

static gboolean check_model(GPtrArray *remarks, const Problem *problem, GError **error)
{
	g_autoptr(GPtrArray) unanswered = g_ptr_array_new();
	g_autoptr(GError) cause = NULL;
	g_autofree char *list = NULL;

	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		if (test->checker != NULL && test->checker->needs_answer && !data_is_set(&test->answer))
			g_ptr_array_add(unanswered, test->name);
	}
	list = remarks_list(unanswered);
	remarks_check(remarks, "tests_paired", unanswered->len == 0, "add the expected output of %s", list);
	if (problem->statement == NULL)
		remarks_add(remarks, "has_statement", REMARK_WARN, "there is no statement");
	if (problem->statement == NULL || statement_format(problem->statement) == NULL)
		return TRUE;
	return check_page(remarks, statement_of_problem(problem, &cause), &cause, error);
}

typedef struct {
	GPtrArray *remarks, *failures;
	GError *host_fault;
	guint passed;
} Trials;

static void take_result(const Solution *solution, Result *taken, gpointer data)
{
	g_autoptr(Result) result = taken;
	g_autoptr(GError) failure = calibrate_accepts(result) ? NULL : calibration_failure(solution, result);
	Trials *trials = data;

	if (failure == NULL)
		trials->passed++;
	else if (solution->program->language != NULL &&
	         g_error_matches(result->error, JUDGE_ERROR, ERROR_NO_LANGUAGE))
		remarks_add(trials->remarks, "solution_untried", REMARK_WARN, "%s was not tried: %s",
		            solution->program->name, result->error->message);
	else if (failure->code != ERROR_HOST)
		g_ptr_array_add(trials->failures, g_strdup(failure->message));
	else if (trials->host_fault == NULL)
		trials->host_fault = g_steal_pointer(&failure);
}

static gboolean try_solutions(GPtrArray *remarks, const Problem *problem, const GPtrArray *right,
                              const ValidateOptions *options, GError **error)
{
	JudgeOptions judge = { .lanes = options->lanes,
		               .cache_build = TRUE,
		               .time_s = problem->needs_calibration ? problem->calibration.trial_s : 0 };
	g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
	Trials trials = { .remarks = remarks, .failures = failures };
	g_autofree char *list = NULL;

	if (!options->skip_solutions)
		judge_solutions(problem, right, &judge, take_result, &trials);
	if (trials.host_fault != NULL) {
		g_propagate_error(error, trials.host_fault);
		return FALSE;
	}
	list = remarks_list(failures);
	if (failures->len > 0)
		remarks_add(remarks, "good_sol_accepts", REMARK_FAIL, "%s", list);
	else
		remarks_add(remarks, "good_sol_accepts", REMARK_PASS, "%u of %u tried", trials.passed, right->len)
			->moj_word = g_strdup(trials.passed == right->len ? MOJ_ALL_ACCEPTED : MOJ_LEFT_TO_JUDGES);
	return TRUE;
}

static gboolean check_solutions(GPtrArray *remarks, const Problem *problem, gboolean is_moj,
                                const ValidateOptions *options, GError **error)
{
	g_autoptr(GPtrArray) right = g_ptr_array_new();

	for (guint i = 0; i < problem->solutions->len; i++)
		if (((const Solution *)problem->solutions->pdata[i])->timing == TIMING_LOWER_BOUND)
			g_ptr_array_add(right, problem->solutions->pdata[i]);
	if (right->len == 0 && !is_moj)
		remarks_add(remarks, "has_good_sol", problem->needs_calibration ? REMARK_FAIL : REMARK_WARN,
		            "there is no right solution to try the tests and the time limit on");
	return right->len == 0 || try_solutions(remarks, problem, right, options, error);
}

static gboolean is_told(const GPtrArray *remarks, const char *text)
{
	for (guint i = 0; i < remarks->len; i++)
		if (strstr(((const Remark *)remarks->pdata[i])->detail, text) != NULL)
			return TRUE;
	return FALSE;
}

GPtrArray *validate_problem(const char *path, const ValidateOptions *options, GError **error)
{
	LoadOptions load = { .root = options->root };
	g_autoptr(GPtrArray) remarks = remarks_new();
	g_autoptr(GError) cause = NULL;
	g_autoptr(Problem) problem =
		options->as_moj ? moj_load(path, &load, &cause) : problem_load(path, &load, &cause);
	gboolean is_moj =
		problem != NULL ? g_str_equal(problem->format, "moj") : options->as_moj || moj_is_draft(path);
	g_autofree char *whole = realpath(path, NULL);

	if (problem == NULL && (is_host_fault(cause) || whole == NULL)) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return NULL;
	}
	if (is_moj ? !check_package(remarks, whole, problem, error)
	           : problem != NULL && !check_model(remarks, problem, error))
		return NULL;
	if (problem == NULL) {
		if (!is_told(remarks, cause->message) && !(is_moj && cause->code == ERROR_NO_TESTS))
			remarks_add(remarks, "problem_loads", REMARK_FAIL, "%s", cause->message);
		return g_steal_pointer(&remarks);
	}
	for (guint i = 0; i < problem->warnings->len; i++)
		if (!is_told(remarks, problem->warnings->pdata[i]))
			remarks_add(remarks, "settings", REMARK_WARN, "%s", (char *)problem->warnings->pdata[i]);
	validate_data(remarks, problem);
	return check_solutions(remarks, problem, is_moj, options, error) ? g_steal_pointer(&remarks) : NULL;
}
