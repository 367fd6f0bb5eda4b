#include "cli/policy.h"

#include "box/wire.h"
#include "cli/host.h"

#include <ini.h>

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
