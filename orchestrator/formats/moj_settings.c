#include "formats/moj_settings.h"

#include "formats/moj_links.h"
#include "formats/moj_number.h"
#include "formats/moj_shell.h"
#include "formats/text.h"
#include "model/error.h"

#define MAX_WARNINGS 100
#define BLANKS " \t"
#define NAME_BYTES G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"
/* What ends a bare word, or makes bash do more than copy it. */
#define SPECIAL_BYTES BLANKS "\n|&;()<>$`\\\"'~"

MojSettings *moj_settings_new(const char *path)
{
	MojSettings *settings = g_new(MojSettings, 1);

	settings->path = g_strdup(path);
	settings->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	settings->warnings = g_ptr_array_new_with_free_func(g_free);
	return settings;
}

void moj_settings_free(MojSettings *settings)
{
	g_free(settings->path);
	g_hash_table_unref(settings->values);
	g_ptr_array_unref(settings->warnings);
	g_free(settings);
}

/* Each of these returns where its part ends, or NULL if the part is not plain. */
static const char *skip_name(const char *at)
{
	gsize size = strspn(at, NAME_BYTES);

	if (size == 0 || g_ascii_isdigit(*at))
		return NULL;
	at += size;
	if (*at != '[')
		return at;
	size = strspn(++at, NAME_BYTES ".+-");
	return size > 0 && at[size] == ']' ? at + size + 1 : NULL;
}

static const char *read_value(const char *at, GString *value)
{
	for (;;) {
		gsize size = strcspn(at, SPECIAL_BYTES);
		char quote = at[size];

		g_string_append_len(value, at, (gssize)size);
		at += size;
		if (quote != '\'' && quote != '"')
			return strchr(BLANKS "\n", quote) != NULL ? at : NULL;
		size = strcspn(++at, quote == '"' ? "\"$`\\" : "'");
		if (at[size] != quote)
			return NULL;
		g_string_append_len(value, at, (gssize)size);
		at += size + 1;
	}
}

static const char *read_assignment(const char *name, GHashTable *values)
{
	g_autoptr(GString) value = g_string_new(NULL);
	const char *equals = skip_name(name);
	const char *end = equals != NULL && *equals == '=' ? read_value(equals + 1, value) : NULL;

	if (end != NULL)
		g_hash_table_insert(values, g_strndup(name, (gsize)(equals - name)), g_strdup(value->str));
	return end;
}

static const char *read_line(const char *at, GHashTable *values)
{
	static const char declaration[] = "declare -A TLKATTIS";

	at += strspn(at, BLANKS);
	if (strncmp(at, declaration, strlen(declaration)) == 0 && at[strlen(declaration)] != '#')
		at += strlen(declaration);
	else if (strchr("#\n", *at) == NULL && (at = read_assignment(at, values)) == NULL)
		return NULL;
	at += strspn(at, BLANKS);
	if (strchr("#\n", *at) == NULL)
		return NULL;
	at = strchrnul(at, '\n');
	return *at == '\n' ? at + 1 : at;
}

MojSettings *moj_settings_parse(const char *path, const char *text)
{
	g_autoptr(MojSettings) settings = moj_settings_new(path);

	while (*text != '\0')
		if ((text = read_line(text, settings->values)) == NULL)
			return NULL;
	return g_steal_pointer(&settings);
}

