/* Speaks raw frames to the installed cage: the order of frames, and what a careless caller can do to a lane. */
#include "config.h"
#include "protocol.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <setjmp.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cmocka.h>

typedef struct {
	int socket;
	GPid pid;
	struct hello hello;
} Lane;

static int start_lane(void **state)
{
	Lane *lane = *state = g_new0(Lane, 1);
	int pair[2];

	assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair), 0);
	assert_true(g_spawn_async_with_fds(NULL, (char *[]){ LIBEXEC_DIR "/cage", NULL }, NULL,
	                                   G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &lane->pid, pair[1], pair[1], -1,
	                                   NULL));
	close(pair[1]);
	lane->socket = pair[0];
	assert_int_equal(recv(lane->socket, &lane->hello, sizeof lane->hello, 0), sizeof lane->hello);
	return 0;
}

static int end_lane(void **state)
{
	g_autofree Lane *lane = *state;

	close(lane->socket);
	return waitpid(lane->pid, NULL, 0) != lane->pid;
}

static void send_frame(const Lane *lane, void *frame, size_t size, int fd, size_t copies)
{
	union {
		struct cmsghdr header;
		char space[CMSG_SPACE(64 * sizeof(int))];
	} control = { .header = { CMSG_LEN(copies * sizeof(int)), SOL_SOCKET, SCM_RIGHTS } };
	struct msghdr message = { .msg_iov = &(struct iovec){ frame, size },
		                  .msg_iovlen = 1,
		                  .msg_control = &control,
		                  .msg_controllen = copies ? CMSG_SPACE(copies * sizeof(int)) : 0 };

	for (size_t i = 0; i < copies; i++)
		memcpy(CMSG_DATA(&control.header) + i * sizeof fd, &fd, sizeof fd);
	assert_int_equal(sendmsg(lane->socket, &message, 0), size);
}

static void tell(const Lane *lane, enum frame_type type, uint64_t run)
{
	send_frame(lane, &(struct header){ PROTOCOL_VERSION, type, run }, sizeof(struct header), -1, 0);
}

static struct reply hear(const Lane *lane, enum frame_type type, uint64_t run)
{
	struct reply reply;

	assert_int_equal(recv(lane->socket, &reply, sizeof reply, 0), sizeof reply);
	if (reply.header.type != type || reply.header.run != run)
		fail_msg("frame %u of run %" G_GUINT64_FORMAT ": %s", reply.header.type, reply.header.run,
		         reply.reason);
	return reply;
}

static struct request shell_request(uint64_t run, const char *script)
{
	struct request request = {
		.header = { PROTOCOL_VERSION, FRAME_PREPARE, run },
		.limits = { 20000, 60000, 65536, 8192, 1 << 20, 1024, 1024, 64, 16, 64 },
		.argument_count = 3,
	};

	request.strings_size =
		1 + g_snprintf(request.strings, sizeof request.strings, "/%c/bin/sh%c-c%c%s", 0, 0, 0, script);
	return request;
}

/* Returns the end to read of a pipe that is all three streams. */
static int offer(const Lane *lane, struct request request, size_t size, size_t streams)
{
	int ends[2];

	assert_true(g_unix_open_pipe(ends, FD_CLOEXEC, NULL));
	send_frame(lane, &request, size, ends[1], streams);
	close(ends[1]);
	return ends[0];
}

static int prepare(const Lane *lane, uint64_t run, const char *script)
{
	int output = offer(lane, shell_request(run, script), sizeof(struct request), 3);

	hear(lane, FRAME_READY, run);
	return output;
}

static void assert_closed_after(int output, const char *expected)
{
	char text[64] = "";

	if (*expected != '\0')
		assert_true(read(output, text, sizeof text - 1) > 0);
	assert_string_equal(text, expected);
	assert_int_equal(read(output, text, 1), 0);
	close(output);
}

static void assert_lane_works(const Lane *lane)
{
	int output = prepare(lane, 99, "echo ran");

	tell(lane, FRAME_START, 99);
	struct reply reply = hear(lane, FRAME_ENDED, 99);
	assert_int_equal(reply.end, END_EXIT);
	assert_int_equal(reply.cgroup_version, lane->hello.cgroup_version);
	assert_closed_after(output, "ran\n");
}

