/*
 * An ICPC package's tree of tests, as MOJ's flat list. A MOJ group earns all of its points or none, so a group that
 * sums is taken apart, down to single tests if need be. Names are numbered, which keeps their order.
 */
#include "author/kattis_parts.h"

#include <math.h>

typedef struct {
	const Import *import;
	GString *score;
	GHashTable *copies; /* the real path of a file, to that of its first copy */
	int digits;
	guint groups, samples;
} Flattening;

static void copy_data(const Flattening *flat, const char *path, const char *folder, const char *name)
{
	Draft *draft = flat->import->draft;
	g_autofree char *target = g_build_filename("tests", folder, name, NULL);
	g_autofree char *real = realpath(path, NULL);
	const char *copy = real != NULL ? g_hash_table_lookup(flat->copies, real) : NULL;

	if (copy != NULL || flat->import->shares) {
		draft_link(draft, copy != NULL ? copy : path, target);
		return;
	}
	draft_copy(draft, path, "%s", target);
	if (real != NULL)
		g_hash_table_insert(flat->copies, g_steal_pointer(&real),
		                    g_build_filename(draft->folder, target, NULL));
}

static void copy_test(const Flattening *flat, const Test *test, const char *name)
{
	copy_data(flat, test->input.path, "input", name);
	copy_data(flat, test->answer.path, "output", name);
}

/* The last part of a name, fit for a pattern of tests/score. */
static char *word_of(const char *name)
{
	const char *slash = strrchr(name, '/');

	return g_strcanon(g_strndup(slash != NULL ? slash + 1 : name, 100), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS,
	                  '_');
}

static void copy_tests(Flattening *flat, const GPtrArray *tests, const char *prefix)
{
	for (guint i = 0; i < tests->len; i++) {
		const Test *test = tests->pdata[i];
		g_autofree char *word = word_of(test->name);
		g_autofree char *name = g_str_equal(prefix, "sample")
		                                ? g_strdup_printf("sample%u", ++flat->samples)
		                                : g_strdup_printf("%s%0*u_%s", prefix, flat->digits, i + 1, word);

		copy_test(flat, test, name);
	}
}

static const Member *member_at(const Group *group, guint index)
{
	return &g_array_index(group->members, Member, index);
}

static void gather(const Group *group, GPtrArray *tests)
{
	for (guint i = 0; i < group->members->len; i++)
		if (member_at(group, i)->test != NULL)
			g_ptr_array_add(tests, member_at(group, i)->test);
		else
			gather(member_at(group, i)->group, tests);
}

/* A group that needs others to pass gets their tests too. */
static void gather_required(const Group *group, GPtrArray *tests, GHashTable *done)
{
	for (; group != NULL; group = group->parent)
		for (guint i = 0; i < group->prerequisites->len; i++)
			if (g_hash_table_add(done, group->prerequisites->pdata[i])) {
				gather_required(group->prerequisites->pdata[i], tests, done);
				gather(group->prerequisites->pdata[i], tests);
			}
}

static gboolean is_all_or_nothing(const Group *group)
{
	gboolean alike = group->grader == NULL &&
	                 (group->aggregation == AGGREGATE_MIN || group->members->len == 1 || group->points == 0);

	for (guint i = 0; alike && i < group->members->len; i++) {
		const Member *member = member_at(group, i);

		alike = member->test != NULL ? member->test->failure_points == 0 : is_all_or_nothing(member->group);
	}
	return alike || group->aggregation == AGGREGATE_ALL;
}

static void add_line(Flattening *flat, const char *prefix, double points)
{
	double whole = MAX(round(points), 0);

	g_string_append_printf(flat->score, "%s* - %.0f pontos\n", prefix, whole);
	if (fabs(points - whole) > 1e-6)
		draft_lose(flat->import->draft, "points that are not whole numbers, which are rounded");
}

static void add_member(Flattening *flat, const Group *parent, const Member *member)
{
	g_autoptr(GPtrArray) tests = g_ptr_array_new();
	g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
	const Group *group = member->group;
	gboolean is_sample = group != NULL && g_str_equal(group->id, "sample");
	g_autofree char *word = word_of(group != NULL ? group->id : "test");
	g_autofree char *prefix =
		is_sample ? g_strdup("sample") : g_strdup_printf("t%0*u_%s_", flat->digits, ++flat->groups, word);

	gather_required(group != NULL ? group : parent, tests, done);
	if (group != NULL)
		gather(group, tests);
	else
		g_ptr_array_add(tests, member->test);
	if (tests->len == 0)
		return;
	copy_tests(flat, tests, prefix);
	add_line(flat, prefix, group == NULL ? member->test->points : group->ignored ? 0 : group->points);
	if (group != NULL && group->ignored)
		draft_lose(flat->import->draft, "the rule that a failed sample leaves the verdict alone");
	else if (group != NULL ? !is_all_or_nothing(group) : member->test->failure_points != 0)
		draft_lose(flat->import->draft, "how %s is scored; it now earns all of its points or none",
		           group != NULL ? group->id : parent->id);
}

