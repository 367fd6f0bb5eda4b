#include "author/index_limits.h"

#include "formats/moj.h"
#include "formats/moj_about.h"
#include "formats/moj_number.h"
#include "formats/moj_settings.h"
#include "report/json.h"

const char *index_language(const char *key)
{
	return g_str_equal(key, "py2") || g_str_equal(key, "py3") ? "py" : key;
}

static void set_limit(cJSON *limits, const char *language, const char *seconds)
{
	cJSON *value = json_string(seconds, -1);

	if (cJSON_GetObjectItemCaseSensitive(limits, language) != NULL)
		cJSON_ReplaceItemInObjectCaseSensitive(limits, language, value);
	else
		cJSON_AddItemToObject(limits, language, value);
}

static void raise_limit(cJSON *limits, const cJSON *reported)
{
	const char *language = index_language(reported->string);
	const char *held = moj_json_text(limits, language);
	double seconds =
		cJSON_IsString(reported) ? g_ascii_strtod(reported->valuestring, NULL) : reported->valuedouble;
	g_autoptr(cJSON) number = cJSON_CreateNumber(seconds);
	g_autofree char *text = json_text(number);

	if (held == NULL || seconds > g_ascii_strtod(held, NULL))
		set_limit(limits, language, text);
}

/* What was measured on another version of the package does not count. */
static gboolean add_reported(cJSON *limits, const char *package, const IndexOptions *options, GError **error)
{
	g_autofree char *path =
		options->limits_folder != NULL ? index_path(options->limits_folder, options->id, NULL) : NULL;
	g_autoptr(cJSON) store = moj_json_read(path);
	g_autofree char *checksum = store != NULL ? moj_checksum(package, FALSE, error) : NULL;
	const cJSON *hosts = cJSON_GetObjectItemCaseSensitive(store, "hosts");

	if (checksum == NULL || g_strcmp0(checksum, moj_json_text(store, "checksum")) != 0)
		return store == NULL || checksum != NULL;
	for (const cJSON *host = hosts != NULL ? hosts->child : NULL; host != NULL; host = host->next) {
		const cJSON *table = cJSON_GetObjectItemCaseSensitive(host, "tl");

		for (const cJSON *limit = cJSON_IsObject(table) ? table->child : NULL; limit != NULL;
		     limit = limit->next)
			raise_limit(limits, limit);
	}
	return TRUE;
}

/* As in judging, py beats py3, which beats py2. */
static void add_array(cJSON *limits, const MojSettings *settings, const char *array)
{
	g_auto(GStrv) keys = moj_setting_keys(settings, array);

	for (guint i = 0; keys[i] != NULL; i++) {
		const char *text = moj_setting(settings, "%s[%s]", array, keys[i]);
		const char *language = index_language(keys[i]);
		double seconds;

		if (text != NULL && moj_decimal(text, &seconds) &&
		    (language == keys[i] || moj_setting(settings, "%s[%s]", array, language) == NULL))
			set_limit(limits, language, text);
	}
}

static gboolean add_stored(cJSON *limits, const char *package, GError **error)
{
	g_autofree char *own = moj_file(package, "tl.%s", moj_host());
	g_autofree char *path = own != NULL ? g_steal_pointer(&own) : moj_file(package, "tl");
	g_autoptr(MojSettings) table = path != NULL ? moj_settings_load(path, package, NULL, error) : NULL;

	if (table != NULL)
		add_array(limits, table, "TL");
	return path == NULL || table != NULL;
}

cJSON *index_limits(const char *package, const IndexOptions *options, GError **error)
{
	g_autoptr(MojSettings) conf = moj_conf_load(package, NULL, error);
	g_autoptr(cJSON) limits = cJSON_CreateObject();
	g_autoptr(cJSON) fixed = cJSON_CreateObject();

	if (conf == NULL || !add_reported(limits, package, options, error) ||
	    (limits->child == NULL && !add_stored(limits, package, error)))
		return NULL;
	add_array(fixed, conf, "TLOVERRIDE");
	for (cJSON *limit = limits->child; limit != NULL && moj_json_text(fixed, "default") != NULL;
	     limit = limit->next)
		cJSON_SetValuestring(limit, moj_json_text(fixed, "default"));
	for (const cJSON *limit = fixed->child; limit != NULL; limit = limit->next)
		set_limit(limits, limit->string, limit->valuestring);
	return g_steal_pointer(&limits);
}
