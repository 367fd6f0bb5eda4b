#include "service/edition.h"

#include "box/files.h"
#include "judge/ready.h"
#include "model/error.h"

static GRWLock machine;
/* Without it, a steady stream of sharers would keep out for ever one who must be alone. */
static GMutex turnstile;

void machine_enter(gboolean alone)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&turnstile);

	(alone ? g_rw_lock_writer_lock : g_rw_lock_reader_lock)(&machine);
}

void machine_leave(gboolean alone)
{
	(alone ? g_rw_lock_writer_unlock : g_rw_lock_reader_unlock)(&machine);
}

gboolean error_is_passing(const GError *error)
{
	return is_host_fault(error) || error->code == ERROR_NO_LANGUAGE;
}

Edition *edition_load(const char *path, GError **error)
{
	Problem *problem = problem_load(path, NULL, error);
	Edition *edition;

	if (problem == NULL)
		return NULL;
	edition = g_atomic_rc_box_new0(Edition);
	edition->path = g_strdup(path);
	edition->problem = problem;
	edition->ready = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)problem_free);
	edition->package_fd = -1;
	g_mutex_init(&edition->mutex);
	return edition;
}

static void edition_clear(gpointer data)
{
	Edition *edition = data;

	g_free(edition->path);
	problem_free(edition->problem);
	g_free(edition->digest);
	g_hash_table_unref(edition->ready);
	close_fd(&edition->package_fd);
	g_clear_pointer(&edition->kept, cache_entry_free);
	g_mutex_clear(&edition->mutex);
}

Edition *edition_ref(Edition *edition)
{
	return g_atomic_rc_box_acquire(edition);
}

void edition_unref(Edition *edition)
{
	g_atomic_rc_box_release_full(edition, edition_clear);
}

static Problem *load_ready(const char *path, const char *language, GError **error)
{
	LoadOptions options = { .language = language };
	Problem *problem = problem_load(path, &options, error);

	if (problem == NULL || !problem->needs_calibration)
		return problem;
	problem_free(problem);
	machine_enter(TRUE);
	problem = problem_load_ready(path, &options, &(JudgeOptions){}, NULL, NULL, error);
	machine_leave(TRUE);
	return problem;
}

const Problem *edition_ready(Edition *edition, const char *language, GError **error)
{
	static GMutex loading;
	g_autoptr(GMutexLocker) locker = NULL;
	/* Only a MOJ package can load differently for each language. */
	const char *key = g_str_equal(edition->problem->format, "moj") ? language : "";
	Problem *problem;

	if (*key == '\0' && !edition->problem->needs_calibration)
		return edition->problem;
	/* Not the edition's own mutex, which those who submit must not wait for during a calibration. */
	locker = g_mutex_locker_new(&loading);
	problem = g_hash_table_lookup(edition->ready, key);
	if (problem == NULL && (problem = load_ready(edition->path, language, error)) != NULL)
		g_hash_table_insert(edition->ready, g_strdup(key), problem);
	return problem;
}
