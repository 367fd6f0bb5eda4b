#include "report/html_test.h"

#include "report/diff.h"
#include "report/escape.h"
#include "report/page.h"
#include "report/words.h"

#define NAME_CHARACTERS 120
#define DIFF_BYTES 20000

void html_block(GString *page, const char *class, Shown shown)
{
	/* A parser drops one newline after <pre>, so it gets one of ours. */
	g_string_append_printf(page, "<pre class=\"%s\">\n", class);
	escape_html(page, shown.text, (gssize)shown.size);
	g_string_append(page, shown.more ? "<span class=\"muted\">…</span></pre>\n" : "</pre>\n");
}

static void add_cells(GString *page, const TestView *test)
{
	g_autofree char *name = escape_line(test->name, NAME_CHARACTERS);

	g_string_append(page, "<span>");
	escape_html(page, name, -1);
	g_string_append(page, "</span>");
	page_badge(page, test->verdict);
	if (test->verdict == VERDICT_SKIPPED)
		return;
	page_bar(page, test_view_time_share(test));
	g_string_append_printf(page, "<span class=\"number\">%s</span><span class=\"number muted\">%s</span>",
	                       words_time(test->time_us).text, words_size(test->memory_kb * 1024).text);
}

void html_test_row(GString *page, const TestView *test)
{
	g_string_append_printf(page, "<div class=\"test row %s\">", page_tone(test->verdict));
	add_cells(page, test);
	g_string_append(page, "</div>\n");
}

static void add_title(GString *page, const char *title, const Excerpt *excerpt)
{
	g_string_append_printf(page, "%s <small>%s", title,
	                       excerpt->size > 0 ? words_size(excerpt->size).text : "empty");
	if (excerpt->offset > 0)
		g_string_append_printf(page, ", from byte %" G_GINT64_FORMAT, excerpt->offset);
	g_string_append(page, "</small>");
}

static void add_excerpt(GString *page, const char *title, const char *class, const Excerpt *excerpt)
{
	if (excerpt == NULL)
		return;
	g_string_append(page, "<h3>");
	add_title(page, title, excerpt);
	g_string_append(page, "</h3>");
	if (excerpt->size > 0)
		html_block(page, class, excerpt_shown(excerpt));
}

static void add_message(GString *page, const char *text)
{
	Shown shown;

	if (text == NULL)
		return;
	shown = text_shown(text, strlen(text), VIEW_TEXT_BYTES);
	g_string_append(page, "<p class=\"note\">");
	escape_html(page, shown.text, (gssize)shown.size);
	g_string_append(page, shown.more ? "…</p>" : "</p>");
}

static void add_diff_line(GString *page, const DiffLine *line, const char *class)
{
	if (line->text == NULL) {
		g_string_append(page, "<td><td>");
		return;
	}
	g_string_append_printf(page, "<td>%" G_GINT64_FORMAT "<td%s>", line->number, class);
	escape_html(page, line->text, (gssize)line->from);
	if (line->to > line->from) {
		g_string_append(page, "<mark>");
		escape_html(page, line->text + line->from, (gssize)(line->to - line->from));
		g_string_append(page, "</mark>");
	}
	escape_html(page, line->text + line->to, (gssize)(line->size - line->to));
}

static void add_diff(GString *page, const TestView *test)
{
	g_auto(Diff) diff = diff_new(test->answer, test->output);
	const DiffRow *first = diff_first(&diff, test->output_offset);
	gsize ceiling = page->len + DIFF_BYTES;
	guint count;

	g_string_append(page,
	                "<div class=\"lines\"><table class=\"diff\"><col><col><col><col><tr><th colspan=\"2\">");
	add_title(page, "Expected output", test->answer);
	g_string_append(page, "<th colspan=\"2\">");
	add_title(page, "Output", test->output);
	for (count = 0; count < diff.rows->len && page->len < ceiling; count++) {
		DiffRow row = *diff_row(&diff, count);

		/* The checker forgave what differs before the first fault. */
		if (first != NULL && diff_row(&diff, count) < first) {
			row.same = TRUE;
			row.answer.to = row.answer.from;
			row.output.to = row.output.from;
		}
		g_string_append(page, "<tr>");
		add_diff_line(page, &row.answer, row.same ? "" : " class=\"good\"");
		add_diff_line(page, &row.output, row.same ? "" : " class=\"bad\"");
	}
	if (diff.more || count < diff.rows->len)
		g_string_append(page, "<tr><td>…<td><td>…<td>");
	g_string_append(page, "</table></div>\n");
}

static void add_facts(GString *page, const TestView *test)
{
	g_string_append_printf(page, "<p><small>Time %s", words_time(test->time_us).text);
	if (test->time_limit_s > 0)
		g_string_append_printf(page, " of %s", words_seconds(test->time_limit_s).text);
	g_string_append_printf(page, " · CPU %s · wall %s · memory %s", words_time(test->cpu_us).text,
	                       words_time(test->wall_us).text, words_size(test->memory_kb * 1024).text);
	if (test->memory_limit_kb > 0)
		g_string_append_printf(page, " of %s", words_size(test->memory_limit_kb * 1024).text);
	if (test->verdict == VERDICT_PARTIAL)
		g_string_append_printf(page, " · score %s of %s", words_score(test->score).text,
		                       words_score(test->score_max).text);
	g_string_append(page, "</small></p>");
	if (test->ending != NULL)
		page_printf(page, "<p class=\"note\">Ended by %s.</p>", test->ending);
	if (test->loose)
		add_message(page, "Accepted, although the layout differs from the expected output's.");
}

static gboolean has_detail(const TestView *test)
{
	return test->feedback != NULL || test->message != NULL || test->ending != NULL || test->input != NULL ||
	       test->output != NULL || test->errors != NULL;
}

void html_test_in_full(GString *page, const TestView *test, gboolean unfolded)
{
	if (!has_detail(test)) {
		html_test_row(page, test);
		return;
	}
	g_string_append_printf(page, "<details class=\"test %s\"%s><summary class=\"row\">",
	                       page_tone(test->verdict), unfolded ? " open" : "");
	add_cells(page, test);
	g_string_append(page, "</summary><div class=\"detail\">");
	add_facts(page, test);
	add_message(page, test->feedback);
	add_message(page, test->message);
	add_excerpt(page, "Input", "input", test->input);
	if (test_view_has_diff(test)) {
		add_diff(page, test);
	} else {
		add_excerpt(page, "Expected output", "expected", test->answer);
		add_excerpt(page, "Output", "output", test->output);
	}
	add_excerpt(page, "Standard error", "errors", test->errors);
	g_string_append(page, "</div></details>\n");
}
