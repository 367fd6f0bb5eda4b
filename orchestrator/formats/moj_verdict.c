#include "formats/moj_verdict.h"

#include "model/error.h"

#include <math.h>

#define REASON_MAX_CHARACTERS 400

enum { AC, AC_PE, WA, TLE, MLE, RE, RE_NZEC, UE, CE, CODE_COUNT };

const MojCode moj_codes[CODE_COUNT + 1] = {
	[AC] = { "AC", "Accepted", "Accepted" },
	[AC_PE] = { "AC,PE", "Accepted", "Accepted" },
	[WA] = { "WA", "Wrong Answer", "Wrong Answer" },
	[TLE] = { "TLE", "Time Limit Exceeded", "Time Limit Exceeded" },
	[MLE] = { "MLE", "Memory Limit Exceeded", "Memory Limit Exceeded" },
	[RE] = { "RE", "Runtime Error", "Runtime Error" },
	[RE_NZEC] = { "RE_NZEC", "Possible Runtime Error, non-zero return", "Runtime Error" },
	[UE] = { "UE", "Judge Error", "Judge Error" },
	[CE] = { "CE", "Compilation Error", "Compilation Error" },
};

static const int code_of_verdict[VERDICT_COUNT] = {
	[VERDICT_SKIPPED] = UE,      [VERDICT_ACCEPTED] = AC,      [VERDICT_PARTIAL] = WA,
	[VERDICT_WRONG_ANSWER] = WA, [VERDICT_TIME_LIMIT] = TLE,   [VERDICT_MEMORY_LIMIT] = MLE,
	[VERDICT_OUTPUT_LIMIT] = RE, [VERDICT_RUNTIME_ERROR] = RE, [VERDICT_COMPILE_ERROR] = CE,
	[VERDICT_JUDGE_ERROR] = UE,
};

const MojCode *moj_code_as(const TestResult *test, Verdict verdict)
{
	if (verdict == VERDICT_ACCEPTED && test->check.loose)
		return &moj_codes[AC_PE];
	/* MOJ's interactive driver reports every failure of the player as an exit code. */
	if (verdict == VERDICT_RUNTIME_ERROR && (usage_status(&test->usage) < 127 || test->test->referee != NULL))
		return &moj_codes[RE_NZEC];
	return &moj_codes[code_of_verdict[verdict]];
}

const MojCode *moj_code(const TestResult *test)
{
	return moj_code_as(test, test->verdict);
}

/* Each run of white space or control characters becomes one space. */
static char *one_line(const char *text)
{
	GString *line = g_string_new(NULL);

	for (; *text != '\0'; text++)
		if (*text != ' ' && !g_ascii_iscntrl(*text))
			g_string_append_c(line, *text);
		else if (line->len > 0 && line->str[line->len - 1] != ' ')
			g_string_append_c(line, ' ');
	return g_strchomp(g_string_free(line, FALSE));
}

/* The agent takes only whole scores. */
static char *whole_number(double number)
{
	return g_strdup_printf("%.0f", trunc(number + copysign(1e-9, number)) + 0.0);
}

static void set_text(char **field, const char *text)
{
	if (text == NULL)
		return;
	g_free(*field);
	*field = one_line(text);
}

static MojVerdict verdict_without_tests(const MojCode *code, const char *line, int exit_status)
{
	return (MojVerdict){ .code = g_strdup(code->code),
		             .line = one_line(line),
		             .canon = g_strdup(code->canon),
		             .score = g_strdup("0"),
		             .score_max = g_strdup("100"),
		             .kind = g_strdup("tests"),
		             .groups = g_strdup(""),
		             .correct = g_strdup("0"),
		             .total = g_strdup("0"),
		             .exit_status = exit_status };
}

static MojVerdict judge_error(const char *reason)
{
	g_autofree char *valid = g_utf8_make_valid(reason, -1);
	g_autofree char *start = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), REASON_MAX_CHARACTERS));
	g_autofree char *line = g_strconcat("Judge Error,0p. ", start, NULL);

	return verdict_without_tests(&moj_codes[UE], line, 0);
}

MojVerdict moj_verdict_of_error(const GError *error, const char *language)
{
	g_autofree char *no_language =
		g_strdup_printf("Language '%s' not availale", language != NULL ? language : "");

	if (g_error_matches(error, JUDGE_ERROR, ERROR_NO_LANGUAGE))
		return verdict_without_tests(&moj_codes[UE], no_language, 3);
	if (g_error_matches(error, JUDGE_ERROR, ERROR_NO_TIME_LIMIT))
		return verdict_without_tests(&moj_codes[UE], "Wrong package format. No TimeLimit found", 3);
	if (g_error_matches(error, JUDGE_ERROR, ERROR_NO_TESTS))
		return verdict_without_tests(&moj_codes[UE], "Wrong package format. No input found", 3);
	return judge_error(error->message);
}

