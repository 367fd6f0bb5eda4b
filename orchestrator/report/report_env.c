#include "report/report_env.h"

#include "formats/moj.h"

#include <math.h>
#include <time.h>

#define BARE_BYTES G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_./+-"
/* How long past its limit MOJ lets a run go on. */
#define OVERRUN_S 2.2

static gboolean has_control(const char *text)
{
	while (*text != '\0' && !g_ascii_iscntrl(*text))
		text++;
	return *text != '\0';
}

/* Some callers read the file line by line as text, so a value never spans lines. */
static char *quote(const char *value)
{
	GString *quoted;

	if (value[strspn(value, BARE_BYTES)] == '\0')
		return g_strdup(value);
	if (!has_control(value))
		return g_shell_quote(value);
	quoted = g_string_new("$'");
	for (; *value != '\0'; value++)
		g_string_append_printf(quoted, g_ascii_isalnum(*value) ? "%c" : "\\%03o", (guchar)*value);
	return g_string_free(g_string_append_c(quoted, '\''), FALSE);
}

static void set(GString *env, const char *key, const char *value)
{
	g_autofree char *quoted = quote(value != NULL ? value : "");

	g_string_append_printf(env, "%s=%s\n", key, quoted);
}

/* With a leading digit, and no exponent or needless zero. */
static void set_number(GString *env, const char *key, double number)
{
	g_string_append_printf(env, "%s=%.9f", key, number);
	while (env->str[env->len - 1] == '0')
		g_string_truncate(env, env->len - 1);
	g_string_truncate(env, env->len - (env->str[env->len - 1] == '.'));
	g_string_append_c(env, '\n');
}

static void set_limit(GString *env, const char *key, gboolean known, double seconds)
{
	if (known)
		set_number(env, key, seconds);
	else
		set(env, key, NULL);
}

static void add_job(GString *env, const WorkJob *job, const Result *result)
{
	g_autofree char *package = result != NULL ? g_strdup(result->problem->directory)
	                                          : g_canonicalize_filename(job->package ?: ".", NULL);
	g_autofree char *name = result != NULL ? g_strdup(result->problem->name) : g_path_get_basename(package);
	g_autofree char *source = job->source != NULL ? g_path_get_basename(job->source) : NULL;

	set(env, "PROBLEM", job->problem_id != NULL && *job->problem_id != '\0' ? job->problem_id : name);
	set(env, "PROBLEMTEMPLATEDIR", package);
	set(env, "LANGUAGE", result != NULL && result->language != NULL ? result->language->id : job->language);
	set(env, "SRCBASENAME", source == NULL && result != NULL ? result->source_name : source);
	set(env, "RUNALL", job->run_all != NULL ? job->run_all : "no");
	set(env, "CPUGROUPSINFO", job->cpu_groups);
}

static void add_verdict(GString *env, const MojVerdict *verdict)
{
	set(env, "SMALLRESP", verdict->code);
	set(env, "FINALRESP", verdict->line);
	set(env, "VERDICT_CANON", verdict->canon);
	set(env, "SCORE", verdict->score);
	set(env, "SCORE_MAX", verdict->score_max);
	set(env, "SCORE_KIND", verdict->kind);
	set(env, "SCORE_GROUPS", verdict->groups);
	set(env, "CORRECT", verdict->correct);
	set(env, "TOTALTESTS", verdict->total);
}

static void add_host(GString *env, const Result *result)
{
	gboolean built = result != NULL && result->verdict != VERDICT_COMPILE_ERROR;
	time_t started = (result != NULL ? result->started_at_us : g_get_real_time()) / G_USEC_PER_SEC;
	char date[64];
	struct tm local;

	strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S %z", localtime_r(&started, &local));
	set(env, "HOSTBT", moj_host());
	set(env, "STARTDATE", date);
	set(env, "TOOLCHAIN_ROOT", result != NULL && result->root != NULL ? result->root : "sistema do host");
	set(env, "TOOLCHAIN_VER", result != NULL ? result->toolchain : NULL);
	set_number(env, "TOTALTIME", built ? round((double)result->elapsed_us / 1e6) : 0);
	set_number(env, "NPROCINFO", result != NULL ? MAX(result->lanes, 1) : 1);
	set_number(env, "CPUNEEDEDINFO", result != NULL ? MAX(result->problem->cpus_per_test, 1) : 1);
	set(env, "REPORTMODE", result != NULL && !built ? "ce" : "normal");
}

static const char *fact(const Result *result, const char *name)
{
	return result != NULL ? g_hash_table_lookup(result->problem->facts, name) : NULL;
}

static void add_limits(GString *env, const Result *result)
{
	gboolean known = result != NULL && result->verdict != VERDICT_COMPILE_ERROR && result->tests->len > 0;
	Limits limits = known ? result_test(result, 0)->limits : (Limits){};
	gboolean other = known && result_test(result, 0)->other_verdict != VERDICT_SKIPPED;
	double cap_s = limits.time_s + OVERRUN_S + 2 * limits.grace_s;

	known = known && limits.time_s > 0;
	set_limit(env, "TL_LANG", known, limits.time_s);
	set_limit(env, "TL_DRIFT", known, limits.grace_s);
	set_limit(env, "ETL", known, limits.clock == TIMED_BY_CPU ? ceil(cap_s - 1e-9) : cap_s);
	set(env, "TL_METHOD", fact(result, "TL_METHOD"));
	set(env, "TL_METHOD_WANTED", fact(result, "TL_METHOD_WANTED"));
	set(env, "TL_METHOD_ALT", other ? fact(result, "TL_METHOD_ALT") : NULL);
	set_limit(env, "TL_LANG_ALT", other,
	          other ? problem_rules(result->problem, result->language)->other_time_s : 0);
	if (fact(result, "TL_UNIFIED") != NULL)
		set(env, "TL_UNIFIED", fact(result, "TL_UNIFIED"));
	if (known && limits.clock == TIMED_BY_CPU) {
		set(env, "TL_CLOCK", "cpu");
		set_limit(env, "WALLCAP", limits.wall_s > 0, limits.wall_s);
		set(env, "TL_CPU_SOURCE", "cgroup");
	}
}

GString *report_env_text(const WorkJob *job, const Result *result, const MojVerdict *verdict)
{
	GString *env = g_string_new(NULL);

	add_job(env, job, result);
	add_verdict(env, verdict);
	add_limits(env, result);
	add_host(env, result);
	set(env, "VERDICT_RULE",
	    result != NULL && result->problem->root->decision == DECIDE_BY_FIRST ? "first" : "worst");
	set(env, "FIRST_FAIL", result != NULL && result->decider != NULL ? result->decider->name : NULL);
	return env;
}

static char *unquote(const char *value)
{
	g_autofree char *inner = NULL;

	if (!g_str_has_prefix(value, "$'"))
		return g_shell_unquote(value, NULL);
	if (strlen(value) < 3 || !g_str_has_suffix(value, "'") || g_str_has_suffix(value, "\\'"))
		return NULL;
	inner = g_strndup(value + 2, strlen(value) - 3);
	return g_strcompress(inner);
}

GHashTable *report_env_parse(const char *text)
{
	GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	for (char **line = lines; *line != NULL; line++) {
		const char *equals = strchr(*line, '=');
		char *value = equals != NULL ? unquote(equals + 1) : NULL;

		if (value != NULL)
			g_hash_table_insert(values, g_strndup(*line, equals - *line), value);
	}
	return values;
}
