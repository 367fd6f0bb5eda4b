#include "model/problem.h"

#include <fnmatch.h>
#include <math.h>

static void test_free(gpointer pointer)
{
	Test *test = pointer;

	g_free(test->name);
	data_clear(&test->input);
	data_clear(&test->answer);
	g_strfreev(test->arguments);
	g_clear_pointer(&test->files, g_ptr_array_unref);
	g_free(test);
}

static void group_free(gpointer pointer)
{
	Group *group = pointer;

	g_free(group->id);
	g_free(group->name);
	g_array_unref(group->members);
	g_ptr_array_unref(group->prerequisites);
	g_clear_pointer(&group->grader, program_free);
	g_strfreev(group->grader_arguments);
	g_free(group);
}

static void rules_clear(Rules *rules)
{
	g_free(rules->root);
	g_clear_pointer(&rules->included, g_ptr_array_unref);
	g_strfreev(rules->flags);
	g_free(rules->prepare_script);
	g_free(rules->compile_script);
	g_free(rules->run_script);
}

static void rules_free(gpointer rules)
{
	rules_clear(rules);
	g_free(rules);
}

static void expectation_clear(gpointer pointer)
{
	Expectation *expectation = pointer;

	g_free(expectation->scope);
	g_free(expectation->message);
}

static void solution_free(gpointer pointer)
{
	Solution *solution = pointer;

	g_free(solution->category);
	program_free(solution->program);
	g_array_unref(solution->expectations);
	g_free(solution);
}

Problem *problem_new(const char *format, const char *name, const char *directory)
{
	Problem *problem = g_new0(Problem, 1);

	problem->format = format;
	problem->name = g_strdup(name);
	problem->directory = g_strdup(directory);
	problem->tests = g_ptr_array_new_with_free_func(test_free);
	problem->groups = g_ptr_array_new_with_free_func(group_free);
	problem->root = problem_add_group(problem, NULL, "");
	problem->rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, rules_free);
	problem->facts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	problem->cpus_per_test = 1;
	problem->rerun_time_limits = TRUE;
	problem->solutions = g_ptr_array_new_with_free_func(solution_free);
	problem->warnings = g_ptr_array_new_with_free_func(g_free);
	problem->checkers = g_ptr_array_new_with_free_func((GDestroyNotify)checker_free);
	problem->own_languages = g_ptr_array_new_with_free_func((GDestroyNotify)language_free);
	return problem;
}

void problem_free(Problem *problem)
{
	char *texts[] = { problem->name,
		          problem->title,
		          problem->directory,
		          problem->statement,
		          problem->script_variables,
		          problem->summary_script };
	GPtrArray *lists[] = { problem->tests,    problem->groups,   problem->solutions,
		               problem->warnings, problem->checkers, problem->own_languages };

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		g_free(texts[i]);
	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		g_ptr_array_unref(lists[i]);
	g_hash_table_unref(problem->rules);
	g_hash_table_unref(problem->facts);
	rules_clear(&problem->default_rules);
	g_strfreev(problem->languages);
	g_strfreev(problem->environment);
	g_free(problem);
}

Group *problem_add_group(Problem *problem, Group *parent, const char *id)
{
	Group *group = g_new0(Group, 1);
	Member member = { .group = group };

	group->index = problem->groups->len;
	group->id = g_strdup(id);
	group->name = g_strdup(id);
	group->parent = parent;
	group->members = g_array_new(FALSE, FALSE, sizeof(Member));
	group->prerequisites = g_ptr_array_new();
	group->floor = group->lowest = -INFINITY;
	group->highest = INFINITY;
	g_ptr_array_add(problem->groups, group);
	if (parent != NULL)
		g_array_append_val(parent->members, member);
	return group;
}

Test *problem_add_test(Problem *problem, Group *group, const char *name)
{
	Test *test = g_new0(Test, 1);
	Member member = { .test = test };

	test->index = problem->tests->len;
	test->name = g_strdup(name);
	test->group = group;
	g_ptr_array_add(problem->tests, test);
	g_array_append_val(group->members, member);
	return test;
}

Rules *problem_add_rules(Problem *problem, const char *language_id)
{
	Rules *rules = g_hash_table_lookup(problem->rules, language_id);

	if (rules == NULL) {
		rules = g_new0(Rules, 1);
		g_hash_table_insert(problem->rules, g_strdup(language_id), rules);
	}
	return rules;
}

Solution *problem_add_solution(Problem *problem, const char *category, Program *program)
{
	Solution *solution = g_new0(Solution, 1);

	solution->category = g_strdup(category);
	solution->program = program;
	solution->expectations = g_array_new(FALSE, FALSE, sizeof(Expectation));
	g_array_set_clear_func(solution->expectations, expectation_clear);
	g_ptr_array_add(problem->solutions, solution);
	return solution;
}

Expectation *solution_add_expectation(Solution *solution)
{
	Expectation anything = { .permitted = VERDICT_BIT(VERDICT_COUNT) - 1,
		                 .min_score = -INFINITY,
		                 .max_score = INFINITY };

	g_array_append_val(solution->expectations, anything);
	return &g_array_index(solution->expectations, Expectation, solution->expectations->len - 1);
}

const Checker *problem_keep_checker(Problem *problem, Checker *checker)
{
	g_ptr_array_add(problem->checkers, checker);
	return checker;
}

const Language *problem_keep_language(Problem *problem, Language *language)
{
	g_ptr_array_add(problem->own_languages, language);
	return language;
}

void problem_warn(Problem *problem, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_ptr_array_add(problem->warnings, g_strdup_vprintf(format, arguments));
	va_end(arguments);
}

const Rules *problem_rules(const Problem *problem, const Language *language)
{
	const Rules *rules = language != NULL ? g_hash_table_lookup(problem->rules, language->id) : NULL;

	return rules != NULL ? rules : &problem->default_rules;
}

Limits test_limits(const Test *test, const Rules *rules)
{
	Limits limits = test->limits;

	if (rules->time_s > 0) {
		limits.time_s = rules->time_s;
		limits.grace_s = rules->grace_s;
	}
	return limits;
}

gboolean test_is_named(const Test *test, const char *glob)
{
	return strcmp(glob, test->name) == 0 || fnmatch(glob, test->name, 0) == 0;
}

double limit_formula_apply(const LimitFormula *formula, double slowest_s)
{
	double limit = formula->base_s + formula->factor * slowest_s;

	if (formula->resolution_s <= 0)
		return limit;
	/* 2 * 0.45 / 0.1 is nine steps, although binary fractions make it a hair more. */
	return MAX(1, ceil(limit / formula->resolution_s - 1e-9)) * formula->resolution_s;
}
