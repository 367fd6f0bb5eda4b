#include "author/verify_parts.h"

#include "formats/text.h"
#include "judge/tool.h"

#define FINDING "runtime error: ([^\\n]*)|SUMMARY: \\w+Sanitizer: ([^\\n/(]*)|ERROR: \\w+Sanitizer: (\\S*)"
/* Sources are built in /tmp/rwdir, and frames in the system's headers have other absolute paths. */
#define PLACE "(?:^|\\s)(?:/tmp/rwdir/)?([\\w+][\\w+./-]*\\.[\\w+]+):(\\d+)"

static char *source_line(const Program *program, const char *file, guint64 number)
{
	gboolean is_folder = program->source.path != NULL && g_file_test(program->source.path, G_FILE_TEST_IS_DIR);
	g_autofree char *path = g_build_filename(program->source.path, is_folder ? file : NULL, NULL);
	g_autofree char *text = strstr(file, "..") == NULL ? text_read(path, NULL) : NULL;
	g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);

	return g_strdup(number >= 1 && number <= g_strv_length(lines) ? g_strstrip(lines[number - 1]) : "");
}

static GStrv groups_of(const char *pattern, const char *text)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	return text != NULL && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

char *sanitizer_finding(const Program *program, GBytes *errors)
{
	g_autofree char *text = tool_text(errors);
	g_auto(GStrv) finding = groups_of(FINDING, text);
	g_auto(GStrv) place = groups_of(PLACE, text);
	g_autofree char *line = NULL;
	char *what;

	if (finding == NULL)
		return NULL;
	what = g_strstrip(finding[g_strv_length(finding) - 1]);
	if (place == NULL)
		return g_strdup(what);
	line = source_line(program, place[1], g_ascii_strtoull(place[2], NULL, 10));
	return g_strdup_printf("%s:%s: %s\n%s | %s", place[1], place[2], what, place[2], line);
}
