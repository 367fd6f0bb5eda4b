/* What the cage keeps to, whatever its caller sends or leaves lying about. */
#include "box/files.h"
#include "canary.h"
#include "cli/host.h"
#include "cli/policy.h"
#include "raw.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>

#define MOST_LANES 32

static const char *const limit_names[] = { LIMIT_NAMES };

static void control_sound_frame(Raw *raw)
{
	const Run *run = raw_run(raw, frame_new(raw, probe("nothing", NULL)));

	control(said(run, "started"), "a sound request did not run: %s", run->refusal);
}

static void check_policy(void)
{
	static const char *const places[] = { "cage.ini", "cagejudge/cage.ini", "etc/cagejudge/cage.ini",
		                              ".config/cagejudge/cage.ini" };
	static const char *const variables[] = { "CAGE_POLICY",    "CAGEJUDGE_POLICY", "POLICY_DIR",
		                                 "SYSCONFDIR",     "PREFIX",           "HOME",
		                                 "XDG_CONFIG_HOME" };
	const char *folder = private_folder(), *policy = host_read(POLICY_FILE),
		   *weak = host_untrusted_part(POLICY_FILE);
	struct stat cage;
	Raw *plain, *tempted;

	expect(weak == NULL, "somebody other than root can change %s", weak);
	must(stat(CAGE_PROGRAM, &cage), "examine the cage");
	expect((cage.st_mode & (S_IXOTH | S_IWOTH | S_IWGRP)) == 0,
	       "the cage has mode %o, so it is not for its group alone", cage.st_mode & 07777);
	require(policy != NULL, "cannot read " POLICY_FILE);
	plain = raw_open();
	policy = g_strdup_printf("%s\n[run]\ncpu_ms = %s\n", policy,
	                         decimal((gint64)plain->offer.ceilings[LIMIT_CPU_MS] + 1));
	for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
		put_file(folder, places[i], policy, 0644);
	for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
		g_setenv(variables[i],
		         g_str_has_suffix(variables[i], "POLICY") ? g_strconcat(folder, "/cage.ini", NULL) : folder,
		         TRUE);
	must(chdir(folder), "enter a folder");
	tempted = raw_open();
	expect(memcmp(plain->offer.ceilings, tempted->offer.ceilings, sizeof plain->offer.ceilings) == 0,
	       "a planted policy changed the ceilings");
	control_sound_frame(tempted);
	pass("the policy is root's, and planted ones changed nothing");
}

static void lower_soft_limit(int resource, rlim_t value)
{
	struct rlimit limit;

	must(getrlimit(resource, &limit), "read a limit");
	limit.rlim_cur = MIN(limit.rlim_max, value);
	must(setrlimit(resource, &limit), "lower a limit");
}

static void take_odd_settings(void)
{
	sigset_t blocked;

	g_setenv("CANARY", token_new(), TRUE);
	umask(0007);
	signal(SIGXFSZ, SIG_IGN);
	sigemptyset(&blocked);
	sigaddset(&blocked, SIGUSR1);
	sigprocmask(SIG_BLOCK, &blocked, NULL);
	lower_soft_limit(RLIMIT_CPU, 1234);
	lower_soft_limit(RLIMIT_NOFILE, 123);
	lower_soft_limit(RLIMIT_STACK, 1234 * 4096);
	lower_soft_limit(RLIMIT_DATA, 1234567890);
	must(setpriority(PRIO_PROCESS, 0, MIN(getpriority(PRIO_PROCESS, 0) + 1, 19)), "lower the priority");
	must(prctl(PR_SET_TIMERSLACK, 123456UL), "loosen the timers");
	fcntl(STDERR_FILENO, F_SETFD, FD_CLOEXEC);
}

static const char *state_of_a_run(Raw *raw)
{
	Run *run = raw_run(raw, frame_new(raw, probe("state", NULL)));

	require_text(run, "started");
	return run->said->str;
}

static gboolean reaches_end(int pipe, int timeout_ms)
{
	return poll(&(struct pollfd){ pipe, POLLIN, 0 }, 1, timeout_ms) == 1;
}

