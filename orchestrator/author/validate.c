#include "author/validate.h"

#include "author/convert.h"
#include "author/validate_data.h"
#include "author/validate_junk.h"
#include "author/validate_moj.h"
#include "author/verify_parts.h"
#include "formats/moj.h"
#include "formats/moj_about.h"
#include "judge/calibrate.h"
#include "model/error.h"
#include "report/statement.h"

static void warn_of_latex(GPtrArray *notices, const char *html)
{
	/* A formula carries its own source, where such commands belong. */
	g_autoptr(GRegex) formulas = g_regex_new("<annotation[^<]*", G_REGEX_RAW, 0, NULL);
	g_autofree char *prose = g_regex_replace_literal(formulas, html, -1, 0, "", 0, NULL);
	g_autofree char *commands = g_strchomp(latex_leftovers(prose != NULL ? prose : html));

	if (*commands != '\0')
		notices_add(notices, "latex_in_page", NOTICE_WARN, "the page shows LaTeX commands: %s", commands)
			->moj_word = g_strdup(commands);
}

/* Takes the statement, or else the cause of its absence. */
static gboolean check_page(GPtrArray *notices, Statement *taken, GError **cause, GError **error)
{
	g_autoptr(Statement) statement = taken;

	if (is_host_fault(*cause)) {
		g_propagate_error(error, g_steal_pointer(cause));
		return FALSE;
	}
	if (*cause != NULL) {
		notices_add(notices, "html_builds", NOTICE_FAIL, "%s", (*cause)->message);
		return TRUE;
	}
	if (notices_check(notices, "html_builds", statement->failure == NULL, "%s", statement->failure))
		warn_of_latex(notices, statement->html);
	for (guint i = 0; i < statement->warnings->len; i++)
		notices_add(notices, "statement_files", NOTICE_WARN, "%s", (char *)statement->warnings->pdata[i]);
	return TRUE;
}

static gboolean check_package(GPtrArray *notices, const char *package, const Problem *problem, GError **error)
{
	g_autoptr(GError) cause = NULL;

	validate_moj_parts(notices, package);
	if (!check_page(notices, statement_of_package(package, &cause), &cause, error))
		return FALSE;
	validate_moj_statement(notices, package);
	validate_moj_scripts(notices, package, problem);
	validate_moj_tests(notices, package);
	return TRUE;
}

static gboolean check_model(GPtrArray *notices, const Problem *problem, GError **error)
{
	g_autoptr(GPtrArray) unanswered = g_ptr_array_new();
	g_autoptr(GError) cause = NULL;
	g_autofree char *list = NULL;
	gboolean is_icpc = g_str_equal(problem->format, "icpc");

	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		if (test->checker != NULL && test->checker->needs_answer && !data_is_set(&test->answer))
			g_ptr_array_add(unanswered, test->name);
	}
	list = notices_list(unanswered);
	notices_check(notices, "tests_paired", unanswered->len == 0, "add the expected output of %s", list);
	if (problem->statement == NULL)
		notices_add(notices, "has_statement", is_icpc ? NOTICE_FAIL : NOTICE_WARN,
		            "there is no statement%s",
		            is_icpc ? "; write statement/problem.en.md, or problem_statement/problem.en.tex in a "
		                      "legacy package"
		                    : "");
	if (problem->statement == NULL || statement_format(problem->statement) == NULL)
		return TRUE;
	return check_page(notices, statement_of_problem(problem, &cause), &cause, error);
}

typedef struct {
	GPtrArray *notices, *failures;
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
		notices_add(trials->notices, "solution_untried", NOTICE_WARN, "%s was not tried: %s",
		            solution->program->name, result->error->message);
	else if (failure->code != ERROR_HOST)
		g_ptr_array_add(trials->failures, g_strdup(failure->message));
	else if (trials->host_fault == NULL)
		trials->host_fault = g_steal_pointer(&failure);
}

