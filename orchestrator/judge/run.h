/* One caged run on a lane of its own, which another thread can cancel. */
#pragma once

#include "box/box.h"

typedef struct {
	Lane *lane;
	Box *box;
} Run;

/* Runs it to its end; see box_start() and box_wait(). A command that cannot start is a failure. */
gboolean run_to_end(Run *run, const Spec *spec, const Data *input, int output_fd, int cancel_fd, GError **error);
void run_clear(Run *run);
/* Fails if the run's command could not be executed. */
gboolean run_check_started(const Spec *spec, const Usage *usage, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)
