#include "author/verify_report.h"

#include "report/page.h"
#include "report/words.h"

static const char style[] =
	"main{max-width:76rem}h2{font-size:1.2rem;margin-top:2.25rem}nav a{margin:.15rem .2rem 0 "
	"0;text-decoration:none}\n"
	".matrix th,.matrix td{padding:.3rem .6rem;white-space:nowrap;overflow-wrap:normal}"
	".matrix tbody th{color:var(--text);font-weight:500}\n"
	".matrix .cells{padding:.3rem .25rem;line-height:0}"
	".cells "
	"b{display:inline-block;width:12px;height:18px;margin-right:1px;border-radius:2px;vertical-align:middle;"
	"font:700 10px/18px ui-monospace,monospace;text-align:center;color:var(--card);background:var(--tone)}"
	".cells .good{opacity:.45}.cells .idle{background:var(--line);opacity:.5}.matrix .fill{width:100%}\n"
	".plot{display:grid;grid-template-columns:minmax(0,16rem) minmax(50%,1fr);gap:0 1rem;padding:.8rem 1.5rem "
	".8rem .8rem;"
	"font-size:.8rem}.plot>span{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}\n"
	".track{position:relative;height:1.3rem;background:linear-gradient(90deg,transparent calc(75% - 1px),"
	"var(--text) calc(75% - 1px),var(--text) 75%,color-mix(in srgb,var(--warn) 10%,transparent) 75%)}\n"
	".track "
	"i{position:absolute;top:50%;width:8px;height:8px;margin:-4px;border-radius:4px;background:var(--tone);"
	"opacity:.6}\n"
	".axis{background:none}.axis "
	"span{position:absolute;translate:-50%;white-space:nowrap;color:var(--muted)}\n";

static const Test *test_at(const Problem *problem, guint index)
{
	return problem->tests->pdata[index];
}

static gboolean starts_group(const Problem *problem, guint index)
{
	return index == 0 || test_at(problem, index)->group != test_at(problem, index - 1)->group;
}

static const char *tone_of(guint failures, guint warnings)
{
	return failures > 0 ? "bad" : warnings > 0 ? "warn" : "good";
}

static void put_cells(GString *page, const Problem *problem, const Row *row)
{
	for (guint i = 0; i < problem->tests->len; i++) {
		const Cell *cell = &row->cells[i];
		gboolean has_run = cell->verdict != VERDICT_SKIPPED;

		if (starts_group(problem, i))
			g_string_append(page, "<td class=\"cells\">");
		page_printf(page, "<b class=\"%s\" title=\"%s: %s%s%s\">%s</b>", page_tone(cell->verdict),
		            test_at(problem, i)->name, has_run ? verdict_label(cell->verdict) : "not run",
		            has_run ? ", " : "", has_run ? words_time(cell->time_us).text : "",
		            verdict_fails(cell->verdict) ? (char[]){ verify_letter(cell->verdict), '\0' } : "");
	}
}

static void put_row(GString *page, const Problem *problem, const Row *row)
{
	gboolean is_judged = row->standing == ROW_AS_LABELLED || row->standing == ROW_FAILED;

	page_printf(page, "<tr><td><span class=\"badge %s\">%s</span><th scope=\"row\">%s<td>",
	            tone_of(row->standing == ROW_FAILED, !is_judged),
	            !is_judged                    ? "not tried"
	            : row->standing == ROW_FAILED ? "FAIL"
	                                          : "ok",
	            row->name);
	if (is_judged)
		page_badge(page, row->verdict);
	if (problem->score_kind != SCORE_TESTS)
		page_printf(page, "<td class=\"number\">%s", is_judged ? words_score(row->score).text : "");
	page_printf(page, "<td class=\"number\">%s", row->slowest_us > 0 ? words_time(row->slowest_us).text : "");
	put_cells(page, problem, row);
	g_string_append(page, "<td>\n");
}

static void put_matrix(GString *page, const Verification *verification)
{
	const Problem *problem = verification->package->problem;

	g_string_append(
		page,
		"<div class=\"card scroll\"><table class=\"matrix\"><thead><tr><th>Label<th>Solution<th>Verdict");
	if (problem->score_kind != SCORE_TESTS)
		g_string_append(page, "<th class=\"number\">Score");
	g_string_append(page, "<th class=\"number\">Slowest");
	for (guint i = 0; i < problem->tests->len; i++) {
		const char *name = test_at(problem, i)->group->name, *slash = strrchr(name, '/');

		if (starts_group(problem, i))
			page_printf(page, "<th style=\"padding-left:.25rem\">%s",
			            slash != NULL   ? slash + 1
			            : *name != '\0' ? name
			                            : "Tests");
	}
	g_string_append(page, "<td class=\"fill\"></thead><tbody>\n");
	for (guint i = 0; i < verification->rows->len; i++)
		put_row(page, problem, verification->rows->pdata[i]);
	g_string_append(page, "</tbody></table></div>\n");
}

