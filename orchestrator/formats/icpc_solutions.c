/* The labelled solutions in submissions/, and what each must get. */
#include "formats/icpc_parts.h"

#include "formats/text.h"
#include "model/error.h"

#define AC VERDICT_BIT(VERDICT_ACCEPTED)
#define WA (VERDICT_BIT(VERDICT_WRONG_ANSWER) | VERDICT_BIT(VERDICT_PARTIAL) | VERDICT_BIT(VERDICT_OUTPUT_LIMIT))
#define TLE VERDICT_BIT(VERDICT_TIME_LIMIT)
#define RTE                                                                                                        \
	(VERDICT_BIT(VERDICT_RUNTIME_ERROR) | VERDICT_BIT(VERDICT_MEMORY_LIMIT) | VERDICT_BIT(VERDICT_OUTPUT_LIMIT))
#define REJECTED (WA | TLE | RTE) /* NOLINT(misc-redundant-expression): an output limit is both */
#define ANY (AC | REJECTED)

#define RULE_KEYS "permitted required score message use_for_time_limit"
#define OTHER_KEYS "language entrypoint authors model_solution"

typedef struct {
	const char *name;
	VerdictSet permitted, required; /* in the current format */
	VerdictSet overall;             /* with graders, which decide what a test's verdict comes to */
} Category;

static const Category categories[] = {
	{ "accepted", AC, 0, AC },
	{ "partially_accepted", ANY, 0, AC },
	{ "wrong_answer", AC | WA, WA, WA },
	{ "time_limit_exceeded", AC | TLE, TLE, TLE },
	{ "run_time_error", AC | RTE, RTE, RTE },
	{ "rejected", ANY, REJECTED, REJECTED },
	{ "brute_force", AC | TLE | RTE, TLE | RTE, TLE | RTE },
};

static const Category *category_named(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(categories); i++)
		if (g_str_equal(categories[i].name, name))
			return &categories[i];
	return NULL;
}

static VerdictSet read_verdicts(const Yml *list, VerdictSet fallback)
{
	static const VerdictSet sets[] = { AC, WA, TLE, RTE };
	VerdictSet verdicts = 0;

	for (guint i = 0; i < yml_count(list); i++)
		verdicts |= sets[yml_choice(yml_item(list, i), "AC WA TLE RTE", 0)];
	return list != NULL ? verdicts : fallback;
}

static gboolean opts_out(const Yml *use)
{
	const char *word = yml_text(use, "");

	return !g_str_equal(word, "lower") && !g_str_equal(word, "upper") && !yml_flag(use, TRUE);
}

static void read_timing(Expectation *expectation, const Yml *use)
{
	const char *word = yml_text(use, "");

	if (g_str_equal(word, "lower"))
		expectation->permitted &= ~TLE;
	else if (g_str_equal(word, "upper"))
		expectation->required = TLE;
	else if (opts_out(use))
		return;
	if (!verdict_is_in(VERDICT_TIME_LIMIT, expectation->permitted))
		expectation->timing = TIMING_LOWER_BOUND;
	else if (expectation->required == TLE)
		expectation->timing = TIMING_UPPER_BOUND;
}

/* `rule` may be NULL, which keeps what the expectation has. */
static void read_rule(Expectation *expectation, const Yml *rule)
{
	const Yml *score = yml_get(rule, "score");

	expectation->permitted = read_verdicts(yml_get(rule, "permitted"), expectation->permitted);
	expectation->required = read_verdicts(yml_get(rule, "required"), expectation->required);
	expectation->message = g_strdup(yml_text(yml_get(rule, "message"), NULL));
	if (yml_count(score) > 2)
		yml_fail(score, "must be one number, or the lowest and the highest");
	else if (yml_count(score) > 0) {
		expectation->min_score = yml_number(yml_item(score, 0), -ICPC_MAX_SCORE, ICPC_MAX_SCORE, 0);
		expectation->max_score = yml_number(yml_item(score, yml_count(score) - 1), expectation->min_score,
		                                    ICPC_MAX_SCORE, 0);
	}
	read_timing(expectation, yml_get(rule, "use_for_time_limit"));
}

static gboolean names_a_test(const Problem *problem, const char *glob)
{
	for (guint i = 0; i < problem->tests->len; i++)
		if (icpc_glob_matches(glob, ((Test *)problem->tests->pdata[i])->name))
			return TRUE;
	return FALSE;
}

static void read_scoped_rules(const Problem *problem, Solution *solution, const Yml *rule)
{
	g_auto(GStrv) keys = g_strsplit(RULE_KEYS " " OTHER_KEYS, " ", -1);

	for (guint i = 0; i < yml_count(rule); i++) {
		const Yml *scoped = yml_item(rule, i);
		Expectation *expectation;

		if (g_strv_contains((const char *const *)keys, scoped->key))
			continue;
		if (!names_a_test(problem, scoped->key) && !g_str_equal(scoped->key, "sample"))
			yml_fail(scoped, "names no test under data/, and is not one of: " RULE_KEYS " " OTHER_KEYS);
		if (!yml_is_map(scoped, RULE_KEYS))
			continue;
		expectation = solution_add_expectation(solution);
		expectation->scope = g_strdup(scoped->key);
		read_rule(expectation, scoped);
	}
}

