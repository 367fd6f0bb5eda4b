#include "classroom/memo.h"

#include "box/files.h"
#include "config.h"
#include "formats/digest.h"
#include "judge/judge.h"
#include "judge/score.h"
#include "judge/toolchain.h"

/* Verdict, ending, signal; message; the output's excerpt, its offset and the whole size; errors. */
#define CASE_TYPE "(uuiayayxxay)"
/* Whether it built, the compiler's log, the cases by key, and last, so that a cut file has none, its own key. */
#define FILE_TYPE "(baya{s" CASE_TYPE "}s)"

struct Memo {
	const TaskKeys *keys;
	char *key;
	GBytes *log; /* NULL until the build is known */
	gboolean built;
	GHashTable *cases; /* a key to a GVariant */
};

static char *build_key_of(const Task *task, GError **error)
{
	const Language *language = task->language;
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *settings = g_build_filename(language->home, "lang.ini", NULL);
	g_autofree char *compiler = toolchain_stamp(language, &language->compile, language->root);
	g_autofree char *runtime = toolchain_stamp(language, &language->run, language->root);

	digest_add_text(digest, VERSION " " FILE_TYPE);
	digest_add_text(digest, compiler);
	digest_add_text(digest, runtime);
	for (GStrv flag = task->problem->default_rules.flags; *flag != NULL; flag++)
		digest_add_text(digest, *flag);
	return digest_add_data(digest, &(Data){ .path = settings }, error) ? digest_finish(digest) : NULL;
}

static char *case_key_of(const Test *test, const Demand *demand, GError **error)
{
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *figures =
		g_strdup_printf("%a %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %d %d",
	                        test->limits.time_s, test->limits.memory_kb, test->limits.output_kb,
	                        demand->length_limit, test->any_exit, test->visibility);
	const char *texts[] = { figures,         demand->output,  demand->disallowed,
		                demand->checker, demand->command, demand->expected };

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		digest_add_text(digest, texts[i]);
	for (guint i = 0; i < test->files->len; i++) {
		const NamedData *file = test->files->pdata[i];

		digest_add_text(digest, file->name);
		if (!digest_add_data(digest, &file->data, error))
			return NULL;
	}
	return digest_add_data(digest, &test->input, error) ? digest_finish(digest) : NULL;
}

TaskKeys *task_keys_new(const Task *task, GError **error)
{
	const GPtrArray *tests = task->problem->tests;
	TaskKeys *keys =
		g_memdup2(&(TaskKeys){ build_key_of(task, error), g_new0(char *, tests->len + 1) }, sizeof *keys);
	gboolean ok = keys->build != NULL;

	for (guint i = 0; ok && i < tests->len; i++) {
		keys->cases[i] = case_key_of(tests->pdata[i], &g_array_index(task->demands, Demand, i), error);
		ok = keys->cases[i] != NULL;
	}
	if (!ok)
		g_clear_pointer(&keys, task_keys_free);
	return keys;
}

void task_keys_free(TaskKeys *keys)
{
	g_free(keys->build);
	g_strfreev(keys->cases);
	g_free(keys);
}

char *memo_name(const Attempt *attempt)
{
	g_autoptr(Digest) digest = digest_new();

	digest_add_text(digest, attempt->folder->name);
	digest_add_text(digest, attempt->task->problem->name);
	return digest_finish(digest);
}

static GVariant *pack_start(GBytes *bytes, gsize most)
{
	gsize size = 0;
	const void *start = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

	return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, start, MIN(size, most), 1);
}

static GBytes *unpack_bytes(GVariant *taken)
{
	g_autoptr(GVariant) value = taken;

	return g_variant_get_data_as_bytes(value);
}

static void read_file(Memo *memo, const char *path)
{
	g_autoptr(GVariant) all = NULL;
	g_autoptr(GVariantIter) cases = NULL;
	g_autoptr(GBytes) log = NULL;
	GVariant *value;
	const char *key;
	char *bytes, *case_key;
	gsize size;

	if (!g_file_get_contents(path, &bytes, &size, NULL))
		return;
	all = g_variant_ref_sink(
		g_variant_new_from_data(G_VARIANT_TYPE(FILE_TYPE), bytes, size, FALSE, g_free, bytes));
	g_variant_get(all, "(b@aya{s" CASE_TYPE "}&s)", &memo->built, &value, &cases, &key);
	log = unpack_bytes(value);
	if (!g_str_equal(key, memo->key))
		return;
	memo->log = g_steal_pointer(&log);
	while (g_variant_iter_next(cases, "{s@*}", &case_key, &value))
		g_hash_table_insert(memo->cases, case_key, value);
}

