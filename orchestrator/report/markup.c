#include "report/markup.h"

#include "box/box.h"
#include "box/files.h"
#include "config.h"
#include "formats/moj_about.h"
#include "formats/text.h"
#include "model/error.h"
#include "report/escape.h"

#include <sys/stat.h>

#define WORK "/tmp/statement"
#define FILTER "/tmp/graphs.lua"
#define INCLUDES_MAX 200
#define PICTURES_MAX_BYTES ((gint64)32 * 1024 * 1024)
#define PANDOC_CPU_MS 20000
#define PANDOC_MEMORY_KB ((guint64)1024 * 1024)

G_GNUC_PRINTF(2, 3)
static void warn(const Markup *markup, const char *format, ...)
{
	va_list arguments;

	if (markup->warnings == NULL)
		return;
	va_start(arguments, format);
	g_ptr_array_add(markup->warnings, g_strdup_vprintf(format, arguments));
	va_end(arguments);
}

/* A file beneath the folder, unless it is the editorial under any name. */
static char *find_file(const Markup *markup, const char *name, const char *extension)
{
	g_autofree char *path = markup->folder != NULL ? moj_file(markup->folder, "%s%s", name, extension) : NULL;
	g_autofree char *real = path != NULL ? realpath(path, NULL) : NULL;

	if (real == NULL || g_regex_match_simple("/(solucao|solution|editorial)([.-][^/]*)?\\.(md|org|tex)$", real,
	                                         G_REGEX_CASELESS | G_REGEX_RAW, 0))
		return NULL;
	return g_steal_pointer(&real);
}

static void place_includes(Spec *spec, const Markup *markup)
{
	g_autoptr(GRegex) regex = g_regex_new("(?|\\\\(?:input|include|subfile|lstinputlisting|verbatiminput)\\s*(?"
	                                      ":\\[[^]\\n]*\\])?\\{([^}\\n]+)\\}"
	                                      "|(?i)#\\+include:[ \\t]*\"([^\"\\n]+)\")",
	                                      G_REGEX_RAW, 0, NULL);
	g_autoptr(GHashTable) placed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);

	g_ptr_array_add(texts, g_strdup(markup->text));
	for (guint i = 0; i < texts->len; i++) {
		g_autoptr(GMatchInfo) match = NULL;

		for (g_regex_match(regex, texts->pdata[i], 0, &match); g_match_info_matches(match);
		     g_match_info_next(match, NULL)) {
			g_autofree char *name = g_match_info_fetch(match, 1);
			g_autofree char *exact = find_file(markup, name, "");
			g_autofree char *path = exact != NULL ? g_strdup(exact) : find_file(markup, name, ".tex");
			g_autofree char *whole = g_strconcat(name, exact != NULL ? "" : ".tex", NULL);
			g_autofree char *target = g_canonicalize_filename(whole, WORK);
			char *text;

			if (!g_hash_table_add(placed, g_strdup(target)))
				continue;
			text = path != NULL && texts->len <= INCLUDES_MAX && g_str_has_prefix(target, WORK "/")
			               ? text_read(path, NULL)
			               : NULL;
			if (text == NULL) {
				warn(markup, "'%s' is not included: it must be a text file beside the statement",
				     name);
				continue;
			}
			spec_place_text(spec, PLACE_COPY, text, target);
			g_ptr_array_add(texts, text);
		}
	}
}

static char *pandoc_failure(Box *box, GError **error)
{
	g_autofree char *ending = usage_describe(box_usage(box));
	gsize size;
	const char *bytes = g_bytes_get_data(box_errors(box), &size);
	g_autofree char *log = g_strndup(size > 0 ? bytes : "", size);
	g_autofree char *line = escape_line(g_strdelimit(g_strstrip(log), "\n", ' '), 400);

	if (box_usage(box)->ending == ENDED_UNSTARTED)
		fail_with(error, ERROR_HOST, "statements need /usr/bin/pandoc; install the package pandoc");
	else
		fail_with(error, ERROR_CONTENT, "pandoc was ended by %s%s%s", ending, size > 0 ? ": " : "", line);
	return NULL;
}

