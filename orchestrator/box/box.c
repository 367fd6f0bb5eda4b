#include "box/box.h"

#include "box/drain.h"
#include "box/sandbox.h"
#include "box/tree.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { POLL_CAGE, POLL_OUTPUT, POLL_ERRORS };

struct Box {
	Cage *cage;
	Lane *own_lane;
	Plan *plan; /* until the start */
	TreeSize room;
	gboolean repeats, stopping, ended;
	Drain output, errors;
	Usage usage;
};

static Box *box_new(Lane *lane, const Spec *spec, GError **error)
{
	Plan *plan = plan_new(spec, lane_offer(lane), error);
	Box *box;

	if (plan == NULL)
		return NULL;
	box = g_new0(Box, 1);
	box->cage = lane_cage(lane);
	box->plan = plan;
	box->room.bytes = (gint64)plan->request.limits[LIMIT_SCRATCH_KB] * 1024;
	box->room.files = (gint64)plan->request.limits[LIMIT_SCRATCH_FILES];
	box->repeats = spec->repeats && spec->streams[0] < 0 && spec->streams[1] < 0 && spec->streams[2] < 0;
	box->output =
		(Drain){ .pipe = -1, .destination = -1, .cap = (gint64)plan->request.limits[LIMIT_FILE_KB] * 1024 };
	box->errors = (Drain){ .pipe = -1, .destination = -1, .cap = BOX_ERRORS_MAX, .cuts = TRUE };
	return box;
}

void box_free(Box *box)
{
	if (box == NULL)
		return;
	cage_drop_current(box->cage);
	lane_release(box->own_lane);
	g_clear_pointer(&box->plan, plan_free);
	drain_clear(&box->output);
	drain_clear(&box->errors);
	g_free(box);
}

static gboolean try_to_open(Lane *const *lanes, Spec *const *specs, Box **boxes, guint count, GError **error)
{
	for (guint i = 0; i < count; i++) {
		if (lane_cage(lanes[i])->current != NULL)
			return fail_with(error, ERROR_HOST, "a lane was given a second box");
		boxes[i] = box_new(lanes[i], specs[i], error);
		if (boxes[i] == NULL || !cage_prepare(boxes[i]->cage, boxes[i]->plan, specs[i]->streams, error))
			return FALSE;
	}
	for (guint i = 0; i < count; i++)
		if (!cage_await_ready(boxes[i]->cage, error))
			return FALSE;
	for (guint i = 0; i < count; i++)
		if (!plan_fill(boxes[i]->plan, boxes[i]->cage->current->scratch, error))
			return FALSE;
	return TRUE;
}

/* Nothing is held during a pause, so callers cannot wait for each other in a ring. */
gboolean box_open_together(Lane *const *lanes, Spec *const *specs, Box **boxes, guint count, GError **error)
{
	Patience patience = {};

	memset(boxes, 0, count * sizeof *boxes);
	for (;;) {
		GError *cause = NULL;

		if (try_to_open(lanes, specs, boxes, count, &cause))
			return TRUE;
		for (guint i = 0; i < count; i++)
			g_clear_pointer(&boxes[i], box_free);
		lanes_drop_spares();
		if (!patience_wait(&patience, cause, error))
			return FALSE;
	}
}

Box *box_open(Lane *lane, const Spec *spec, GError **error)
{
	Box *box;

	return box_open_together(&lane, (Spec *[]){ (Spec *)spec }, &box, 1, error) ? box : NULL;
}

static gboolean write_input(int fd, const Data *input, GError **error)
{
	auto_fd int from = -1;

	if (input->path == NULL)
		return file_write_all(fd, g_bytes_get_data(input->bytes, NULL), g_bytes_get_size(input->bytes),
		                      error);
	from = data_open(input, error);
	return from >= 0 && file_copy(from, fd, error);
}

/*
 * We write the pages and hold them until the run is over, so that neither their memory nor the time to free them
 * is charged to it. The file itself would show the run its path and its locks.
 */
static gboolean seal_input(int fd, const Data *input, GError **error)
{
	if (input != NULL && data_is_set(input)) {
		if (!write_input(fd, input, error))
			return FALSE;
		lseek(fd, 0, SEEK_SET);
	}
	return fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) == 0 ||
	       fail_errno(error, "cannot seal the input");
}

gboolean box_start(Box *box, const Data *input, int output_fd, GError **error)
{
	Sandbox *sandbox = box->cage->current;

	if (sandbox->streams[0] >= 0 && !seal_input(sandbox->streams[0], input, error))
		return FALSE;
	if (!cage_tell(box->cage, sandbox, FRAME_START, error))
		return FALSE;
	box->output.pipe = sandbox->streams[1];
	box->output.destination = output_fd;
	box->errors.pipe = sandbox->streams[2];
	if (box->repeats)
		cage_prepare_spare(box->cage, g_steal_pointer(&box->plan));
	return TRUE;
}

void box_stop(Box *box)
{
	if (!box->stopping && !box->ended)
		cage_tell(box->cage, box->cage->current, FRAME_STOP, NULL);
	box->stopping = TRUE;
}

void box_poll_fds(const Box *box, GPollFD fds[BOX_POLL_FDS])
{
	fds[POLL_CAGE] = (GPollFD){ .fd = box->ended ? -1 : box->cage->wire.socket, .events = G_IO_IN };
	fds[POLL_OUTPUT] = (GPollFD){ .fd = box->output.pipe, .events = G_IO_IN };
	fds[POLL_ERRORS] = (GPollFD){ .fd = box->errors.pipe, .events = G_IO_IN };
}

