#include "formats/moj_about.h"

#include "box/files.h"
#include "formats/json_parse.h"
#include "formats/moj_links.h"
#include "formats/moj_settings.h"
#include "formats/text.h"

#include <fcntl.h>

gboolean moj_is_draft(const char *dir)
{
	static const char *const parts[] = { "author", "conf", "tests", "docs" };
	auto_fd int fd = open(dir, O_PATH | O_DIRECTORY | O_CLOEXEC);

	for (size_t i = 0; i < G_N_ELEMENTS(parts) && fd >= 0; i++)
		if (faccessat(fd, parts[i], F_OK, 0) == 0)
			return TRUE;
	return FALSE;
}

char *moj_file(const char *package, const char *format, ...)
{
	g_autofree char *name = NULL;
	g_autofree char *path = NULL;
	va_list arguments;

	va_start(arguments, format);
	name = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	path = g_build_filename(package, name, NULL);
	return g_file_test(path, G_FILE_TEST_IS_REGULAR) && moj_may_reach(package, path) ? g_steal_pointer(&path)
	                                                                                 : NULL;
}

GStrv moj_lines(const char *package, const char *name)
{
	g_autofree char *path = moj_file(package, "%s", name);
	g_autofree char *text = path != NULL ? text_read(path, NULL) : NULL;
	g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
	g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

	for (GStrv line = lines; *line != NULL; line++)
		if (*g_strstrip(*line) != '\0')
			g_strv_builder_add(kept, *line);
	return g_strv_builder_end(kept);
}

GPtrArray *moj_names(const char *package, const char *folder)
{
	g_autofree char *path = g_build_filename(package, folder, NULL);
	g_autoptr(GPtrArray) all = folder_list(AT_FDCWD, path, NULL);
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

	for (guint i = 0; all != NULL && i < all->len; i++)
		if (*(const char *)all->pdata[i] != '.')
			g_ptr_array_add(names, g_strdup(all->pdata[i]));
	return names;
}

cJSON *moj_json_read(const char *path)
{
	g_autofree char *text = NULL;
	gsize size;

	return path != NULL && g_file_get_contents(path, &text, &size, NULL) ? json_parse(text, size, NULL) : NULL;
}

cJSON *moj_meta(const char *package)
{
	g_autofree char *path = moj_file(package, ".moj-meta.json");

	return moj_json_read(path);
}

const char *moj_json_text(const cJSON *object, const char *key)
{
	const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));

	return text != NULL && *text != '\0' ? text : NULL;
}

char *moj_statement(const char *package)
{
	static const char *const formats[] = { "md", "org", "tex" };
	char *path = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(formats) && path == NULL; i++)
		path = moj_file(package, "docs/enunciado.%s", formats[i]);
	return path;
}

char *moj_statement_title(const char *path)
{
	const char *pattern = g_str_has_suffix(path, ".org")   ? "(?i)^#\\+title:[ \\t]*(\\S.*)$"
	                      : g_str_has_suffix(path, ".tex") ? "\\\\(?:section|title)\\{([^}\\n]+)\\}"
	                                                       : "^%[ \\t]*(\\S.*)$";
	g_autoptr(GRegex) regex =
		g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
	g_autofree char *text = text_read(path, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	return text != NULL && g_regex_match(regex, text, 0, &match) ? g_strchomp(g_match_info_fetch(match, 1))
	                                                             : NULL;
}

char *moj_title(const char *package)
{
	cJSON *meta = moj_meta(package);
	g_autofree char *statement = moj_statement(package);
	g_autofree char *whole = g_canonicalize_filename(package, NULL);
	char *title = g_strdup(moj_json_text(meta, "display_title"));

	cJSON_Delete(meta);
	if (title == NULL && statement != NULL)
		title = moj_statement_title(statement);
	return title != NULL ? title : g_path_get_basename(whole);
}

static int compare_versions(gconstpointer left, gconstpointer right)
{
	return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* A conf that cannot be read may have said no. */
gboolean moj_shows_examples(const char *package)
{
	g_autoptr(MojSettings) conf = moj_conf_load(package, NULL, NULL);

	return conf != NULL && moj_setting_flag(conf, "SAMPLE", TRUE);
}

GPtrArray *moj_example_names(const char *package)
{
	g_autofree char *list = moj_file(package, "samples");
	g_auto(GStrv) listed = moj_lines(package, "samples");
	g_autoptr(GPtrArray) tests = moj_names(package, "tests/input");
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

	if (!moj_shows_examples(package))
		return names;
	for (GStrv name = listed; *name != NULL; name++)
		if (strchr(*name, '/') == NULL)
			g_ptr_array_add(names, g_strdup(*name));
	if (list != NULL)
		return names;
	for (guint i = 0; i < tests->len; i++)
		if (g_str_has_prefix(tests->pdata[i], "sample"))
			g_ptr_array_add(names, g_strdup(tests->pdata[i]));
	g_ptr_array_sort(names, compare_versions);
	return names;
}

char *moj_example_note(const char *package, const char *name, guint position)
{
	g_autofree char *own = moj_file(package, "docs/notes/%s.md", name);
	g_autofree char *list = moj_file(package, "docs/sample-notes.json");
	cJSON *notes = own == NULL ? moj_json_read(list) : NULL;
	g_autofree char *note = own != NULL
	                                ? text_read(own, NULL)
	                                : g_strdup(cJSON_GetStringValue(cJSON_GetArrayItem(notes, (int)position)));

	cJSON_Delete(notes);
	return note != NULL && *g_strchomp(note) != '\0' ? g_steal_pointer(&note) : NULL;
}
