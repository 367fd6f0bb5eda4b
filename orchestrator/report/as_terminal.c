#include "report/diff.h"
#include "report/escape.h"
#include "report/paint.h"
#include "report/report.h"
#include "report/words.h"

#include <math.h>

#define MOST_ROWS 30
#define MOST_NOTES 20
#define NAME_CHARACTERS 32
#define LABEL_WIDTH 21
#define BAR_CELLS 10
#define BLOCK_LINES 6
#define COMPILER_LINES 40
#define BYTES_BEFORE_DIFFERENCE 24
#define LINE_BYTES 64

typedef struct {
	GString *out;
	gboolean colour;
} Screen;

#define put(screen, ...) g_string_append_printf((screen)->out, __VA_ARGS__)
#define put_painted(screen, paint, ...) paint_printf((screen)->out, (screen)->colour, paint, __VA_ARGS__)

static int columns_of(const char *valid)
{
	int columns = 0;

	for (; *valid != '\0'; valid = g_utf8_next_char(valid)) {
		gunichar c = g_utf8_get_char(valid);

		columns += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
	}
	return columns;
}

static int name_columns(const char *name)
{
	g_autofree char *line = escape_line(name, NAME_CHARACTERS);

	return columns_of(line);
}

static void put_name(Screen *screen, const char *name, int width)
{
	g_autofree char *line = escape_line(name, NAME_CHARACTERS);

	put(screen, "  %s%*s  ", line, MAX(width - columns_of(line), 0), "");
}

static void put_heading(Screen *screen, const View *view)
{
	g_autofree char *problem = escape_line(view->problem != NULL ? view->problem : "", 60);
	g_autofree char *source = escape_line(view->source != NULL ? view->source : "", 60);

	put_painted(screen, PAINT_BOLD, "%s", problem);
	put(screen, ": %s", source);
	if (view->language != NULL) {
		g_autofree char *language = escape_line(view->language, NAME_CHARACTERS);

		put(screen, " (%s)", language);
	}
	put(screen, "\n");
}

static void put_notes(Screen *screen, const char *kind, const GPtrArray *notes)
{
	for (guint i = 0; notes != NULL && i < MIN(notes->len, MOST_NOTES); i++) {
		g_autofree char *line = escape_line(notes->pdata[i], 400);

		put_painted(screen, PAINT_YELLOW, "%s:", kind);
		put(screen, " %s\n", line);
	}
	if (notes != NULL && notes->len > MOST_NOTES)
		put(screen, "%s: and %u more\n", kind, notes->len - MOST_NOTES);
}

static void put_time_bar(Screen *screen, const TestView *test)
{
	double share = test_view_time_share(test);
	int full = (int)round(MIN(share, 1) * BAR_CELLS);
	g_autoptr(GString) bar = g_string_new(NULL);

	for (int i = 0; i < BAR_CELLS; i++)
		g_string_append(bar, i < full ? "█" : "·");
	put_painted(screen, share > 0.75 ? PAINT_YELLOW : PAINT_FAINT, "%s", bar->str);
}

static void put_test(Screen *screen, const TestView *test, int width)
{
	put_name(screen, test->name, width);
	put_painted(screen, paint_of_verdict(test->verdict), "%-*s", LABEL_WIDTH, verdict_label(test->verdict));
	put(screen, " %8s ", words_time(test->time_us).text);
	put_time_bar(screen, test);
	put(screen, " %9s\n", words_size(test->memory_kb * 1024).text);
}

/* Every test that ran, if they are few; else the failures, the deciding one among them. */
static GPtrArray *pick_tests(const View *view)
{
	GPtrArray *picked = g_ptr_array_new();
	const TestView *failure = view_failure(view);
	guint ran = 0;

	for (guint i = 0; i < view->tests->len; i++)
		ran += view_test(view, i)->verdict != VERDICT_SKIPPED;
	for (guint i = 0; i < view->tests->len; i++) {
		const TestView *test = view_test(view, i);
		gboolean wanted = ran <= MOST_ROWS ? test->verdict != VERDICT_SKIPPED : test_view_failed(test);

		if (test == failure || (wanted && picked->len < MOST_ROWS))
			g_ptr_array_add(picked, (gpointer)test);
	}
	return picked;
}

