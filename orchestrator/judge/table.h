/*
 * Runs that go on together, each in a cage of its own, and talk through pipes. The table holds both ends of
 * each pipe, so no run learns of another's end, by end of file or by SIGPIPE, before the caller says so.
 */
#pragma once

#include "box/box.h"

#include <sched.h>

typedef struct Table Table;

Table *table_new(void);
/* Ends the runs that are still going. */
void table_free(Table *table);

/* Takes the spec, and returns its seat: 0, 1 and so on. */
guint table_add(Table *table, Spec *spec);
/* Makes the standard output of one seat the standard input of another. */
gboolean table_join(Table *table, guint from, guint to, GError **error);
/* Gives the caller the other ends of a seat's standard input and output, which do not block. */
gboolean table_tap(Table *table, guint seat, int *write_fd, int *read_fd, GError **error);
/* Keeps a seat to these CPUs, in place of the calling thread's. */
void table_pin(Table *table, guint seat, const cpu_set_t *cpus);
/* Opens every cage, or none, and starts the runs in the order of their seats. */
gboolean table_start(Table *table, GError **error);

/*
 * Serves the runs until one ends, one of `extra` is ready, or `deadline_us` (on the clock of
 * g_get_monotonic_time(); 0 for none) comes. A command that cannot start is a failure.
 */
gboolean table_wait(Table *table, GPollFD *extra, guint extra_count, gint64 deadline_us, GError **error);
Box *table_box(const Table *table, guint seat);

/*
 * Lets the others see that a seat has ended: who reads from it gets end of file, and what is written to it
 * is dropped. Only a writer that goes on for many megabytes gets SIGPIPE.
 */
void table_hang_up(Table *table, guint seat);
/* How many bytes were written to a seat that it did not read. */
gint64 table_unread(const Table *table, guint seat);

/* A pipe that a run can also open by name, as /dev/stdin or /dev/stdout. */
gboolean table_pipe(int ends[2], GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)
