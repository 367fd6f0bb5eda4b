/* A Spec in the cage's terms: the request, the folders to hand over, and what to copy in. */
#pragma once

#include "box/spec.h"

#include <sys/types.h>

typedef struct {
	struct request request;
	guint folder_count;
	int folders[1 + PROTOCOL_MOUNTS];
	struct {
		dev_t device;
		ino_t inode;
	} identities[1 + PROTOCOL_MOUNTS];
	gboolean merge_errors;
	GPtrArray *copies; /* the spec's own placements */
} Plan;

Plan *plan_new(const Spec *spec, const struct hello *offer, GError **error);
void plan_free(Plan *plan);
/* Whether a sandbox that was built for one serves the other. */
gboolean plan_equal(const Plan *a, const Plan *b);
/* Makes the copies. The spec must still be there. */
gboolean plan_fill(const Plan *plan, int scratch, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
