#include "box/sandbox.h"

#include "box/files.h"
#include "model/error.h"

#include <fcntl.h>
#include <sys/stat.h>

#define PATIENCE_MINUTES 10
#define LONGEST_PAUSE_US 50000

static const int own_streams[PROTOCOL_STREAMS] = { -1, -1, -1 };

static void sandbox_free(Sandbox *sandbox)
{
	close_fd(&sandbox->scratch);
	for (guint i = 0; i < PROTOCOL_STREAMS; i++)
		close_fd(&sandbox->streams[i]);
	g_free(sandbox);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

/* The mode lets the run, which has another uid, open its end again as /dev/stdout. */
static gboolean make_pipe(int *ours, int *theirs, GError **error)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) < 0)
		return fail_errno(error, "cannot make a pipe");
	*ours = ends[0];
	*theirs = ends[1];
	if (fchmod(ends[0], 0666) < 0 || fcntl(ends[0], F_SETFL, O_NONBLOCK) < 0)
		return fail_errno(error, "cannot set up a pipe");
	return TRUE;
}

static gboolean send_request(Cage *cage, const Sandbox *sandbox, const Plan *plan, int *fds, GError **error)
{
	struct header header = { PROTOCOL_VERSION, FRAME_PREPARE, sandbox->number };
	const struct iovec parts[] = { { &header, sizeof header },
		                       { (char *)&plan->request + sizeof header,
		                         sizeof plan->request - sizeof header } };

	memcpy(fds + PROTOCOL_STREAMS, plan->folders, plan->folder_count * sizeof *fds);
	return wire_send(&cage->wire, parts, G_N_ELEMENTS(parts), fds, PROTOCOL_STREAMS + plan->folder_count,
	                 error);
}

static Sandbox *sandbox_new(Cage *cage, const Plan *plan, const int *streams, GError **error)
{
	g_autoptr(Sandbox) sandbox = g_new(Sandbox, 1);
	auto_fd int output = -1;
	auto_fd int errors = -1;
	int fds[PROTOCOL_FDS];

	*sandbox = (Sandbox){ .number = ++cage->last_number, .scratch = -1, .streams = { -1, -1, -1 } };
	if ((streams[0] < 0 && (sandbox->streams[0] = memory_file_new(error)) < 0) ||
	    (streams[1] < 0 && !plan->merge_errors && !make_pipe(&sandbox->streams[1], &output, error)) ||
	    (streams[2] < 0 && !make_pipe(&sandbox->streams[2], &errors, error)))
		return NULL;
	fds[0] = MAX(streams[0], sandbox->streams[0]);
	fds[2] = MAX(streams[2], errors);
	fds[1] = plan->merge_errors ? fds[2] : MAX(streams[1], output);
	return send_request(cage, sandbox, plan, fds, error) ? g_steal_pointer(&sandbox) : NULL;
}

static Sandbox *find_sandbox(const Cage *cage, guint64 number)
{
	if (cage->current != NULL && cage->current->number == number)
		return cage->current;
	return cage->spare != NULL && cage->spare->number == number ? cage->spare : NULL;
}

gboolean cage_receive(Cage *cage, GError **error)
{
	struct reply reply;
	auto_fd int scratch = -1;
	Sandbox *sandbox;

	if (!wire_receive(&cage->wire, &reply, &scratch, error)) {
		cage->broken = TRUE;
		return FALSE;
	}
	sandbox = find_sandbox(cage, reply.header.run);
	if (sandbox == NULL) {
		cage->broken = TRUE;
		return fail_refused(error, &reply);
	}
	if (reply.header.type == FRAME_READY) {
		sandbox->state = SANDBOX_READY;
		sandbox->scratch = g_steal_fd(&scratch);
	} else {
		sandbox->state = SANDBOX_CLOSED;
		sandbox->reply = reply;
	}
	return TRUE;
}

gboolean cage_tell(Cage *cage, const Sandbox *sandbox, enum frame_type type, GError **error)
{
	struct header header = { PROTOCOL_VERSION, type, sandbox->number };

	if (wire_send(&cage->wire, &(struct iovec){ &header, sizeof header }, 1, NULL, 0, error))
		return TRUE;
	cage->broken = TRUE;
	return FALSE;
}

static void drop(Cage *cage, Sandbox **slot)
{
	if (*slot == NULL)
		return;
	if ((*slot)->state != SANDBOX_CLOSED)
		cage_tell(cage, *slot, FRAME_STOP, NULL);
	while ((*slot)->state != SANDBOX_CLOSED && !cage->broken)
		cage_receive(cage, NULL);
	g_clear_pointer(slot, sandbox_free);
}

void cage_drop_current(Cage *cage)
{
	drop(cage, &cage->current);
}

void cage_drop_spare(Cage *cage)
{
	drop(cage, &cage->spare);
	g_clear_pointer(&cage->spare_plan, plan_free);
}

static gboolean spare_fits(Cage *cage, const Plan *plan, const int *streams)
{
	if (cage->spare == NULL || memcmp(streams, own_streams, sizeof own_streams) != 0 ||
	    !plan_equal(plan, cage->spare_plan))
		return FALSE;
	while (cage->spare->state == SANDBOX_ASKED && !cage->broken)
		cage_receive(cage, NULL);
	return cage->spare->state == SANDBOX_READY;
}

gboolean cage_prepare(Cage *cage, const Plan *plan, const int *streams, GError **error)
{
	if (spare_fits(cage, plan, streams))
		cage->current = g_steal_pointer(&cage->spare);
	cage_drop_spare(cage);
	if (cage->broken)
		return fail_with(error, ERROR_HOST, "the cage ended unexpectedly");
	if (cage->current == NULL)
		cage->current = sandbox_new(cage, plan, streams, error);
	return cage->current != NULL;
}

gboolean cage_await_ready(Cage *cage, GError **error)
{
	while (cage->current->state == SANDBOX_ASKED)
		if (!cage_receive(cage, error))
			return FALSE;
	return cage->current->state == SANDBOX_READY || fail_refused(error, &cage->current->reply);
}

void cage_prepare_spare(Cage *cage, Plan *plan)
{
	cage->spare_plan = plan;
	cage->spare = sandbox_new(cage, plan, own_streams, NULL);
}

gboolean patience_wait(Patience *patience, GError *cause, GError **error)
{
	gint64 now = g_get_monotonic_time();

	if (patience->deadline_us == 0)
		*patience = (Patience){ now + PATIENCE_MINUTES * G_TIME_SPAN_MINUTE, 500 };
	if (!g_error_matches(cause, JUDGE_ERROR, ERROR_BUSY) || now > patience->deadline_us) {
		g_propagate_error(error, cause);
		return FALSE;
	}
	g_error_free(cause);
	patience->pause_us = MIN(2 * patience->pause_us, LONGEST_PAUSE_US);
	/* Random, so that two callers who each got half of what they need do not meet again. */
	g_usleep(g_random_int_range(0, (gint32)patience->pause_us));
	return TRUE;
}
