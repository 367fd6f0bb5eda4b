#include "classroom/grading.h"

#include "classroom/attempt.h"
#include "classroom/crew.h"
#include "classroom/names.h"
#include "classroom/outputs.h"
#include "classroom/review.h"
#include "judge/build.h"
#include "judge/toolchain.h"
#include "model/error.h"

typedef struct {
	Attempt *attempt;
	const TaskKeys *keys;
	gboolean fresh;
} Job;

typedef struct {
	const Roster *roster;
	const GradingOptions *options;
	GArray *jobs;
	GMutex mutex; /* guards what follows */
	guint done;
	GHashTable *memo_names;
} Grading;

static gboolean check_flags(const Task *task, GError **error)
{
	g_autofree char *path = task->has_own_flags ? language_hello(task->language) : NULL;

	if (path == NULL)
		return TRUE;

	g_autoptr(Program) hello = program_new(path, task->language);
	g_autoptr(Build) build = NULL;

	hello->flags = g_strdupv(task->problem->default_rules.flags);
	build = build_tool(hello, error);
	if (build == NULL)
		g_prefix_error(error, "with its compile_flags, ");
	return build != NULL;
}

gboolean grading_check_tools(const Assignment *assignment, GError **error)
{
	for (guint i = 0; i < assignment->tasks->len; i++) {
		const Task *task = assignment->tasks->pdata[i];

		if (!toolchain_check(task->language, NULL, error) || !check_flags(task, error)) {
			g_prefix_error(error, "%s: ", task->problem->name);
			return FALSE;
		}
	}
	return TRUE;
}

static GPtrArray *make_keys(const Assignment *assignment, GError **error)
{
	g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)task_keys_free);

	for (guint i = 0; i < assignment->tasks->len; i++) {
		TaskKeys *keys = task_keys_new(assignment->tasks->pdata[i], error);

		if (keys == NULL)
			return NULL;
		g_ptr_array_add(all, keys);
	}
	return g_steal_pointer(&all);
}

static void add_jobs(Grading *grading, const Student *student, const GPtrArray *keys)
{
	for (guint i = 0; i < student->folders->len; i++) {
		Folder *folder = student->folders->pdata[i];

		names_match(grading->roster->assignment, folder);
		for (guint task = 0; task < keys->len; task++) {
			Job job = { &folder->attempts[task], keys->pdata[task],
				    grading->options->force || grading->options->only == student };

			g_array_append_val(grading->jobs, job);
		}
	}
}

static void run_job(guint index, gpointer data)
{
	Grading *grading = data;
	const Job *job = &g_array_index(grading->jobs, Job, index);
	char *name = memo_name(job->attempt);
	g_autofree char *path = g_build_filename(grading->options->memos, name, NULL);

	attempt_grade(job->attempt,
	              &(AttemptOptions){ grading->roster->assignment->encoding, job->keys, path, job->fresh });
	g_mutex_lock(&grading->mutex);
	g_hash_table_add(grading->memo_names, name);
	grading->options->on_progress(++grading->done, grading->jobs->len);
	g_mutex_unlock(&grading->mutex);
}

/* One that the judge failed on might have been the best. */
static gboolean outranks(const Attempt *one, const Attempt *other)
{
	if (one->score == NO_SCORE || other->score == NO_SCORE)
		return other->score != NO_SCORE;
	return one->score != other->score ? one->score > other->score : one->fate > other->fate;
}

static void sum_up(Student *student, guint tasks)
{
	for (guint task = 0; task < tasks; task++) {
		Grade *grade = &student->grades[task];

		grade->attempt = &((const Folder *)student->folders->pdata[0])->attempts[task];
		for (guint i = 1; i < student->folders->len; i++) {
			const Attempt *attempt = &((const Folder *)student->folders->pdata[i])->attempts[task];

			if (outranks(attempt, grade->attempt))
				grade->attempt = attempt;
		}
		grade->score =
			grade->override != NULL ? score_of_points(grade->override->score) : grade->attempt->score;
		student->total = student->total == NO_SCORE || grade->score == NO_SCORE
		                         ? NO_SCORE
		                         : student->total + grade->score;
	}
}

gboolean grading_run(Roster *roster, const GradingOptions *options, GError **error)
{
	g_autoptr(GPtrArray) keys = make_keys(roster->assignment, error);
	g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(Job));
	g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	Grading grading = { roster, options, jobs, .memo_names = names };

	if (keys == NULL)
		return FALSE;
	for (guint i = 0; i < roster->students->len; i++)
		add_jobs(&grading, roster->students->pdata[i], keys);
	options->on_progress(0, jobs->len);
	crew_run(jobs->len, options->lanes, run_job, &grading);
	outputs_prune(options->memos, "*", names);
	for (guint i = 0; i < roster->students->len; i++)
		sum_up(roster->students->pdata[i], keys->len);
	review_flag(roster);
	return TRUE;
}
