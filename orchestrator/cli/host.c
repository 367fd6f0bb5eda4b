#include "cli/host.h"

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
