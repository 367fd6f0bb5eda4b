#include "judge/exposure.h"

#include "box/box.h"
#include "box/files.h"
#include "config.h"
#include "model/error.h"

#include <stdlib.h>

gboolean exposure_check(const Problem *problem, const struct hello *offer, GError **error)
{
	g_autofree char *path = problem->directory != NULL ? realpath(problem->directory, NULL) : NULL;
	g_autoptr(Spec) spec = NULL;
	g_autoptr(Box) box = NULL;

	/* The examples that come with the judge are no secret. */
	if (path == NULL || folders_enclosing(&offer->system, path) < 0 || path_is_within(path, DATA_DIR))
		return TRUE;
	/* Modes, masks and access lists all have a say, so a run is asked. */
	spec = spec_new();
	spec_add_arguments(spec, (const char *[]){ "test", "-x", path, NULL });
	box = box_run(spec, NULL, error);
	if (box == NULL)
		return FALSE;
	return (box_usage(box)->ending == ENDED_BY_EXIT && box_usage(box)->exit_code == 1) ||
	       fail_with(error, ERROR_HOST,
	                 "a submission could read the answers in %s, as every run sees the system folders: move "
	                 "the problem elsewhere, or close its folder with chmod o-rwx",
	                 path);
}
