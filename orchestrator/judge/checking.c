#include "judge/checking.h"

#include "judge/bounds.h"
#include "judge/build_script.h"
#include "judge/run.h"
#include "judge/tool.h"
#include "judge/validator.h"
#include "model/bytes.h"
#include "model/error.h"

#define FEEDBACK_MAX 4096
#define HELPER_FOLDER "/tmp/helper"

enum { MOJ_ACCEPTS = 4, MOJ_ACCEPTS_LOOSELY = 5, MOJ_REJECTS = 6 };
enum { TESTLIB_OK = 0, TESTLIB_WRONG = 1, TESTLIB_FORMAT = 2, TESTLIB_DIRT = 4, TESTLIB_EARLY_END = 8 };

static gboolean check_by_function(const Trial *trial, const Checker *checker, Check *check, GError **error)
{
	auto_fd int answer_fd = data_open(checker->needs_answer ? &trial->test->answer : &(Data){}, error);

	return answer_fd >= 0 && checker->function(checker, trial->output_fd, answer_fd, check, error);
}

static gboolean run_checker(const Trial *trial, Run *run, const Spec *spec, const Data *input, GError **error)
{
	return run_to_end(run, spec, input, -1, trial->cancel_fd, error);
}

/* -1 if it did not exit. */
static int exit_code(const Box *box)
{
	return box_usage(box)->ending == ENDED_BY_EXIT ? box_usage(box)->exit_code : -1;
}

static void note_words(Box *box, Verdict verdict, Check *check)
{
	check->verdict = verdict;
	check->message = verdict == VERDICT_JUDGE_ERROR ? tool_failure("checker", box) : tool_text(box_errors(box));
}

/* Places a test's file where the package has it, or else at `fallback`. Returns its path in the cage. */
static char *show_file(Spec *spec, const Problem *problem, const Data *data, const char *fallback)
{
	char *target = package_path(problem->directory, data->path);

	if (target == NULL)
		target = g_strdup(fallback);
	if (data_is_set(data))
		spec_place_data(spec, PLACE_COPY, data, target);
	return target;
}

static void place_helper(Spec *spec, const Build *helper)
{
	g_autofree char *assignment = g_strconcat("CAGEJUDGE_CHECKER=" HELPER_FOLDER "/", helper->program, NULL);

	spec_place(spec, PLACE_SHARE, helper->folder, HELPER_FOLDER);
	spec_setenv(spec, assignment);
}

static gboolean check_by_moj(const Trial *trial, const Checker *checker, const Data *output, Check *check,
                             GError **error)
{
	const Problem *problem = trial->judging->problem;
	g_autoptr(Spec) spec = tool_spec(trial->judging, checker->program, &checker->limits);
	g_autofree char *answer = show_file(spec, problem, &trial->test->answer, CHECK_ANSWER);
	g_autofree char *input = show_file(spec, problem, &trial->input, CHECK_INPUT);
	g_auto(Run) run = {};
	int code;

	if (checker->helper != NULL)
		place_helper(spec, g_hash_table_lookup(trial->judging->tools, checker->helper));
	spec_place_data(spec, PLACE_COPY_WRITABLE, output, CHECK_OUTPUT);
	spec_add_arguments(spec, (const char *const[]){ CHECK_OUTPUT, answer, input, NULL });
	spec_add_arguments(spec, (const char *const *)checker->arguments);
	spec->merge_errors = TRUE;
	if (!run_checker(trial, &run, spec, NULL, error))
		return FALSE;
	code = exit_code(run.box);
	check->loose = code == MOJ_ACCEPTS_LOOSELY;
	if (code == MOJ_ACCEPTS || code == MOJ_ACCEPTS_LOOSELY)
		note_words(run.box, VERDICT_ACCEPTED, check);
	else
		note_words(run.box, code == MOJ_REJECTS ? VERDICT_WRONG_ANSWER : VERDICT_JUDGE_ERROR, check);
	if (check->verdict != VERDICT_JUDGE_ERROR && trial->judging->package != NULL)
		package_keep(trial->judging->package, spec, run.box);
	return TRUE;
}

