#include "judge/table.h"

#include "box/files.h"
#include "judge/poller.h"
#include "judge/run.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#define DROPPED_MAX ((gint64)64 * 1024 * 1024)
#define SEAT_POLL_FDS (BOX_POLL_FDS + 1)

typedef struct {
	Spec *spec;
	Run run;
	int input_fd, output_fd; /* our copies of its ends of pipes, or -1 */
	cpu_set_t cpus;          /* empty unless it is pinned */
	gboolean hung_up;
	gint64 dropped;
} Seat;

struct Table {
	GArray *seats;
	Poller *poller;
};

static void seat_clear(gpointer pointer)
{
	Seat *seat = pointer;

	run_clear(&seat->run);
	spec_free(seat->spec);
	close_fd(&seat->input_fd);
	close_fd(&seat->output_fd);
}

static Seat *seat_at(const Table *table, guint seat)
{
	return &g_array_index(table->seats, Seat, seat);
}

Table *table_new(void)
{
	Table *table = g_new(Table, 1);

	table->seats = g_array_new(FALSE, FALSE, sizeof(Seat));
	g_array_set_clear_func(table->seats, seat_clear);
	table->poller = poller_new();
	return table;
}

void table_free(Table *table)
{
	poller_free(table->poller);
	g_array_unref(table->seats);
	g_free(table);
}

guint table_add(Table *table, Spec *spec)
{
	Seat seat = { .spec = spec, .input_fd = -1, .output_fd = -1 };

	g_array_append_val(table->seats, seat);
	return table->seats->len - 1;
}

gboolean table_pipe(int ends[2], GError **error)
{
	if (pipe2(ends, O_CLOEXEC) < 0)
		return fail_errno(error, "cannot make a pipe");
	/* Opening by name checks the pipe's mode against the run's own uid. */
	fchmod(ends[0], 0666);
	return TRUE;
}

gboolean table_join(Table *table, guint from, guint to, GError **error)
{
	Seat *writer = seat_at(table, from), *reader = seat_at(table, to);
	int ends[2];

	if (!table_pipe(ends, error))
		return FALSE;
	reader->input_fd = reader->spec->streams[STDIN_FILENO] = ends[0];
	writer->output_fd = writer->spec->streams[STDOUT_FILENO] = ends[1];
	return TRUE;
}

gboolean table_tap(Table *table, guint seat_number, int *write_fd, int *read_fd, GError **error)
{
	Seat *seat = seat_at(table, seat_number);
	int ends[2];

	if (!table_pipe(ends, error))
		return FALSE;
	seat->input_fd = seat->spec->streams[STDIN_FILENO] = ends[0];
	*write_fd = ends[1];
	if (!table_pipe(ends, error))
		return FALSE;
	*read_fd = ends[0];
	seat->output_fd = seat->spec->streams[STDOUT_FILENO] = ends[1];
	fcntl(*write_fd, F_SETFL, O_NONBLOCK);
	fcntl(*read_fd, F_SETFL, O_NONBLOCK);
	return TRUE;
}

void table_pin(Table *table, guint seat, const cpu_set_t *cpus)
{
	seat_at(table, seat)->cpus = *cpus;
}

/* A lane has the CPUs of the thread that takes it. */
static Lane *take_lane(const Seat *seat, GError **error)
{
	cpu_set_t before;
	gboolean pinned = CPU_COUNT(&seat->cpus) > 0 && sched_getaffinity(0, sizeof before, &before) == 0 &&
	                  sched_setaffinity(0, sizeof seat->cpus, &seat->cpus) == 0;
	Lane *lane = lane_take(error);

	if (pinned)
		sched_setaffinity(0, sizeof before, &before);
	return lane;
}

