#include "classroom/pages.h"

#include "classroom/tally.h"
#include "report/page.h"

#define BINS 10

static const char style[] =
	".spread{display:grid;grid-auto-flow:column;grid-auto-columns:minmax(0,1fr);gap:.3rem;margin:0;padding:"
	"1rem;"
	"list-style:none;text-align:center}\n"
	".spread li{display:grid;grid-template-rows:10rem auto;gap:.3rem}.spread small{font-size:min(.8rem,2vw)}\n"
	".spread div{display:flex;flex-direction:column;justify-content:end;border-bottom:1px solid var(--line)}\n"
	".spread i{background:var(--link);border-radius:4px 4px 0 0}\n"
	"td,th{overflow-wrap:normal}td.number{color:var(--tone)}td.plain{color:inherit}"
	".wrap{overflow-wrap:anywhere;min-width:9rem}td small{display:block}\n"
	".cases{display:flex;flex-wrap:wrap;gap:.25rem}\n";

static void add_figure(GString *page, const char *name, const char *value)
{
	page_printf(page, "<div><dt>%s</dt><dd>%s</dd></div>", name, *value != '\0' ? value : "?");
}

static void add_hero(GString *page, const Roster *roster, const Tally *tally)
{
	g_autofree char *flags = g_strdup_printf("%u", tally->flags);

	page_printf(page,
	            "<div class=\"card hero %s\"><strong>%u student%s, %s points</strong><dl class=\"tiles\">",
	            tally->unscored > 0 ? "odd" : "good", roster->students->len,
	            roster->students->len == 1 ? "" : "s", score_words(tally->most).text);
	add_figure(page, "Mean", score_words(tally->mean).text);
	add_figure(page, "Median", score_words(tally->median).text);
	add_figure(page, "Lowest", score_words(tally->low).text);
	add_figure(page, "Highest", score_words(tally->high).text);
	add_figure(page, "Flags to review", flags);
	g_string_append(page, "</dl>");
	if (tally->unscored > 0)
		page_printf(page,
		            "<p class=\"note\">The judge failed on %u of the scores. These figures leave out "
		            "their rows.</p>",
		            tally->unscored);
	g_string_append(page, "</div>\n");
}

/* The last bar is for full marks alone. */
static void add_spread(GString *page, const Roster *roster, gint64 most)
{
	guint counts[BINS + 1] = {}, tallest = 1;

	for (guint i = 0; i < roster->students->len; i++) {
		gint64 total = ((const Student *)roster->students->pdata[i])->total;

		if (total != NO_SCORE)
			counts[total >= most ? BINS : total * BINS / most]++;
	}
	for (guint bin = 0; bin <= BINS; bin++)
		tallest = MAX(tallest, counts[bin]);
	g_string_append(page, "<h2>Spread of totals</h2><ol class=\"card spread\">");
	for (guint bin = 0; bin <= BINS; bin++)
		page_printf(page, "<li><div><b>%u</b><i style=\"height:%u%%\"></i></div><small>%s%s</small></li>",
		            counts[bin], 85 * counts[bin] / tallest, score_words(most * bin / BINS).text,
		            bin < BINS ? "+" : "");
	g_string_append(page, "</ol>\n");
}

static void add_pass_rates(GString *page, const guint *passes, guint cases, guint tested)
{
	g_string_append(page, "<td><div class=\"cases\">");
	for (guint i = 0; tested > 0 && i < cases; i++)
		page_printf(page, "<span class=\"badge %s\" title=\"Case %u: %u of %u\">%u%%</span>",
		            score_tone(passes[i], tested), i + 1, passes[i], tested, 100 * passes[i] / tested);
	g_string_append(page, "</div></td>");
}

static void add_task(GString *page, const Roster *roster, guint index)
{
	const Task *task = roster->assignment->tasks->pdata[index];
	guint cases = task->problem->tests->len, fates[FATE_UNJUDGED + 1] = {}, scored = 0, full = 0;
	g_autofree guint *passes = g_new0(guint, cases + 1);
	gint64 sum = 0;

	for (guint i = 0; i < roster->students->len; i++) {
		const Grade *grade = &((const Student *)roster->students->pdata[i])->grades[index];

		fates[grade->attempt->fate]++;
		scored += grade->score != NO_SCORE;
		full += grade->score == task_most(task);
		sum += MAX(grade->score, 0);
		for (guint test = 0; grade->attempt->fate == FATE_TESTED && test < cases; test++)
			passes[test] += result_test(grade->attempt->result, test)->verdict == VERDICT_ACCEPTED;
	}
	page_printf(page,
	            "<tr><td>%s</td><td class=\"number plain\">%s / %s</td><td class=\"number plain\">%u</td>"
	            "<td class=\"number plain\">%u</td><td class=\"number plain\">%u</td>",
	            task->problem->name, scored > 0 ? words_score(score_in_points(sum) / scored).text : "?",
	            score_words(task_most(task)).text, full,
	            fates[FATE_UNDECODED] + fates[FATE_DENIED] + fates[FATE_UNBUILT], fates[FATE_MISSING]);
	add_pass_rates(page, passes, cases, fates[FATE_TESTED]);
	g_string_append(page, "</tr>\n");
}

