/*
 * Files that speed up every submission of a language, such as a precompiled header. They are made from the
 * language's own precompile/ folder, in a cage that holds nothing of any submission. A build works without them.
 */
#include "judge/build_detail.h"

#include <fcntl.h>

#define PRECOMPILE_SECONDS 60
#define FAILURE_LOG "failure.log"

typedef struct {
	const Build *build;
	const char *seed;
} Making;

static gboolean serves(const Build *build)
{
	const Language *language = build->language;
	const BuildDetail *detail = build->detail;

	if (language->precompile.command == NULL || language->home == NULL || detail->compile_script != NULL ||
	    detail->is_probe)
		return FALSE;
	for (guint i = 0; language->precompile_when != NULL && i < detail->sources->len; i++)
		if (!build_file_matches(build, detail->sources->pdata[i], language->precompile_when))
			return FALSE;
	return TRUE;
}

static gboolean make(const char *folder, gpointer data)
{
	const Making *making = data;
	const Build *build = making->build;
	g_autofree char *log_path = g_build_filename(folder, FAILURE_LOG, NULL);
	g_autoptr(Spec) spec = build_step_spec(build, &build->language->precompile, NULL, NULL);
	Limits limits = build->detail->limits;

	limits.time_s = limits.wall_s = MAX(limits.time_s, PRECOMPILE_SECONDS);
	build_limit_spec(&limits, spec);
	spec_place(spec, PLACE_COPY_WRITABLE, making->seed, PRECOMPILED_FOLDER);

	g_autoptr(Box) box = box_run(spec, NULL, NULL);

	if (box == NULL)
		return FALSE;
	if (usage_is_success(box_usage(box)))
		return folder_replace(folder, box, PRECOMPILED_FOLDER, NULL);
	/* What this toolchain cannot do is remembered, or every submission would wait for it to fail again. */
	return box_usage(box)->ending == ENDED_BY_EXIT &&
	       file_put(AT_FDCWD, log_path, g_bytes_get_data(box_errors(box), NULL),
	                g_bytes_get_size(box_errors(box)), NULL);
}

static gboolean note_first_use(const char *folder [[maybe_unused]], gpointer first)
{
	*(gboolean *)first = TRUE;
	return TRUE;
}

/* Making them costs several builds' time, which a cache that is used only once would never earn back. */
static gboolean was_wanted_before(const char *key)
{
	g_autofree char *name = g_strconcat(key, ".wanted", NULL);
	gboolean first = FALSE;
	g_autoptr(CacheEntry) note = cache_obtain(name, FALSE, note_first_use, &first);

	return note != NULL && !first;
}

void build_use_precompiled(Build *build)
{
	if (!serves(build))
		return;

	g_autofree char *seed = g_build_filename(build->language->home, "precompile", NULL);
	g_autofree char *key = build_key(build, &build->language->precompile, seed, NULL);
	g_autoptr(CacheEntry) entry = key != NULL ? cache_find(key) : NULL;

	if (entry == NULL && key != NULL && was_wanted_before(key))
		entry = cache_obtain(key, FALSE, make, &(Making){ build, seed });

	g_autofree char *log_path =
		entry != NULL ? g_build_filename(cache_entry_path(entry), FAILURE_LOG, NULL) : NULL;

	if (log_path != NULL && !g_file_test(log_path, G_FILE_TEST_EXISTS))
		build->detail->precompiled = g_steal_pointer(&entry);
}