gboolean table_start(Table *table, GError **error)
{
	guint count = table->seats->len;
	g_autofree Lane **lanes = g_new(Lane *, count);
	g_autofree Spec **specs = g_new(Spec *, count);
	g_autofree Box **boxes = g_new0(Box *, count);

	for (guint i = 0; i < count; i++) {
		specs[i] = seat_at(table, i)->spec;
		lanes[i] = seat_at(table, i)->run.lane = take_lane(seat_at(table, i), error);
		if (lanes[i] == NULL)
			return FALSE;
	}
	if (!box_open_together(lanes, specs, boxes, count, error))
		return FALSE;
	for (guint i = 0; i < count; i++)
		seat_at(table, i)->run.box = boxes[i];
	for (guint i = 0; i < count; i++)
		if (!box_start(boxes[i], NULL, -1, error))
			return FALSE;
	return TRUE;
}

Box *table_box(const Table *table, guint seat)
{
	return seat_at(table, seat)->run.box;
}

static void drop_input(Seat *seat)
{
	char buffer[64 * 1024];
	ssize_t count = read(seat->input_fd, buffer, sizeof buffer);

	seat->dropped += MAX(count, 0);
	if (count == 0 || (count < 0 && errno != EAGAIN) || seat->dropped > DROPPED_MAX)
		close_fd(&seat->input_fd);
}

static void seat_poll_fds(const Seat *seat, GPollFD fds[SEAT_POLL_FDS])
{
	for (guint i = 0; i < SEAT_POLL_FDS; i++)
		fds[i] = (GPollFD){ .fd = -1, .events = G_IO_IN };
	if (!box_has_ended(seat->run.box))
		box_poll_fds(seat->run.box, fds);
	if (seat->hung_up)
		fds[BOX_POLL_FDS].fd = seat->input_fd;
}

static gboolean seat_step(Seat *seat, const GPollFD fds[SEAT_POLL_FDS], gboolean *ended, GError **error)
{
	Box *box = seat->run.box;

	if (fds[BOX_POLL_FDS].revents != 0)
		drop_input(seat);
	if (box_has_ended(box))
		return TRUE;
	if (!box_step(box, fds, error))
		return FALSE;
	*ended |= box_has_ended(box);
	return !box_has_ended(box) || run_check_started(seat->spec, box_usage(box), error);
}

static int milliseconds_until(gint64 deadline_us)
{
	return deadline_us == 0 ? -1 : (int)CLAMP((deadline_us - g_get_monotonic_time() + 999) / 1000, 0, G_MAXINT);
}

gboolean table_wait(Table *table, GPollFD *extra, guint extra_count, gint64 deadline_us, GError **error)
{
	gsize own_count = (gsize)table->seats->len * SEAT_POLL_FDS;
	GPollFD *fds = g_newa(GPollFD, own_count + extra_count);
	gboolean has_news = FALSE;

	do {
		for (guint i = 0; i < table->seats->len; i++)
			seat_poll_fds(seat_at(table, i), fds + (gsize)i * SEAT_POLL_FDS);
		for (guint i = 0; i < extra_count; i++)
			fds[own_count + i] = (GPollFD){ extra[i].fd, extra[i].events, 0 };
		if (!poller_wait(table->poller, fds, (guint)own_count + extra_count,
		                 milliseconds_until(deadline_us), error))
			return FALSE;
		for (guint i = 0; i < table->seats->len; i++)
			if (!seat_step(seat_at(table, i), fds + (gsize)i * SEAT_POLL_FDS, &has_news, error))
				return FALSE;
		for (guint i = 0; i < extra_count; i++) {
			extra[i].revents = fds[own_count + i].revents;
			has_news |= extra[i].revents != 0;
		}
	} while (!has_news && milliseconds_until(deadline_us) != 0);
	return TRUE;
}

void table_hang_up(Table *table, guint seat_number)
{
	Seat *seat = seat_at(table, seat_number);

	close_fd(&seat->output_fd);
	/* The writer may open the pipe for reading too, and take what a poll has promised us. */
	if (seat->input_fd >= 0)
		fcntl(seat->input_fd, F_SETFL, O_NONBLOCK);
	seat->hung_up = TRUE;
}

gint64 table_unread(const Table *table, guint seat_number)
{
	const Seat *seat = seat_at(table, seat_number);
	int waiting = 0;

	if (seat->input_fd >= 0)
		ioctl(seat->input_fd, FIONREAD, &waiting);
	return seat->dropped + waiting;
}
