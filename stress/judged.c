#include "judged.h"

#include "box/files.h"
#include "canary.h"
#include "config.h"

#include <fcntl.h>

char *test_package(const char *parent, guint tests, const char *answer)
{
	char *package = put_folder(parent, "problem", 0755);

	put_file(package, "conf", "TLERERUN=n\n", 0644);
	put_file(package, "tl", g_strdup_printf("TL[default]=%d\n", 10 * settings.pace), 0644);
	for (guint i = 1; i <= tests; i++) {
		put_file(package, g_strdup_printf("tests/input/t%03u", i), g_strdup_printf("%u\n", i), 0644);
		put_file(package, g_strdup_printf("tests/output/t%03u", i), g_strconcat(answer, "\n", NULL), 0644);
	}
	return package;
}

void put_script(const char *package, const char *name, const char *text)
{
	put_file(package, g_build_filename("scripts", name, NULL), g_strconcat("#!/bin/bash\n", text, "\n", NULL),
	         0755);
}

void put_referee(const char *package, const char *text)
{
	put_script(package, "arbitro.sh", text);
	put_script(package, "sh/prep.sh", "source \"$MOJTOOLS_DIR/interactive/prep.sh\"");
	put_script(package, "compare.sh", "exec \"$MOJTOOLS_DIR/interactive/compare.sh\" \"$@\"");
}

char *put_source(const char *text)
{
	return put_file(private_folder(), "probe.sh", g_strconcat(text, "\n", NULL), 0644);
}

Judged judge(const char *package, const char *text, ...)
{
	Judged judged = { .kept = private_folder() };
	GStrvBuilder *words = g_strv_builder_new();
	GError *error = NULL;
	char *output, *errors;
	va_list options;

	g_strv_builder_add_many(words, BIN_DIR "/cagejudge", "run", package, put_source(text), "--all", NULL);
	g_strv_builder_add_many(words, "--out", judged.kept, settings.root != NULL ? "--root" : NULL, settings.root,
	                        NULL);
	va_start(options, text);
	for (const char *option; (option = va_arg(options, const char *)) != NULL;)
		g_strv_builder_add(words, option);
	va_end(options);
	g_spawn_sync(NULL, g_strv_builder_end(words),
	             g_environ_setenv(g_get_environ(), "XDG_CACHE_HOME", private_folder(), TRUE), 0, NULL, NULL,
	             &output, &errors, NULL, &error);
	require_no(error);
	judged.printed = g_strconcat(output, errors, NULL);
	judged.json = cJSON_ParseWithOpts(output, NULL, TRUE);
	judged.verdict = cJSON_GetStringValue(cJSON_GetObjectItem(judged.json, "verdict"));
	if (judged.verdict == NULL)
		judged.verdict = "";
	return judged;
}

static gboolean tree_holds(const char *path, const char *text)
{
	const GPtrArray *names = folder_list(AT_FDCWD, path, NULL);
	char *found;
	gsize size;

	for (guint i = 0; names != NULL && i < names->len; i++)
		if (tree_holds(g_build_filename(path, names->pdata[i], NULL), text))
			return TRUE;
	return names == NULL && g_file_get_contents(path, &found, &size, NULL) &&
	       memmem(found, size, text, strlen(text)) != NULL;
}

gboolean judged_shows(const Judged *judged, const char *text)
{
	return strstr(judged->printed, text) != NULL || tree_holds(judged->kept, text);
}
