#include "judge/player.h"

#include "judge/banner.h"
#include "judge/bounds.h"
#include "judge/run.h"
#include "model/error.h"

static const Checker *after_run_checker(const Trial *trial)
{
	const Checker *checker = judging_checker(trial->judging, trial->test);

	while (checker != NULL && (checker->function != NULL || checker->convention != CONVENTION_AFTER_RUN))
		checker = checker->next;
	return checker;
}

static void place_files(Spec *spec, const GPtrArray *files)
{
	spec_place(spec, PLACE_WRITABLE, NULL, TRIAL_FOLDER);
	spec->cwd = TRIAL_FOLDER;
	for (guint i = 0; files != NULL && i < files->len; i++) {
		const NamedData *file = files->pdata[i];
		g_autofree char *target = g_canonicalize_filename(file->name, TRIAL_FOLDER);

		spec_place_data(spec, PLACE_COPY_WRITABLE, &file->data, target);
	}
}

Spec *player_spec(Trial *trial)
{
	const Judging *judging = trial->judging;
	Spec *spec = build_spec(judging->build, &trial->watch.limits);

	bounds_apply(&trial->watch.limits, &judging->offer, spec);
	stopwatch_start(&trial->watch, &judging->offer, spec);
	spec_add_arguments(spec, (const char *const *)trial->test->arguments);
	spec_setenv_all(spec, judging->problem->environment);
	/* A sanitizer reserves terabytes of address space. */
	if (judging->options->sanitize)
		spec->limits[LIMIT_ADDRESS_KB] = 0;
	spec->read_back = after_run_checker(trial) != NULL;
	if (trial->test->files != NULL || spec->read_back)
		place_files(spec, trial->test->files);
	return spec;
}

Verdict player_verdict(const Trial *trial)
{
	const Usage *usage = &trial->usage;
	gboolean failed = !usage_is_success(usage);

	if (bounds_exceed_memory(&trial->watch.limits, usage) ||
	    (failed && build_ran_out_of_memory(trial->judging->build, trial->errors)))
		return VERDICT_MEMORY_LIMIT;
	if (usage->ending == ENDED_BY_OUTPUT)
		return VERDICT_OUTPUT_LIMIT;
	return failed && !trial->test->any_exit ? VERDICT_RUNTIME_ERROR : VERDICT_SKIPPED;
}

/* Files that the run made odd, such as a link, are its own doing: they count as absent. */
static gboolean forgive_content(GError *cause, GError **error)
{
	if (cause != NULL && !g_error_matches(cause, JUDGE_ERROR, ERROR_CONTENT)) {
		g_propagate_error(error, cause);
		return FALSE;
	}
	g_clear_error(&cause);
	return TRUE;
}

static gboolean keep_folder(Trial *trial, const Box *box, GError **error)
{
	GError *cause = NULL;

	trial->left = temp_folder_new(error);
	if (trial->left == NULL)
		return FALSE;
	if (!box_copy_out(box, TRIAL_FOLDER, trial->left, &cause) && cause->code == ERROR_CONTENT) {
		trial->check.message = g_strdup(cause->message);
		trial->verdict = VERDICT_WRONG_ANSWER;
	}
	return forgive_content(cause, error);
}

static gboolean run_spec(Trial *trial, Run *run, const Spec *spec, const Data *input, int output_fd, GError **error)
{
	if (!run_to_end(run, spec, input, output_fd, trial->cancel_fd, error))
		return FALSE;
	trial->usage = *box_usage(run->box);
	trial->reading = stopwatch_stop(&trial->watch, &trial->usage, NULL);
	trial->errors = g_bytes_ref(box_errors(run->box));
	return TRUE;
}

/* Whether the lane's next run is likely to want the same sandbox. A checker's program would come between. */
static gboolean is_followed_by_its_like(const Trial *trial)
{
	const Test *test = trial->test;

	for (const Checker *checker = judging_checker(trial->judging, test); checker != NULL;
	     checker = checker->next)
		if (checker->function == NULL)
			return FALSE;
	return test->files == NULL && test->arguments == NULL &&
	       test->index + 1 < trial->judging->problem->tests->len;
}

static gboolean run_with_streams(Trial *trial, Run *run, Spec *spec, GError **error)
{
	const Language *language = trial->judging->build->language;
	gboolean has_banner = banner_exists(language);
	auto_fd int raw_fd = has_banner ? memory_file_new(error) : -1;

	if (has_banner && raw_fd < 0)
		return FALSE;
	spec_place(spec, PLACE_LINK, "/dev/stdin", SCRIPT_INPUT);
	spec->repeats = is_followed_by_its_like(trial);
	return run_spec(trial, run, spec, &trial->input, has_banner ? raw_fd : trial->output_fd, error) &&
	       (!has_banner || banner_remove(language, raw_fd, trial->output_fd, error));
}

static gboolean collect_errors(Trial *trial, const Box *box, GError **error)
{
	GError *cause = NULL;
	GBytes *logged = box_read_file(box, SCRIPT_ERRORS, BOX_ERRORS_MAX, &cause);

	if (logged != NULL) {
		GByteArray *both = g_bytes_unref_to_array(logged);

		g_byte_array_append(both, g_bytes_get_data(trial->errors, NULL),
		                    (guint)g_bytes_get_size(trial->errors));
		g_bytes_unref(trial->errors);
		trial->errors = g_byte_array_free_to_bytes(both);
	}
	return forgive_content(cause, error);
}

static gboolean collect_output(Trial *trial, const Box *box, GError **error)
{
	GError *cause = NULL;
	auto_fd int fd = box_open_file(box, SCRIPT_OUTPUT, &cause);

	if (fd < 0)
		return forgive_content(cause, error);
	/* The script stands between us and the signal that the limit raised. */
	if (file_size(fd) >= trial->watch.limits.output_kb * 1024 && !usage_is_success(&trial->usage) &&
	    trial->usage.ending <= ENDED_BY_SIGNAL)
		trial->usage.ending = ENDED_BY_OUTPUT;
	return file_copy(fd, trial->output_fd, error);
}

static gboolean run_with_files(Trial *trial, Run *run, Spec *spec, GError **error)
{
	const struct hello *offer = &trial->judging->offer;

	spec_place_data(spec, PLACE_COPY, &trial->input, SCRIPT_INPUT);
	spec_place(spec, PLACE_COPY_WRITABLE, NULL, SCRIPT_OUTPUT);
	spec_place(spec, PLACE_COPY_WRITABLE, NULL, SCRIPT_ERRORS);
	spec->read_back = spec->merge_errors = TRUE;
	/* The kernel charges the output file's pages to the run. Its resident peak is still held to the limit. */
	bounds_widen(spec, LIMIT_MEMORY_KB, trial->watch.limits.output_kb, offer);
	bounds_widen(spec, LIMIT_SCRATCH_KB, trial->watch.limits.output_kb, offer);
	return run_spec(trial, run, spec, NULL, -1, error) && collect_errors(trial, run->box, error) &&
	       collect_output(trial, run->box, error);
}

gboolean player_run_batch(Trial *trial, GError **error)
{
	g_autoptr(Spec) spec = player_spec(trial);
	g_auto(Run) run = {};

	if (!(trial->judging->build->run_script != NULL ? run_with_files : run_with_streams)(trial, &run, spec,
	                                                                                     error))
		return FALSE;
	trial->verdict = player_verdict(trial);
	return trial->verdict != VERDICT_SKIPPED || after_run_checker(trial) == NULL ||
	       keep_folder(trial, run.box, error);
}