static void put_track(GString *page, const Problem *problem, const Row *row)
{
	page_printf(page, "<span>%s</span><div class=\"track\">", row->name);
	for (guint i = 0; i < problem->tests->len; i++) {
		const Cell *cell = &row->cells[i];
		double share = row_share(row, cell->time_us);

		if (cell->verdict != VERDICT_SKIPPED && test_at(problem, i)->twin == NULL)
			page_printf(page, "<i class=\"%s\" style=\"left:%.1f%%\" title=\"%s: %s\"></i>",
			            page_tone(cell->verdict),
			            100 * verify_axis(cell->verdict == VERDICT_TIME_LIMIT && share < 1 ? G_MAXDOUBLE
			                                                                               : share),
			            test_at(problem, i)->name, words_time(cell->time_us).text);
	}
	g_string_append(page, "</div>\n");
}

static void put_plot(GString *page, const Verification *verification)
{
	static const char *const ticks[] = { "1/64", "1/16", "1/4", "limit", "4x" };
	g_autofree char *margins = g_strchomp(verify_margin_words(verification));

	g_string_append(page, "<h3>Time of each test, against the limit</h3><div class=\"card plot\">");
	for (guint i = 0; i < verification->rows->len; i++) {
		const Row *row = verification->rows->pdata[i];

		if (!row->sanitized && row->slowest_us > 0)
			put_track(page, verification->package->problem, row);
	}
	g_string_append(page, "<span></span><div class=\"track axis\">");
	for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++)
		page_printf(page, "<span style=\"left:%zu%%\">%s</span>", 25 * i, ticks[i]);
	g_string_append(page, "</div></div>\n");
	if (*margins != '\0')
		page_printf(page, "<p class=\"note idle margins\">%s</p>\n", margins);
}

static void put_note(GString *page, gboolean fails, gboolean warns, const char *subject, const char *detail)
{
	if (detail != NULL)
		page_printf(page, "<p class=\"note %s\"><b>%s</b>: %s</p>\n", tone_of(fails, warns), subject,
		            detail);
}

static void put_problem(GString *page, const Verification *verification, guint number)
{
	g_autofree char *limit = verification->package != NULL ? verify_limit_words(verification) : g_strdup("");

	page_printf(page, "<section id=\"p%u\"><h2>%s <small>%s</small></h2>\n", number, verification->path, limit);
	put_note(page, TRUE, FALSE, "error", verification->error != NULL ? verification->error->message : NULL);
	for (guint i = 0; i < verification->rows->len; i++) {
		const Row *row = verification->rows->pdata[i];

		put_note(page, row->standing == ROW_FAILED, TRUE, row->name, row->detail);
		put_note(page, FALSE, TRUE, row->name, row->warning);
	}
	for (guint i = 0; i < verification->notices->len; i++) {
		const Notice *notice = verification->notices->pdata[i];
		g_autofree char *subject = g_strdelimit(g_strdup(notice->id), "_", ' ');

		put_note(page, notice->status == NOTICE_FAIL, notice->status == NOTICE_WARN, subject,
		         notice->detail);
	}
	if (verification->package != NULL && verification->rows->len > 0)
		put_matrix(page, verification);
	if (verification->package != NULL && verification->limit_s > 0)
		put_plot(page, verification);
	g_string_append(page, "</section>\n");
}

char *verify_html(const GPtrArray *verifications)
{
	GString *page = page_begin("Verification", style);
	guint failed = 0;

	for (guint i = 0; i < verifications->len; i++)
		failed += verification_failures(verifications->pdata[i]) > 0;
	page_printf(
		page,
		"<h1>Verification</h1><div class=\"card hero %s\"><strong>%u of %u problems verified</strong><nav>",
		tone_of(failed, 0), verifications->len - failed, verifications->len);
	for (guint i = 0; i < verifications->len; i++) {
		const Verification *verification = verifications->pdata[i];

		page_printf(
			page, "<a class=\"badge %s\" href=\"#p%u\">%s</a> ",
			tone_of(verification_failures(verification), verification_warnings(verification)), i + 1,
			verification->package != NULL ? verification->package->problem->name : verification->path);
	}
	g_string_append(page, "</nav></div>\n");
	for (guint i = 0; i < verifications->len; i++)
		put_problem(page, verifications->pdata[i], i + 1);
	return page_end(page);
}
