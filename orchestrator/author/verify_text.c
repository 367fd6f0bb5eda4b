#include "author/verify_report.h"

#include "report/escape.h"
#include "report/paint.h"
#include "report/words.h"

#include <math.h>

#define NAME_WIDTH_MAX 44
#define FIGURES_WIDTH 26
#define PLOT_WIDTH 56
#define DETAIL_LINES 8
#define AXIS_LOW (1.0 / 64)
#define AXIS_HIGH 4.0

char verify_letter(Verdict verdict)
{
	static const char letters[VERDICT_COUNT] = {
		[VERDICT_SKIPPED] = ' ',      [VERDICT_ACCEPTED] = '.',      [VERDICT_PARTIAL] = 'P',
		[VERDICT_WRONG_ANSWER] = 'W', [VERDICT_TIME_LIMIT] = 'T',    [VERDICT_MEMORY_LIMIT] = 'M',
		[VERDICT_OUTPUT_LIMIT] = 'O', [VERDICT_RUNTIME_ERROR] = 'R', [VERDICT_COMPILE_ERROR] = 'C',
		[VERDICT_JUDGE_ERROR] = 'J',
	};

	return letters[verdict];
}

double verify_axis(double share)
{
	return log(CLAMP(share, AXIS_LOW, AXIS_HIGH) / AXIS_LOW) / log(AXIS_HIGH / AXIS_LOW);
}

char *verify_limit_words(const Verification *verification)
{
	const Problem *problem = verification->package->problem;

	if (verification->limit_s <= 0)
		return g_strdup_printf("%u tests, no time limit yet", problem->tests->len);
	return g_strdup_printf("%u tests, time limit %s%s%s", problem->tests->len,
	                       words_seconds(verification->limit_s).text,
	                       problem->calibration.per_language ? " by default" : "",
	                       verification->inferred ? " (inferred)" : "");
}

char *verify_margin_words(const Verification *verification)
{
	const Row *slowest = verification->slowest, *fastest = verification->fastest;
	GString *text = g_string_new(NULL);

	if (slowest != NULL)
		g_string_append_printf(text, "Slowest that must be fast: %s, %s, %.0f%% of its limit.\n",
		                       slowest->name, words_time(slowest->lower.time_us).text,
		                       100 * row_share(slowest, slowest->lower.time_us));
	if (fastest == NULL)
		return g_string_free(text, FALSE);
	/* One that waits for input is stopped by the wall clock, having used no time. */
	if (fastest->upper.cut_off && row_share(fastest, fastest->upper.time_us) < 1) {
		g_string_append_printf(text, "Fastest that must be slow: %s, which never ends.\n", fastest->name);
		return g_string_free(text, FALSE);
	}
	g_string_append_printf(text, "Fastest that must be slow: %s, %s%s, %.0f%% of its limit.\n", fastest->name,
	                       fastest->upper.cut_off ? "over " : "", words_time(fastest->upper.time_us).text,
	                       100 * row_share(fastest, fastest->upper.time_us));
	if (slowest != NULL && slowest->lower.time_us > 0)
		g_string_append_printf(
			text, "Room between them: %s%.1f times.\n", fastest->upper.cut_off ? "over " : "",
			row_share(fastest, fastest->upper.time_us) / row_share(slowest, slowest->lower.time_us));
	return g_string_free(text, FALSE);
}

typedef struct {
	GString *out;
	const GPtrArray *tests;
	guint name_width, room;
	guint step; /* tests in one column */
	gboolean colour, is_scored, marks_groups;
} Layout;

static gboolean starts_group(const GPtrArray *tests, guint index)
{
	return index > 0 &&
	       ((const Test *)tests->pdata[index])->group != ((const Test *)tests->pdata[index - 1])->group;
}

static guint columns_needed(const GPtrArray *tests)
{
	guint columns = tests->len;

	for (guint i = 0; i < tests->len; i++)
		columns += starts_group(tests, i);
	return columns;
}

static void put_cells(const Layout *layout, const Row *row)
{
	for (guint i = 0; i < layout->tests->len; i += layout->step) {
		Verdict worst = VERDICT_SKIPPED;

		for (guint j = i; j < MIN(i + layout->step, layout->tests->len); j++)
			worst = MAX(worst, row->cells[j].verdict);
		if (layout->marks_groups && starts_group(layout->tests, i))
			paint_printf(layout->out, layout->colour, PAINT_FAINT, "|");
		paint_printf(layout->out, layout->colour && worst != VERDICT_SKIPPED, paint_of_verdict(worst), "%c",
		             verify_letter(worst));
	}
}

static void put_row(const Layout *layout, const Row *row)
{
	static const struct {
		const char *word;
		Paint paint;
	} standings[] = {
		[ROW_WAITING] = { "", PAINT_FAINT },       [ROW_RUNNING] = { "...", PAINT_FAINT },
		[ROW_AS_LABELLED] = { "ok", PAINT_GREEN }, [ROW_UNTRIED] = { "SKIP", PAINT_YELLOW },
		[ROW_FAILED] = { "FAIL", PAINT_RED },
	};
	g_autofree char *name = escape_line(row->name, layout->name_width);
	gboolean is_judged = row->standing == ROW_AS_LABELLED || row->standing == ROW_FAILED;
	GString *out = layout->out;

	paint_printf(out, layout->colour, standings[row->standing].paint, "%-4s", standings[row->standing].word);
	g_string_append_printf(out, " %s%*s ", name,
	                       (int)MAX((glong)layout->name_width - g_utf8_strlen(name, -1), 0), "");
	paint_printf(out, layout->colour, paint_of_verdict(row->verdict), "%-3s",
	             is_judged ? verdict_code(row->verdict) : "");
	if (layout->is_scored)
		g_string_append_printf(out, " %6s", is_judged ? words_score(row->score).text : "");
	g_string_append_printf(out, " %7s  ",
	                       is_judged && row->slowest_us > 0 ? words_time(row->slowest_us).text : "");
	put_cells(layout, row);
	while (out->str[out->len - 1] == ' ')
		g_string_truncate(out, out->len - 1);
	g_string_append_c(out, '\n');
}

