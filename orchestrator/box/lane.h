/* A lane is one long-lived cage process. Lanes are kept warm for the life of this process. */
#pragma once

#include "protocol.h"

#include <glib.h>

typedef struct Lane Lane;

/* An idle lane with the calling thread's CPU affinity, or a new one. One thread uses it at a time. */
Lane *lane_take(GError **error);
/* Where lane_take() would wait for one of the host's lanes, this fails with ERROR_BUSY. */
Lane *lane_try_take(GError **error);
/* A sandbox that Spec.repeats asked for stays ready, and holds its share of the host's totals, until dropped. */
void lane_release(Lane *lane);
void lanes_drop_spares(void);
/* What the host's policy offers. */
const struct hello *lane_offer(const Lane *lane);
/* The index of a path among the policy's binds or roots, or -1. */
int folders_find(const struct folders *folders, const char *path);
/* Likewise, of the first that is the path or holds it. */
int folders_enclosing(const struct folders *folders, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lane, lane_release)
