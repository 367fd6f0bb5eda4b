/* One caged run: open, start, wait, read what it left. Its failures are the judge's, never the program's. */
#pragma once

#include "box/spec.h"
#include "model/result.h"

/* Standard error beyond this loses its middle, and says so. */
#define BOX_ERRORS_MAX ((gsize)64 * 1024)

typedef struct Box Box;

/* Builds the sandbox and fills it, waiting while the host's totals are taken. A lane has one box at a time. */
Box *box_open(Lane *lane, const Spec *spec, GError **error);
/* Opens boxes that must run together, each on its own lane: all of them or none. */
gboolean box_open_together(Lane *const *lanes, Spec *const *specs, Box **boxes, guint count, GError **error);
/* Ends the run if it is still going. */
void box_free(Box *box);

/*
 * For streams that the box handles: standard input is a sealed copy of `input` (NULL is empty), and
 * standard output is written to `output_fd`, or kept for box_output() if that is -1.
 */
gboolean box_start(Box *box, const Data *input, int output_fd, GError **error);
/* Waits for the end. If `cancel_fd` (or -1) becomes readable first, the run is stopped. */
gboolean box_wait(Box *box, int cancel_fd, GError **error);
/* All of the above on any lane. The box keeps the lane until it is freed. */
Box *box_run(const Spec *spec, const Data *input, GError **error);

/* For callers with their own event loop: poll these, then step, until it has ended. */
#define BOX_POLL_FDS 3
void box_poll_fds(const Box *box, GPollFD fds[BOX_POLL_FDS]);
gboolean box_step(Box *box, const GPollFD fds[BOX_POLL_FDS], GError **error);
gboolean box_has_ended(const Box *box);
void box_stop(Box *box);

/* After the end. The box owns what these return. */
const Usage *box_usage(const Box *box);
GBytes *box_output(Box *box);
GBytes *box_errors(Box *box);

/* With Spec.read_back, by absolute path in the cage; see box/tree.h. A missing file is ERROR_CONTENT too. */
gboolean box_has_file(const Box *box, const char *path);
int box_open_file(const Box *box, const char *path, GError **error);
GBytes *box_read_file(const Box *box, const char *path, gsize most, GError **error);
gboolean box_copy_out(const Box *box, const char *path, const char *host_path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Box, box_free)