static Spec *spec_with_files(const Trial *trial, const Checker *checker, const Data *output,
                             const char *const *arguments)
{
	Spec *spec = tool_spec(trial->judging, checker->program, &checker->limits);

	spec_place_data(spec, PLACE_COPY, &trial->input, CHECK_INPUT);
	spec_place_data(spec, PLACE_COPY, &trial->test->answer, CHECK_ANSWER);
	spec_place_data(spec, PLACE_COPY, output, CHECK_OUTPUT);
	spec_add_arguments(spec, arguments);
	spec_add_arguments(spec, (const char *const *)checker->arguments);
	return spec;
}

static Verdict testlib_verdict(int code)
{
	if (code == TESTLIB_WRONG || code == TESTLIB_FORMAT || code == TESTLIB_DIRT || code == TESTLIB_EARLY_END)
		return VERDICT_WRONG_ANSWER;
	return code == TESTLIB_OK ? VERDICT_ACCEPTED : VERDICT_JUDGE_ERROR;
}

static gboolean check_by_testlib(const Trial *trial, const Checker *checker, const Data *output, Check *check,
                                 GError **error)
{
	static const char *const arguments[] = { CHECK_INPUT, CHECK_OUTPUT, CHECK_ANSWER, NULL };
	g_autoptr(Spec) spec = spec_with_files(trial, checker, output, arguments);
	g_auto(Run) run = {};

	spec->merge_errors = TRUE;
	if (!run_checker(trial, &run, spec, NULL, error))
		return FALSE;
	note_words(run.box, testlib_verdict(exit_code(run.box)), check);
	return TRUE;
}

/* The text after "score =", or NULL for any other line. */
static const char *score_of_line(const char *line)
{
	static const char blanks[] = " \t\r\v\f";

	line += strspn(line, blanks);
	if (!g_str_has_prefix(line, "score"))
		return NULL;
	line += strlen("score");
	line += strspn(line, blanks);
	return *line == '=' ? line + 1 : NULL;
}

/* Splits what a script printed into its last score and its feedback. FALSE if that score is no share. */
static gboolean read_score_lines(GBytes *printed, Check *check)
{
	g_autofree char *text = bytes_text(printed, G_MAXSIZE);
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
	g_autoptr(GString) feedback = g_string_new(NULL);
	const char *score = "1";

	for (GStrv line = lines; *line != NULL; line++)
		if (score_of_line(*line) != NULL)
			score = score_of_line(*line);
		else
			g_string_append_printf(feedback, "%s\n", *line);
	if (*g_strstrip(feedback->str) != '\0')
		check->feedback =
			g_utf8_make_valid(feedback->str, (gssize)MIN(strlen(feedback->str), FEEDBACK_MAX));
	check->has_share = TRUE;
	return tool_parse_number(score, &check->share) && check->share >= 0 && check->share <= 1;
}

static gboolean check_by_score_line(const Trial *trial, const Checker *checker, const Data *output, Check *check,
                                    GError **error)
{
	static const char *const arguments[] = { CHECK_INPUT, CHECK_ANSWER, CHECK_OUTPUT, NULL };
	g_autoptr(Spec) spec = spec_with_files(trial, checker, output, arguments);
	g_auto(Run) run = {};
	gboolean has_share;
	int code;

	if (trial->judging->problem->directory != NULL) {
		spec_place(spec, PLACE_SHARE, trial->judging->problem->directory, SOURCED_PACKAGE);
		spec->cwd = SOURCED_PACKAGE;
	}
	if (!run_checker(trial, &run, spec, NULL, error))
		return FALSE;
	code = exit_code(run.box);
	has_share = read_score_lines(box_output(run.box), check);
	if (code == 0 && !has_share)
		return fail_with(error, ERROR_PROBLEM,
		                 "the checker printed a score that is not a number from 0 to 1");
	if (code == 0 && check->share > 0)
		note_words(run.box, check->share < 1 ? VERDICT_PARTIAL : VERDICT_ACCEPTED, check);
	else
		note_words(run.box, code >= 0 && code <= 2 ? VERDICT_WRONG_ANSWER : VERDICT_JUDGE_ERROR, check);
	return TRUE;
}

static gboolean check_by_validator(Trial *trial, const Checker *checker, const Data *output, Check *check,
                                   GError **error)
{
	g_autoptr(Spec) spec = validator_spec(trial, checker);
	g_auto(Run) run = {};

	spec->merge_errors = TRUE;
	return run_checker(trial, &run, spec, output, error) &&
	       validator_read(trial, checker, run.box, check, error);
}