static void test_malformed_frames_run_nothing_and_keep_no_descriptor(void **state)
{
	static const struct {
		size_t size, streams;
		uint64_t refused_run;
	} cases[] = {
		{ 1, 3, 0 },
		{ sizeof(struct header), 3, 0 },
		{ sizeof(struct request) - 1, 3, 0 },
		{ sizeof(struct request), 0, 1 },
		{ sizeof(struct request), 4, 1 },
		{ sizeof(struct request), PROTOCOL_FDS + 1, 0 },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		int output = offer(*state, shell_request(1, "echo ran"), cases[i].size, cases[i].streams);

		assert_true(*hear(*state, FRAME_REFUSED, cases[i].refused_run).reason != '\0');
		assert_closed_after(output, "");
	}
	assert_lane_works(*state);
}

static void test_frames_out_of_order_are_refused(void **state)
{
	int first = prepare(*state, 1, "exec sleep 50"), second = prepare(*state, 2, "echo ran");

	close(offer(*state, shell_request(2, ":"), sizeof(struct request), 3));
	hear(*state, FRAME_REFUSED, 0);
	close(offer(*state, shell_request(3, ":"), sizeof(struct request), 3));
	hear(*state, FRAME_REFUSED, 3);
	tell(*state, FRAME_START, 1);
	for (uint64_t run = 1; run <= 3; run++) {
		tell(*state, FRAME_START, run);
		hear(*state, FRAME_REFUSED, 0);
	}
	tell(*state, FRAME_ENDED, 1);
	hear(*state, FRAME_REFUSED, 0);
	for (uint64_t run = 1; run <= 2; run++) {
		tell(*state, FRAME_STOP, run);
		assert_int_equal(hear(*state, FRAME_ENDED, run).end, END_STOPPED);
	}
	tell(*state, FRAME_STOP, 1);
	assert_closed_after(first, "");
	assert_closed_after(second, "");
	assert_lane_works(*state);
}

static void test_a_run_cannot_signal_the_one_prepared_beside_it(void **state)
{
	int first = prepare(*state, 1, "kill -9 -1; kill -9 0"), second = prepare(*state, 2, "echo ran");

	tell(*state, FRAME_START, 1);
	assert_int_equal(hear(*state, FRAME_ENDED, 1).end, END_SIGNAL);
	tell(*state, FRAME_START, 2);
	assert_int_equal(hear(*state, FRAME_ENDED, 2).end, END_EXIT);
	close(first);
	assert_closed_after(second, "ran\n");
}

static void test_a_failed_set_up_is_a_refusal_and_the_lane_goes_on(void **state)
{
	struct request request = shell_request(1, "echo ran");

	request.limits[LIMIT_MEMORY_KB] = 1;
	int output = offer(*state, request, sizeof request, 3);
	hear(*state, FRAME_REFUSED, 1);
	assert_closed_after(output, "");
	assert_lane_works(*state);
}

static void test_a_caller_that_never_reads_loses_its_lane_and_its_run(void **state)
{
	const Lane *lane = *state;
	int output = prepare(lane, 1, "exec sleep 50");
	struct pollfd closed = { output, POLLIN, 0 };

	tell(lane, FRAME_START, 1);
	for (int i = 0; i < 100000 && send(lane->socket, "?", 1, MSG_NOSIGNAL) == 1; i++)
		continue;
	assert_int_equal(poll(&closed, 1, 30000), 1);
	assert_closed_after(output, "");
}

int main(void)
{
#define WITH_LANE(test) cmocka_unit_test_setup_teardown(test, start_lane, end_lane)
	const struct CMUnitTest tests[] = {
		WITH_LANE(test_malformed_frames_run_nothing_and_keep_no_descriptor),
		WITH_LANE(test_frames_out_of_order_are_refused),
		WITH_LANE(test_a_run_cannot_signal_the_one_prepared_beside_it),
		WITH_LANE(test_a_failed_set_up_is_a_refusal_and_the_lane_goes_on),
		WITH_LANE(test_a_caller_that_never_reads_loses_its_lane_and_its_run),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