Memo *memo_open(const char *path, const TaskKeys *keys, GBytes *source)
{
	g_autoptr(Digest) digest = digest_new();
	Memo *memo = g_new0(Memo, 1);

	digest_add_text(digest, keys->build);
	digest_add_bytes(digest, g_bytes_get_data(source, NULL), g_bytes_get_size(source));
	memo->keys = keys;
	memo->key = digest_finish(digest);
	memo->cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
	if (path != NULL)
		read_file(memo, path);
	return memo;
}

void memo_free(Memo *memo)
{
	g_hash_table_unref(memo->cases);
	g_bytes_unref(memo->log);
	g_free(memo->key);
	g_free(memo);
}

gboolean memo_is_complete(const Memo *memo)
{
	for (GStrv key = memo->keys->cases; memo->built && *key != NULL; key++)
		if (!g_hash_table_contains(memo->cases, *key))
			return FALSE;
	return memo->log != NULL;
}

static gboolean recall(TestResult *test, gpointer data)
{
	const Memo *memo = data;
	GVariant *known = g_hash_table_lookup(memo->cases, memo->keys->cases[test->test->index]);
	g_autoptr(GVariant) message = NULL;
	GVariant *output, *errors;
	guint32 verdict, ending;

	if (known == NULL)
		return FALSE;
	g_variant_get(known, "(uui@ay@ayxx@ay)", &verdict, &ending, &test->usage.signal, &message, &output,
	              &test->output.offset, &test->output.size, &errors);
	test->verdict = (Verdict)CLAMP(verdict, VERDICT_ACCEPTED, VERDICT_RUNTIME_ERROR);
	test->usage.ending = (Ending)MIN(ending, ENDED_UNSTARTED);
	test->check.message = g_variant_dup_bytestring(message, NULL);
	test->output.bytes = unpack_bytes(output);
	test->errors.bytes = unpack_bytes(errors);
	return TRUE;
}

static void note(const Result *result [[maybe_unused]], const TestResult *test, gpointer data)
{
	Memo *memo = data;
	const char *message = test->check.message != NULL ? test->check.message : "";

	if (test->verdict == VERDICT_JUDGE_ERROR)
		return;
	g_hash_table_insert(memo->cases, g_strdup(memo->keys->cases[test->test->index]),
	                    g_variant_ref_sink(g_variant_new("(uui^ay@ayxx@ay)", test->verdict, test->usage.ending,
	                                                     test->usage.signal, message,
	                                                     pack_start(test->output.bytes, MEMO_EXCERPT_BYTES),
	                                                     test->output.offset, test->output.size,
	                                                     pack_start(test->errors.bytes, MEMO_EXCERPT_BYTES))));
}

gboolean memo_complete(Memo *memo, const Problem *problem, const Program *program, GError **error)
{
	const JudgeOptions options = {
		.run_all = TRUE, .lanes = 1, .data = memo, .on_test = note, .recall = recall
	};
	g_autoptr(Result) result = judge_submission(problem, program, &options);

	if (result->error == NULL || g_hash_table_size(memo->cases) > 0) {
		g_bytes_unref(memo->log);
		memo->log = g_bytes_ref(result->compile_log);
		memo->built = result->verdict != VERDICT_COMPILE_ERROR;
	}
	if (result->error == NULL)
		return TRUE;
	g_propagate_error(error, g_steal_pointer(&result->error));
	return FALSE;
}

gboolean memo_save(const Memo *memo, const char *path, GError **error)
{
	g_autoptr(GVariant) all = NULL;
	GVariantBuilder cases;

	if (memo->log == NULL)
		return TRUE;
	g_variant_builder_init(&cases, G_VARIANT_TYPE("a{s" CASE_TYPE "}"));
	for (GStrv key = memo->keys->cases; *key != NULL; key++)
		if (g_hash_table_contains(memo->cases, *key))
			g_variant_builder_add(&cases, "{s@*}", *key, g_hash_table_lookup(memo->cases, *key));
	all = g_variant_ref_sink(g_variant_new("(b@aya{s" CASE_TYPE "}s)", memo->built,
	                                       pack_start(memo->log, G_MAXSIZE), &cases, memo->key));
	return file_publish(path, g_variant_get_data(all), g_variant_get_size(all), error);
}

Result *memo_result(const Memo *memo, const Problem *problem, const Program *program)
{
	Result *result = result_new(problem, program);
	g_autoptr(Scorer) scorer = scorer_new(result, TRUE, NULL, NULL, NULL);

	g_bytes_unref(result->compile_log);
	result->compile_log = g_bytes_ref(memo->log);
	if (!memo->built) {
		result->verdict = VERDICT_COMPILE_ERROR;
		return result;
	}
	for (guint i = 0; i < problem->tests->len; i++) {
		recall(result_test(result, i), (gpointer)memo);
		scorer_add(scorer, problem->tests->pdata[i]);
	}
	scorer_finish(scorer);
	return result;
}