static gboolean bytes_contain(GBytes *whole, GBytes *part)
{
	gsize whole_size, part_size;
	const void *whole_start = g_bytes_get_data(whole, &whole_size),
		   *part_start = g_bytes_get_data(part, &part_size);

	return part_size == 0 || (whole_size > 0 && memmem(whole_start, whole_size, part_start, part_size) != NULL);
}

/* The command works on files that the submission made, so however it ends is the submission's doing. */
static gboolean check_after_run(const Trial *trial, const Checker *checker, Check *check, GError **error)
{
	const struct hello *offer = &trial->judging->offer;
	Limits limits = checker->limits.time_s > 0 ? bounds_of_tool(checker->limits, offer) : trial->watch.limits;
	g_autoptr(GBytes) answer = data_read(&trial->test->answer, G_MAXSIZE, error);
	g_autoptr(Spec) spec = spec_new();
	g_autofree char *printed = NULL;
	g_auto(Run) run = {};

	bounds_apply(&limits, offer, spec);
	spec_add_arguments(spec, (const char *const *)checker->arguments);
	spec_place(spec, PLACE_WRITABLE, NULL, TRIAL_FOLDER);
	if (trial->left != NULL)
		spec_place(spec, PLACE_COPY_WRITABLE, trial->left, TRIAL_FOLDER);
	spec->cwd = TRIAL_FOLDER;
	if (answer == NULL || !run_checker(trial, &run, spec, NULL, error))
		return FALSE;
	check->verdict = bytes_contain(box_output(run.box), answer) ? VERDICT_ACCEPTED : VERDICT_WRONG_ANSWER;
	printed = tool_text(box_output(run.box));
	if (check->verdict != VERDICT_ACCEPTED)
		check->message = g_strconcat("the check after the run printed",
		                             printed != NULL ? ":\n" : " nothing", printed, NULL);
	return TRUE;
}

gboolean checking_has_answer(const Test *test, const Checker *checker, GError **error)
{
	return !checker->needs_answer || data_is_set(&test->answer) ||
	       fail_with(error, ERROR_PROBLEM, "it has no expected output");
}

static gboolean check_by(Trial *trial, const Checker *checker, Check *check, GError **error)
{
	g_autofree char *path = NULL;

	if (!checking_has_answer(trial->test, checker, error))
		return FALSE;
	if (checker->function != NULL)
		return check_by_function(trial, checker, check, error);
	path = g_strdup_printf("/proc/self/fd/%d", trial->output_fd);
	switch (checker->convention) {
	case CONVENTION_MOJ:
		return check_by_moj(trial, checker, &(Data){ .path = path }, check, error);
	case CONVENTION_TESTLIB:
		return check_by_testlib(trial, checker, &(Data){ .path = path }, check, error);
	case CONVENTION_ICPC:
		return check_by_validator(trial, checker, &(Data){ .path = path }, check, error);
	case CONVENTION_SCORE_LINE:
		return check_by_score_line(trial, checker, &(Data){ .path = path }, check, error);
	default:
		return check_after_run(trial, checker, check, error);
	}
}

/* What a later checker leaves unsaid stays as an earlier one that accepted had it. */
static void inherit(Check *check, Check *earlier)
{
	if (check->verdict != VERDICT_ACCEPTED)
		return;
	check->loose |= earlier->loose;
	if (!check->has_score && !check->has_share) {
		check->has_score = earlier->has_score;
		check->has_share = earlier->has_share;
		check->score = earlier->score;
		check->share = earlier->share;
	}
	if (check->message == NULL)
		check->message = g_steal_pointer(&earlier->message);
	if (check->feedback == NULL)
		check->feedback = g_steal_pointer(&earlier->feedback);
}

gboolean checking_run(Trial *trial, const Checker *checker, GError **error)
{
	trial->check.verdict = VERDICT_ACCEPTED;
	for (; checker != NULL && trial->check.verdict == VERDICT_ACCEPTED; checker = checker->next) {
		g_auto(Check) earlier = trial->check;

		trial->check = (Check){};
		if (!check_by(trial, checker, &trial->check, error))
			return FALSE;
		inherit(&trial->check, &earlier);
	}
	return TRUE;
}
