/* A problem that is kept among the host's system folders, such as in /usr/src, shows its answers to every run. */
#pragma once

#include "box/lane.h"
#include "model/problem.h"

/* FALSE, with ERROR_HOST, if a run on the host's root can enter the problem's folder. */
gboolean exposure_check(const Problem *problem, const struct hello *offer, GError **error);
