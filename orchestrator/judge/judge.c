#include "judge/judge.h"

#include "box/temp.h"
#include "formats/guard_file.h"
#include "judge/exposure.h"
#include "judge/loop.h"
#include "judge/schedule.h"
#include "judge/summary.h"
#include "judge/tool.h"
#include "judge/toolchain.h"
#include "model/error.h"

guint judge_lanes(const Problem *problem, const JudgeOptions *options)
{
	guint lanes = options->lanes;

	if (options->cpu_lists != NULL && options->cpu_lists[0] != NULL)
		return lanes > 0 ? MIN(lanes, g_strv_length(options->cpu_lists))
		                 : g_strv_length(options->cpu_lists);
	return lanes > 0 ? lanes : MAX(schedule_cpus() / MAX(problem->cpus_per_test, 1), 1);
}

static guint lanes_for_tests(const Problem *problem, const JudgeOptions *options)
{
	guint lanes = judge_lanes(problem, options);

	if (problem->max_lanes > 0)
		lanes = MIN(lanes, problem->max_lanes);
	return CLAMP(problem->tests->len, 1, lanes);
}

static gboolean check_request(const Problem *problem, const Language *language, const JudgeOptions *options,
                              GError **error)
{
	if (problem->languages != NULL && language != NULL &&
	    !g_strv_contains((const char *const *)problem->languages, language->id)) {
		g_autofree char *allowed = g_strjoinv(", ", problem->languages);

		return fail_with(error, ERROR_NO_LANGUAGE, "this problem does not take %s; it takes %s",
		                 language->id, allowed);
	}
	if (problem->needs_calibration && options->time_s <= 0)
		return fail_with(error, ERROR_NO_TIME_LIMIT, "%s has no time limit yet; run cagejudge calibrate",
		                 problem->name);
	return TRUE;
}

static gboolean read_offer(struct hello *offer, GError **error)
{
	g_autoptr(Lane) lane = lane_take(error);

	if (lane != NULL)
		*offer = *lane_offer(lane);
	return lane != NULL;
}

static void note_build(const Build *build, Result *result)
{
	result->root = g_strdup(build->root);
	result->compiled = build->ran;
	result->compile_usage = build->usage;
	g_bytes_unref(result->compile_log);
	result->compile_log = g_bytes_ref(build->log);
	result->compile_output = build->output != NULL ? g_bytes_ref(build->output) : NULL;
	g_string_append_len(result->trace, build->trace->str, (gssize)build->trace->len);
	if (!build->ok)
		result->verdict = VERDICT_COMPILE_ERROR;
}

static gboolean build(Judging *judging, const Program *submission, Result *result, GError **error)
{
	const Problem *problem = judging->problem;
	const JudgeOptions *options = judging->options;
	g_autofree char *variables =
		g_strconcat("RUNALL=", options->run_all ? "y" : "no", "\n", problem->script_variables, NULL);
	const Test *first = problem->tests->len > 0 ? problem->tests->pdata[0] : NULL;
	BuildOptions how = { .build_dir = options->build_dir,
		             .sanitize = options->sanitize,
		             .cache = options->cache_build,
		             .source_kb = problem->source_kb,
		             .package = problem->directory,
		             .variables = variables,
		             .interactive = first != NULL && first->referee != NULL &&
		                            first->referee->convention == CONVENTION_MOJ,
		             .run_limits = first != NULL ? &first->limits : NULL,
		             .run_environment = problem->environment };

	judging->build = build_program(submission, judging->rules, &problem->compile_limits, &how, error);
	if (judging->build == NULL)
		return FALSE;
	note_build(judging->build, result);
	/* The version is only for reports, so failing to learn it fails nothing. */
	if (options->ask_version && submission->language != NULL)
		result->toolchain = toolchain_version(submission->language, judging->rules->root, NULL);
	return TRUE;
}

static gboolean run_tests(Judging *judging, Result *result, GError **error)
{
	gboolean has_summary = judging->problem->summary_script != NULL;
	g_autoptr(TempFolder) logs = has_summary ? temp_folder_new(error) : NULL;

	if ((has_summary && logs == NULL) || !tools_build(judging, error))
		return FALSE;
	loop_run(judging, logs, result);
	lanes_drop_spares();
	if (result->verdict == VERDICT_RUNTIME_ERROR && result->accepted == 0 && result->decider != NULL &&
	    !build_check_runtime(judging->build, &result_test(result, result->decider->index)->usage, error))
		return FALSE;
	return !has_summary || summary_apply(result, logs, judging->options->run_all, error);
}

static gboolean judge(Judging *judging, const Program *submission, Result *result, GError **error)
{
	const Problem *problem = judging->problem;

	if (!check_request(problem, submission->language, judging->options, error) ||
	    (problem->guard != GUARD_OFF && !guard_inspect(submission, result->findings, error)))
		return FALSE;
	if (problem->guard == GUARD_BLOCK && result->findings->len > 0) {
		result->verdict = VERDICT_COMPILE_ERROR;
		return TRUE;
	}
	if (!read_offer(&judging->offer, error) ||
	    (toolchain_root(submission->language, judging->rules->root) == NULL &&
	     !exposure_check(problem, &judging->offer, error)))
		return FALSE;
	return build(judging, submission, result, error) &&
	       (!judging->build->ok || run_tests(judging, result, error));
}

Result *judge_submission(const Problem *problem, const Program *submission, const JudgeOptions *options)
{
	gint64 started_us = g_get_monotonic_time();
	JudgeOptions chosen = options != NULL ? *options : (JudgeOptions){};
	Judging judging = { .problem = problem,
		            .rules = problem_rules(problem, submission->language),
		            .options = &chosen };
	Result *result = result_new(problem, submission);
	GError *error = NULL;

	if (chosen.cpu_lists != NULL && chosen.cpu_lists[0] == NULL)
		chosen.cpu_lists = NULL;
	result->lanes = lanes_for_tests(problem, &chosen);
	if (!judge(&judging, submission, result, &error))
		result_fail(result, error);
	g_clear_pointer(&judging.tools, g_hash_table_unref);
	g_clear_pointer(&judging.package, package_free);
	g_clear_pointer(&judging.build, build_free);
	result->elapsed_us = g_get_monotonic_time() - started_us;
	return result;
}