static void add_tasks(GString *page, const Roster *roster)
{
	g_string_append(
		page,
		"<h2>Problems</h2><div class=\"card scroll\"><table id=\"problems\"><thead><tr><th>Problem</th>"
		"<th class=\"number\">Mean</th><th class=\"number\">Full marks</th>"
		"<th class=\"number\">Not run</th><th class=\"number\">Missing</th>"
		"<th>Passed, by case</th></tr></thead><tbody>\n");
	for (guint i = 0; i < roster->assignment->tasks->len; i++)
		add_task(page, roster, i);
	g_string_append(page, "</tbody></table></div>\n");
}

static void add_score(GString *page, gint64 score, gint64 most, gboolean overridden)
{
	g_string_append_printf(page, "<td class=\"number %s\"%s>%s%s</td>", score_tone(score, most),
	                       overridden ? " title=\"Set in overrides.csv\"" : "",
	                       score == NO_SCORE ? "?" : score_words(score).text, overridden ? "*" : "");
}

static void add_student(GString *page, const Roster *roster, const Student *student, const char *folder)
{
	g_autofree char *path = g_build_filename(folder, student->page, NULL);
	g_autofree char *link = g_uri_escape_string(path, "/", FALSE);

	page_printf(page, "<tr><td class=\"wrap\"><a href=\"%s\">%s</a>", link, student->id);
	if (!g_str_equal(student->id, student->full))
		page_printf(page, "<small>%s</small>", student->full);
	g_string_append(page, "</td>");
	for (guint i = 0; i < roster->assignment->tasks->len; i++) {
		const Grade *grade = &student->grades[i];

		add_score(page, grade->score, task_most(grade->attempt->task), grade->override != NULL);
	}
	add_score(page, student->total, assignment_most(roster->assignment), FALSE);
	g_string_append(page, "</tr>\n");
}

static void add_students(GString *page, const Roster *roster, const char *folder)
{
	const GPtrArray *tasks = roster->assignment->tasks;

	g_string_append(
		page,
		"<h2>Students</h2><div class=\"card scroll\"><table id=\"students\"><thead><tr><th>Student</th>");
	for (guint i = 0; i < tasks->len; i++)
		page_printf(page, "<th class=\"number\">%s</th>", ((const Task *)tasks->pdata[i])->problem->name);
	g_string_append(page, "<th class=\"number\">Total</th></tr></thead><tbody>\n");
	for (guint i = 0; i < roster->students->len; i++)
		add_student(page, roster, roster->students->pdata[i], folder);
	g_string_append(page, "</tbody></table></div>\n");
}

static void add_flag_rows(GString *page, const GPtrArray *flags, const char *id)
{
	for (guint i = 0; i < flags->len; i++) {
		const Flag *flag = flags->pdata[i];

		page_printf(page,
		            "<tr><td class=\"wrap\">%s</td><td>%s</td><td><span class=\"badge warn\">%s</span></td>"
		            "<td class=\"wrap\">%s</td></tr>\n",
		            id != NULL ? id : flag->folder, flag->problem, flag->kind, flag->detail);
	}
}

static void add_flags(GString *page, const Roster *roster)
{
	g_string_append(
		page, "<h2>To review</h2><div class=\"card scroll\"><table id=\"flags\"><thead><tr><th>Student</th>"
		      "<th>Problem</th><th>Flag</th><th>Detail</th></tr></thead><tbody>\n");
	for (guint i = 0; i < roster->students->len; i++) {
		const Student *student = roster->students->pdata[i];

		add_flag_rows(page, student->flags, student->id);
	}
	add_flag_rows(page, roster->flags, NULL);
	g_string_append(page, "</tbody></table></div>\n");
}

char *page_of_class(const Roster *roster, const char *folder)
{
	Tally tally = tally_of(roster);
	GString *page = page_begin(roster->name, style);

	page_printf(page, "<h1>%s</h1><p class=\"muted\">Class overview</p>\n", roster->name);
	add_hero(page, roster, &tally);
	add_spread(page, roster, tally.most);
	add_tasks(page, roster);
	add_students(page, roster, folder);
	if (tally.flags > 0)
		add_flags(page, roster);
	return page_end(page);
}