static const MojCode *overall_code(const Result *result)
{
	if (result->decider != NULL && result->verdict != VERDICT_ACCEPTED)
		return moj_code_as(result_test(result, result->decider->index), result->verdict);
	return &moj_codes[code_of_verdict[result->verdict]];
}

static void append_code_counts(GString *line, const Result *result)
{
	guint counts[CODE_COUNT] = {};

	for (guint i = 0; i < result->tests->len; i++)
		if (result_test(result, i)->verdict != VERDICT_SKIPPED)
			counts[moj_code(result_test(result, i)) - moj_codes]++;
	g_string_append(line, " quantitativos");
	for (guint i = 0; i < CODE_COUNT; i++)
		if (counts[i] > 0)
			g_string_append_printf(line, " %s(%u)", moj_codes[i].code, counts[i]);
}

/* Appends each group's points to the line, and returns SCORE_GROUPS. */
static char *describe_groups(GString *line, const Result *result)
{
	GString *json = g_string_new("[");

	g_string_append(line, ". Pontos |");
	for (guint i = 0; i < result->groups->len; i++) {
		const GroupResult *group = result_group(result, i);
		gboolean failed = verdict_fails(group->verdict);
		gboolean decided = failed || group->complete;
		g_autofree char *earned = whole_number(group->score);
		g_autofree char *most = whole_number(group->group->points);

		if (!group->group->listed)
			continue;
		if (failed || group->group->points > 0)
			g_string_append_printf(line, " %s |", decided ? earned : "-1");
		if (group->group->points > 0)
			g_string_append_printf(json, "%s{\"earned\":%s,\"max\":%s}", json->len > 1 ? "," : "",
			                       decided ? earned : "null", most);
	}
	if (result->verdict != VERDICT_ACCEPTED)
		append_code_counts(line, result);
	return g_string_free(g_string_append_c(json, ']'), FALSE);
}

static MojVerdict verdict_of_tests(const Result *result)
{
	static const char *const kinds[] = { [SCORE_TESTS] = "tests",
		                             [SCORE_POINTS] = "points",
		                             [SCORE_RANK] = "rank" };
	const MojCode *code = overall_code(result);
	gboolean grouped = result->problem->score_kind == SCORE_POINTS;
	GString *line = g_string_new(NULL);
	MojVerdict verdict = { .code = g_strdup(code->code),
		               .canon = g_strdup(code->canon),
		               .score = whole_number(result->score),
		               .score_max = whole_number(result->score_max),
		               .kind = g_strdup(kinds[result->problem->score_kind]),
		               .correct = whole_number(result->accepted),
		               .total = whole_number(result->tests->len) };

	g_string_printf(line, "%s,%sp", grouped ? code->canon : code->label, verdict.score);
	verdict.groups = grouped ? describe_groups(line, result) : g_strdup("");
	verdict.line = g_string_free(line, FALSE);
	return verdict;
}

static MojVerdict verdict_of_failure(const Result *result)
{
	const Language *language = result->language;
	MojVerdict verdict = result->error != NULL
	                             ? moj_verdict_of_error(result->error, language != NULL ? language->id : NULL)
	                             : judge_error("a test could not be judged");

	if (verdict.exit_status == 0) {
		g_free(verdict.correct);
		g_free(verdict.total);
		verdict.correct = whole_number(result->accepted);
		verdict.total = whole_number(result->tests->len);
	}
	return verdict;
}

MojVerdict moj_verdict(const Result *result)
{
	const Summary *summary = &result->summary;
	MojVerdict verdict;

	if (result->verdict == VERDICT_COMPILE_ERROR)
		return verdict_without_tests(&moj_codes[CE], moj_codes[CE].label, 1);
	if (result->verdict == VERDICT_JUDGE_ERROR)
		return verdict_of_failure(result);
	verdict = verdict_of_tests(result);
	set_text(&verdict.code, summary->code);
	set_text(&verdict.line, summary->line);
	set_text(&verdict.canon, summary->label);
	set_text(&verdict.kind, summary->kind);
	set_text(&verdict.groups, summary->groups);
	set_text(&verdict.correct, summary->correct);
	set_text(&verdict.total, summary->total);
	return verdict;
}

void moj_verdict_clear(MojVerdict *verdict)
{
	char *texts[] = { verdict->code, verdict->line,   verdict->canon,   verdict->score, verdict->score_max,
		          verdict->kind, verdict->groups, verdict->correct, verdict->total };

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		g_free(texts[i]);
	*verdict = (MojVerdict){};
}