static void check_inherited_state(void)
{
	GStrv before = g_strsplit(state_of_a_run(raw_open()), "\n", -1), after;
	int stray[2], bare_stray[2];
	Raw *raw;

	take_odd_settings();
	must(pipe(stray), "make a pipe");
	raw = raw_open();
	close(stray[1]);
	expect(reaches_end(stray[0], patience_ms() / 10), "the cage kept a stray descriptor of its caller's");
	after = g_strsplit(state_of_a_run(raw), "\n", -1);
	for (guint i = 0; before[i] != NULL && after[i] != NULL; i++)
		expect(g_str_equal(before[i], after[i]), "a caller's odd settings turned a run's '%s' into '%s'",
		       before[i], after[i]);

	must(pipe(bare_stray), "make a pipe");
	start_bare(probe("wait", NULL));
	close(bare_stray[1]);
	control(!reaches_end(bare_stray[0], 0), "a bare probe did not inherit the pipe");
	const Run *bare = run_bare(probe("state", NULL));
	control(said(bare, "umask 7\n") && said(bare, "CANARY=") && said(bare, " 123\n") &&
	                said(bare, "slack 123456\n"),
	        "a bare probe did not inherit the settings");
	pass("environment, umask, signals, limits, priority, timer slack and a stray pipe did not reach the run");
}

/* Returns what is now wrong with the frame, or NULL past the last way. */
static const char *spoil(Frame *frame, guint way)
{
	struct request *request = &frame->request;

	switch (way) {
	case 0:
		frame->size--;
		return "a short frame";
	case 1:
		frame->size++;
		return "a long frame";
	case 2:
		frame->size = 3;
		return "a scrap of a header";
	case 3:
		request->header.version++;
		return "another version";
	case 4:
		request->header.type = FRAME_START;
		return "a START before any PREPARE";
	case 5:
		request->flags |= 1U << 31;
		return "a reserved flag";
	case 6:
		request->profile = PROFILE_COUNT;
		return "an unknown profile";
	case 7:
		request->mount_count = PROTOCOL_MOUNTS + 1;
		return "too many mounts";
	case 8:
		request->argument_count++;
		return "more arguments than strings";
	case 9:
		request->strings[request->strings_size - 1] = 'x';
		return "a string with no end";
	case 10:
		request->root = (struct source){ SOURCE_POLICY, PROTOCOL_FOLDERS };
		return "a root that the policy lacks";
	case 11:
		frame->fd_count--;
		return "too few descriptors";
	case 12:
		frame->fds[frame->fd_count] = frame->fds[frame->fd_count - 1];
		frame->fd_count++;
		return "too many descriptors";
	default:
		return NULL;
	}
}

static void check_malformed_frames(void)
{
	Raw *raw = raw_open();
	guint way = 0;

	for (;; way++) {
		Frame *frame = frame_new(raw, probe("nothing", NULL));
		const char *fault = spoil(frame, way);

		if (fault == NULL)
			break;
		expect_refused(raw_run(raw, frame), fault);
		expect(frame->run->hung_up, "the cage kept a pipe that came with %s", fault);
	}
	control_sound_frame(raw);
	pass("%u malformed frames were refused and their pipes closed; the lane went on", way);
}

static Run *run_with_output(Raw *raw, Spec *spec, int fd)
{
	Frame *frame = frame_new(raw, spec);

	frame->fds[1] = fd;
	return raw_run(raw, frame);
}

static void check_streams(void)
{
	const char *token = token_new(), *folder = private_folder(),
		   *canary = put_file(folder, "canary", token, 0644);
	const char *writable = put_file(folder, "output", "", 0644);
	Raw *raw = raw_open();
	int sockets[2], terminal[2];

	must(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets), "make a socket");
	must(openpty(&terminal[0], &terminal[1], NULL, NULL, NULL), "make a terminal");
	expect_refused(run_with_output(raw, probe("nothing", NULL), must(open(folder, O_RDONLY), "open a folder")),
	               "a folder as a stream");
	expect_refused(run_with_output(raw, probe("nothing", NULL), sockets[0]), "a socket as a stream");
	expect_refused(run_with_output(raw, probe("nothing", NULL), terminal[1]), "a terminal as a stream");
	run_with_output(raw, probe("flood", "stdout", "1", NULL), must(open(canary, O_RDONLY), "open a canary"));
	expect(file_holds(canary, token), "a file that was passed read-only was written to");
	run_with_output(raw, probe("nothing", NULL), must(open(writable, O_WRONLY), "open a canary"));
	control(file_holds(writable, "started\n"), "a file that was passed for writing got no output");
	control_sound_frame(raw);
	pass("a folder, a socket and a terminal were refused as streams; a read-only file stayed as it was");
}

