/* From the limits that a problem states to those that a cage is given; see cagejudge-verdicts(7). */
#pragma once

#include "box/spec.h"
#include "model/result.h"

/* Fills each zero field, but for memory_kb, grace_s and address_kb, with a default that fits the policy. */
Limits bounds_of_submission(Limits limits, const struct hello *offer);
/* The same for a checker, referee or grader, which are timed by CPU. */
Limits bounds_of_tool(Limits limits, const struct hello *offer);

void bounds_apply(const Limits *limits, const struct hello *offer, Spec *spec);
/* Raises one of a run's limits, as far as the policy lets it. */
void bounds_widen(Spec *spec, enum limit limit, gint64 more, const struct hello *offer);
gboolean bounds_exceed_memory(const Limits *limits, const Usage *usage);
