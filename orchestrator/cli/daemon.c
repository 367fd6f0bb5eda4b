#include "cli/daemon.h"

#include "cli/inputs.h"
#include "judge/schedule.h"
#include "report/escape.h"

#include <signal.h>
#include <stdio.h>

#define LINE_MAX_CHARACTERS 2000
#define REPEAT_US ((gint64)10 * G_USEC_PER_SEC)

char *daemon_data_folder(const char *given)
{
	return given != NULL ? g_strdup(given) : g_build_filename(g_get_user_state_dir(), "cagejudge", NULL);
}

/* What is tried again and again while a peer is away says so only now and then. */
static gboolean is_repeat(const char *message)
{
	static GMutex mutex;
	static GHashTable *recent;
	static gint64 since_us;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	if (recent == NULL || g_get_monotonic_time() - since_us > REPEAT_US) {
		g_clear_pointer(&recent, g_hash_table_unref);
		recent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		since_us = g_get_monotonic_time();
	}
	return !g_hash_table_add(recent, g_strdup(message));
}

static void write_log(const char *domain [[maybe_unused]], GLogLevelFlags level, const char *message,
                      gpointer data [[maybe_unused]])
{
	g_autofree char *line = escape_line(message, LINE_MAX_CHARACTERS);

	if ((level & (G_LOG_LEVEL_INFO | G_LOG_LEVEL_DEBUG)) == 0 && !is_repeat(line))
		fprintf(stderr, "cagejudge: %s%s\n", (level & G_LOG_LEVEL_MESSAGE) != 0 ? "" : "warning: ", line);
}

void daemon_begin(void)
{
	g_log_set_default_handler(write_log, NULL);
	(void)signal(SIGPIPE, SIG_IGN);
}

guint daemon_lanes(void)
{
	return cli_judge_options.lanes > 0 ? cli_judge_options.lanes : schedule_cpus();
}
