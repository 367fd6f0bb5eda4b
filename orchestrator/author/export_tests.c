/* A MOJ package's tests and groups, as a tree under data/. */
#include "author/kattis_parts.h"

#include "report/json.h"

static void write_group(Draft *draft, const char *folder, const char *scoring, GStrv arguments)
{
	g_autofree char *name = g_strconcat(folder, "/test_group.yaml", NULL);
	g_autoptr(GString) yaml = g_string_new(scoring);

	for (GStrv word = arguments; word != NULL && *word != NULL; word++) {
		g_autofree char *quoted = yml_quote(*word);

		g_string_append_printf(yaml, "%s  - %s\n", word == arguments ? "output_validator_args:\n" : "",
		                       quoted);
	}
	if (yaml->len > 0)
		draft_write(draft, name, "%s", yaml->str);
}

/* Returns its name beneath data/. */
static char *write_test(Draft *draft, const Test *test, const char *folder)
{
	g_autofree char *plain = kattis_plain_name(test->name);
	g_autofree char *stem = kattis_free_name(draft, folder, plain, ".in");
	g_autofree char *answer = g_strconcat(stem, ".ans", NULL);

	draft_copy(draft, test->input.path, "%s.in", stem);
	if (test->answer.path != NULL)
		draft_copy(draft, test->answer.path, "%s", answer);
	else
		draft_write(draft, answer, "%s", "");
	return g_strdup(stem + strlen("data/"));
}

/* "easy*, small?" is in data/secret/2-easy. */
static char *folder_of(const Problem *problem, const Group *group)
{
	g_autofree char *count = g_strdup_printf("%u", problem->groups->len - 1);
	g_autofree char *word = g_strndup(group->name, MIN(strcspn(group->name, "*?[., \t"), 64));
	g_autofree char *plain = kattis_plain_name(word);

	if (group->parent == NULL)
		return g_strdup("data/secret");
	return g_strdup_printf("data/secret/%0*u%s%s", (int)strlen(count), group->index, *plain != '\0' ? "-" : "",
	                       plain);
}

static void write_groups(Draft *draft, const Problem *problem, GStrv arguments)
{
	for (guint i = 0; i < problem->groups->len; i++) {
		const Group *group = problem->groups->pdata[i];
		g_autofree char *folder = folder_of(problem, group);
		g_autofree char *scoring = problem->score_kind == SCORE_POINTS
		                                   ? g_strdup_printf("max_score: %.0f\n", group->points)
		                                   : NULL;

		write_group(draft, folder, problem->score_kind == SCORE_RANK ? "max_score: unbounded\n" : scoring,
		            arguments);
	}
}

cJSON *export_tests(const Export *export, GStrv validator_arguments)
{
	const Problem *problem = export->problem;
	cJSON *names = cJSON_CreateObject();
	guint examples = 0;

	for (guint i = 0; i < problem->tests->len; i++)
		examples += ((const Test *)problem->tests->pdata[i])->visibility == VISIBILITY_PUBLIC;
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];
		g_autofree char *folder = folder_of(problem, test->group);
		g_autofree char *sample = test->visibility == VISIBILITY_PUBLIC
		                                  ? write_test(export->draft, test, "data/sample")
		                                  : NULL;
		g_autofree char *secret = NULL;

		/* Samples count for nothing in a scoring problem, and any problem needs a secret test. */
		if (sample == NULL || problem->score_kind != SCORE_TESTS || examples == problem->tests->len)
			secret = write_test(export->draft, test, folder);
		cJSON_AddItemToObject(names, secret != NULL ? secret : sample, json_string(test->name, -1));
	}
	write_groups(export->draft, problem, validator_arguments);
	if (examples > 0)
		write_group(export->draft, "data/sample", NULL, validator_arguments);
	return names;
}
