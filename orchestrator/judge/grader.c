#include "judge/grader.h"

#include "judge/run.h"
#include "judge/tool.h"
#include "model/error.h"

/* Graders know no memory verdict. Where a word comes twice, it is read as the first. */
static const struct {
	Verdict verdict;
	const char *word;
} words[] = {
	{ VERDICT_ACCEPTED, "AC" },       { VERDICT_WRONG_ANSWER, "WA" },  { VERDICT_TIME_LIMIT, "TLE" },
	{ VERDICT_RUNTIME_ERROR, "RTE" }, { VERDICT_MEMORY_LIMIT, "RTE" }, { VERDICT_MEMORY_LIMIT, "MLE" },
	{ VERDICT_OUTPUT_LIMIT, "OLE" },  { VERDICT_PARTIAL, "WA" },
};

static const char *word_of(Verdict verdict)
{
	for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
		if (words[i].verdict == verdict)
			return words[i].word;
	return "JE";
}

static GBytes *describe(const GArray *marks)
{
	GString *lines = g_string_new(NULL);
	char number[G_ASCII_DTOSTR_BUF_SIZE];

	for (guint i = 0; i < marks->len; i++) {
		const Mark *mark = &g_array_index(marks, Mark, i);

		g_string_append_printf(lines, "%s %s\n", word_of(mark->verdict),
		                       g_ascii_dtostr(number, sizeof number, mark->score));
	}
	return g_string_free_to_bytes(lines);
}

static gboolean parse_answer(char *answer, GroupResult *group)
{
	gsize length = strcspn(g_strstrip(answer), " \t");

	for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
		if (length != strlen(words[i].word) || strncmp(answer, words[i].word, length) != 0)
			continue;
		/* The members' own verdict is the finer one, where the grader only repeats it. */
		if (strcmp(word_of(group->verdict), words[i].word) != 0)
			group->verdict = words[i].verdict;
		return tool_parse_number(answer + length, &group->score);
	}
	return FALSE;
}

gboolean grader_run(const GArray *marks, GroupResult *group, gpointer data, GError **error)
{
	g_autoptr(Spec) spec = tool_spec(data, group->group->grader, &(Limits){ .output_kb = 64 });
	g_autoptr(GBytes) input = describe(marks);
	g_autofree char *answer = NULL;
	g_auto(Run) run = {};

	spec_add_arguments(spec, (const char *const *)group->group->grader_arguments);
	if (!run_to_end(&run, spec, &(Data){ .bytes = input }, -1, -1, error))
		return FALSE;
	if (!usage_is_success(box_usage(run.box))) {
		g_autofree char *failure = tool_failure("grader", run.box);

		return fail_with(error, ERROR_PROBLEM, "%s", failure);
	}
	answer = tool_text(box_output(run.box));
	return (answer != NULL && parse_answer(answer, group)) ||
	       fail_with(error, ERROR_PROBLEM,
	                 "the grader printed '%.100s', not one verdict and score such as 'AC 10'",
	                 answer != NULL ? answer : "");
}