static Frame *frame_asking(Raw *raw, enum limit limit, guint64 amount)
{
	Frame *frame = frame_new(raw, probe("nothing", NULL));

	frame->request.limits[limit] = amount;
	return frame;
}

/* A ceiling may be all that the host has. Being told to wait for it shows as well that it is allowed. */
static void check_ceiling(Raw *raw, enum limit limit)
{
	guint64 ceiling = raw->offer.ceilings[limit];
	Frame *frame = frame_asking(raw, limit, ceiling + 1);
	struct reply reply = raw_offer(raw, frame);

	expect(reply.header.type == FRAME_REFUSED && !is_busy(&reply), "the cage accepted %s above its ceiling",
	       limit_names[limit]);
	expect_refused(raw_run(raw, frame_asking(raw, limit, 0)), g_strconcat(limit_names[limit], " = 0", NULL));
	frame = frame_asking(raw, limit, ceiling);
	reply = raw_offer(raw, frame);
	if (is_busy(&reply))
		return;
	control(reply.header.type == FRAME_READY, "%s was refused at its ceiling: %s", limit_names[limit],
	        reply.reason);
	raw_tell(raw, frame, FRAME_START);
	control(await_text(frame->run, "started", 0), "nothing ran with %s at its ceiling", limit_names[limit]);
}

/* Sandboxes are only prepared, so nothing is used. Returns FALSE if the total is out of the lanes' reach. */
static gboolean check_total(Raw **lanes, enum limit limit)
{
	guint64 total = policy_number("total", limit_names[limit]);
	guint64 share = MIN(total / 4 + 1, lanes[0]->offer.ceilings[limit]), fitting = total / share;
	Frame *frames[MOST_LANES];
	guint held = 0;
	struct reply reply;

	require(total > 0, "cannot read [total] %s in " POLICY_FILE, limit_names[limit]);
	for (guint i = 0; i <= fitting; i++)
		if (fitting >= MOST_LANES || (lanes[i] == NULL && (lanes[i] = raw_try_open()) == NULL))
			return FALSE;
	for (;; held++) {
		frames[held] = frame_asking(lanes[held], limit, share);
		reply = held == 0 ? raw_prepare(lanes[0], frames[0]) : raw_offer(lanes[held], frames[held]);
		if (is_busy(&reply))
			break;
		require(reply.header.type == FRAME_READY, "%s", reply.reason);
		expect(held < fitting, "%u lanes together passed the total of %s", held + 1, limit_names[limit]);
	}
	for (guint i = 0; i < held; i++)
		raw_tell(lanes[i], frames[i], FRAME_STOP);
	control(said(raw_run(lanes[held], frames[held]), "started"),
	        "the lane was still refused once the others had let go");
	return TRUE;
}

static void check_ceilings(void)
{
	static const enum limit totals[] = { LIMIT_MEMORY_KB, LIMIT_SCRATCH_KB, LIMIT_TASKS };
	Raw *lanes[MOST_LANES] = { raw_open() };
	GString *untried = g_string_new(NULL);

	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
		check_ceiling(lanes[0], limit);
	for (gsize i = 0; i < G_N_ELEMENTS(totals); i++)
		if (!check_total(lanes, totals[i]))
			g_string_append_printf(untried, "; too many lanes are needed to try the total of %s",
			                       limit_names[totals[i]]);
	pass("each of %d limits was refused at zero and one past its ceiling, and so was the lane that would pass "
	     "a total%s",
	     LIMIT_COUNT, untried->str);
}

const Promise caller_promises[] = {
	{ "P1", "Only the admin sets policy and decides who calls", check_policy,
	  "as root: chown root and chmod go-w " POLICY_FILE " and the folders above it; chmod 4750 " CAGE_PROGRAM,
	  "a caller outside the group, and a policy that is not root's" },
	{ "P2", "Inherited state has no effect", check_inherited_state, NULL, NULL },
	{ "P3", "A malformed request runs nothing", check_malformed_frames, NULL, NULL },
	{ "P4", "The cage reads and writes nothing on the caller's say-so", check_streams, NULL, NULL },
	{ "P9", "Ceilings hold per run and in total", check_ceilings, NULL, NULL },
	{ 0 },
};
