#include "formats/languages.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void test_lists_go_on(void **state [[maybe_unused]])
{
	g_autofree char *word = g_strnfill(5000, 'w');
	g_autofree char *text =
		g_strconcat("[Run]\n; remark\nCommand = sh -c 'a ; b'\n\tc\ncommand = ", word, NULL);
	g_autoptr(Language) language = language_parse("x", text, "L", NULL);

	assert_non_null(language);
	assert_true(g_strv_equal((const char *const *)language->run.command,
	                         (const char *[]){ "sh", "-c", "a ; b", "c", word, NULL }));
}

static void test_mistakes(void **state [[maybe_unused]])
{
	static const struct {
		const char *text, *message;
	} cases[] = {
		{ "", "L: [run] needs a command" },
		{ "[run]\nwhat", "L:2: expected [section]" },
		{ "[run]\ncommand = 'a", "L:2: command: " },
		{ "[run]\nenvironment = A", "L:2: environment: 'A' is not NAME=value" },
		{ "[run]\ncwd = /\ncwd = /tmp", "L:3: cwd: it is set twice" },
		{ "[compile]\nseconds = soon", "L:2: seconds: " },
		{ "[language]\nplain_text = 1", "L:2: plain_text: write yes or no" },
		{ "[language]\nentry_pattern = (", "L:2: entry_pattern: " },
		{ "[language]\nextensions = c\n[run]\ncommand = a", "with its dot" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;
		g_autoptr(Language) language = language_parse("x", cases[i].text, "L", &error);

		if (language != NULL || strstr(error->message, cases[i].message) == NULL)
			fail_msg("%s", cases[i].message);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_lists_go_on), cmocka_unit_test(test_mistakes) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