static void put_unlisted(Screen *screen, const View *view, const GPtrArray *picked)
{
	guint counts[VERDICT_COUNT] = {};

	for (guint i = 0; i < view->tests->len; i++)
		counts[view_test(view, i)->verdict]++;
	for (guint i = 0; i < picked->len; i++)
		counts[((const TestView *)picked->pdata[i])->verdict]--;
	for (Verdict verdict = VERDICT_COUNT; verdict-- > 0;)
		if (counts[verdict] > 0) {
			put_painted(screen, PAINT_FAINT, "  %s%u %s", picked->len > 0 ? "and " : "",
			            counts[verdict], verdict_label(verdict));
			put(screen, "\n");
		}
	if (view->total > view->tests->len)
		put(screen, "  %u hidden\n", view->total - view->tests->len);
}

static void put_tests(Screen *screen, const View *view)
{
	g_autoptr(GPtrArray) picked = pick_tests(view);
	int width = 0;

	for (guint i = 0; i < picked->len; i++)
		width = MAX(width, name_columns(((const TestView *)picked->pdata[i])->name));
	put(screen, "\n");
	for (guint i = 0; i < picked->len; i++)
		put_test(screen, picked->pdata[i], width);
	put_unlisted(screen, view, picked);
}

static void put_groups(Screen *screen, const View *view)
{
	guint count = MIN(view->groups->len, MOST_ROWS);
	int width = 0;

	for (guint i = 0; i < count; i++)
		width = MAX(width, name_columns(view_group(view, i)->name));
	put(screen, "\nGroups\n");
	for (guint i = 0; i < count; i++) {
		const GroupView *group = view_group(view, i);

		put_name(screen, group->name, width);
		put_painted(screen, paint_of_verdict(group->verdict), "%-*s", LABEL_WIDTH, group->label);
		put(screen, " %s/%s\n", words_score(group->score).text, words_score(group->score_max).text);
	}
	if (view->groups->len > count)
		put(screen, "  and %u more\n", view->groups->len - count);
}

static void put_message(Screen *screen, const char *text)
{
	if (text != NULL)
		escape_block(screen->out, "  ", text, -1, BLOCK_LINES);
}

static void put_excerpt(Screen *screen, const char *title, const Excerpt *excerpt)
{
	Shown shown;

	if (excerpt == NULL || excerpt->size == 0)
		return;
	shown = excerpt_shown(excerpt);
	put_painted(screen, PAINT_FAINT, "  %s (%s)", title, words_size(excerpt->size).text);
	put(screen, "\n");
	escape_block(screen->out, "    ", shown.text, (gssize)shown.size, BLOCK_LINES);
}

/* Shows a window of the line around byte `at`. */
static void put_diff_line(Screen *screen, const char *title, Paint paint, const DiffLine *line, gsize at)
{
	g_autoptr(GString) marked = g_string_new(NULL);
	gsize start, end, from, to;

	put(screen, "    %-10s", title);
	if (line->size == 0) {
		put_painted(screen, PAINT_FAINT, line->text == NULL ? "(no such line)" : "(an empty line)");
		put(screen, "\n");
		return;
	}
	at = MIN(at, line->size);
	start = at > BYTES_BEFORE_DIFFERENCE ? character_start(line->text, at - BYTES_BEFORE_DIFFERENCE) : 0;
	end = start + text_shown(line->text + start, line->size - start, LINE_BYTES).size;
	from = CLAMP(line->from, start, end);
	to = CLAMP(line->to, from, end);
	put(screen, "%s", start > 0 ? "…" : "");
	escape_terminal(screen->out, line->text + start, (gssize)(from - start));
	escape_terminal(marked, line->text + from, (gssize)(to - from));
	put_painted(screen, paint, "%s", marked->str);
	escape_terminal(screen->out, line->text + to, (gssize)(end - to));
	put(screen, "%s\n", end < line->size ? "…" : "");
}

