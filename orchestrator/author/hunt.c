/* Inputs come in batches. Each of the three programs is judged on a batch, as on a problem of its own. */
#include "author/hunt.h"

#include "author/borrow.h"
#include "box/temp.h"
#include "formats/digest.h"
#include "judge/tool.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#define BATCH 50
/* A reference is often a brute force, which the problem's limit would stop. */
#define REFERENCE_S 10

typedef struct {
	guint64 seed;
	gint64 bytes;
} Case;

typedef struct {
	const Hunt *hunt;
	Quarry *quarry;
	GHashTable *seen; /* digests of inputs */
	const char *folder;
	GArray *cases;         /* those worth trying, the smallest first */
	const char *extension; /* of the files that the program at work prints */
} Batch;

/* Tests are named by their seeds. */
static char *file_of(const char *folder, const char *seed, const char *extension)
{
	return g_strdup_printf("%s/seed-%s.%s", folder, seed, extension);
}

static char *output_path(const Test *test, gpointer batch)
{
	return file_of(((Batch *)batch)->folder, test->name, ((Batch *)batch)->extension);
}

static Test *add_test(Problem *problem, guint64 seed)
{
	g_autofree char *name = g_strdup_printf("%" G_GUINT64_FORMAT, seed);

	problem->root->stop_on = VERDICTS_FAILING;
	return problem_add_test(problem, problem->root, name);
}

/* NULL unless the program was judged. */
static Result *judge(Batch *batch, const Problem *problem, const Program *program, JudgeOptions options,
                     const char *extension, GError **error)
{
	g_autoptr(Result) result = NULL;
	g_autofree char *log = NULL;

	batch->extension = extension;
	options.cache_build = TRUE;
	options.output_path = output_path;
	options.data = batch;
	result = judge_submission(problem, program, &options);
	log = tool_text(result->compile_log);
	if (result->verdict == VERDICT_JUDGE_ERROR)
		g_propagate_prefixed_error(error, g_error_copy(result->error), "%s: ", program->name);
	else if (result->verdict == VERDICT_COMPILE_ERROR)
		fail_with(error, ERROR_USAGE, "%s does not compile:\n%s", program->name, log != NULL ? log : "");
	else
		return g_steal_pointer(&result);
	return NULL;
}

static gboolean must_pass(Batch *batch, const Problem *problem, const Program *program, const char *role,
                          const char *extension, GError **error)
{
	JudgeOptions options = { .lanes = batch->hunt->judge.lanes };
	g_autoptr(Result) result = judge(batch, problem, program, options, extension, error);
	const TestResult *failure;
	g_autofree char *words = NULL;

	if (result == NULL || result->decider == NULL)
		return result != NULL;
	failure = result_test(result, result->decider->index);
	words = tool_text(failure->errors.bytes);
	return fail_with(error, ERROR_USAGE, "the %s, %s, got %s with the seed %s%s%s", role, program->name,
	                 verdict_label(failure->verdict), failure->test->name, words != NULL ? ":\n" : "",
	                 words != NULL ? g_strchomp(words) : "");
}

static gboolean has_failed(const Quarry *quarry)
{
	return quarry->verdict != VERDICT_SKIPPED;
}

static gboolean consider(Batch *batch, const Test *test, guint64 seed, GError **error)
{
	g_autofree char *path = file_of(batch->folder, test->name, "in");
	g_autoptr(Digest) digest = digest_new();
	Quarry *quarry = batch->quarry;
	struct stat status;

	if (stat(path, &status) != 0)
		return fail_errno(error, "%s", path);
	if (!digest_add_file_bytes(digest, path, error))
		return FALSE;
	quarry->made++;
	if (!g_hash_table_add(batch->seen, digest_finish(digest)))
		return TRUE;
	quarry->distinct++;
	if (!has_failed(quarry) || status.st_size < quarry->bytes)
		g_array_append_vals(batch->cases, &(Case){ seed, status.st_size }, 1);
	return TRUE;
}

static int compare_sizes(gconstpointer left, gconstpointer right)
{
	gint64 one = ((const Case *)left)->bytes, other = ((const Case *)right)->bytes;

	return (one > other) - (one < other);
}

static gboolean generate(Batch *batch, guint count, GError **error)
{
	const Hunt *hunt = batch->hunt;
	g_autoptr(Problem) problem = problem_new("hunt", hunt->problem->name, NULL);
	guint64 first = hunt->first_seed + batch->quarry->made;

	problem->default_rules.root = g_strdup(problem_rules(hunt->problem, hunt->generator->language)->root);
	for (guint i = 0; i < count; i++) {
		g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
		Test *test = add_test(problem, first + i);

		g_strv_builder_add(arguments, test->name);
		g_strv_builder_addv(arguments, (const char **)hunt->arguments);
		test->arguments = g_strv_builder_end(arguments);
	}
	if (!must_pass(batch, problem, hunt->generator, "generator", "in", error))
		return FALSE;
	for (guint i = 0; i < count; i++)
		if (!consider(batch, problem->tests->pdata[i], first + i, error))
			return FALSE;
	g_array_sort(batch->cases, compare_sizes);
	return TRUE;
}

