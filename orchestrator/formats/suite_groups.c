/* A suite's groups, and what follows from them: each case's points and its turn. */
#include "formats/suite_detail.h"

#include <math.h>

#define FULL_SCORE 100

typedef enum { UNSEEN, ON_PATH, DONE } Visit;

/* Points that are fixed, and the number of cases that share the rest. */
typedef struct {
	double fixed;
	guint unset;
} Pool;

/* The root comes first, and then one group for each item, even a faulty one. */
static Group *group_of(const Suite *suite, const Node *item)
{
	return suite->problem->groups->pdata[item->index + 1];
}

static void read_group(const Suite *suite, const Node *object)
{
	gboolean is_object = node_is_object(object, "id name points mode depends_on");
	const char *id = is_object ? suite_read_id(object, NULL, suite->groups) : NULL;
	Group *group = problem_add_group(suite->problem, suite->problem->root, id != NULL ? id : "");

	if (id != NULL)
		g_hash_table_insert(suite->groups, group->id, group);
	g_free(group->name);
	group->name = g_strdup(node_text(object, "name", group->id));
	group->points = node_amount(object, "points", SUITE_MAX_POINTS, 0);
	group->aggregation = node_choice(object, "mode", "sum all", AGGREGATE_SUM);
	group->decision = DECIDE_BY_FIRST;
	group->listed = TRUE;
}

static void read_dependencies(const Suite *suite, const Node *object)
{
	Node list = node_get(object, "depends_on");

	for (Node item = node_first(&list); item.json != NULL; node_advance(&item)) {
		const char *id = node_as_text(&item);
		Group *other = id != NULL ? g_hash_table_lookup(suite->groups, id) : NULL;

		if (other != NULL)
			g_ptr_array_add(group_of(suite, object)->prerequisites, other);
		else if (id != NULL)
			node_fail(&item, "no group \"%.100s\"", id);
	}
}

void suite_read_groups(Suite *suite, const Node *groups)
{
	if (cJSON_GetArraySize(groups->json) > SUITE_MAX_CASES) {
		node_fail(groups, "more than %d groups", SUITE_MAX_CASES);
		return;
	}
	for (Node item = node_first(groups); item.json != NULL; node_advance(&item))
		read_group(suite, &item);
	for (Node item = node_first(groups); item.json != NULL; node_advance(&item))
		read_dependencies(suite, &item);
}

/* If it finds one, `path` ends with a group that it also holds earlier. */
static gboolean find_cycle(Group *group, Visit *visits, GPtrArray *path)
{
	if (visits[group->index] == DONE)
		return FALSE;
	g_ptr_array_add(path, group);
	if (visits[group->index] == ON_PATH)
		return TRUE;
	visits[group->index] = ON_PATH;
	for (guint i = 0; i < group->prerequisites->len; i++)
		if (find_cycle(group->prerequisites->pdata[i], visits, path))
			return TRUE;
	visits[group->index] = DONE;
	g_ptr_array_remove_index(path, path->len - 1);
	return FALSE;
}

static void name_cycle(const Node *groups, GPtrArray *path)
{
	g_autoptr(GString) text = g_string_new(NULL);
	guint start;

	g_ptr_array_find(path, path->pdata[path->len - 1], &start);
	for (guint i = start; i < path->len; i++)
		g_string_append_printf(text, "%s%s", i > start ? " -> " : "", ((Group *)path->pdata[i])->id);
	node_fail(groups, "depends_on has a cycle: %.2000s", text->str);
}

void suite_check_groups(const Suite *suite, const Node *groups)
{
	const GPtrArray *all = suite->problem->groups;
	g_autofree Visit *visits = g_new0(Visit, all->len);
	g_autoptr(GPtrArray) path = g_ptr_array_new();

	for (guint i = 1; i < all->len; i++) {
		Group *group = all->pdata[i];

		if (group->members->len == 0 && *group->id != '\0')
			node_fail(&(Node){ NULL, groups, NULL, i - 1, groups->remarks }, "\"%s\" has no cases",
			          group->id);
		if (path->len == 0 && find_cycle(group, visits, path))
			name_cycle(groups, path);
	}
}

/* Groups without points of their own draw on the root's pool. */
static guint pool_of(const Test *test)
{
	return test->group->parent != NULL && test->group->points > 0 ? test->group->index : 0;
}

static void share_among_cases(const Suite *suite, const Node *cases)
{
	const Problem *problem = suite->problem;
	g_autofree Pool *pools = g_new0(Pool, problem->groups->len);

	for (guint i = 1; i < problem->groups->len; i++)
		pools[0].fixed += ((Group *)problem->groups->pdata[i])->points;
	for (guint i = suite->first_case; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		pools[pool_of(test)].fixed += test->points;
		pools[pool_of(test)].unset += test->points == 0;
	}
	for (guint i = suite->first_case; i < problem->tests->len; i++) {
		Test *test = problem->tests->pdata[i];
		const Pool *pool = &pools[pool_of(test)];
		double left = (pool_of(test) > 0 ? test->group->points : FULL_SCORE) - pool->fixed;

		if (test->points == 0 && left > 1e-9)
			test->points = left / pool->unset;
		else if (test->points == 0)
			node_warn(&(Node){ NULL, cases, NULL, i - suite->first_case, cases->remarks },
			          "no points are left for it, so it is worth 0");
	}
}

static double worth_of_members(const Group *group)
{
	double worth = 0;

	for (guint i = 0; i < group->members->len; i++) {
		const Member *member = &g_array_index(group->members, Member, i);

		worth += member->test != NULL ? member->test->points : member->group->points;
	}
	return worth;
}

void suite_share_points(const Suite *suite, const Node *groups, const Node *cases)
{
	share_among_cases(suite, cases);
	for (Node item = node_first(groups); item.json != NULL; node_advance(&item)) {
		Group *group = group_of(suite, &item);
		double worth = worth_of_members(group);

		if (group->points > 0 && fabs(worth - group->points) > 1e-9 * group->points)
			node_warn(&item, "its cases add up to %g points, and not to its %g", worth, group->points);
		if (group->points == 0 || group->aggregation == AGGREGATE_SUM)
			group->points = worth;
	}
	suite->problem->root->points = worth_of_members(suite->problem->root);
}

/* `left` counts each group's cases that wait. `finished` counts its first dependencies that have none. */
static gboolean is_ready(const Group *group, const guint *left, guint *finished)
{
	guint *count = &finished[group->index];

	while (*count < group->prerequisites->len &&
	       left[((Group *)group->prerequisites->pdata[*count])->index] == 0)
		++*count;
	return *count == group->prerequisites->len;
}

void suite_order_cases(const Suite *suite)
{
	const Problem *problem = suite->problem;
	g_autofree guint *left = g_new0(guint, problem->groups->len);
	g_autofree guint *finished = g_new0(guint, problem->groups->len);
	Test **tests = (Test **)problem->tests->pdata;
	guint next = 0;

	for (guint i = 0; i < problem->tests->len; i++)
		left[tests[i]->group->index]++;
	for (guint turn = 0; turn < problem->tests->len; turn++) {
		Test *test;

		while (!is_ready(tests[next]->group, left, finished))
			next++;
		test = tests[next];
		memmove(tests + turn + 1, tests + turn, (next - turn) * sizeof *tests);
		tests[turn] = test;
		test->index = turn;
		/* Only the end of a group can free a case that was passed over. */
		next = --left[test->group->index] == 0 ? turn + 1 : next + 1;
	}
}