/* bash reads these otherwise than they are meant, and so does mojtools. */
static void warn_of_slips(MojSettings *settings, const char *text, gboolean is_plain)
{
	/* Where there is more than assignments, a name in small letters may be the file's own. */
	const char *pattern = is_plain ? "^[ \t]*+(?=[A-Z0-9_]*+[a-z])\\w++(\\[\\S*\\])?="
	                               : "^[ \t]*+[A-Z]\\w++(\\[\\S*\\])?([ \t]+=|=[ \t]+\\d)";
	g_autoptr(GRegex) slip = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	guint line = 1;
	int start;

	if (!g_regex_match(slip, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
		return;
	for (int i = 0; i < start; i++)
		line += text[i] == '\n';
	g_ptr_array_insert(settings->warnings, 0,
	                   g_strdup_printf("%s:%u: passed over; %s", settings->path, line,
	                                   is_plain ? "a setting's name is in capitals"
	                                            : "write NAME=value, with no space around the ="));
}

MojSettings *moj_settings_load(const char *path, const char *package, const char *language, GError **error)
{
	g_autofree char *text = NULL;
	MojSettings *settings;

	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		return moj_settings_new(path);
	text = text_read_settings(path, error);
	if (text == NULL)
		return NULL;
	settings = moj_settings_parse(path, text);
	if (settings != NULL)
		warn_of_slips(settings, text, TRUE);
	else if ((settings = moj_shell_evaluate(path, text, package, language, error)) != NULL)
		warn_of_slips(settings, text, FALSE);
	return settings;
}

MojSettings *moj_conf_load(const char *package, const char *language, GError **error)
{
	g_autofree char *path = g_build_filename(package, "conf", NULL);

	return moj_links_check(package, "conf", error) ? moj_settings_load(path, package, language, error) : NULL;
}

const char *moj_setting(const MojSettings *settings, const char *format, ...)
{
	g_autofree char *name = NULL;
	const char *value;
	va_list arguments;

	va_start(arguments, format);
	name = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	value = g_hash_table_lookup(settings->values, name);
	return value != NULL && *value != '\0' ? value : NULL;
}

static GList *sorted_names(const MojSettings *settings)
{
	return g_list_sort(g_hash_table_get_keys(settings->values), (GCompareFunc)strcmp);
}

GStrv moj_setting_keys(const MojSettings *settings, const char *array)
{
	g_autoptr(GList) names = sorted_names(settings);
	g_autofree char *prefix = g_strconcat(array, "[", NULL);
	GPtrArray *keys = g_ptr_array_new();

	for (const GList *item = names; item != NULL; item = item->next) {
		const char *name = item->data;

		if (g_str_has_prefix(name, prefix))
			g_ptr_array_add(keys, g_strndup(name + strlen(prefix), strlen(name) - strlen(prefix) - 1));
	}
	g_ptr_array_add(keys, NULL);
	return (GStrv)g_ptr_array_free(keys, FALSE);
}

static char *describe(const MojSettings *settings, const char *name, const char *why)
{
	const char *value = moj_setting(settings, "%s", name);
	g_autofree char *shown = g_strescape(value != NULL ? value : "", NULL);

	return g_strdup_printf("%s: %s=%.80s: %s", settings->path, name, shown, why);
}

void moj_settings_warn(MojSettings *settings, const char *name, const char *why)
{
	char *warning = describe(settings, name, why);

	if (settings->warnings->len >= MAX_WARNINGS ||
	    g_ptr_array_find_with_equal_func(settings->warnings, warning, g_str_equal, NULL))
		g_free(warning);
	else
		g_ptr_array_add(settings->warnings, warning);
}

gboolean moj_settings_refuse(const MojSettings *settings, const char *name, const char *why, GError **error)
{
	g_autofree char *message = describe(settings, name, why);

	return fail_with(error, ERROR_PROBLEM, "%s", message);
}

gboolean moj_setting_flag(MojSettings *settings, const char *name, gboolean fallback)
{
	const char *value = moj_setting(settings, "%s", name);

	if (value == NULL)
		return fallback;
	if (g_ascii_strcasecmp(value, "y") == 0 || g_ascii_strcasecmp(value, "yes") == 0)
		return TRUE;
	if (g_ascii_strcasecmp(value, "n") == 0 || g_ascii_strcasecmp(value, "no") == 0)
		return FALSE;
	moj_settings_warn(settings, name, fallback ? "neither y nor n, so it is y" : "neither y nor n, so it is n");
	return fallback;
}

double moj_setting_number(MojSettings *settings, const char *name, double least, double most, double fallback)
{
	const char *value = moj_setting(settings, "%s", name);
	g_autofree char *why = NULL;
	double number;

	if (value == NULL)
		return fallback;
	if (moj_decimal(value, &number) && number >= least && number <= most)
		return number;
	why = g_strdup_printf("not a number from %g to %g, so it is passed over", least, most);
	moj_settings_warn(settings, name, why);
	return fallback;
}

char *moj_settings_to_bash(const MojSettings *settings)
{
	g_autoptr(GList) names = sorted_names(settings);
	GString *bash = g_string_new(NULL);

	for (const GList *item = names; item != NULL; item = item->next) {
		const char *name = item->data;
		int size = (int)strcspn(name, "[");
		g_autofree char *value = g_shell_quote(g_hash_table_lookup(settings->values, name));
		g_autofree char *key =
			name[size] == '[' ? g_strndup(name + size + 1, strlen(name + size) - 2) : NULL;
		g_autofree char *quoted_key = key != NULL ? g_shell_quote(key) : NULL;

		if (key != NULL)
			g_string_append_printf(bash, "declare -gA %.*s; %.*s[%s]=%s\n", size, name, size, name,
			                       quoted_key, value);
		else
			g_string_append_printf(bash, "%s=%s\n", name, value);
	}
	return g_string_free(bash, FALSE);
}
