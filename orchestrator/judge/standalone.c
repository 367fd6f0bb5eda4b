#include "judge/standalone.h"

#include "judge/bounds.h"

Spec *standalone_spec(const Build *build, Limits limits, GError **error)
{
	g_autoptr(Lane) lane = lane_take(error);
	Spec *spec;

	if (lane == NULL)
		return NULL;
	limits = bounds_of_tool(limits, lane_offer(lane));
	spec = build_spec(build, &limits);
	bounds_apply(&limits, lane_offer(lane), spec);
	return spec;
}