void verify_matrix_text(GString *out, const Verification *verification, guint width, guint most_rows,
                        gboolean colour)
{
	const Problem *problem = verification->package->problem;
	const GPtrArray *rows = verification->rows;
	g_autofree char *limit = verify_limit_words(verification);
	g_autofree char *whole = g_strdup_printf("%s: %s", problem->name, limit);
	g_autofree char *heading = escape_line(whole, width);
	Layout layout = { out, problem->tests, .colour = colour, .is_scored = problem->score_kind != SCORE_TESTS };
	guint first = 0;

	for (guint i = 0; i < rows->len; i++)
		layout.name_width = MAX(layout.name_width, (guint)strlen(((const Row *)rows->pdata[i])->name));
	layout.name_width = MIN(layout.name_width, MIN(NAME_WIDTH_MAX, width * 2 / 5));
	layout.room = (guint)MAX((int)width - (int)layout.name_width - FIGURES_WIDTH, 1);
	layout.marks_groups = columns_needed(problem->tests) <= layout.room;
	layout.step = (problem->tests->len + layout.room - 1) / layout.room;
	paint_printf(out, colour, PAINT_BOLD, "%s", heading);
	g_string_append_c(out, '\n');
	while (rows->len - first > most_rows && ((const Row *)rows->pdata[first])->standing != ROW_RUNNING)
		first++;
	for (guint i = first; i < rows->len && i - first < most_rows; i++)
		put_row(&layout, rows->pdata[i]);
}

static guint column_of(double share)
{
	return (guint)lround(verify_axis(share) * (PLOT_WIDTH - 1));
}

static void put_plot(GString *out, const Verification *verification, gboolean colour)
{
	char marks[PLOT_WIDTH];

	memset(marks, '-', sizeof marks);
	marks[column_of(1)] = '|';
	for (guint i = 0; i < verification->rows->len; i++) {
		const Row *row = verification->rows->pdata[i];
		double slow = row_share(row, row->upper.time_us);

		if (row->lower.exists)
			marks[column_of(row_share(row, row->lower.time_us))] = 'o';
		if (row->upper.exists)
			marks[column_of(row->upper.cut_off && slow < 1 ? AXIS_HIGH : slow)] =
				row->upper.cut_off ? '>' : 'x';
	}
	g_string_append(out, "\n     ");
	for (guint i = 0; i < PLOT_WIDTH; i++)
		paint_printf(out, colour,
		             marks[i] == 'o'   ? PAINT_GREEN
		             : marks[i] == '-' ? PAINT_FAINT
		             : marks[i] == '|' ? PAINT_BOLD
		                               : PAINT_YELLOW,
		             "%c", marks[i]);
	g_string_append(out, "\n     ");
	paint_printf(out, colour, PAINT_FAINT, "%-*s%-*s%-*s%-*s4x", (int)column_of(1.0 / 16) - 2, "1/64",
	             (int)(column_of(0.25) - column_of(1.0 / 16)) + 1, "1/16",
	             (int)(column_of(1) - column_of(0.25)) - 1, "1/4", (int)(PLOT_WIDTH - column_of(1)), "limit");
	g_string_append_c(out, '\n');
}

static void put_finding(GString *out, gboolean colour, NoticeStatus status, const char *subject, const char *detail)
{
	static const char *const words[] = { [NOTICE_PASS] = "ok  ",
		                             [NOTICE_FAIL] = "FAIL",
		                             [NOTICE_WARN] = "WARN" };
	static const Paint paints[] = { [NOTICE_PASS] = PAINT_GREEN,
		                        [NOTICE_FAIL] = PAINT_RED,
		                        [NOTICE_WARN] = PAINT_YELLOW };
	gsize first = strcspn(detail, "\n");
	g_autofree char *line = g_strdup_printf(" %s: %.*s\n", subject, (int)first, detail);

	paint_printf(out, colour, paints[status], "%s", words[status]);
	escape_terminal(out, line, -1);
	if (detail[first] != '\0')
		escape_block(out, "       ", detail + first + 1, -1, DETAIL_LINES);
}

void verify_findings_text(GString *out, const Verification *verification, gboolean colour)
{
	g_autofree char *margins = verify_margin_words(verification);

	if (*margins != '\0') {
		put_plot(out, verification, colour);
		escape_block(out, "     ", margins, -1, DETAIL_LINES);
	}
	g_string_append_c(out, '\n');
	for (guint i = 0; i < verification->notices->len; i++) {
		const Notice *notice = verification->notices->pdata[i];
		g_autofree char *subject = g_strdelimit(g_strdup(notice->id), "_", ' ');

		put_finding(out, colour, notice->status, subject, notice->detail);
	}
	for (guint i = 0; i < verification->rows->len; i++) {
		const Row *row = verification->rows->pdata[i];

		if (row->detail != NULL)
			put_finding(out, colour, row->standing == ROW_FAILED ? NOTICE_FAIL : NOTICE_WARN, row->name,
			            row->detail);
		if (row->warning != NULL)
			put_finding(out, colour, NOTICE_WARN, row->name, row->warning);
	}
	if (!g_str_has_suffix(out->str, "\n\n"))
		g_string_append_c(out, '\n');
}
