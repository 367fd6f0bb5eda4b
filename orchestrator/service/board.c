#include "service/board.h"

typedef struct {
	gint64 job, heard_at_us;
	Progress progress;
} Entry;

struct Board {
	GMutex mutex;
	gint64 lease_us;
	GHashTable *entries; /* by job */
	GQueue watches;
};

struct Watch {
	Board *board;
	gint64 topic;
	gboolean announced;
	GCond cond;
	GList link;
};

gint64 seconds_from_now(double seconds)
{
	return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

Board *board_new(int lease_s)
{
	Board *board = g_new0(Board, 1);

	board->lease_us = (gint64)lease_s * G_USEC_PER_SEC;
	board->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
	return board;
}

static gboolean is_stale(gpointer job [[maybe_unused]], gpointer entry, gpointer data)
{
	const Board *board = data;

	return board->lease_us > 0 && g_get_monotonic_time() - ((Entry *)entry)->heard_at_us > board->lease_us;
}

static Entry *find(Board *board, gint64 job)
{
	Entry *entry = g_hash_table_lookup(board->entries, &job);

	return entry != NULL && !is_stale(NULL, entry, board) ? entry : NULL;
}

static void put(Board *board, gint64 job, Progress progress)
{
	Entry *entry = g_new(Entry, 1);

	*entry = (Entry){ job, g_get_monotonic_time(), progress };
	g_hash_table_replace(board->entries, &entry->job, entry);
}

gboolean board_claim(Board *board, gint64 job)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&board->mutex);

	g_hash_table_foreach_remove(board->entries, is_stale, board);
	if (find(board, job) != NULL)
		return FALSE;
	put(board, job, (Progress){});
	return TRUE;
}

void board_update(Board *board, gint64 job, Progress progress)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&board->mutex);

	put(board, job, progress);
}

void board_drop(Board *board, gint64 job)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&board->mutex);

	g_hash_table_remove(board->entries, &job);
}

gboolean board_is_running(Board *board, gint64 job, Progress *progress)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&board->mutex);
	const Entry *entry = find(board, job);

	if (entry != NULL && progress != NULL)
		*progress = entry->progress;
	return entry != NULL;
}

guint board_count_running(Board *board)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&board->mutex);

	g_hash_table_foreach_remove(board->entries, is_stale, board);
	return g_hash_table_size(board->entries);
}

Watch *watch_new(Board *board, gint64 topic)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&board->mutex);
	Watch *watch = g_new(Watch, 1);

	*watch = (Watch){ .board = board, .topic = topic, .link.data = watch };
	g_cond_init(&watch->cond);
	g_queue_push_tail_link(&board->watches, &watch->link);
	return watch;
}

gboolean watch_wait(Watch *watch, gint64 until_us)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watch->board->mutex);

	while (!watch->announced)
		if (!g_cond_wait_until(&watch->cond, &watch->board->mutex, until_us))
			return FALSE;
	watch->announced = FALSE;
	return TRUE;
}

void watch_free(Watch *watch)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watch->board->mutex);

	g_queue_unlink(&watch->board->watches, &watch->link);
	g_cond_clear(&watch->cond);
	g_free(watch);
}

void board_announce(Board *board, gint64 topic)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&board->mutex);

	for (const GList *link = board->watches.head; link != NULL; link = link->next) {
		Watch *watch = link->data;

		if (watch->topic == topic) {
			watch->announced = TRUE;
			g_cond_signal(&watch->cond);
		}
	}
}
