#include "judge/summary.h"

#include "box/files.h"
#include "formats/moj_logs.h"
#include "judge/build_script.h"
#include "judge/tool.h"
#include "model/error.h"

#include <fcntl.h>

static void declare(GString *script, const char *name, const char *value)
{
	g_autofree char *quoted = g_shell_quote(value != NULL ? value : "");

	g_string_append_printf(script, "%s=%s\n", name, quoted);
}

static void declare_item(GString *script, const char *array, const char *key, const char *value)
{
	g_autofree char *quoted = g_shell_quote(key);
	g_autofree char *name = g_strdup_printf("%s[%s]", array, quoted);

	declare(script, name, value);
}

static void declare_tests(GString *script, const Result *result)
{
	g_string_append(script, "declare -gA VERDICT VERDICTFULLNAME VERDICTCANON\n");
	for (const MojCode *code = moj_codes; code->code != NULL; code++) {
		declare_item(script, "VERDICTFULLNAME", code->code, code->label);
		declare_item(script, "VERDICTCANON", code->code, code->canon);
	}
	for (guint i = 0; i < result->tests->len; i++) {
		const TestResult *test = result_test(result, i);

		if (test->verdict != VERDICT_SKIPPED)
			declare_item(script, "VERDICT", test->test->name, moj_code(test)->code);
	}
}

static char *declarations(const Result *result, const MojVerdict *verdict, gboolean run_all)
{
	GString *script = g_string_new(result->problem->script_variables);
	const char *const values[][2] = {
		{ "LANGUAGE", result->language != NULL ? result->language->id : NULL },
		{ "SRCCODE", result->source_name },
		{ "RUNALL", run_all ? "y" : "no" },
		{ "FINALRESP", verdict->line },
		{ "VERDICT_CANON", verdict->canon },
		{ "SMALLRESP", verdict->code },
		{ "SCORE", verdict->score },
		{ "SCORE_MAX", verdict->score_max },
		{ "SCORE_KIND", verdict->kind },
		{ "SCORE_GROUPS", verdict->groups },
		{ "CORRECT", verdict->correct },
		{ "TOTALTESTS", verdict->total },
	};
	guint failed = 0;

	for (guint i = 0; i < result->tests->len; i++)
		failed += verdict_fails(result_test(result, i)->verdict);
	g_string_append_printf(script, "\nRESPERRO=%u\nTOTALTIME=%" G_GINT64_FORMAT "\n", failed,
	                       (g_get_real_time() - result->started_at_us) / G_USEC_PER_SEC);
	for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
		declare(script, values[i][0], values[i][1]);
	declare_tests(script, result);
	return g_string_free(script, FALSE);
}

static void take_number(GHashTable *values, const char *name, double *number)
{
	const char *text = g_hash_table_lookup(values, name);
	double parsed;

	if (text != NULL && tool_parse_number(text, &parsed))
		*number = parsed;
}

static void take_verdict(Result *result, const char *unchanged)
{
	const char *label = result->summary.label;
	Verdict verdict = verdict_of_label(label);

	if (label == NULL || strcmp(label, unchanged) == 0)
		return;
	if (verdict >= VERDICT_ACCEPTED && verdict < VERDICT_COMPILE_ERROR)
		result->verdict = verdict;
	if (result->verdict == VERDICT_ACCEPTED)
		result->decider = NULL;
	if (verdict == VERDICT_JUDGE_ERROR)
		result_fail(result, g_error_new(JUDGE_ERROR, ERROR_PROBLEM, "the summary script says: %s",
		                                result->summary.line != NULL ? result->summary.line : label));
}

static void take_values(Result *result, GHashTable *values, const MojVerdict *before)
{
	result->summary = (Summary){ .line = g_strdup(g_hash_table_lookup(values, "FINALRESP")),
		                     .label = g_strdup(g_hash_table_lookup(values, "VERDICT_CANON")),
		                     .code = g_strdup(g_hash_table_lookup(values, "SMALLRESP")),
		                     .kind = g_strdup(g_hash_table_lookup(values, "SCORE_KIND")),
		                     .groups = g_strdup(g_hash_table_lookup(values, "SCORE_GROUPS")),
		                     .correct = g_strdup(g_hash_table_lookup(values, "CORRECT")),
		                     .total = g_strdup(g_hash_table_lookup(values, "TOTALTESTS")) };
	take_number(values, "SCORE", &result->score);
	take_number(values, "SCORE_MAX", &result->score_max);
	take_verdict(result, before->canon);
}

gboolean summary_apply(Result *result, const char *logs, gboolean run_all, GError **error)
{
	static const char *const wanted[] = { "FINALRESP",  "VERDICT_CANON", "SMALLRESP", "SCORE",      "SCORE_MAX",
		                              "SCORE_KIND", "SCORE_GROUPS",  "CORRECT",   "TOTALTESTS", NULL };
	g_auto(MojVerdict) before = moj_verdict(result);
	g_autofree char *variables = declarations(result, &before, run_all);
	SourcedScript script = { .script = result->problem->summary_script,
		                 .package = result->problem->directory,
		                 .work = logs,
		                 .variables = variables,
		                 .wanted = wanted,
		                 .trace = result->trace };
	auto_fd int dir_fd = open(logs, O_PATH | O_DIRECTORY | O_CLOEXEC);
	g_autoptr(GHashTable) values = NULL;

	if (result->verdict == VERDICT_JUDGE_ERROR)
		return TRUE;
	values = moj_write_verdicts(dir_fd, result, error) ? script_source(&script, error) : NULL;
	if (values != NULL)
		take_values(result, values, &before);
	return values != NULL;
}
