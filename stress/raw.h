/* Speaking to the cage frame by frame, to send what the box never would. */
#pragma once

#include "box/plan.h"
#include "box/wire.h"
#include "run.h"

typedef struct {
	Wire wire;
	struct hello offer;
	guint64 last_number;
} Raw;

/* A sound PREPARE, for a check to spoil. */
typedef struct {
	struct request request;
	char excess[8];
	gsize size;
	int fds[PROTOCOL_FDS];
	guint fd_count;
	Run *run;
} Frame;

/* The cage inherits this process's environment, and all else. */
Raw *raw_open(void);
/* NULL where the host has no lane left. */
Raw *raw_try_open(void);
Frame *frame_new(Raw *raw, const Spec *spec);
/* Sends it, and returns the answer. */
struct reply raw_offer(const Raw *raw, const Frame *frame);
/* The same, waiting while the host is busy. */
struct reply raw_prepare(const Raw *raw, const Frame *frame);
/* Sends START or STOP, and returns the answer. */
struct reply raw_tell(const Raw *raw, const Frame *frame, enum frame_type type);
/* Prepares it, starts it whatever the answer, and reads its output to the end. */
Run *raw_run(const Raw *raw, const Frame *frame);

gboolean is_busy(const struct reply *reply);
/* Expects a refusal with a reason, and nothing from the probe. `what` is the thing to be refused. */
void expect_refused(const Run *run, const char *what);