static gboolean put_difference(Screen *screen, const TestView *test)
{
	g_auto(Diff) diff = diff_new(test->answer, test->output);
	const DiffRow *row = diff_first(&diff, test->output_offset);
	gsize at;

	if (row == NULL)
		return FALSE;
	at = row->output.text != NULL
	             ? (gsize)MAX((gint64)row->output.from, test->output_offset - row->output.offset)
	             : 0;
	put_painted(screen, PAINT_FAINT, "  First difference, in line %" G_GINT64_FORMAT,
	            row->output.text != NULL ? row->output.number : row->answer.number);
	put(screen, "\n");
	put_diff_line(screen, "expected", PAINT_GREEN, &row->answer, at);
	put_diff_line(screen, "output", PAINT_RED, &row->output, at);
	return TRUE;
}

static void put_failure(Screen *screen, const TestView *test)
{
	g_autofree char *name = escape_line(test->name, 100);

	put(screen, "\n%s: ", name);
	put_painted(screen, paint_of_verdict(test->verdict), "%s", verdict_label(test->verdict));
	if (test->verdict == VERDICT_TIME_LIMIT && test->time_limit_s > 0)
		put(screen, "; the limit is %s", words_seconds(test->time_limit_s).text);
	else if (test->verdict == VERDICT_MEMORY_LIMIT && test->memory_limit_kb > 0)
		put(screen, "; the limit is %s", words_size(test->memory_limit_kb * 1024).text);
	else if (test->ending != NULL)
		put(screen, "; ended by %s", test->ending);
	put(screen, "\n");
	put_message(screen, test->feedback);
	put_message(screen, test->message);
	put_excerpt(screen, "Input", test->input);
	if (!(test_view_has_diff(test) && put_difference(screen, test)) && test->verdict <= VERDICT_WRONG_ANSWER)
		put_excerpt(screen, "Output", test->output);
	put_excerpt(screen, "Standard error", test->errors);
}

static void put_verdict(Screen *screen, const View *view, gboolean ran)
{
	put(screen, "\n");
	if (view->summary != NULL)
		escape_block(screen->out, "", view->summary, -1, 1);
	if (view->error != NULL)
		escape_block(screen->out, "", view->error, -1, COMPILER_LINES);
	put_painted(screen, paint_of_verdict(view->verdict), "%s", verdict_label(view->verdict));
	if (view->verdict != VERDICT_JUDGE_ERROR)
		put(screen, "  %s/%s", words_score(view->score).text, words_score(view->score_max).text);
	if (ran)
		put(screen, "  %u of %u tests passed", view->accepted, view->total);
	if (view->time_us > 0)
		put(screen, "  %s  %s", words_time(view->time_us).text, words_size(view->memory_kb * 1024).text);
	put(screen, "\n");
}

char *report_terminal(const View *view, gboolean colour)
{
	Screen screen = { g_string_new(NULL), colour };
	const TestView *failure = view_failure(view);
	gboolean ran = view_has_tests(view);

	put_heading(&screen, view);
	put_notes(&screen, "warning", view->warnings);
	put_notes(&screen, "guard", view->findings);
	if (view->compile_log != NULL) {
		put(&screen, "\n");
		escape_block(screen.out, "  ", g_bytes_get_data(view->compile_log, NULL),
		             (gssize)g_bytes_get_size(view->compile_log), ran ? BLOCK_LINES : COMPILER_LINES);
	}
	if (ran)
		put_tests(&screen, view);
	if (ran && view->groups->len > 0)
		put_groups(&screen, view);
	if (failure != NULL)
		put_failure(&screen, failure);
	put_verdict(&screen, view, ran);
	return g_string_free(screen.out, FALSE);
}
