#include "model/checker.h"

Checker *checker_new(CheckFunction function, gpointer settings, GDestroyNotify free_settings)
{
	Checker *checker = g_new0(Checker, 1);

	checker->function = function;
	checker->settings = settings;
	checker->free_settings = free_settings;
	checker->needs_answer = TRUE;
	return checker;
}

Checker *checker_new_program(Program *program, Convention convention)
{
	Checker *checker = g_new0(Checker, 1);

	checker->program = program;
	checker->convention = convention;
	checker->needs_answer = convention == CONVENTION_TESTLIB;
	return checker;
}

void checker_free(Checker *checker)
{
	if (checker->free_settings != NULL)
		checker->free_settings(checker->settings);
	g_clear_pointer(&checker->program, program_free);
	g_clear_pointer(&checker->helper, program_free);
	g_strfreev(checker->arguments);
	g_free(checker);
}

void check_clear(Check *check)
{
	g_free(check->message);
	g_free(check->feedback);
	*check = (Check){};
}
