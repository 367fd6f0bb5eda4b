#include "author/convert.h"

#include "box/files.h"
#include "formats/moj_about.h"
#include "formats/text.h"
#include "model/error.h"
#include "report/markup.h"
#include "report/statement.h"

typedef struct {
	const char *pattern, *replacement;
} Rewrite;

static const Rewrite before_pandoc[] = {
	{ "\\\\arquivoProblema\\{[^}]*\\}", "" },
	{ "\\\\section\\*\\{", "\\\\section{" },
	{ NULL, NULL },
};

static const Rewrite headings[] = {
	{ "(?i)^#+\\s*(entrada|input)\\s*$", "## Entrada" },
	{ "(?i)^#+\\s*(sa[íi]da|output)\\s*$", "## Saída" },
	{ "(?i)^#+\\s*(restri[çc][õo]es|constraints)\\s*$", "## Restrições" },
	{ "(?i)^#+\\s*(exemplos?|examples?|sample.*)\\s*$", "## Exemplos" },
	{ NULL, NULL },
};

static const Rewrite prose[] = {
	{ "\\\\includegraphics(?:\\[[^]]*\\])?\\{([^}]*)\\}", "![](\\1)" },
	/* Inside a formula, these commands are right as they are. */
	{ "\\$[^$]+\\$(*SKIP)(*F)|\\\\textbf\\{([^}]*)\\}", "**\\1**" },
	{ "\\$[^$]+\\$(*SKIP)(*F)|\\\\(?:textit|emph)\\{([^}]*)\\}", "*\\1*" },
	{ "\\$[^$]+\\$(*SKIP)(*F)|(?|\\\\texttt\\{([^}]*)\\}|\\\\tt\\s+(\\w+))", "`\\1`" },
	{ NULL, NULL },
};

/* Says whether any pattern matched. */
static gboolean rewrite(char **text, const Rewrite *rewrites)
{
	gboolean matched = FALSE;

	for (; rewrites->pattern != NULL; rewrites++) {
		g_autoptr(GRegex) regex = g_regex_new(rewrites->pattern, 0, 0, NULL);
		g_autofree char *old = *text;
		char *changed = g_regex_replace(regex, old, -1, 0, rewrites->replacement, 0, NULL);

		matched = matched || g_regex_match(regex, old, 0, NULL);
		*text = changed != NULL ? changed : g_steal_pointer(&old);
	}
	return matched;
}

char *convert_source(const char *package, GError **error)
{
	static const char *const formats[] = { "tex", "org", "md" };

	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
		char *path = moj_file(package, "docs/enunciado.%s", formats[i]);

		if (path != NULL)
			return path;
	}
	fail_with(error, ERROR_PROBLEM, "%s has no docs/enunciado.tex, .org or .md", package);
	return NULL;
}

static char *read_as_markdown(const char *source, GError **error)
{
	g_autofree char *text = text_read(source, error);
	g_autofree char *folder = g_path_get_dirname(source);
	const char *format = statement_format(source);

	if (text == NULL)
		return NULL;
	if (!g_utf8_validate(text, -1, NULL)) {
		fail_with(error, ERROR_PROBLEM, "%s is not UTF-8; convert it with iconv first", source);
		return NULL;
	}
	if (g_str_equal(format, "md"))
		return g_strdup(*text == '%' ? strchrnul(text, '\n') : text);
	if (g_str_equal(format, "tex"))
		rewrite(&text, before_pandoc);
	return markup_to_markdown(&(Markup){ .text = text, .format = format, .folder = folder }, error);
}

/* A first heading that is no standard one is the title, unless the statement has named another. */
static gboolean take_title(const char *line, char **title)
{
	g_autofree char *heading = g_strstrip(g_strdup(line + strspn(line, "#")));

	if (*title == NULL)
		*title = g_strdup(heading);
	return g_str_equal(*title, heading);
}

static char *tidy(const char *markdown, char **title)
{
	g_auto(GStrv) lines = g_strsplit(markdown, "\n", -1);
	GString *body = g_string_new(NULL);
	gboolean in_code = FALSE;
	guint seen = 0;

	for (GStrv line = lines; *line != NULL; line++) {
		gboolean is_heading = !in_code && **line == '#';

		in_code ^= g_str_has_prefix(*line, "```") || g_str_has_prefix(*line, "~~~");
		if (is_heading && !rewrite(line, headings) && seen == 0 && take_title(*line, title))
			**line = '\0';
		seen += is_heading;
		if (!in_code && !g_str_has_prefix(*line, "    ") && strchr(*line, '\\') != NULL)
			rewrite(line, prose);
		g_string_append_printf(body, "%s\n", *line);
	}
	return g_string_free(body, FALSE);
}

char *convert_statement(const char *package, const char *source, GError **error)
{
	g_autofree char *markdown = read_as_markdown(source, error);
	g_autofree char *title = g_str_has_suffix(source, ".tex") ? NULL : moj_statement_title(source);
	g_autofree char *body = markdown != NULL ? tidy(markdown, &title) : NULL;

	if (body == NULL)
		return NULL;
	if (title == NULL)
		title = moj_title(package);
	return g_strdup_printf("%% %s\n\n%s\n", title, g_strchomp(body + strspn(body, "\n")));
}

/* An earlier copy that differs is kept too. */
static gboolean back_up(const char *path, GError **error)
{
	g_autofree char *bytes = NULL;
	gsize size;

	if (!g_file_get_contents(path, &bytes, &size, error))
		return FALSE;
	for (guint number = 0;; number++) {
		g_autofree char *copy =
			number == 0 ? g_strconcat(path, ".bak", NULL) : g_strdup_printf("%s.bak.%u", path, number);
		g_autofree char *held = NULL;

		if (!g_file_test(copy, G_FILE_TEST_EXISTS))
			return file_publish(copy, bytes, size, error);
		if (g_file_test(copy, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(copy, &held, NULL, NULL) &&
		    g_str_equal(held, bytes))
			return TRUE;
	}
}

gboolean convert_save(const char *package, const char *source, const char *markdown, GError **error)
{
	g_autofree char *replaced = moj_file(package, "docs/enunciado.md");
	g_autofree char *path = g_build_filename(package, "docs/enunciado.md", NULL);

	return back_up(source, error) && (replaced == NULL || back_up(replaced, error)) &&
	       file_publish(path, markdown, strlen(markdown), error);
}

char *latex_leftovers(const char *text)
{
	static const char *const commands[] = {
		"\\arquivoProblema", "\\begin{center}", "\\begin{enumerate}", "\\begin{itemize}",
		"\\begin{tabular}",  "\\emph",          "\\section",          "\\subsection",
		"\\textbf",          "\\textit",        "\\underline",
	};
	GString *found = g_string_new(NULL);

	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		if (strstr(text, commands[i]) != NULL)
			g_string_append_printf(found, "%s ", commands[i]);
	return g_string_free(found, FALSE);
}
