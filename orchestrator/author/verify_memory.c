#include "author/verify_parts.h"

#include "box/files.h"

/* Verdict, ending, time, limit; has_share, share, has_score, score; message, errors. */
#define ENTRY_TYPE "(uuxdbdbd^ay^ay)"
#define FILE_TYPE "a{s(uuxdbdbdayay)}"
#define ERRORS_MAX 8192
/* Results of tests that have since changed are dropped once there are this many. */
#define UNUSED_MAX 2000

struct Memory {
	GMutex mutex;
	char *path;
	GHashTable *entries; /* a key to a GVariant */
	GHashTable *used;
	gboolean changed;
};

static void read_entries(Memory *memory)
{
	g_autoptr(GVariant) all = NULL;
	GVariantIter entries;
	GVariant *entry;
	char *bytes, *key;
	gsize size;

	if (!g_file_get_contents(memory->path, &bytes, &size, NULL))
		return;
	all = g_variant_ref_sink(
		g_variant_new_from_data(G_VARIANT_TYPE(FILE_TYPE), bytes, size, FALSE, g_free, bytes));
	g_variant_iter_init(&entries, all);
	while (g_variant_iter_next(&entries, "{s@*}", &key, &entry))
		g_hash_table_insert(memory->entries, key, entry);
}

Memory *memory_open(char *key, gboolean fresh)
{
	Memory *memory = g_new0(Memory, 1);

	g_mutex_init(&memory->mutex);
	memory->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
	memory->used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	if (key != NULL)
		memory->path = g_build_filename(g_get_user_cache_dir(), "cagejudge", "verify", key, NULL);
	if (key != NULL && !fresh)
		read_entries(memory);
	g_free(key);
	return memory;
}

/* Skipped where only a new run can tell. */
static Verdict verdict_under(const TestResult *known, double limit_s, double overrun_s)
{
	double time_s = (double)known->time_us / 1e6;
	gboolean ended = known->usage.ending != ENDED_BY_CPU && known->usage.ending != ENDED_BY_WALL;

	if (known->verdict == VERDICT_TIME_LIMIT)
		return known->limits.time_s >= limit_s || (time_s > limit_s && (ended || time_s >= overrun_s))
		               ? VERDICT_TIME_LIMIT
		               : VERDICT_SKIPPED;
	if (time_s <= limit_s)
		return known->verdict;
	return known->verdict == VERDICT_ACCEPTED ? VERDICT_TIME_LIMIT : VERDICT_SKIPPED;
}

gboolean memory_recall(Memory *memory, const char *key, double limit_s, double overrun_s, TestResult *result)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memory->mutex);
	GVariant *entry = key != NULL ? g_hash_table_lookup(memory->entries, key) : NULL;
	g_auto(TestResult) known = { .test = result->test };
	guint32 verdict, ending;
	char *errors;

	if (entry == NULL)
		return FALSE;
	g_hash_table_add(memory->used, g_strdup(key));
	g_variant_get(entry, ENTRY_TYPE, &verdict, &ending, &known.time_us, &known.limits.time_s,
	              &known.check.has_share, &known.check.share, &known.check.has_score, &known.check.score,
	              &known.check.message, &errors);
	known.errors.bytes = g_bytes_new_take(errors, strlen(errors));
	known.verdict = verdict < VERDICT_COMPILE_ERROR ? (Verdict)verdict : VERDICT_SKIPPED;
	known.usage.ending = (Ending)MIN(ending, ENDED_UNSTARTED);
	known.verdict = verdict_under(&known, limit_s, overrun_s);
	if (known.verdict == VERDICT_SKIPPED)
		return FALSE;
	known.limits = result->limits;
	*result = known;
	known = (TestResult){};
	return TRUE;
}

void memory_store(Memory *memory, const char *key, const TestResult *result)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memory->mutex);
	const Check *check = &result->check;
	gsize size = 0;
	const char *start = result->verdict == VERDICT_RUNTIME_ERROR && result->errors.bytes != NULL
	                            ? g_bytes_get_data(result->errors.bytes, &size)
	                            : NULL;
	g_autofree char *errors = g_strndup(size > 0 ? start : "", MIN(size, ERRORS_MAX));

	if (key == NULL || result->verdict == VERDICT_JUDGE_ERROR)
		return;
	g_hash_table_add(memory->used, g_strdup(key));
	g_hash_table_insert(
		memory->entries, g_strdup(key),
		g_variant_ref_sink(g_variant_new(ENTRY_TYPE, result->verdict, result->usage.ending, result->time_us,
	                                         result->limits.time_s + result->limits.grace_s, check->has_share,
	                                         check->share, check->has_score, check->score,
	                                         check->message != NULL ? check->message : "", errors)));
	memory->changed = TRUE;
}

void memory_forget(Memory *memory, const char *key)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memory->mutex);

	memory->changed |= key != NULL && g_hash_table_remove(memory->entries, key);
}

/* A cache that cannot be written costs only time. */
static void save(Memory *memory)
{
	gboolean prunes = g_hash_table_size(memory->entries) > g_hash_table_size(memory->used) + UNUSED_MAX;
	g_autofree char *folder = g_path_get_dirname(memory->path);
	g_autoptr(GVariant) all = NULL;
	GVariantBuilder builder;
	GHashTableIter entries;
	gpointer key, entry;

	g_variant_builder_init(&builder, G_VARIANT_TYPE(FILE_TYPE));
	g_hash_table_iter_init(&entries, memory->entries);
	while (g_hash_table_iter_next(&entries, &key, &entry))
		if (!prunes || g_hash_table_contains(memory->used, key))
			g_variant_builder_add(&builder, "{s@*}", key, entry);
	all = g_variant_ref_sink(g_variant_builder_end(&builder));
	if (g_mkdir_with_parents(folder, 0700) == 0)
		file_publish(memory->path, g_variant_get_data(all), g_variant_get_size(all), NULL);
}

void memory_close(Memory *memory)
{
	if (memory->changed && memory->path != NULL)
		save(memory);
	g_hash_table_unref(memory->entries);
	g_hash_table_unref(memory->used);
	g_mutex_clear(&memory->mutex);
	g_free(memory->path);
	g_free(memory);
}
