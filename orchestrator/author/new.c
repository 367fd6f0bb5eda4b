#include "author/new.h"

#include "author/draft.h"
#include "config.h"
#include "formats/text.h"
#include "formats/yml.h"

#define TEMPLATES "templates/new/"

/* Where each format keeps a template, if it has a use for it. */
static const struct {
	const char *template, *moj, *icpc;
} copies[] = {
	{ TEMPLATES "conf", "conf", NULL },
	{ TEMPLATES "compare.sh", "scripts/compare.sh", NULL },
	{ TEMPLATES "statement.md", NULL, "statement/problem.en.md" },
	{ TEMPLATES "validate.py", NULL, "input_validators/validate.py" },
	{ TEMPLATES "sum.c", "sols/good/sum.c", "submissions/accepted/sum.c" },
	{ TEMPLATES "overflow.c", "sols/wrong/overflow.c", "submissions/wrong_answer/overflow.c" },
};

static const struct {
	const char *moj, *icpc, *input, *answer;
} tests[] = {
	{ "sample1", "sample/1", "1 2", "3" },
	{ "test1", "secret/1", "0 0", "0" },
	{ "test2", "secret/2", "1000000000000000000 1000000000000000000", "2000000000000000000" },
};

static void write_tests(Draft *draft, gboolean icpc)
{
	for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
		g_autofree char *input = icpc ? g_strdup_printf("data/%s.in", tests[i].icpc)
		                              : g_strdup_printf("tests/input/%s", tests[i].moj);
		g_autofree char *answer = icpc ? g_strdup_printf("data/%s.ans", tests[i].icpc)
		                               : g_strdup_printf("tests/output/%s", tests[i].moj);

		draft_write(draft, input, "%s\n", tests[i].input);
		draft_write(draft, answer, "%s\n", tests[i].answer);
	}
}

static void write_moj_settings(Draft *draft, const NewProblem *wanted)
{
	g_autofree char *statement = text_read(DATA_DIR "/" TEMPLATES "statement.md", &draft->error);

	if (statement != NULL)
		draft_write(draft, "docs/enunciado.md", "%% %s\n\n%s", wanted->title, statement);
	draft_write(draft, "author", "%s\n", wanted->author);
}

static void write_icpc_settings(Draft *draft, const NewProblem *wanted)
{
	g_autofree char *title = yml_quote(wanted->title), *author = yml_quote(wanted->author);
	g_autofree char *uuid = g_uuid_string_random();

	draft_write(draft, "problem.yaml",
	            "problem_format_version: 2025-09\ntype: pass-fail\nname: %s\nuuid: %s\ncredits: %s\n"
	            "limits:\n  memory: 256\n",
	            title, uuid, author);
}

gboolean new_problem_write(const char *folder, const NewProblem *wanted, GError **error)
{
	g_autoptr(Draft) draft = draft_open(folder, error);

	if (draft == NULL)
		return FALSE;
	(wanted->icpc ? write_icpc_settings : write_moj_settings)(draft, wanted);
	write_tests(draft, wanted->icpc);
	for (size_t i = 0; i < G_N_ELEMENTS(copies); i++) {
		const char *name = wanted->icpc ? copies[i].icpc : copies[i].moj;

		if (name != NULL)
			draft_copy_installed(draft, copies[i].template, name);
	}
	return draft_publish(draft, error);
}
