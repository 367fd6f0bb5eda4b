#include "raw.h"

#include "box/files.h"
#include "box/sandbox.h"
#include "model/error.h"

#include <errno.h>

static Raw *open_lane(GError **error)
{
	Raw *raw = g_new0(Raw, 1);

	return wire_open(&raw->wire, environ, &raw->offer, error) ? raw : NULL;
}

Raw *raw_open(void)
{
	GError *error = NULL;
	Raw *raw = open_lane(&error);

	require_no(error);
	return raw;
}

Raw *raw_try_open(void)
{
	GError *error = NULL;
	Raw *raw = open_lane(&error);

	if (!g_error_matches(error, JUDGE_ERROR, ERROR_BUSY))
		require_no(error);
	return raw;
}

Frame *frame_new(Raw *raw, const Spec *spec)
{
	GError *error = NULL;
	const Plan *plan = plan_new(spec, &raw->offer, &error);
	Frame *frame = g_new0(Frame, 1);

	require_no(error);
	require(plan->copies->len == 0, "the cage cannot mount a folder in %s; set TMPDIR to another",
	        g_get_tmp_dir());
	frame->request = plan->request;
	frame->request.header = (struct header){ PROTOCOL_VERSION, FRAME_PREPARE, ++raw->last_number };
	frame->size = sizeof frame->request;
	frame->run = run_new(spec);
	frame->fds[0] = frame->run->its_ends[0];
	frame->fds[1] = frame->fds[2] = frame->run->its_ends[1];
	memcpy(frame->fds + PROTOCOL_STREAMS, plan->folders, plan->folder_count * sizeof(int));
	frame->fd_count = PROTOCOL_STREAMS + plan->folder_count;
	return frame;
}

static struct reply exchange(const Raw *raw, const void *bytes, gsize size, const int *fds, guint fd_count)
{
	GError *error = NULL;
	struct reply reply = {};
	int scratch;

	expect(wire_send(&raw->wire, &(struct iovec){ (void *)bytes, size }, 1, fds, fd_count, &error) &&
	               wire_receive(&raw->wire, &reply, &scratch, &error),
	       "a frame got no answer: %s", error->message);
	return reply;
}

struct reply raw_offer(const Raw *raw, const Frame *frame)
{
	return exchange(raw, frame, frame->size, frame->fds, frame->fd_count);
}

gboolean is_busy(const struct reply *reply)
{
	return reply->header.type == FRAME_REFUSED && reply->status == EBUSY;
}

struct reply raw_prepare(const Raw *raw, const Frame *frame)
{
	Patience patience = {};

	for (;;) {
		struct reply reply = raw_offer(raw, frame);
		GError *cause = NULL;

		if (!is_busy(&reply))
			return reply;
		fail_refused(&cause, &reply);
		if (!patience_wait(&patience, cause, NULL))
			return reply;
	}
}

struct reply raw_tell(const Raw *raw, const Frame *frame, enum frame_type type)
{
	const struct header header = { PROTOCOL_VERSION, type, frame->request.header.run };

	return exchange(raw, &header, sizeof header, NULL, 0);
}

Run *raw_run(const Raw *raw, const Frame *frame)
{
	struct reply prepared = raw_prepare(raw, frame), ended;
	Run *run = frame->run;

	close_its_ends(run);
	close_fd(&run->input);
	ended = raw_tell(raw, frame, FRAME_START);
	if (ended.header.type == FRAME_REFUSED)
		run->refusal = g_strdup(prepared.header.type == FRAME_REFUSED ? prepared.reason : ended.reason);
	run->status = ended.status;
	await_text(run, NULL, patience_ms());
	return run;
}

void expect_refused(const Run *run, const char *what)
{
	expect(run->refusal != NULL && !said(run, "started"), "the cage accepted %s", what);
	expect(*run->refusal != '\0', "the cage gave no reason for refusing %s", what);
}
