#include "report/escape.h"
#include "report/html_test.h"
#include "report/page.h"
#include "report/report.h"
#include "report/words.h"

#define MOST_NOTES 20
#define MOST_DETAILED_PASSES 40
#define LINE_CHARACTERS 200
/* For the tags and the remark that close a list. */
#define CLOSING_BYTES 1000

static void add_line(GString *page, const char *before, const char *text, const char *after)
{
	g_autofree char *line = text != NULL ? escape_line(text, LINE_CHARACTERS) : NULL;

	if (line == NULL)
		return;
	g_string_append(page, before);
	escape_html(page, line, -1);
	g_string_append(page, after);
}

/* A negative share means that there is no limit. A tile that is not `toned` is grey. */
static void add_tile(GString *page, const char *title, const char *value, const char *limit, double share,
                     gboolean toned)
{
	page_printf(page, "<div class=\"%s\"><dt>%s</dt><dd>%s", toned ? "" : "idle", title, value);
	if (share >= 0) {
		page_printf(page, " <small>of %s</small>", limit);
		page_bar(page, share);
	}
	g_string_append(page, "</dd></div>");
}

static void add_usage_tiles(GString *page, const View *view)
{
	const TestView *slowest = view_test(view, 0), *largest = slowest;

	for (guint i = 1; i < view->tests->len; i++) {
		const TestView *test = view_test(view, i);

		slowest = test->time_us > slowest->time_us ? test : slowest;
		largest = test->memory_kb > largest->memory_kb ? test : largest;
	}
	add_tile(page, "Longest time", words_time(slowest->time_us).text, words_seconds(slowest->time_limit_s).text,
	         slowest->time_limit_s > 0 ? test_view_time_share(slowest) : -1,
	         slowest->verdict == VERDICT_TIME_LIMIT);
	add_tile(page, "Peak memory", words_size(largest->memory_kb * 1024).text,
	         words_size(largest->memory_limit_kb * 1024).text,
	         largest->memory_limit_kb > 0 ? (double)largest->memory_kb / (double)largest->memory_limit_kb : -1,
	         largest->verdict == VERDICT_MEMORY_LIMIT);
}

static void add_verdict(GString *page, const View *view)
{
	page_printf(page, "<section class=\"card hero %s\"><strong>%s</strong>\n", page_tone(view->verdict),
	            verdict_label(view->verdict));
	add_line(page, "<p>", view->summary, "</p>\n");
	if (view->error != NULL)
		html_block(page, "error", text_shown(view->error, strlen(view->error), VIEW_TEXT_BYTES));
	g_string_append(page, "<dl class=\"tiles\">");
	if (view->verdict != VERDICT_JUDGE_ERROR)
		add_tile(page, "Score", words_score(view->score).text, words_score(view->score_max).text,
		         view->score_max > 0 ? MAX(view->score, 0) / view->score_max : -1, TRUE);
	if (view_has_tests(view))
		add_tile(page, "Tests passed", words_score(view->accepted).text, words_score(view->total).text,
		         (double)view->accepted / MAX(view->total, 1), TRUE);
	if (view->time_us > 0)
		add_usage_tiles(page, view);
	g_string_append(page, "</dl></section>\n");
}

static void add_notes(GString *page, const char *title, const GPtrArray *notes)
{
	if (notes == NULL || notes->len == 0)
		return;
	page_printf(page, "<h2>%s</h2>\n", title);
	for (guint i = 0; i < MIN(notes->len, MOST_NOTES); i++)
		add_line(page, "<p class=\"note warn\">", notes->pdata[i], "</p>\n");
	if (notes->len > MOST_NOTES)
		page_printf(page, "<p class=\"muted\">And %u more.</p>\n", notes->len - MOST_NOTES);
}

static void add_groups(GString *page, const View *view, gsize ceiling)
{
	guint count;

	g_string_append(page, "<h2>Groups</h2>\n<div class=\"card\"><table>\n"
	                      "<tr><th>Group<th>Verdict<th class=\"number\">Score\n");
	for (count = 0; count < view->groups->len && page->len < ceiling; count++) {
		const GroupView *group = view_group(view, count);

		add_line(page, "<tr><td>", group->name, "");
		page_printf(page,
		            "<td><span class=\"badge %s\">%s</span><td class=\"number\">%s <small>of %s</small>\n",
		            page_tone(group->verdict), group->label, words_score(group->score).text,
		            words_score(group->score_max).text);
	}
	g_string_append(page, "</table></div>\n");
	if (count < view->groups->len)
		page_printf(page, "<p class=\"muted\">And %u more.</p>\n", view->groups->len - count);
}

