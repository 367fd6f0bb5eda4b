#include "formats/dockerfile.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static char *base[] = { "B=base", NULL };

static void test_values(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *text, *value;
	} cases[] = {
		{ "instructions ignore case", "env X=1", "1" },
		{ "pairs split at blanks", "ENV Y=2 \tX=1 Z=3", "1" },
		{ "the old form takes the rest of the line", "ENV X a=b  c ", "a=b  c" },
		{ "a backslash joins lines, over blanks and comments", "ENV X=a\\ \n# no\n\nb", "ab" },
		{ "a later # is text", "ENV X a #b", "a #b" },
		{ "single quotes are literal", "ENV X='$B \\ \"'", "$B \\ \"" },
		{ "double quotes expand", "ENV X=\"$B \\$B \\n \\\"\"", "base $B \\n \"" },
		{ "a bare backslash escapes anything", "ENV X=a\\ \\b", "a b" },
		{ "backticks, ~ and $( are text", "ENV X `a` ~ $(b) $", "`a` ~ $(b) $" },
		{ "unset is empty", "ENV X=<$N${N}>", "<>" },
		{ "defaults and alternatives", "ENV X=${N:-${B:+y}z}${B:-n}${N:+n}", "yzbase" },
		{ "values are those before the instruction", "ENV B=new X=$B", "base" },
		{ "an ARG expands", "FROM a\nARG A=1\nENV X=$A", "1" },
		{ "an ARG is not exported", "FROM a\nARG X=1", NULL },
		{ "ENV hides ARG", "FROM a\nARG B=1\nENV X=$B", "base" },
		{ "an early ARG must be declared again", "ARG A=1 C=2\nFROM a\nARG C\nENV X=$A$C", "2" },
		{ "only the last stage counts", "FROM a AS one\nENV X=1\nFROM b", NULL },
		{ "a stage inherits by name", "FROM --platform=p a as One\nENV X=1\nFROM b\nFROM ONE", "1" },
		{ "here-documents are skipped", "ENV X=1\nRUN <<A cat <<-'B'\nENV X=2\nA\nENV X=3\n\tB\n", "1" },
		{ "a shift starts no here-document", "RUN echo $((1<<A)) ' <<B ' <<<C\nENV X=1", "1" },
		{ "other instructions may hold anything", "RUN it's ${\nENV X=1", "1" },
		{ "the usual escape may be declared", "# escape=\\\nENV X=1", "1" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(GStrv) variables = dockerfile_parse(cases[i].text, "D", base, NULL);

		if (variables == NULL || g_strcmp0(g_environ_getenv(variables, "X"), cases[i].value) != 0)
			fail_msg("%s", cases[i].rule);
	}
}

static void assert_refused(const char *text, const char *message)
{
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) variables = dockerfile_parse(text, "D", base, &error);

	if (variables != NULL || strstr(error->message, message) == NULL)
		fail_msg("expected '%s', found '%s'", message, error != NULL ? error->message : "no error");
}

static void test_mistakes(void **state [[maybe_unused]])
{
	assert_refused("\n# a\nENV X='a", "D:3: a quote");
	assert_refused("ENV X=${A", "D:1: a brace");
	assert_refused("ENV X=${A:-b", "D:1: a brace");
	assert_refused("ENV X=${A%b}", "D:1: only ${NAME}");
	assert_refused("RUN a \\\n b\nENV X", "D:3: ENV X has no value");
	assert_refused("ENV X=1 Y", "D:1: Y has no value");
	assert_refused("ENV =1", "D:1: a variable has no proper name");
	assert_refused("# syntax=a\n# Escape = `\n", "D:2: the escape character");
	assert_refused("RUN <<A\nENV X=1", "D:1: no line A");
}

static char *repeated(const char *start, const char *before, const char *after, guint count)
{
	GString *text = g_string_new(start);

	for (guint i = 0; i < count; i++)
		g_string_append_printf(text, "%s%u%s", before, i, after);
	return g_string_free(text, FALSE);
}

static void test_limits(void **state [[maybe_unused]])
{
	g_autofree char *big = g_strnfill(DOCKERFILE_MAX_BYTES + 1, '#');
	g_autofree char *doubling = repeated("", "ENV B=$B$B N=", "\n", 20);
	g_autofree char *nested = repeated("ENV X=", "${N", ":-", 40);
	g_autofree char *many = repeated("ENV", " V", "=1", 501);
	g_autofree char *start = repeated("", "ENV B=$B$B N=", "\n", 13);
	g_autofree char *copies = repeated(start, "ENV X=$B N=", "\n", 1000);

	assert_refused(big, "1 MiB");
	assert_refused(doubling, "64 KiB");
	assert_refused(nested, "32 levels");
	assert_refused(many, "500 variables");
	assert_refused(copies, "16 MiB");
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_values), cmocka_unit_test(test_mistakes),
		                            cmocka_unit_test(test_limits) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
