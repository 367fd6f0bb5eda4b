/* What is going on right now, in memory: which jobs run, how far they are, and who waits for what. */
#pragma once

#include <glib.h>

typedef struct Board Board;

typedef struct {
	guint done, total; /* tests; both 0 where that is unknown or withheld */
} Progress;

/* A job that is not heard of for `lease_s` no longer counts as running. With 0, it does until it is dropped. */
Board *board_new(int lease_s);

/* Marks a job as running, unless it is. */
gboolean board_claim(Board *board, gint64 job);
void board_update(Board *board, gint64 job, Progress progress);
void board_drop(Board *board, gint64 job);
/* `progress` may be NULL. */
gboolean board_is_running(Board *board, gint64 job, Progress *progress);
guint board_count_running(Board *board);

/* Topics are the ids of submissions, announced when one gets a result, and this one, for new jobs. */
#define TOPIC_JOBS 0

/* Start a watch before looking, so that nothing falls between the look and the wait. */
typedef struct Watch Watch;

Watch *watch_new(Board *board, gint64 topic);
/* Whether the topic was announced since the last wait, by `until_us` on the monotonic clock. */
gboolean watch_wait(Watch *watch, gint64 until_us);
void watch_free(Watch *watch);
void board_announce(Board *board, gint64 topic);

gint64 seconds_from_now(double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)