static gboolean comes_apart(const Group *group)
{
	gboolean grades_tests =
		group->grader != NULL && group->members->len > 0 && member_at(group, 0)->test != NULL;

	return group->aggregation == AGGREGATE_SUM && !grades_tests && group->points != 0 &&
	       !g_str_equal(group->id, "sample");
}

static void add_members(Flattening *flat, const Group *group)
{
	const char *name = group->parent != NULL ? group->id : "data";
	guint counted = 0;

	for (guint i = 0; i < group->members->len; i++) {
		const Member *member = member_at(group, i);

		counted += member->test != NULL || !member->group->ignored;
		if (member->group != NULL && comes_apart(member->group))
			add_members(flat, member->group);
		else
			add_member(flat, group, member);
	}
	if (group->grader != NULL || (group->aggregation != AGGREGATE_SUM && counted > 1))
		draft_lose(flat->import->draft, "how %s is scored; its members are now summed", name);
	if (group->always_stop_on != 0 && counted > 1)
		draft_lose(flat->import->draft, "the rule that a failure in %s forfeits the points after it", name);
	if (group->accept_if_any || group->decision == DECIDE_ACCEPTED)
		draft_lose(flat->import->draft,
		           "the verdict Accepted for part of the points; MOJ names the failure");
}

static void tell_of_scores(const Import *import)
{
	const Problem *problem = import->problem;

	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];
		ScoreUse use = (test->referee != NULL ? test->referee : test->checker)->scores;

		if (use == SCORES_OPTIONAL || use == SCORES_REQUIRED)
			draft_lose(import->draft, "any score that the validator gives; a test now passes or fails");
	}
	if (problem->lower_is_better)
		draft_lose(import->draft, "the rule that a lower score is better");
}

static void add_unscored(Flattening *flat, const Group *root)
{
	for (guint i = 0; i < root->members->len; i++) {
		const Group *group = member_at(root, i)->group;
		g_autoptr(GPtrArray) tests = g_ptr_array_new();

		gather(group, tests);
		copy_tests(flat, tests, g_str_equal(group->id, "sample") ? "sample" : "test");
	}
}

static void tell_of_verdict_rules(const Import *import)
{
	for (guint i = 0; i < import->problem->groups->len; i++) {
		const Group *group = import->problem->groups->pdata[i];

		if (group->grader != NULL || group->accept_if_any || group->ignored ||
		    group->decision == DECIDE_ACCEPTED)
			draft_lose(import->draft, "the graders' rules; every test must now be accepted");
	}
}

void import_tests(const Import *import)
{
	const Problem *problem = import->problem;
	g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, free, g_free);
	g_autoptr(GString) score = g_string_new(NULL);
	g_autofree char *most = g_strdup_printf("%u", problem->tests->len + problem->groups->len);
	Flattening flat = { .import = import, .score = score, .copies = copies, .digits = (int)strlen(most) };

	tell_of_scores(import);
	if (problem->score_kind == SCORE_POINTS) {
		add_members(&flat, problem->root);
		draft_write(import->draft, "tests/score", "%s", score->str);
	} else {
		add_unscored(&flat, problem->root);
		tell_of_verdict_rules(import);
	}
}

void import_named_tests(const Import *import, const cJSON *names)
{
	g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, free, g_free);
	g_autoptr(GHashTable) table = g_hash_table_new(g_str_hash, g_str_equal);
	const Flattening flat = { .import = import, .copies = copies };
	const cJSON *name;

	cJSON_ArrayForEach(name, names) g_hash_table_insert(table, name->string, name->valuestring);
	for (guint i = 0; i < import->problem->tests->len; i++) {
		const Test *test = import->problem->tests->pdata[i];
		const char *own = g_hash_table_lookup(table, test->name);

		/* The others are the samples that export repeated. */
		if (own != NULL)
			copy_test(&flat, test, own);
	}
}
