#include "formats/moj_times.h"

#include "box/files.h"
#include "formats/moj.h"
#include "formats/moj_links.h"
#include "formats/moj_number.h"
#include "model/error.h"

#define SHORTEST_TEST_S 0.01
#define OUT_OF_RANGE                                                                                               \
	"does not give a time above 0 and up to " G_STRINGIFY(MOJ_MAX_SECONDS) " seconds; write it like 1.5"

static const char *const array_of[MOJ_METHOD_COUNT] = { "TL", "TLKATTIS" };

const char *moj_method_name(MojMethod method)
{
	return method == MOJ_METHOD_KATTIS ? "kattis" : "moj";
}

MojMethod moj_other_method(MojMethod method)
{
	return method == MOJ_METHOD_MOJ ? MOJ_METHOD_KATTIS : MOJ_METHOD_MOJ;
}

const char *moj_host(void)
{
	const char *name = g_getenv("HOSTNAME");

	return name != NULL && *name != '\0' && strchr(name, '/') == NULL ? name : g_get_host_name();
}

static gboolean is_time(double seconds)
{
	return seconds > 0 && seconds <= MOJ_MAX_SECONDS;
}

static MojSettings *load_stored_table(const char *package, GError **error)
{
	const char *private = g_getenv("MOJ_TLFILE");
	g_autofree char *own_name = g_strconcat("tl.", moj_host(), NULL);
	g_autofree char *own = g_build_filename(package, own_name, NULL);
	const char *name = g_file_test(own, G_FILE_TEST_EXISTS) ? own_name : "tl";
	g_autofree char *path = g_build_filename(package, name, NULL);

	if (private != NULL && g_file_test(private, G_FILE_TEST_EXISTS))
		return moj_settings_load(private, package, NULL, error);
	return moj_links_check(package, name, error) ? moj_settings_load(path, package, NULL, error) : NULL;
}

static MojSettings *load_table(const char *package, const LoadOptions *options, GError **error)
{
	MojSettings *table;

	if (options == NULL || (options->trial_time_s <= 0 && options->limits_text == NULL))
		return load_stored_table(package, error);
	table = moj_settings_parse("tl", options->trial_time_s > 0 ? "" : options->limits_text);
	if (table == NULL)
		fail_with(error, ERROR_PROBLEM, "the measured time limits are malformed");
	return table;
}

static void store(GHashTable *stored, const char *language, double seconds)
{
	g_hash_table_insert(stored, g_strdup(language), g_memdup2(&seconds, sizeof seconds));
}

static gboolean read_half(MojTimes *times, MojMethod method, GError **error)
{
	g_auto(GStrv) languages = moj_setting_keys(times->table, array_of[method]);

	for (char **language = languages; *language != NULL; language++) {
		g_autofree char *name = g_strdup_printf("%s[%s]", array_of[method], *language);
		const char *text = moj_setting(times->table, "%s", name);
		double seconds;

		if (text == NULL)
			continue;
		if (!moj_arithmetic(text, &seconds) || !is_time(seconds))
			return moj_settings_refuse(times->table, name, OUT_OF_RANGE, error);
		store(times->stored[method], *language, seconds);
	}
	return TRUE;
}

static MojMethod wanted_method(const MojSettings *conf)
{
	const char *name = g_getenv("MOJ_TL_METHOD");

	if (name == NULL || *name == '\0')
		name = moj_setting(conf, "TLMETHOD");
	return name != NULL && g_ascii_strcasecmp(name, "kattis") == 0 ? MOJ_METHOD_KATTIS : MOJ_METHOD_MOJ;
}

