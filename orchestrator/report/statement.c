#include "report/statement.h"

#include "box/files.h"
#include "formats/icpc.h"
#include "formats/moj_about.h"
#include "formats/text.h"
#include "model/error.h"
#include "report/escape.h"
#include "report/markup.h"
#include "report/page.h"

#include <sys/stat.h>

#define EXAMPLE_MAX_BYTES ((gsize)1024 * 1024)
#define EXAMPLES_MAX 100

/* An author's raw HTML stays in the page, so the page forbids scripts. The class names are those of MOJ's site. */
static const char head[] =
	"<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data: https: http:; "
	"style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'\">\n<style>\n"
	"body { font: 1rem/1.6 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }\n"
	"pre { background: #8881; padding: .6em .8em; border-radius: .3em; overflow-x: auto; line-height: 1.35 }\n"
	"img, svg { max-width: 100%; height: auto } figure { margin: 1em 0 } .center { text-align: center }\n"
	"table { border-collapse: collapse } th, td { border: 1px solid #8886; padding: .2em .6em }\n"
	".moj-exemplo { border-left: 3px solid #8886; padding-left: 1em; margin: 1.2em 0 }\n"
	".moj-exemplo h3 { font-size: .9em; margin: .6em 0 0 } .moj-exemplo pre { margin: .2em 0 }\n"
	"code .kw, code .cf, code .dt { font-weight: bold } code .co { color: #777 } code .st { color: #27a }\n"
	"</style>\n";

typedef struct {
	const char *examples, *input, *output;
} Headings;

static const Headings english = { "Examples", "Input", "Output" };
static const Headings portuguese = { "Exemplos", "Entrada", "Saída" };

static Statement *statement_new(void)
{
	Statement *statement = g_new0(Statement, 1);

	statement->warnings = g_ptr_array_new_with_free_func(g_free);
	return statement;
}

void statement_free(Statement *statement)
{
	g_free(statement->html);
	g_free(statement->failure);
	g_ptr_array_unref(statement->warnings);
	g_free(statement);
}

const char *statement_format(const char *path)
{
	static const char *const extensions[] = { ".md", ".org", ".tex" };
	const char *dot = strrchr(path, '.');

	for (size_t i = 0; dot != NULL && i < G_N_ELEMENTS(extensions); i++)
		if (g_ascii_strcasecmp(dot, extensions[i]) == 0)
			return extensions[i] + 1;
	return NULL;
}

/* A folder such as /tmp holds other people's files, which a statement that is previewed there must not reach. */
static char *folder_of(const char *path)
{
	g_autofree char *folder = g_path_get_dirname(path);
	struct stat status;

	return stat(folder, &status) == 0 && (status.st_mode & S_ISVTX) == 0 ? g_steal_pointer(&folder) : NULL;
}

static gboolean append_markup(GString *page, Statement *statement, const Markup *markup, GError **error)
{
	g_autoptr(GError) cause = NULL;
	g_autofree char *html = markup_to_html(markup, &cause);

	if (html != NULL) {
		g_string_append(page, html);
		return TRUE;
	}
	if (!g_error_matches(cause, JUDGE_ERROR, ERROR_CONTENT)) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return FALSE;
	}
	if (statement->failure == NULL)
		statement->failure = g_strdup(cause->message);
	page_printf(page, "<pre>%s</pre>\n", markup->text);
	return TRUE;
}

typedef char *(*ReadFunction)(const char *path, GError **error);

static gboolean write_page(Statement *statement, ReadFunction read_text, const char *path, const char *format,
                           const char *title, const char *examples, GError **error)
{
	g_autofree char *text = read_text(path, error);
	g_autofree char *folder = folder_of(path);
	g_autoptr(GString) page = g_string_new(head);
	Markup markup = { .text = text, .format = format, .folder = folder, .warnings = statement->warnings };

	if (text == NULL)
		return FALSE;
	/* The title has a place of its own. The line's end stays, so that pandoc's messages count lines right. */
	if (*text == '%')
		markup.text = strchrnul(text, '\n');
	page_printf(page, "<title>%s</title>\n</head>\n<body>\n", title != NULL ? title : "");
	if (title != NULL)
		page_printf(page, "<h1 class=\"moj-title\">%s</h1>\n", title);
	if (!append_markup(page, statement, &markup, error))
		return FALSE;
	g_string_append_printf(page, "%s</body>\n</html>\n", examples != NULL ? examples : "");
	statement->html = g_string_free(g_steal_pointer(&page), FALSE);
	return TRUE;
}

Statement *statement_of_file(const char *path, const char *format, const char *title, const char *examples,
                             GError **error)
{
	g_autoptr(Statement) statement = statement_new();

	if (format == NULL)
		format = statement_format(path);
	if (!write_page(statement, text_read, path, format != NULL ? format : "md", title, examples, error))
		return NULL;
	return g_steal_pointer(&statement);
}

static gboolean append_data(GString *html, const char *heading, const Data *data, GError **error)
{
	auto_fd int fd = data_open(data, error);
	g_autoptr(GBytes) bytes = fd >= 0 ? file_read(fd, 0, EXAMPLE_MAX_BYTES, error) : NULL;
	g_autoptr(GString) text = g_string_new(NULL);
	const char *start;
	gsize size;

	if (bytes == NULL)
		return FALSE;
	start = g_bytes_get_data(bytes, &size);
	for (gsize i = size > 0 && g_str_has_prefix(start, "\xef\xbb\xbf") ? 3 : 0; i < size; i++)
		if (start[i] != '\r' || start[i + 1] != '\n')
			g_string_append_c(text, start[i]);
	while (text->len > 0 && text->str[text->len - 1] == '\n')
		g_string_truncate(text, text->len - 1);
	/* A browser drops a newline that comes right after the tag. */
	g_string_append_printf(html, "<h3>%s</h3><pre>%s", heading, text->str[0] == '\n' ? "\n" : "");
	escape_html(html, text->str, (gssize)text->len);
	g_string_append(html, file_size(fd) > (gint64)size ? "\n…</pre>" : "</pre>");
	return TRUE;
}

