/* An ICPC package's limits and validator, as conf, tl and scripts/. */
#include "author/kattis_parts.h"

#include "formats/languages.h"
#include "formats/moj_number.h"

static void add_number(GString *text, const char *name, double number)
{
	g_autofree char *digits = moj_seconds_text(number);

	g_string_append_printf(text, "%s=%s\n", name, digits);
}

static char *quoted_words(GStrv words)
{
	g_autoptr(GString) line = g_string_new(NULL);

	for (GStrv word = words; *word != NULL; word++) {
		g_autofree char *quoted = g_shell_quote(*word);

		g_string_append_printf(line, "%s%s", word > words ? " " : "",
		                       g_regex_match_simple("^[\\w.+-]+\\z", *word, G_REGEX_RAW, 0) ? *word
		                                                                                    : quoted);
	}
	return g_shell_quote(line->str);
}

static const Checker *validator_of(const Test *test)
{
	return test->referee != NULL ? test->referee : test->checker;
}

static void tell_of_tests(const Import *import, const Test *pattern)
{
	const char *const none[] = { NULL };
	const char *const *kept = (const char *const *)validator_of(pattern)->arguments;

	for (guint i = 0; i < import->problem->tests->len; i++) {
		const Test *test = import->problem->tests->pdata[i];
		const char *const *own = (const char *const *)validator_of(test)->arguments;

		if (!g_strv_equal(own != NULL ? own : none, kept != NULL ? kept : none))
			draft_lose(import->draft,
			           "validator arguments that differ from test to test; all get those of %s",
			           pattern->name);
		if (test->arguments != NULL)
			draft_lose(import->draft, "the arguments that tests give a submission");
		if (test->files != NULL)
			draft_lose(import->draft, "the tests' own files, and a working folder that can be written");
	}
}

static void import_validator(const Import *import, const Test *pattern, GString *conf)
{
	const IcpcKind *kind = &import->package->kind;
	const Checker *first = validator_of(pattern);
	g_autofree char *arguments =
		first->arguments != NULL && *first->arguments != NULL ? quoted_words(first->arguments) : NULL;

	g_string_append_printf(conf, "ICPC_VALIDATION=%s\n",
	                       kind->interactive ? "'custom interactive'"
	                       : kind->custom    ? "custom"
	                                         : "default");
	if (arguments != NULL)
		g_string_append_printf(conf, "ICPC_VALIDATOR_ARGS=%s\n", arguments);
	if (kind->multi_pass)
		add_number(conf, "ICPC_PASSES", kind->passes);
	for (const Checker *checker = first; kind->custom && checker != NULL; checker = checker->next) {
		g_autofree char *folder =
			kattis_free_name(import->draft, "scripts/output_validators", "validator", "");

		kattis_copy_program(import->draft, checker->program, folder);
	}
	if (kind->custom || arguments != NULL)
		draft_copy_installed(import->draft, "templates/import/compare.sh", "scripts/compare.sh");
	kattis_copy_included(import->draft, import->problem, "scripts/include");
}

/* mojtools' export leaves these. They hold for as long as the stated limit is still their largest. */
static gboolean restore_limits(const Import *import)
{
	const cJSON *limits = cJSON_GetObjectItemCaseSensitive(import->sidecar, "per_language_tl"), *limit;
	g_autoptr(GString) table = g_string_new(NULL);
	double most = 0, stated = import->package->kind.time_limit_s;

	cJSON_ArrayForEach(limit, limits)
	{
		g_autofree char *name = g_strconcat("TL[", limit->string, "]", NULL);

		if (limit->string == NULL || !language_id_is_valid(limit->string) || !(limit->valuedouble > 0))
			return FALSE;
		add_number(table, name, limit->valuedouble);
		most = MAX(most, limit->valuedouble);
	}
	if (most == 0 || stated < most - 1e-6 || stated > most + 0.01)
		return FALSE;
	draft_write(import->draft, "tl", "%s", table->str);
	return TRUE;
}

static void restore_changes(const Import *import, GString *conf)
{
	const cJSON *changes = cJSON_GetObjectItemCaseSensitive(import->sidecar, "tlmod"), *change;
	double number;

	cJSON_ArrayForEach(change, changes)
	{
		const char *value = cJSON_GetStringValue(change);

		if (change->string != NULL &&
		    g_regex_match_simple("^[\\w.+-]+\\z", change->string, G_REGEX_RAW, 0) && value != NULL &&
		    moj_arithmetic(value, &number))
			g_string_append_printf(conf, "TLMOD[%s]='%s'\n", change->string, value);
	}
}

static void import_times(const Import *import, GString *conf)
{
	const Calibration *calibration = &import->problem->calibration;
	double stated = import->package->kind.time_limit_s;
	g_autofree char *seconds = moj_seconds_text(stated);

	if (restore_limits(import)) {
		restore_changes(import, conf);
		return;
	}
	g_string_append(conf, "TLCLOCK=cpu\nTLMETHOD=kattis\nTLUNIFIED=y\n");
	add_number(conf, "KATTIS_AC_TO_TIME_LIMIT", calibration->formula.factor);
	add_number(conf, "KATTIS_TIME_LIMIT_TO_TLE", calibration->formula.margin);
	add_number(conf, "KATTIS_TIME_RESOLUTION", calibration->formula.resolution_s);
	add_number(conf, "CALIBRATIONTL", calibration->trial_s);
	if (stated == 0)
		return;
	add_number(conf, "TLOVERRIDE[default]", stated);
	draft_write(import->draft, "tl", "TL[default]=%s\ndeclare -A TLKATTIS\nTLKATTIS[default]=%s\n", seconds,
	            seconds);
}

void import_settings(const Import *import)
{
	const GPtrArray *tests = import->problem->tests;
	/* It is a secret one. */
	const Test *pattern = tests->pdata[tests->len - 1];
	g_autoptr(GString) conf = g_string_new("# Imported from an ICPC package; see cagejudge-import(1).\n");

	add_number(conf, "MEMLIMITMB", (double)pattern->limits.memory_kb / 1024);
	add_number(conf, "STACKLIMITMB", (double)pattern->limits.stack_kb / 1024);
	add_number(conf, "ULIMITS[-f]", (double)pattern->limits.output_kb);
	import_times(import, conf);
	if (import->problem->root->decision == DECIDE_BY_FIRST || pattern->group->decision == DECIDE_BY_FIRST ||
	    pattern->group->always_stop_on != 0)
		g_string_append(conf, "ICPC_VERDICT_RULE=first\n");
	/* MOJ's site would otherwise show the first secret tests, or the referee's secrets. */
	if (((const Test *)tests->pdata[0])->visibility != VISIBILITY_PUBLIC)
		g_string_append(conf, "SAMPLE=no\n");
	import_validator(import, pattern, conf);
	tell_of_tests(import, pattern);
	draft_write(import->draft, "conf", "%s", conf->str);
}