/* The last test is a secret one, where a problem has both kinds. */
static const Test *pattern_of(const Problem *problem)
{
	return problem->tests->pdata[problem->tests->len - 1];
}

static Borrowed *problem_of_cases(const Batch *batch)
{
	Borrowed *problem = borrowed_new(batch->hunt->problem);
	const Test *pattern = pattern_of(batch->hunt->problem);

	for (guint i = 0; i < batch->cases->len; i++) {
		Test *test = add_test(problem, g_array_index(batch->cases, Case, i).seed);

		test->input.path = file_of(batch->folder, test->name, "in");
		test->limits = pattern->limits;
		test->referee = pattern->referee;
		test->checker = pattern->checker;
		test->passes = pattern->passes;
		test->arguments = g_strdupv(pattern->arguments);
		test->files = pattern->files != NULL ? g_ptr_array_ref(pattern->files) : NULL;
	}
	return problem;
}

/* Against a referee, or over several passes, the reference is checked too, and what it prints is no answer. */
static gboolean answer(Batch *batch, GError **error)
{
	const Program *reference = batch->hunt->reference;
	const Test *pattern = pattern_of(batch->hunt->problem);
	gboolean is_checked = pattern->referee != NULL || pattern->passes > 1;
	g_autoptr(Borrowed) problem = problem_of_cases(batch);
	g_autoptr(GHashTable) no_rules = g_hash_table_new(g_str_hash, g_str_equal);
	Rules *rules = &problem->default_rules;

	*rules = *problem_rules(batch->hunt->problem, reference->language);
	problem->rules = no_rules;
	rules->time_s = MAX(test_limits(pattern, rules).time_s, REFERENCE_S);
	if (!is_checked)
		rules->checker = NULL;
	for (guint i = 0; !is_checked && i < problem->tests->len; i++)
		((Test *)problem->tests->pdata[i])->checker = NULL;
	if (!must_pass(batch, problem, reference, "reference", "ans", error))
		return FALSE;
	for (guint i = 0; is_checked && i < problem->tests->len; i++) {
		g_autofree char *path = output_path(problem->tests->pdata[i], batch);

		if (!file_put(AT_FDCWD, path, "", 0, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean save(const Batch *batch, const Test *test, const char *extension, char **saved, GError **error)
{
	g_autofree char *from = file_of(batch->folder, test->name, extension);
	g_autofree char *to = file_of(batch->hunt->folder, test->name, extension);
	g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, error);
	gsize size = file != NULL ? g_mapped_file_get_length(file) : 0;

	if (file == NULL || !file_publish(to, size > 0 ? g_mapped_file_get_contents(file) : "", size, error))
		return FALSE;
	if (*saved != NULL)
		unlink(*saved);
	g_free(*saved);
	*saved = g_steal_pointer(&to);
	return TRUE;
}

static gboolean keep(const Batch *batch, const TestResult *failure, GError **error)
{
	const Case *found = &g_array_index(batch->cases, Case, failure->test->index);
	Quarry *quarry = batch->quarry;

	quarry->verdict = failure->verdict;
	quarry->seed = found->seed;
	quarry->bytes = found->bytes;
	g_free(quarry->message);
	quarry->message = g_strdup(failure->check.message);
	if (g_mkdir_with_parents(batch->hunt->folder, 0777) != 0)
		return fail_with(error, ERROR_USAGE, "cannot save the failure of the seed %s in %s: %s",
		                 failure->test->name, batch->hunt->folder, g_strerror(errno));
	return save(batch, failure->test, "in", &quarry->input, error) &&
	       save(batch, failure->test, "ans", &quarry->answer, error) &&
	       save(batch, failure->test, "out", &quarry->output, error);
}

static gboolean try_candidate(Batch *batch, GError **error)
{
	g_autoptr(Borrowed) problem = problem_of_cases(batch);
	g_autoptr(Result) result = NULL;

	for (guint i = 0; i < problem->tests->len; i++) {
		Test *test = problem->tests->pdata[i];

		test->answer.path = file_of(batch->folder, test->name, "ans");
	}
	result = judge(batch, problem, batch->hunt->candidate, batch->hunt->judge, "out", error);
	if (result == NULL || result->decider == NULL)
		return result != NULL;
	return keep(batch, result_test(result, result->decider->index), error);
}

gboolean hunt_run(const Hunt *hunt, Quarry *quarry, GError **error)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (guint64 end = hunt->runs; quarry->made < end;) {
		g_autoptr(TempFolder) folder = temp_folder_new(error);
		g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(Case));
		Batch batch = { .hunt = hunt, .quarry = quarry, .seen = seen, .folder = folder, .cases = cases };
		gboolean had_failed = has_failed(quarry);

		if (folder == NULL || !generate(&batch, (guint)MIN(end - quarry->made, BATCH), error) ||
		    (cases->len > 0 && !(answer(&batch, error) && try_candidate(&batch, error))))
			return FALSE;
		if (!had_failed && has_failed(quarry))
			end = quarry->made + hunt->more;
		hunt->on_progress(quarry);
	}
	return TRUE;
}

void quarry_clear(Quarry *quarry)
{
	g_free(quarry->message);
	g_free(quarry->input);
	g_free(quarry->answer);
	g_free(quarry->output);
}
