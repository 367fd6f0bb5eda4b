/* The lane's loop: frames from the caller go to its two runs, and their reports go back. */
#include "cage.h"

#include <poll.h>
#include <sys/signalfd.h>

#define WATCH(fd) ((struct pollfd){ fd, POLLIN, 0 })

static struct lane *lane;
static struct slot {
	enum { FREE, PREPARING, READY, RUNNING } state;
	uint64_t run, limits[LIMIT_COUNT];
	uint32_t profile;
	int channel, init; /* a socket; a pidfd */
} slots[2];

static void send_reply(const struct slot *slot, struct reply *reply, int fd)
{
	reply->header.run = slot->run;
	reply->profile = slot->profile;
	reply->cgroup_version = lane->policy.offer.cgroup_version;
	frame_send(reply, sizeof *reply, fd);
}

/* Init finishes exiting only when its namespace is empty. If it has exited already, the signal fails. */
static void kill_run(const struct slot *slot)
{
	if (pidfd_send_signal(slot->init, SIGKILL, NULL, 0) == 0)
		TEMP_FAILURE_RETRY(poll(&WATCH(slot->init), 1, -1));
}

static void free_slot(struct slot *slot)
{
	close(slot->channel);
	close(slot->init);
	*slot = (struct slot){ .state = FREE };
	if (!cgroup_remove(lane, slot != slots))
		must(-1, "remove a run's cgroup");
	lease_reserve(lane, slots[0].limits, slots[1].limits);
}

/* On every exit. Our children inherit the handler, and have nothing to clear. */
static void clear_away(void)
{
	if (report_fd != STDOUT_FILENO)
		return;
	for (int i = 0; i < 2; i++) {
		if (slots[i].state != FREE)
			kill_run(&slots[i]);
		cgroup_remove(lane, i);
	}
	wait(NULL); /* with SIGCHLD ignored, this returns when no child is left */
}

static void prepare(struct plan *plan)
{
	const struct request *request = &plan->request;
	struct slot *slot = &slots[slots[0].state != FREE], *other = &slots[slot == slots];
	const char *refusal = slot->state != FREE ? "the lane is full" : request_refusal(plan, &lane->policy);
	uint64_t network = request->profile == PROFILE_MPI ? CLONE_NEWNET : 0;
	int channel[2];

	if (refusal != NULL || (refusal = descriptors_refusal(plan, lane->caller)) != NULL) {
		frame_refuse(request->header.run, 0, refusal);
	} else if (!lease_reserve(lane, request->limits, other->limits)) {
		frame_refuse(request->header.run, EBUSY, "other runs hold the policy's totals");
	} else {
		must(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel), "make a channel");
		*slot = (struct slot){ PREPARING, request->header.run, { 0 }, request->profile, channel[0], -1 };
		memcpy(slot->limits, request->limits, sizeof slot->limits);
		if (spawn(CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS | network, -1, &slot->init) == 0) {
			report_fd = channel[1];
			close(channel[0]); /* so that READY fails if the keeper is already dead */
			init_main(lane, plan, slot != slots);
		}
		close(channel[1]);
	}
}

static void stop(struct slot *slot)
{
	if (slot->state == RUNNING) {
		(void)pidfd_send_signal(slot->init, SIGNAL_STOP, NULL, 0); /* a dead init shows on its channel */
		return;
	}
	kill_run(slot);
	send_reply(slot, &(struct reply){ .header.type = FRAME_ENDED, .end = END_STOPPED }, -1);
	free_slot(slot);
}

static void hear_caller(void)
{
	static struct plan plan;
	const struct header *header = &plan.request.header;
	size_t size = frame_receive(STDIN_FILENO, &plan.request, sizeof plan.request, plan.fds, &plan.fd_count);
	struct slot *slot = &slots[slots[1].run == header->run], *other = &slots[slot == slots];
	bool is_bare = size == sizeof *header && plan.fd_count == 0, is_open = slot->run == header->run;

	if (size == 0)
		exit(0);
	if (size < sizeof *header || header->version != PROTOCOL_VERSION || header->run == 0) {
		frame_refuse(0, 0, "not a frame of this protocol version");
	} else if (header->type == FRAME_PREPARE && size == sizeof plan.request && !is_open) {
		prepare(&plan);
	} else if (header->type == FRAME_START && is_bare && is_open && slot->state == READY &&
	           other->state != RUNNING) {
		slot->state = RUNNING;
		(void)pidfd_send_signal(slot->init, SIGNAL_START, NULL, 0);
	} else if (header->type != FRAME_STOP || !is_bare) {
		frame_refuse(0, 0, "a frame of the wrong type or size, or out of order");
	} else if (is_open) {
		stop(slot);
	}
	for (size_t i = 0; i < plan.fd_count; i++)
		close(plan.fds[i]);
}

static void hear_run(struct slot *slot)
{
	struct reply reply = { .header = { .type = FRAME_REFUSED }, .reason = "the run's init died" };
	int fds[PROTOCOL_FDS];
	size_t fd_count;

	frame_receive(slot->channel, &reply, sizeof reply, fds, &fd_count);
	if (reply.header.type == FRAME_REFUSED)
		kill_run(slot);
	/* The caller hears first, and the tearing down comes after. */
	send_reply(slot, &reply, fd_count > 0 ? fds[0] : -1);
	if (fd_count > 0)
		close(fds[0]);
	if (reply.header.type == FRAME_READY)
		slot->state = READY;
	else
		free_slot(slot);
}

void keeper_main(struct lane *own_lane, int caller_pidfd)
{
	sigset_t endings;

	lane = own_lane;
	sigemptyset(&endings);
	sigaddset(&endings, SIGTERM);
	sigaddset(&endings, SIGINT);
	int signals = must(signalfd(-1, &endings, SFD_CLOEXEC), "watch signals");
	if (signal(SIGCHLD, SIG_IGN) == SIG_ERR || atexit(clear_away) != 0)
		die("cannot arrange the clearing up");
	for (;;) {
		struct pollfd watched[] = { [2] = WATCH(STDIN_FILENO), WATCH(signals), WATCH(caller_pidfd) };

		for (int i = 0; i < 2; i++)
			watched[i] = WATCH(slots[i].state == FREE ? -1 : slots[i].channel);
		must(TEMP_FAILURE_RETRY(poll(watched, COUNT(watched), -1)), "wait for frames");
		if (watched[3].revents != 0 || watched[4].revents != 0)
			exit(0);
		for (int i = 0; i < 2; i++)
			if (watched[i].revents != 0)
				hear_run(&slots[i]);
		if (watched[2].revents != 0)
			hear_caller();
	}
}
