#include "judge/validator.h"

#include "judge/checking.h"
#include "judge/tool.h"
#include "model/error.h"

#include <stdio.h>

#define FEEDBACK "/tmp/feedback"
#define NEXT_INPUT "nextpass.in"
#define SCORE_FILE FEEDBACK "/score.txt"
#define SHARE_FILE FEEDBACK "/score_multiplier.txt"

Spec *validator_spec(const Trial *trial, const Checker *validator)
{
	Spec *spec = tool_spec(trial->judging, validator->program, &validator->limits);

	spec_place_data(spec, PLACE_COPY, &trial->input, CHECK_INPUT);
	spec_place_data(spec, PLACE_COPY, &trial->test->answer, CHECK_ANSWER);
	spec_place(spec, PLACE_WRITABLE, NULL, FEEDBACK);
	if (trial->handed != NULL) {
		g_autofree char *files = g_build_filename(trial->handed, "feedback", NULL);

		spec_place(spec, PLACE_COPY_WRITABLE, files, FEEDBACK);
	}
	spec_add_arguments(spec, (const char *const[]){ CHECK_INPUT, CHECK_ANSWER, FEEDBACK "/", NULL });
	spec_add_arguments(spec, (const char *const *)validator->arguments);
	spec->read_back = TRUE;
	return spec;
}

static char *read_text(const Box *box, const char *path)
{
	g_autoptr(GBytes) bytes = box_read_file(box, path, TOOL_MESSAGE_MAX, NULL);

	return tool_text(bytes);
}

static gboolean read_number(const Box *box, const char *path, double *number)
{
	g_autofree char *text = read_text(box, path);

	return text != NULL && tool_parse_number(text, number);
}

/* Returns what is wrong with the score files, or NULL. */
static const char *read_score(const Box *box, ScoreUse use, Check *check)
{
	gboolean accepted = check->verdict == VERDICT_ACCEPTED;

	if (use == SCORES_IGNORED || (use == SCORES_REQUIRED && !accepted))
		return NULL;
	check->has_score = box_has_file(box, SCORE_FILE);
	check->has_share = box_has_file(box, SHARE_FILE);
	if (use == SCORES_REQUIRED && !check->has_score)
		return "accepted, but wrote no score.txt";
	if ((check->has_score || check->has_share) && (use == SCORES_FORBIDDEN || !accepted))
		return accepted ? "wrote a score in a pass-fail group"
		                : "wrote a score for an output that it rejects";
	if (check->has_score && check->has_share)
		return "wrote both score.txt and score_multiplier.txt";
	if (check->has_score && !read_number(box, SCORE_FILE, &check->score))
		return "wrote a score.txt that is not one number";
	if (check->has_share &&
	    (!read_number(box, SHARE_FILE, &check->share) || check->share < 0 || check->share > 1))
		return "wrote a score_multiplier.txt that is not one number from 0 to 1";
	return NULL;
}

static gboolean keep_for_next_pass(Trial *trial, const Box *box, GError **error)
{
	g_autoptr(TempFolder) folder = temp_folder_new(error);
	g_autofree char *files = g_build_filename(folder, "feedback", NULL);
	g_autofree char *written = g_build_filename(files, NEXT_INPUT, NULL);
	g_autofree char *input = g_build_filename(folder, NEXT_INPUT, NULL);

	if (folder == NULL || !box_copy_out(box, FEEDBACK, files, error))
		return FALSE;
	if (rename(written, input) < 0)
		return fail_errno(error, NEXT_INPUT);
	g_clear_pointer(&trial->for_next, temp_folder_free);
	trial->for_next = g_steal_pointer(&folder);
	return TRUE;
}

gboolean validator_read(Trial *trial, const Checker *validator, Box *box, Check *check, GError **error)
{
	const Usage *usage = box_usage(box);
	int status = usage->ending == ENDED_BY_EXIT ? usage->exit_code : 0;
	const char *fault;

	if (status != VALIDATOR_ACCEPTS && status != VALIDATOR_REJECTS) {
		*check = (Check){ .verdict = VERDICT_JUDGE_ERROR, .message = tool_failure("validator", box) };
		return TRUE;
	}
	check->verdict = status == VALIDATOR_ACCEPTS ? VERDICT_ACCEPTED : VERDICT_WRONG_ANSWER;
	if (!box_has_file(box, FEEDBACK "/" NEXT_INPUT))
		fault = read_score(box, validator->scores, check);
	else if (status == VALIDATOR_ACCEPTS)
		return keep_for_next_pass(trial, box, error);
	else
		fault = "rejected the output, but wrote " NEXT_INPUT;
	if (fault != NULL) {
		*check = (Check){ .verdict = VERDICT_JUDGE_ERROR,
			          .message = g_strconcat("the validator ", fault, NULL) };
		return TRUE;
	}
	check->message = read_text(box, FEEDBACK "/judgemessage.txt");
	if (check->message == NULL)
		check->message = tool_text(box_errors(box));
	check->feedback = read_text(box, FEEDBACK "/teammessage.txt");
	return TRUE;
}

void validator_next_pass(Trial *trial)
{
	g_clear_pointer(&trial->handed, temp_folder_free);
	trial->handed = g_steal_pointer(&trial->for_next);
	data_clear(&trial->input);
	trial->input.path = g_build_filename(trial->handed, NEXT_INPUT, NULL);
}