static Usage usage_from(const struct reply *reply)
{
	static const Ending endings[] = {
		[END_EXIT] = ENDED_BY_EXIT,      [END_SIGNAL] = ENDED_BY_SIGNAL,  [END_CPU] = ENDED_BY_CPU,
		[END_WALL] = ENDED_BY_WALL,      [END_MEMORY] = ENDED_BY_MEMORY,  [END_OUTPUT] = ENDED_BY_OUTPUT,
		[END_STOPPED] = ENDED_BY_CALLER, [END_NO_EXEC] = ENDED_UNSTARTED,
	};
	Usage usage = { .ending = endings[reply->end],
		        .cpu_us = (gint64)reply->cpu_us,
		        .system_us = (gint64)reply->system_us,
		        .wall_us = (gint64)reply->wall_us,
		        .queued_us = (gint64)reply->queued_us,
		        .memory_kb = (gint64)reply->peak_kb,
		        .ended_at_us = (gint64)reply->ended_at_us };

	if (reply->end == END_NO_EXEC)
		usage.exit_code = reply->status;
	else if (WIFSIGNALED(reply->status))
		usage.signal = WTERMSIG(reply->status);
	else
		usage.exit_code = WEXITSTATUS(reply->status);
	return usage;
}

static gboolean finish(Box *box, GError **error)
{
	const struct reply *reply = &box->cage->current->reply;

	box->ended = TRUE;
	if (reply->header.type != FRAME_ENDED)
		return fail_refused(error, reply);
	if (!drain_rest(&box->output, error) || !drain_rest(&box->errors, error))
		return FALSE;
	box->usage = usage_from(reply);
	if (drain_overflowed(&box->output))
		box->usage.ending = ENDED_BY_OUTPUT;
	return TRUE;
}

static gboolean step_drain(Drain *drain, const GPollFD *polled, GError **error)
{
	return polled->revents == 0 || drain_some(drain, error);
}

gboolean box_step(Box *box, const GPollFD fds[BOX_POLL_FDS], GError **error)
{
	if (box->ended)
		return TRUE;
	if (fds[POLL_CAGE].revents != 0 && !cage_receive(box->cage, error))
		return FALSE;
	if (box->cage->current->state == SANDBOX_CLOSED)
		return finish(box, error);
	if (!step_drain(&box->output, &fds[POLL_OUTPUT], error) ||
	    !step_drain(&box->errors, &fds[POLL_ERRORS], error))
		return FALSE;
	if (drain_overflowed(&box->output))
		box_stop(box);
	return TRUE;
}

gboolean box_wait(Box *box, int cancel_fd, GError **error)
{
	while (!box->ended) {
		GPollFD fds[BOX_POLL_FDS + 1];

		box_poll_fds(box, fds);
		fds[BOX_POLL_FDS] = (GPollFD){ .fd = box->stopping ? -1 : cancel_fd, .events = G_IO_IN };
		if (TEMP_FAILURE_RETRY(g_poll(fds, G_N_ELEMENTS(fds), -1)) < 0)
			return fail_errno(error, "cannot wait for the cage");
		if (!box_step(box, fds, error))
			return FALSE;
		if (fds[BOX_POLL_FDS].revents != 0)
			box_stop(box);
	}
	return TRUE;
}

Box *box_run(const Spec *spec, const Data *input, GError **error)
{
	g_autoptr(Lane) lane = lane_take(error);
	g_autoptr(Box) box = lane != NULL ? box_open(lane, spec, error) : NULL;

	if (box == NULL)
		return NULL;
	box->own_lane = g_steal_pointer(&lane);
	box->repeats = FALSE;
	if (!box_start(box, input, -1, error) || !box_wait(box, -1, error))
		return NULL;
	return g_steal_pointer(&box);
}

gboolean box_has_ended(const Box *box)
{
	return box->ended;
}

const Usage *box_usage(const Box *box)
{
	return &box->usage;
}

GBytes *box_output(Box *box)
{
	return drain_bytes(&box->output);
}

GBytes *box_errors(Box *box)
{
	return drain_bytes(&box->errors);
}

static const char *in_scratch(const char *path)
{
	return path + strspn(path, "/");
}

/* Anything of that name counts, so that reading it then says what is wrong with it. */
gboolean box_has_file(const Box *box, const char *path)
{
	g_autofree char *parent = g_path_get_dirname(in_scratch(path));
	g_autofree char *name = g_path_get_basename(path);
	auto_fd int folder = tree_open_out(box->cage->current->scratch, parent, NULL);
	struct stat status;

	return folder >= 0 && fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

int box_open_file(const Box *box, const char *path, GError **error)
{
	auto_fd int fd = tree_open_out(box->cage->current->scratch, in_scratch(path), error);
	struct stat status;

	if (fd < 0)
		return -1;
	if (fstat(fd, &status) < 0 || !S_ISREG(status.st_mode))
		fail_with(error, ERROR_CONTENT, "%s: not a regular file", path);
	else if (status.st_size > box->room.bytes)
		fail_with(error, ERROR_CONTENT, "%s: larger than the space that the run had", path);
	else
		return g_steal_fd(&fd);
	return -1;
}

GBytes *box_read_file(const Box *box, const char *path, gsize most, GError **error)
{
	auto_fd int fd = box_open_file(box, path, error);

	return fd >= 0 ? file_read(fd, 0, most, error) : NULL;
}

gboolean box_copy_out(const Box *box, const char *path, const char *host_path, GError **error)
{
	return tree_copy_out(box->cage->current->scratch, in_scratch(path), host_path, box->room, error);
}