static void read_program_keys(Program *program, const Yml *rule)
{
	const char *language = yml_text(yml_get(rule, "language"), NULL);
	const char *entry = yml_text(yml_get(rule, "entrypoint"), NULL);
	g_autofree char *as_file = entry != NULL ? icpc_find(program->source.path, entry) : NULL;

	if (language != NULL)
		program->language = icpc_language(language);
	/* An entry that names a class is found by the build itself. */
	if (as_file == NULL || strstr(entry, "..") != NULL)
		return;
	g_free(program->entry);
	program->entry = g_strdup(entry);
}

static void expect_by_folder(const IcpcLoad *load, Solution *solution, const Yml *rule)
{
	const Category *category = category_named(solution->category);
	Expectation *expectation = solution_add_expectation(solution);

	if (category != NULL && (load->kind.legacy || (load->has_graders && load->scoring))) {
		expectation->overall = category->overall;
		if (category->permitted == AC) {
			expectation->permitted = AC;
			expectation->timing = TIMING_LOWER_BOUND;
		} else if (category->overall == TLE) {
			expectation->timing = TIMING_UPPER_BOUND;
		}
		return;
	}
	if (category != NULL) {
		expectation->permitted = category->permitted;
		expectation->required = category->required;
	}
	read_rule(expectation, rule);
}

/* To the rest of the judge, a lower bound is a solution that must pass every test. */
static void sum_up_timing(Solution *solution)
{
	for (guint i = 0; i < solution->expectations->len; i++) {
		const Expectation *expectation = &g_array_index(solution->expectations, Expectation, i);

		if (expectation->timing == TIMING_UPPER_BOUND ||
		    (expectation->timing == TIMING_LOWER_BOUND && expectation->scope == NULL &&
		     expectation->permitted == AC))
			solution->timing = expectation->timing;
	}
}

static void add_solution(const IcpcLoad *load, const char *folder, Program *program, const Yml *rules,
                         GHashTable *used)
{
	Solution *solution = problem_add_solution(load->problem, folder, program);
	g_autofree char *path = g_build_filename(folder, program->name, NULL);

	expect_by_folder(load, solution, yml_get(rules, folder));
	for (guint i = 0; i < yml_count(rules); i++) {
		const Yml *rule = yml_item(rules, i);

		if (!icpc_glob_matches(rule->key, path))
			continue;
		g_hash_table_add(used, (gpointer)rule);
		if (!yml_is_map(rule, NULL))
			continue;
		if (!g_str_equal(rule->key, folder))
			read_rule(solution_add_expectation(solution), rule);
		/* The folder's own expectation is the first, and has no key where an author could say this. */
		if (opts_out(yml_get(rule, "use_for_time_limit")))
			g_array_index(solution->expectations, Expectation, 0).timing = TIMING_NONE;
		read_scoped_rules(load->problem, solution, rule);
		read_program_keys(program, rule);
	}
	sum_up_timing(solution);
}

static gboolean is_binary(const char *path)
{
	g_autofree char *text = icpc_is_folder(path) ? NULL : text_read(path, NULL);

	return text == NULL && !icpc_is_folder(path);
}

static gboolean is_named(const Yml *rules, const char *folder, const GPtrArray *names)
{
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);

		for (guint j = 0; j < yml_count(rules); j++)
			if (icpc_glob_matches(yml_item(rules, j)->key, path))
				return TRUE;
	}
	return category_named(folder) != NULL || names->len == 0;
}

static gboolean add_folder(const IcpcLoad *load, const char *name, const Yml *rules, GHashTable *used,
                           GError **error)
{
	g_autofree char *folder = g_build_filename(load->top, "submissions", name, NULL);
	g_autoptr(GPtrArray) names = icpc_list(load, folder, error);

	if (names != NULL && !is_named(rules, name, names)) {
		problem_warn(load->problem,
		             "%s: passed over, as the format names no such folder; see cagejudge-icpc(5)", folder);
		return TRUE;
	}
	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
		g_autoptr(Program) program = NULL;

		if (!g_file_test(path, G_FILE_TEST_EXISTS))
			return fail_with(error, ERROR_PROBLEM,
			                 "%s is a link to nothing; restore its target, or remove it", path);
		program = icpc_program(load, path, error);
		if (program == NULL)
			return FALSE;
		if (program->language != NULL || !is_binary(path))
			add_solution(load, name, g_steal_pointer(&program), rules, used);
	}
	return names != NULL;
}

gboolean icpc_load_solutions(IcpcLoad *load, GError **error)
{
	g_autofree char *folder = g_build_filename(load->top, "submissions", NULL);
	g_autofree char *path = load->kind.legacy ? NULL : icpc_find(folder, "submissions.yaml");
	g_autoptr(YmlFile) file = path != NULL ? yml_load(path, error) : yml_parse("", "", error);
	g_autoptr(GPtrArray) names = file != NULL ? icpc_list(load, folder, error) : NULL;
	g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);

	if (names == NULL)
		return FALSE;
	for (guint i = 0; i < names->len; i++)
		if (!add_folder(load, names->pdata[i], yml_top(file), used, error))
			return FALSE;
	for (guint i = 0; i < yml_count(yml_top(file)); i++) {
		const Yml *rule = yml_item(yml_top(file), i);

		if (!g_hash_table_contains(used, rule) && category_named(rule->key) == NULL)
			problem_warn(load->problem,
			             "%s:%u: '%s' matches no solution; write it relative to submissions/", path,
			             rule->line, rule->key);
	}
	return yml_check(file, error);
}
