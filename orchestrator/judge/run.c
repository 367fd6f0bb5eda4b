#include "judge/run.h"

#include "model/error.h"

gboolean run_check_started(const Spec *spec, const Usage *usage, GError **error)
{
	return usage->ending != ENDED_UNSTARTED ||
	       fail_with(error, ERROR_PROBLEM, "cannot execute %s in the cage: %s",
	                 (const char *)spec->arguments->pdata[0], g_strerror(usage->exit_code));
}

gboolean run_to_end(Run *run, const Spec *spec, const Data *input, int output_fd, int cancel_fd, GError **error)
{
	run->lane = lane_take(error);
	run->box = run->lane != NULL ? box_open(run->lane, spec, error) : NULL;
	return run->box != NULL && box_start(run->box, input, output_fd, error) &&
	       box_wait(run->box, cancel_fd, error) && run_check_started(spec, box_usage(run->box), error);
}

void run_clear(Run *run)
{
	g_clear_pointer(&run->box, box_free);
	g_clear_pointer(&run->lane, lane_release);
}