/* Lower is worth more room. */
static guint rank_of(const TestView *test, const TestView *failure)
{
	if (test_view_failed(test))
		return test == failure ? 0 : 1;
	return test->verdict == VERDICT_SKIPPED ? 3 : 2;
}

typedef struct {
	gsize left, for_detail; /* bytes; the second are among the first */
	guint detailed_passes;
} Room;

/* In full while there is room for that, then as a row, then not at all. */
static GString *render_test(const TestView *test, gboolean unfolded, Room *room)
{
	g_autoptr(GString) part = g_string_new(NULL);

	if (room->for_detail > 0 && (test_view_failed(test) || room->detailed_passes++ < MOST_DETAILED_PASSES)) {
		html_test_in_full(part, test, unfolded);
		room->for_detail -= MIN(part->len, room->for_detail);
	}
	if (part->len == 0 || part->len > room->left)
		html_test_row(g_string_truncate(part, 0), test);
	if (part->len > room->left) {
		room->left = 0;
		return NULL;
	}
	room->left -= part->len;
	return g_steal_pointer(&part);
}

static void add_tests(GString *page, const View *view, gsize bytes)
{
	g_autofree GString **parts = g_new0(GString *, view->tests->len);
	const TestView *failure = view_failure(view);
	Room room = { .left = bytes, .for_detail = bytes / 2 };
	guint listed = 0;

	for (guint rank = 0; rank <= 3; rank++)
		for (guint i = 0; i < view->tests->len && room.left > 0; i++)
			if (rank_of(view_test(view, i), failure) == rank)
				parts[i] = render_test(view_test(view, i), rank == 0, &room);
	g_string_append(page, "<h2>Tests</h2>\n<div class=\"card\"><div class=\"test row legend\"><span>Test</span>"
	                      "<span>Verdict</span><span>Share of the time limit</span>"
	                      "<span class=\"number\">Time</span><span class=\"number\">Memory</span></div>\n");
	for (guint i = 0; i < view->tests->len; i++)
		if (parts[i] != NULL) {
			g_string_append_len(page, parts[i]->str, (gssize)parts[i]->len);
			g_string_free(parts[i], TRUE);
			listed++;
		}
	g_string_append(page, "</div>\n");
	if (listed < view->total)
		page_printf(page, "<p class=\"muted\">Not listed: %u of the %u tests.</p>\n", view->total - listed,
		            view->total);
}

static void add_result(GString *page, const View *view, gsize most_bytes)
{
	gsize ceiling = page->len + most_bytes - CLOSING_BYTES;

	add_verdict(page, view);
	add_notes(page, "Banned calls", view->findings);
	add_notes(page, "Warnings about the problem", view->warnings);
	if (view->compile_log != NULL) {
		g_string_append(page, "<h2>Compiler messages</h2>\n");
		/* Escaping makes at most five bytes of one. */
		html_block(page, "card",
		           text_shown(g_bytes_get_data(view->compile_log, NULL),
		                      g_bytes_get_size(view->compile_log), most_bytes / 16));
	}
	if (view_has_tests(view) && view->groups->len > 0)
		add_groups(page, view, page->len + most_bytes / 10);
	if (view_has_tests(view) && view->tests->len > 0)
		add_tests(page, view, ceiling - MIN(page->len, ceiling));
}

char *report_html(const View *view)
{
	g_autofree char *problem = escape_line(view->problem != NULL ? view->problem : "", LINE_CHARACTERS);
	g_autofree char *title = g_strdup_printf("%s: %s", problem, verdict_label(view->verdict));
	GString *page = page_begin(title, NULL);

	page_printf(page, "<header><h1>%s</h1><p class=\"muted\">", problem);
	add_line(page, "", view->source, "");
	add_line(page, " · ", view->language, "");
	add_line(page, " · ", view->toolchain, "");
	g_string_append(page, "</p></header>\n");
	add_result(page, view, REPORT_PAGE_MAX_BYTES - page->len - CLOSING_BYTES);
	return page_end(page);
}