static gboolean try_solutions(GPtrArray *notices, const Problem *problem, const GPtrArray *right,
                              const ValidateOptions *options, GError **error)
{
	JudgeOptions judge = { .lanes = options->lanes,
		               .cache_build = TRUE,
		               .time_s = problem->needs_calibration ? problem->calibration.trial_s : 0 };
	g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
	Trials trials = { .notices = notices, .failures = failures };
	g_autofree char *list = NULL;

	if (!options->skip_solutions)
		judge_solutions(problem, right, &judge, take_result, &trials);
	if (trials.host_fault != NULL) {
		g_propagate_error(error, trials.host_fault);
		return FALSE;
	}
	list = notices_list(failures);
	if (failures->len > 0)
		notices_add(notices, "good_sol_accepts", NOTICE_FAIL, "%s", list);
	else
		notices_add(notices, "good_sol_accepts", NOTICE_PASS, "%u of %u tried", trials.passed, right->len)
			->moj_word = g_strdup(trials.passed == right->len ? MOJ_ALL_ACCEPTED : MOJ_LEFT_TO_JUDGES);
	return TRUE;
}

static gboolean check_solutions(GPtrArray *notices, const Problem *problem, gboolean is_moj,
                                const ValidateOptions *options, GError **error)
{
	g_autoptr(GPtrArray) right = g_ptr_array_new();

	for (guint i = 0; i < problem->solutions->len; i++)
		if (((const Solution *)problem->solutions->pdata[i])->timing == TIMING_LOWER_BOUND)
			g_ptr_array_add(right, problem->solutions->pdata[i]);
	if (right->len == 0 && !is_moj)
		notices_add(notices, "has_good_sol", problem->needs_calibration ? NOTICE_FAIL : NOTICE_WARN,
		            "there is no right solution to try the tests and the time limit on");
	return right->len == 0 || try_solutions(notices, problem, right, options, error);
}

static gboolean check_validators(GPtrArray *notices, IcpcPackage *package, const char *path, GError **error)
{
	g_autoptr(Keys) keys = package->specimens != NULL ? keys_new(package->problem, path) : NULL;

	if (package->settings != NULL)
		validate_add_junk(package);
	return validators_try(package, keys, &(VerifyOptions){}, notices, error);
}

/* MOJ's server knows no check of validators. */
static IcpcPackage *load_as_moj(const char *path, const LoadOptions *load, GError **error)
{
	IcpcPackage package = { .problem = moj_load(path, load, error) };

	return package.problem != NULL ? g_memdup2(&package, sizeof package) : NULL;
}

static gboolean is_told(const GPtrArray *notices, const char *text)
{
	for (guint i = 0; i < notices->len; i++)
		if (strstr(((const Notice *)notices->pdata[i])->detail, text) != NULL)
			return TRUE;
	return FALSE;
}

GPtrArray *validate_problem(const char *path, const ValidateOptions *options, GError **error)
{
	LoadOptions load = { .root = options->root };
	g_autoptr(GPtrArray) notices = notices_new();
	g_autoptr(GError) cause = NULL;
	g_autoptr(IcpcPackage) package = (options->as_moj ? load_as_moj : package_load)(path, &load, &cause);
	const Problem *problem = package != NULL ? package->problem : NULL;
	gboolean is_moj =
		problem != NULL ? g_str_equal(problem->format, "moj") : options->as_moj || moj_is_draft(path);
	g_autofree char *whole = realpath(path, NULL);

	if (problem == NULL && (is_host_fault(cause) || whole == NULL)) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return NULL;
	}
	if (is_moj ? !check_package(notices, whole, problem, error)
	           : problem != NULL && !check_model(notices, problem, error))
		return NULL;
	if (problem == NULL) {
		if (!is_told(notices, cause->message) && !(is_moj && cause->code == ERROR_NO_TESTS))
			notices_add(notices, "problem_loads", NOTICE_FAIL, "%s", cause->message);
		return g_steal_pointer(&notices);
	}
	for (guint i = 0; i < problem->warnings->len; i++)
		if (!is_told(notices, problem->warnings->pdata[i]))
			notices_add(notices, "settings", NOTICE_WARN, "%s", (char *)problem->warnings->pdata[i]);
	validate_data(notices, problem);
	if (!options->skip_solutions && !check_validators(notices, package, path, error))
		return NULL;
	return check_solutions(notices, problem, is_moj, options, error) ? g_steal_pointer(&notices) : NULL;
}
