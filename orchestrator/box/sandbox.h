/* The sandboxes that one cage holds, from PREPARE to ENDED, and our ends of their streams. */
#pragma once

#include "box/plan.h"
#include "box/wire.h"

typedef enum { SANDBOX_ASKED, SANDBOX_READY, SANDBOX_CLOSED } SandboxState;

typedef struct {
	guint64 number;
	SandboxState state;
	struct reply reply;                     /* the one that closed it */
	int scratch, streams[PROTOCOL_STREAMS]; /* -1 where there is none */
} Sandbox;

typedef struct {
	Wire wire;
	struct hello offer;
	gboolean broken; /* the cage is gone, or out of step with us */
	guint64 last_number;
	Sandbox *current, *spare;
	Plan *spare_plan;
} Cage;

Cage *lane_cage(Lane *lane);

/* Makes cage->current: the spare if it fits, or a new one. `streams` is as in a Spec. */
gboolean cage_prepare(Cage *cage, const Plan *plan, const int *streams, GError **error);
gboolean cage_await_ready(Cage *cage, GError **error);
/* Asks for a spare, and takes the plan. If that fails, the next run just starts without one. */
void cage_prepare_spare(Cage *cage, Plan *plan);
/* Sends START or STOP. */
gboolean cage_tell(Cage *cage, const Sandbox *sandbox, enum frame_type type, GError **error);
/* Waits for one reply, and files it with its sandbox. */
gboolean cage_receive(Cage *cage, GError **error);
/* Both end the sandbox, if there is one, and free it. */
void cage_drop_current(Cage *cage);
void cage_drop_spare(Cage *cage);

/* Waiting for the host's lanes or totals. Start from zero. */
typedef struct {
	gint64 deadline_us, pause_us;
} Patience;

/* If `cause` may pass, pauses, frees it and returns TRUE. Otherwise it becomes *error. */
gboolean patience_wait(Patience *patience, GError *cause, GError **error);
