#include "classroom/pages.h"

#include "classroom/memo.h"
#include "classroom/review.h"
#include "classroom/tally.h"
#include "report/escape.h"
#include "report/page.h"

static const char style[] =
	"h2{display:flex;justify-content:space-between;gap:1rem}h2 span{color:var(--tone);white-space:nowrap}\n"
	".row{grid-template-columns:minmax(0,1fr) auto 4rem}.row .badge{grid-column:auto}\n"
	".hero small{font-size:1rem}.tiles .bar{margin-top:.3rem}.cases{margin-top:.6rem}\n";

const char *score_tone(gint64 score, gint64 most)
{
	if (score == NO_SCORE)
		return "odd";
	return score >= most ? "good" : 2 * score >= most ? "warn" : "bad";
}

static void add_block(GString *page, const char *title, const char *text, gsize size, gboolean is_cut)
{
	page_printf(page, "<h3>%s%s</h3>", title, is_cut ? " (in part)" : "");
	if (size == 0) {
		g_string_append(page, "<p class=\"muted\">Nothing.</p>\n");
		return;
	}
	/* A parser drops the first newline of a pre. */
	g_string_append(page, "<pre>\n");
	escape_html(page, text, (gssize)size);
	g_string_append(page, "</pre>\n");
}

static void add_start(GString *page, const char *title, const char *text, gsize size)
{
	gsize shown = size > MEMO_EXCERPT_BYTES ? character_start(text, MEMO_EXCERPT_BYTES) : size;

	add_block(page, title, text, shown, shown < size);
}

static void add_text(GString *page, const char *title, const char *text)
{
	if (text != NULL && *text != '\0')
		add_start(page, title, text, strlen(text));
}

static void add_bytes(GString *page, const char *title, GBytes *bytes, gint64 whole_size)
{
	gsize size = g_bytes_get_size(bytes);

	add_block(page, title, g_bytes_get_data(bytes, NULL), size, (gint64)size < whole_size);
}

static void add_files(GString *page, const GPtrArray *files)
{
	for (guint i = 0; i < files->len; i++)
		page_printf(page, i == 0 ? "<h3>Files given</h3><code>%s</code>" : ", <code>%s</code>",
		            ((const NamedData *)files->pdata[i])->name);
}

static void add_case_detail(GString *page, const TestResult *test, const Demand *demand)
{
	GBytes *input = test->test->input.bytes;

	g_string_append(page, "<div class=\"detail\">");
	if (test->verdict != VERDICT_ACCEPTED) {
		g_autofree char *reason = review_reason(test);

		page_printf(page, "<p class=\"note %s\">Failed: %s</p>", page_tone(test->verdict), reason);
	}
	if (test->usage.ending == ENDED_BY_SIGNAL && test->verdict != VERDICT_RUNTIME_ERROR) {
		g_autofree char *how = usage_describe(&test->usage);

		page_printf(page, "<p class=\"note warn\">The program crashed with %s.</p>", how);
	}
	add_start(page, "Input", g_bytes_get_data(input, NULL), g_bytes_get_size(input));
	add_files(page, test->test->files);
	add_text(page, demand->checker != NULL ? "Expected output" : "Pattern that the output must hold",
	         demand->output);
	add_text(page, "Checker", demand->checker);
	add_text(page, "Pattern that it must not hold", demand->disallowed);
	add_text(page, "Command after the run", demand->command);
	add_text(page, "Text that the command must print", demand->expected);
	add_bytes(page, "Your output", test->output.bytes, test->output.size);
	if (g_bytes_get_size(test->errors.bytes) > 0)
		add_bytes(page, "Your standard error", test->errors.bytes, 0);
	g_string_append(page, "</div>");
}

static void add_case(GString *page, const TestResult *test, const Demand *demand)
{
	gboolean passed = test->verdict == VERDICT_ACCEPTED,
		 is_public = test->test->visibility == VISIBILITY_PUBLIC;

	if (is_public)
		g_string_append_printf(page, "<details class=\"test\"%s><summary class=\"row\">",
		                       passed ? "" : " open");
	else
		g_string_append(page, "<div class=\"test\"><div class=\"row\">");
	g_string_append_printf(page,
	                       "<span>Case %u%s</span><span class=\"badge %s\">%s</span><span class=\"number\">",
	                       test->test->index + 1, is_public ? "" : " <small>hidden</small>",
	                       passed ? "good" : "bad", passed ? "Passed" : "Failed");
	if (test->score < 0)
		g_string_append_printf(page, "&minus;%.15g", -test->score);
	g_string_append(page, is_public ? "</span></summary>" : "</span></div></div>\n");
	if (is_public) {
		add_case_detail(page, test, demand);
		g_string_append(page, "</details>\n");
	}
}