static void begin_example(GString *html, Statement *statement, const Headings *headings)
{
	if (statement->examples++ == 0)
		g_string_append_printf(html, "<section class=\"moj-exemplos\"><h2>%s</h2>", headings->examples);
	g_string_append(html, "<div class=\"moj-exemplo\">");
}

/* `note` may be NULL. */
static gboolean append_example(GString *html, Statement *statement, const Headings *headings, const Test *test,
                               const Markup *note, GError **error)
{
	begin_example(html, statement, headings);
	if (!append_data(html, headings->input, &test->input, error) ||
	    !append_data(html, headings->output, &test->answer, error))
		return FALSE;
	if (note != NULL) {
		g_string_append(html, "<div class=\"moj-exemplo-nota\">");
		if (!append_markup(html, statement, note, error))
			return FALSE;
		g_string_append(g_string_truncate(html, html->len - (html->str[html->len - 1] == '\n')), "</div>");
	}
	g_string_append(html, "</div>");
	return TRUE;
}

/* Takes the statement. */
static Statement *finish(Statement *taken, ReadFunction read_text, const char *path, const char *title,
                         GString *examples, GError **error)
{
	g_autoptr(Statement) statement = taken;

	if (statement->examples > 0)
		g_string_append(examples, "</section>\n");
	if (!write_page(statement, read_text, path, statement_format(path), title, examples->str, error))
		return NULL;
	return g_steal_pointer(&statement);
}

Statement *statement_of_package(const char *package, GError **error)
{
	g_autoptr(Statement) statement = statement_new();
	g_autoptr(GPtrArray) names = moj_example_names(package);
	g_autoptr(GString) examples = g_string_new(NULL);
	g_autofree char *path = moj_statement(package);
	g_autofree char *folder = g_build_filename(package, "docs", NULL);
	g_autofree char *title = moj_title(package);

	if (path == NULL) {
		fail_with(error, ERROR_PROBLEM, "%s has no statement; write docs/enunciado.md, .org or .tex",
		          package);
		return NULL;
	}
	for (guint i = 0; i < MIN(names->len, EXAMPLES_MAX); i++) {
		g_autofree char *input = moj_file(package, "tests/input/%s", (char *)names->pdata[i]);
		g_autofree char *answer = moj_file(package, "tests/output/%s", (char *)names->pdata[i]);
		g_autofree char *text = moj_example_note(package, names->pdata[i], i);
		Markup note = { .text = text, .format = "md", .folder = folder, .warnings = statement->warnings };
		Test test = { .input.path = input, .answer.path = answer };

		if (input != NULL && answer != NULL &&
		    !append_example(examples, statement, &portuguese, &test, text != NULL ? &note : NULL, error))
			return NULL;
	}
	return finish(g_steal_pointer(&statement), text_read, path, title, examples, error);
}

/* A public test is one whose failure is explained, which in some formats is every test. */
static gboolean is_example(const Test *test)
{
	return test->visibility == VISIBILITY_PUBLIC && test->referee == NULL &&
	       g_str_has_prefix(test->name, "sample");
}

static gboolean append_model_examples(GString *html, Statement *statement, const Problem *problem, GError **error)
{
	for (guint i = 0; i < problem->tests->len && statement->examples < EXAMPLES_MAX; i++)
		if (is_example(problem->tests->pdata[i]) &&
		    !append_example(html, statement, &english, problem->tests->pdata[i], NULL, error))
			return FALSE;
	return TRUE;
}

static gboolean append_icpc_examples(GString *html, Statement *statement, const Problem *problem, GError **error)
{
	g_autoptr(GPtrArray) examples = icpc_examples(problem);

	for (guint i = 0; i < MIN(examples->len, EXAMPLES_MAX); i++) {
		const IcpcExample *example = examples->pdata[i];
		Test test = { .input.path = example->input, .answer.path = example->output };

		if (example->interaction == NULL) {
			if (!append_example(html, statement, &english, &test, NULL, error))
				return FALSE;
			continue;
		}
		begin_example(html, statement, &english);
		if (!append_data(html, "Interaction (&lt; is read, &gt; is written)",
		                 &(Data){ .path = example->interaction }, error))
			return FALSE;
		g_string_append(html, "</div>");
	}
	return TRUE;
}

Statement *statement_of_problem(const Problem *problem, GError **error)
{
	g_autoptr(Statement) statement = statement_new();
	g_autoptr(GString) examples = g_string_new(NULL);
	gboolean is_icpc = g_str_equal(problem->format, "icpc");

	if (g_str_equal(problem->format, "moj"))
		return statement_of_package(problem->directory, error);
	if (problem->statement == NULL || statement_format(problem->statement) == NULL) {
		fail_with(error, ERROR_PROBLEM, "%s has no statement in Markdown, Org or LaTeX", problem->name);
		return NULL;
	}
	if (!(is_icpc ? append_icpc_examples : append_model_examples)(examples, statement, problem, error))
		return NULL;
	return finish(g_steal_pointer(&statement), is_icpc ? icpc_statement_read : text_read, problem->statement,
	              problem->title != NULL ? problem->title : problem->name, examples, error);
}