MojTimes *moj_times_load(const char *package, MojSettings *conf, const LoadOptions *options, GError **error)
{
	g_autoptr(MojTimes) times = g_new0(MojTimes, 1);
	double trial_s = options != NULL ? options->trial_time_s : 0;
	const char *calibrating = g_getenv("MOJ_CALIBRATING");

	times->conf = conf;
	times->wanted = times->method = wanted_method(conf);
	times->unified = moj_setting_flag(conf, "TLUNIFIED", FALSE);
	times->calibrating =
		(options != NULL && options->calibrating) || (calibrating != NULL && *calibrating != '\0');
	times->table = load_table(package, options, error);
	if (times->table == NULL)
		return NULL;
	for (MojMethod method = 0; method < MOJ_METHOD_COUNT; method++) {
		times->stored[method] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
		if (trial_s > 0)
			store(times->stored[method], "default", trial_s);
		else if (!read_half(times, method, error))
			return NULL;
	}
	/* Calibration would write over what its author meant. */
	if (!moj_times_exist(times) && g_hash_table_size(times->stored[MOJ_METHOD_MOJ]) == 0 &&
	    times->table->warnings->len > 0 && !times->calibrating) {
		fail_with(error, ERROR_PROBLEM, "%s", (char *)times->table->warnings->pdata[0]);
		return NULL;
	}
	if (!moj_times_exist(times) && g_hash_table_size(times->stored[MOJ_METHOD_MOJ]) > 0) {
		times->method = MOJ_METHOD_MOJ;
		g_ptr_array_add(times->table->warnings,
		                g_strconcat(times->table->path,
		                            ": no TLKATTIS limits, so MOJ's stand in; calibrate again", NULL));
	}
	return g_steal_pointer(&times);
}

void moj_times_free(MojTimes *times)
{
	g_clear_pointer(&times->table, moj_settings_free);
	for (MojMethod method = 0; method < MOJ_METHOD_COUNT; method++)
		g_clear_pointer(&times->stored[method], g_hash_table_unref);
	g_free(times);
}

gboolean moj_times_exist(const MojTimes *times)
{
	return g_hash_table_size(times->stored[times->method]) > 0;
}

/* Fills in the keys to try for a language, best first, and then NULL. */
static void keys_for(const char *language, const char *keys[5])
{
	*keys++ = language;
	if (g_str_equal(language, "py")) {
		*keys++ = "py3";
		*keys++ = "py2";
	}
	*keys++ = "default";
	*keys = NULL;
}

static double largest_of_languages(GHashTable *stored)
{
	GHashTableIter entries;
	gpointer language, seconds;
	double largest = 0;

	g_hash_table_iter_init(&entries, stored);
	while (g_hash_table_iter_next(&entries, &language, &seconds))
		if (!g_str_equal(language, "default"))
			largest = MAX(largest, *(double *)seconds);
	return largest;
}

static double stored_limit(const MojTimes *times, MojMethod method, const char *language)
{
	double largest = largest_of_languages(times->stored[method]);
	const char *keys[5];

	if (times->unified && largest > 0)
		return largest;
	keys_for(language, keys);
	for (const char **key = keys; *key != NULL; key++) {
		const double *seconds = g_hash_table_lookup(times->stored[method], *key);

		if (seconds != NULL)
			return *seconds;
	}
	return largest;
}

/* The value is joined to the limit as text, as mojtools does: a mult of "2+1" doubles it and adds a second. */
static gboolean modify(const MojTimes *times, const char *language, const char *what, char sign, double *seconds,
                       GError **error)
{
	g_autofree char *name = g_strdup_printf("TLMOD[%s.%s]", language, what);
	const char *value = moj_setting(times->conf, "%s", name);
	g_autofree char *formula = value != NULL ? g_strdup_printf("%.12f%c%s", *seconds, sign, value) : NULL;

	if (formula == NULL || g_str_equal(language, "default"))
		return TRUE;
	return (moj_arithmetic(formula, seconds) && is_time(*seconds)) ||
	       moj_settings_refuse(times->conf, name, OUT_OF_RANGE, error);
}

static gboolean limit_by(const MojTimes *times, MojMethod method, const char *language, double *seconds,
                         GError **error)
{
	*seconds = stored_limit(times, method, language);
	return *seconds == 0 || (modify(times, language, "sum", '+', seconds, error) &&
	                         modify(times, language, "mult", '*', seconds, error));
}

static double overridden(const MojTimes *times, const char *language, double seconds)
{
	const char *keys[5];

	keys_for(language, keys);
	for (const char **key = keys; *key != NULL; key++) {
		g_autofree char *name = g_strdup_printf("TLOVERRIDE[%s]", *key);

		if (moj_setting(times->conf, "%s", name) != NULL)
			return moj_setting_number(times->conf, name, 1e-6, MOJ_MAX_SECONDS, seconds);
	}
	return seconds;
}

static double drift(const MojTimes *times, const char *language)
{
	gboolean has_own = moj_setting(times->conf, "TLMOD[%s.drift]", language) != NULL;
	g_autofree char *name = g_strdup_printf("TLMOD[%s.drift]", has_own ? language : "default");

	return moj_setting_number(times->conf, name, 0, MOJ_MAX_SECONDS, 0);
}

