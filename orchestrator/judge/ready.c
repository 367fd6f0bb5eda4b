#include "judge/ready.h"

#include "formats/languages.h"
#include "formats/moj.h"
#include "judge/measurements.h"
#include "model/error.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static LoadOptions copy_of(const LoadOptions *load)
{
	return load != NULL ? *load : (LoadOptions){};
}

Problem *problem_load_trial(const char *path, const LoadOptions *load, GError **error)
{
	LoadOptions options = copy_of(load);

	/* Any value keeps a broken table from being read; measuring has a limit of its own. */
	options.trial_time_s = 1;
	options.calibrating = TRUE;
	return problem_load(path, &options, error);
}

static double slowest_of_all(GHashTable *slowest)
{
	GHashTableIter languages;
	gpointer seconds;
	double most = 0;

	g_hash_table_iter_init(&languages, slowest);
	while (g_hash_table_iter_next(&languages, NULL, &seconds))
		most = MAX(most, *(double *)seconds);
	return most;
}

Problem *problem_load_measured(const char *path, const LoadOptions *load, const Problem *trial, GHashTable *slowest,
                               char **table, GError **unsaved, GError **error)
{
	LoadOptions options = copy_of(load);
	g_autofree char *text = NULL;
	Problem *problem;

	if (!trial->calibration.per_language || !moj_publish_limits(trial, slowest, &text, unsaved))
		measurements_save(path, options.root, slowest);
	options.limits_text = text;
	if (text == NULL)
		options.trial_time_s = limit_formula_apply(&trial->calibration.formula, slowest_of_all(slowest));
	problem = problem_load(path, &options, error);
	if (table != NULL)
		*table = g_steal_pointer(&text);
	return problem;
}

typedef struct {
	SolutionCallback callback;
	gpointer data;
	GError *failure; /* of the first solution that failed */
} Watch;

static void watch_solution(const Solution *solution, Result *result, gpointer data)
{
	Watch *watch = data;

	if (watch->failure == NULL && !calibrate_accepts(result))
		watch->failure = calibration_failure(solution, result);
	if (watch->callback != NULL)
		watch->callback(solution, result, watch->data);
	else
		result_free(result);
}

static GHashTable *measure(const Problem *trial, const JudgeOptions *judge, Watch *watch, GError **error)
{
	JudgeOptions options = { .lanes = judge->lanes, .cpu_lists = judge->cpu_lists, .cache_build = TRUE };
	g_autoptr(GHashTable) slowest = calibrate_measure(trial, &options, watch_solution, watch);
	g_autoptr(GError) failure = watch->failure;

	if (g_hash_table_size(slowest) > 0)
		return g_steal_pointer(&slowest);
	calibration_refuse(trial, failure, error);
	return NULL;
}

Problem *problem_load_ready(const char *path, const LoadOptions *load, const JudgeOptions *judge,
                            SolutionCallback callback, gpointer data, GError **error)
{
	LoadOptions options = copy_of(load);
	g_autoptr(GHashTable) slowest = NULL;
	g_autoptr(Problem) trial = NULL;
	Problem *problem;

	if (judge->time_s > 0)
		options.trial_time_s = judge->time_s;
	problem = problem_load(path, &options, error);
	if (problem == NULL || !problem->needs_calibration)
		return problem;
	problem_free(problem);
	trial = problem_load_trial(path, load, error);
	if (trial == NULL)
		return NULL;
	slowest = measurements_find(path, options.root);
	if (slowest == NULL)
		slowest = measure(trial, judge, &(Watch){ .callback = callback, .data = data }, error);
	return slowest != NULL ? problem_load_measured(path, load, trial, slowest, NULL, NULL, error) : NULL;
}

static const Language *choose_language(const Problem *problem, const char *path, const char *name, GError **error)
{
	for (guint i = 0; problem != NULL && i < problem->own_languages->len; i++) {
		const Language *own = problem->own_languages->pdata[i];

		if (name != NULL ? g_ascii_strcasecmp(name, own->id) == 0
		                 : language_extension_of(own, path) != NULL)
			return own;
	}
	return name != NULL ? language_find(name, error) : language_of_path(path, error);
}

Program *submission_load(const Problem *problem, const char *path, const char *language, GError **error)
{
	g_autofree char *here = g_get_current_dir();
	g_autofree char *absolute = g_build_filename(g_path_is_absolute(path) ? "/" : here, path, NULL);
	const Language *chosen;
	struct stat status;

	if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
		fail_with(error, ERROR_USAGE, "%s: %s", path, g_strerror(errno));
		return NULL;
	}
	if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
		fail_with(error, ERROR_USAGE, "%s: a source must be a regular file or a folder", path);
		return NULL;
	}
	chosen = choose_language(problem, path, language, error);
	return chosen != NULL ? program_new(absolute, chosen) : NULL;
}