static void add_sum(GString *page, const Attempt *attempt)
{
	const Group *root = attempt->task->problem->root;
	double lost = 0;

	for (guint i = 0; i < attempt->result->tests->len; i++)
		lost -= result_test(attempt->result, i)->score;
	if (lost > 0)
		page_printf(page, "<p class=\"sum\">%.15g points, less %.10g for failed cases%s: %s.</p>\n",
		            root->base, lost,
		            root->base - lost < root->floor ? ", but raised to the least score" : "",
		            score_words(attempt->score).text);
}

static void add_origin(GString *page, const Student *student, const Attempt *attempt)
{
	page_printf(page, "<p class=\"muted\">File: <code>%s</code>", attempt->file->name);
	if (student->folders->len > 1)
		page_printf(page, " in <code>%s</code>", attempt->folder->name);
	g_string_append(page, "</p>\n");
}

static void add_fate(GString *page, const Attempt *attempt)
{
	if (attempt->fate == FATE_TESTED)
		add_sum(page, attempt);
	else if (attempt->fate == FATE_MISSING)
		g_string_append(page,
		                "<p class=\"note bad\">No file of this name, or of one near it, was found.</p>\n");
	else if (attempt->fate == FATE_UNJUDGED)
		g_string_append(page,
		                "<p class=\"note odd\">The judge could not grade this. Ask your teacher.</p>\n");
	else
		page_printf(page, "<p class=\"note bad\">Not run: %s. That gives %s.</p>\n", attempt->detail,
		            score_words(attempt->score).text);
}

static void add_result(GString *page, const Attempt *attempt)
{
	const Result *result = attempt->result;

	if (g_bytes_get_size(result->compile_log) > 0)
		add_bytes(page, "Compiler messages", result->compile_log, 0);
	if (attempt->fate != FATE_TESTED || result->tests->len == 0)
		return;
	g_string_append(page, "<div class=\"card cases\">\n");
	for (guint i = 0; i < result->tests->len; i++)
		add_case(page, result_test(result, i), &g_array_index(attempt->task->demands, Demand, i));
	g_string_append(page, "</div>\n");
}

static Words score_out_of(gint64 score, gint64 most)
{
	Words words;

	g_snprintf(words.text, sizeof words.text, "%s / %s", score == NO_SCORE ? "?" : score_words(score).text,
	           score_words(most).text);
	return words;
}

static void add_grade(GString *page, const Student *student, const Grade *grade)
{
	const Attempt *attempt = grade->attempt;
	gint64 most = task_most(attempt->task);

	page_printf(page, "<section><h2>%s <span class=\"%s\">%s</span></h2>\n", attempt->task->problem->name,
	            score_tone(grade->score, most), score_out_of(grade->score, most).text);
	if (grade->override != NULL)
		page_printf(page, "<p class=\"note odd override\">Your teacher set this score%s%s</p>\n",
		            *grade->override->reason != '\0' ? ": " : ".", grade->override->reason);
	if (attempt->file != NULL)
		add_origin(page, student, attempt);
	add_fate(page, attempt);
	if (attempt->result != NULL)
		add_result(page, attempt);
	g_string_append(page, "</section>\n");
}

static void add_tile(GString *page, const Grade *grade)
{
	const Task *task = grade->attempt->task;
	gint64 most = task_most(task);

	page_printf(page, "<div class=\"%s\"><dt>%s</dt><dd>%s", score_tone(grade->score, most),
	            task->problem->name, score_out_of(grade->score, most).text);
	page_bar(page, (double)grade->score / (double)MAX(most, 1));
	g_string_append(page, "</dd></div>");
}

char *page_of_student(const Roster *roster, const Student *student)
{
	guint tasks = roster->assignment->tasks->len;
	gint64 most = assignment_most(roster->assignment);
	g_autofree char *title = g_strconcat(roster->name, ": ", student->full, NULL);
	GString *page = page_begin(title, style);

	page_printf(page, "<h1>%s</h1><p class=\"muted\">Feedback on %s</p>\n", student->full, roster->name);
	page_printf(page, "<div class=\"card hero %s\"><strong>%s</strong><dl class=\"tiles\">",
	            score_tone(student->total, most), score_out_of(student->total, most).text);
	for (guint i = 0; i < tasks; i++)
		add_tile(page, &student->grades[i]);
	g_string_append(page, "</dl></div>\n");
	for (guint i = 0; i < tasks; i++)
		add_grade(page, student, &student->grades[i]);
	return page_end(page);
}