gboolean moj_times_apply(const MojTimes *times, const char *language, Rules *rules, GError **error)
{
	if (!limit_by(times, times->method, language, &rules->time_s, error) ||
	    !limit_by(times, moj_other_method(times->method), language, &rules->other_time_s, error))
		return FALSE;
	if (!times->calibrating && moj_times_exist(times))
		rules->time_s = overridden(times, language, rules->time_s);
	rules->grace_s = drift(times, language);
	return TRUE;
}

/* The limit is the text "FACTOR * slowest + 0.02". Whatever FACTOR holds, that is a straight line. */
static gboolean read_moj_formula(const MojSettings *conf, LimitFormula *formula, GError **error)
{
	const char *name = "TLMOD[calibrafactor]", *factor = moj_setting(conf, "%s", name);
	double at[2];

	for (int slowest = 0; slowest < 2; slowest++) {
		g_autofree char *text =
			g_strdup_printf("%s * %d + 0.02", factor != NULL ? factor : "1.35", slowest);

		if (!moj_arithmetic(text, &at[slowest]) || !is_time(at[slowest]))
			return moj_settings_refuse(conf, name, OUT_OF_RANGE, error);
	}
	*formula = (LimitFormula){ .base_s = at[0], .factor = at[1] - at[0], .margin = 1 };
	return TRUE;
}

gboolean moj_times_calibration(const MojTimes *times, Calibration *calibration, GError **error)
{
	MojSettings *conf = times->conf;
	gboolean kattis_first = times->wanted == MOJ_METHOD_KATTIS;

	*(kattis_first ? &calibration->formula : &calibration->other_formula) = (LimitFormula){
		.factor = moj_setting_number(conf, "KATTIS_AC_TO_TIME_LIMIT", 1, 100, 2),
		.margin = moj_setting_number(conf, "KATTIS_TIME_LIMIT_TO_TLE", 1, 100, 1.5),
		.resolution_s = moj_setting_number(conf, "KATTIS_TIME_RESOLUTION", 1e-6, 10, 1),
	};
	calibration->trial_s = moj_setting_number(conf, "CALIBRATIONTL", 1e-6, MOJ_MAX_SECONDS, 5);
	calibration->per_language = TRUE;
	calibration->tolerate_time_limit = moj_setting_flag(conf, "ALLOWTLEDURINGCALIBRATION", FALSE);
	return read_moj_formula(conf, kattis_first ? &calibration->other_formula : &calibration->formula, error);
}

static void append_limit(GString *text, MojMethod method, const char *language, double seconds)
{
	g_autofree char *number = moj_seconds_text(seconds);

	g_string_append_printf(text, "%s[%s]=%s\n", array_of[method], language, number);
}

static void append_half(GString *text, const Calibration *calibration, MojMethod method, GHashTable *slowest)
{
	/* Only Kattis's method rounds. */
	gboolean first = (calibration->formula.resolution_s > 0) == (method == MOJ_METHOD_KATTIS);
	const LimitFormula *formula = first ? &calibration->formula : &calibration->other_formula;
	g_autoptr(GList) languages = g_list_sort(g_hash_table_get_keys(slowest), (GCompareFunc)strcmp);
	double smallest = calibration->trial_s;

	for (const GList *language = languages; language != NULL; language = language->next) {
		const double *seconds = g_hash_table_lookup(slowest, language->data);
		double limit = limit_formula_apply(formula, MAX(*seconds, SHORTEST_TEST_S));

		append_limit(text, method, language->data, limit);
		smallest = language == languages ? limit : MIN(smallest, limit);
	}
	append_limit(text, method, "default", smallest);
}

/* The agent takes tl.HOST as the sign of success, so that file comes last. */
gboolean moj_publish_limits(const Problem *problem, GHashTable *slowest, char **table_text, GError **error)
{
	g_autoptr(GString) text = g_string_new("# Time limits in seconds, measured by cagejudge.\n");
	g_autofree char *shared = g_build_filename(problem->directory, "tl", NULL);
	g_autofree char *own = g_strconcat(shared, ".", moj_host(), NULL);

	append_half(text, &problem->calibration, MOJ_METHOD_MOJ, slowest);
	g_string_append(text, "declare -A TLKATTIS\n");
	append_half(text, &problem->calibration, MOJ_METHOD_KATTIS, slowest);
	if (table_text != NULL)
		*table_text = g_strdup(text->str);
	return file_publish(shared, text->str, text->len, error) && file_publish(own, text->str, text->len, error);
}
