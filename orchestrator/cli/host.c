#include "cli/host.h"

#include "box/wire.h"

#include <ini.h>
#include <sys/stat.h>

char *host_read(const char *format, ...)
{
	g_autofree char *path = NULL;
	char *text = NULL;
	va_list arguments;

	va_start(arguments, format);
	path = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : NULL;
}

char *host_field(const char *text, const char *key)
{
	g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);

	for (GStrv line = lines; *line != NULL; line++)
		if (g_str_has_prefix(*line, key))
			return g_strstrip(g_strdup(*line + strlen(key)));
	return NULL;
}

guint64 host_memory_kb(const char *key)
{
	g_autofree char *text = host_read("/proc/meminfo");
	g_autofree char *value = host_field(text, key);

	return value != NULL ? g_ascii_strtoull(value, NULL, 10) : 0;
}

gboolean host_has_cgroup_v2(void)
{
	return g_file_test("/sys/fs/cgroup/cgroup.controllers", G_FILE_TEST_EXISTS);
}

/* Lines are NUMBER:CONTROLLER,CONTROLLER:PATH, with no controller on v2. */
char *host_cgroup(GPid pid, const char *controller)
{
	const char *hierarchy = host_has_cgroup_v2() ? "" : controller;
	g_autofree char *cgroups = host_read("/proc/%d/cgroup", pid);
	g_autofree char *pattern = g_strdup_printf("^\\d+:(?:[^:]+,)?%s(?:,[^:]+)?:(.*?)/?$", hierarchy);
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *path = NULL;

	if (cgroups == NULL || !g_regex_match(regex, cgroups, 0, &match))
		return NULL;
	path = g_match_info_fetch(match, 1);
	return g_build_filename("/sys/fs/cgroup", hierarchy, path, NULL);
}

char *host_untrusted_part(const char *path)
{
	g_autofree char *parent = g_path_get_dirname(path);
	struct stat status;

	if (lstat(path, &status) < 0 || status.st_uid != 0 || (status.st_mode & 0022) != 0)
		return g_strdup(path);
	return g_str_equal(parent, path) ? NULL : host_untrusted_part(parent);
}

typedef struct {
	const char *section, *key;
	GStrvBuilder *values;
} Search;

static int collect(void *data, const char *section, const char *key, const char *value)
{
	const Search *search = data;

	if (g_ascii_strcasecmp(section, search->section) == 0 && g_ascii_strcasecmp(key, search->key) == 0)
		g_strv_builder_add(search->values, value);
	return TRUE;
}

GStrv policy_values(const char *section, const char *key)
{
	g_autoptr(GStrvBuilder) values = g_strv_builder_new();

	ini_parse(POLICY_FILE, collect, &(Search){ section, key, values });
	return g_strv_builder_end(values);
}

char *policy_value(const char *section, const char *key)
{
	g_auto(GStrv) values = policy_values(section, key);

	return *values != NULL ? g_strdup(values[g_strv_length(values) - 1]) : NULL;
}

guint64 policy_number(const char *section, const char *key)
{
	g_autofree char *value = policy_value(section, key);
	char *end = "";
	guint64 number = value != NULL ? g_ascii_strtoull(value, &end, 10) : 0;

	return *end == '%' ? host_memory_kb("MemTotal:") * number / 100 : number;
}