static char *run_pandoc(const Markup *markup, const char *const *arguments, GError **error)
{
	const char *reader = g_str_equal(markup->format, "org")   ? "--from=org"
	                     : g_str_equal(markup->format, "tex") ? "--from=latex"
	                                                          : "--from=markdown";
	g_autoptr(GBytes) input = g_bytes_new_static(markup->text, strlen(markup->text));
	g_autoptr(Spec) spec = spec_new();
	g_autoptr(Box) box = NULL;
	const char *bytes;
	gsize size;

	spec_add_arguments(spec, (const char *const[]){ "pandoc", reader, "--wrap=preserve", NULL });
	spec_add_arguments(spec, arguments);
	spec->profile = PROFILE_COMPILE;
	spec->cwd = WORK;
	spec->limits[LIMIT_CPU_MS] = PANDOC_CPU_MS;
	spec->limits[LIMIT_MEMORY_KB] = PANDOC_MEMORY_KB;
	spec_place(spec, PLACE_WRITABLE, NULL, WORK);
	spec_place(spec, PLACE_COPY, DATA_DIR "/graphs.lua", FILTER);
	if (!g_str_equal(markup->format, "md"))
		place_includes(spec, markup);
	box = box_run(spec, &(Data){ .bytes = input }, error);
	if (box == NULL)
		return NULL;
	if (!usage_is_success(box_usage(box)))
		return pandoc_failure(box, error);
	bytes = g_bytes_get_data(box_output(box), &size);
	return g_strndup(size > 0 ? bytes : "", size);
}

typedef struct {
	const Markup *markup;
	gint64 bytes;
} Pictures;

/* LaTeX may leave the extension out. Only a picture's name is taken, so no other file rides along as one. */
static char *find_picture(const Markup *markup, const char *name, const char **type)
{
	static const char *const types[][2] = {
		{ ".png", "image/png" },   { ".jpg", "image/jpeg" }, { ".jpeg", "image/jpeg" },
		{ ".bmp", "image/bmp" },   { ".gif", "image/gif" },  { ".svg", "image/svg+xml" },
		{ ".webp", "image/webp" },
	};
	g_autofree char *lower = g_ascii_strdown(name, -1);
	char *path = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(types) && path == NULL; i++) {
		path = find_file(markup, name, g_str_has_suffix(lower, types[i][0]) ? "" : types[i][0]);
		*type = types[i][1];
	}
	return path;
}

static char *picture_address(Pictures *pictures, const char *source)
{
	g_autofree char *unescaped = g_uri_unescape_string(source, NULL);
	g_autoptr(GString) name = g_string_new(unescaped != NULL ? unescaped : source);
	g_autofree char *path = NULL;
	g_autofree char *bytes = NULL;
	g_autofree char *encoded = NULL;
	const char *type;
	struct stat status;
	gsize size;

	g_string_replace(name, "&amp;", "&", 0);
	path = find_picture(pictures->markup, name->str, &type);
	if (path == NULL || stat(path, &status) != 0) {
		warn(pictures->markup, "the picture '%s' is not embedded: it must be a file beside the statement",
		     source);
		return NULL;
	}
	if (pictures->bytes + status.st_size > PICTURES_MAX_BYTES ||
	    !g_file_get_contents(path, &bytes, &size, NULL)) {
		warn(pictures->markup,
		     "the picture '%s' is not embedded: it is unreadable, or pictures pass 32 MiB", source);
		return NULL;
	}
	pictures->bytes += status.st_size;
	encoded = g_base64_encode((const guchar *)bytes, size);
	return g_strdup_printf("data:%s;base64,%s", type, encoded);
}

static gboolean embed_picture(const GMatchInfo *match, GString *html, gpointer pictures)
{
	g_autofree char *source = g_match_info_fetch(match, 1);
	g_autofree char *address = picture_address(pictures, source);

	g_string_append(html, address != NULL ? address : source);
	return FALSE;
}

char *markup_to_html(const Markup *markup, GError **error)
{
	static const char *const arguments[] = { "--to=html5", "--mathml", "--lua-filter=" FILTER, NULL };
	g_autoptr(GRegex) sources =
		g_regex_new("<img\\s(?:[^<>]*?\\s)?src=(?|\"(?!data:)\\K([^\"<>]+)|'(?!data:)\\K([^'<>]+))",
	                    G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
	g_autofree char *html = run_pandoc(markup, arguments, error);

	if (html == NULL)
		return NULL;
	return g_regex_replace_eval(sources, html, -1, 0, 0, embed_picture, &(Pictures){ .markup = markup }, error);
}

char *markup_to_markdown(const Markup *markup, GError **error)
{
	static const char *const arguments[] = { "--to=markdown-header_attributes-simple_tables-multiline_tables",
		                                 NULL };

	return run_pandoc(markup, arguments, error);
}
