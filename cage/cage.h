/*
 * Three processes take part; see cage-security(7).
 *
 * keeper   One per lane, root. Reads the policy, leases a uid, validates frames and passes them on.
 * init     One per run, root, pid 1 of the run. Builds the sandbox, keeps the clocks, kills and reports.
 * program  Its child, in the run's cgroup. Gives up every privilege and waits at a gate to execute.
 *
 * Init and program report to the keeper on a channel, which the command does not inherit.
 */
#pragma once

#include "protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/filter.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/capability.h>
#include <sys/param.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MAX_LANES 1024
#define SIGNAL_START SIGUSR1 /* from the keeper to init; being lower, it is taken before a later stop */
#define SIGNAL_STOP SIGTERM
#define SET_LIMIT(name, value) must(setrlimit(RLIMIT_##name, &(struct rlimit){ value, value }), "set RLIMIT_" #name)

struct policy {
	struct hello offer;
	struct folders masks;
	uint64_t first_uid, lanes, totals[LIMIT_COUNT];
	char cgroup[PROTOCOL_PATH];
};

struct lane {
	struct policy policy;
	uid_t caller, uid;
	uint64_t cpus;
	int leases, template; /* the ledger; the mount namespace that every run copies */
	int cgroups[3];       /* parents for memory, pids and CPU time; v2 has only the first */
	struct sock_fprog filters[PROFILE_COUNT];
};

/* A request with its strings found. */
struct plan {
	struct request request;
	size_t fd_count;
	int fds[PROTOCOL_FDS];
	char *cwd, *targets[PROTOCOL_MOUNTS], *arguments[PROTOCOL_WORDS + 1], *variables[PROTOCOL_WORDS + 1];
};

/* util.c */

[[noreturn]] void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
int must(long result, const char *format, ...) __attribute__((format(printf, 2, 3)));
void write_file(int dir, const char *path, int flags, const char *format, ...)
	__attribute__((format(printf, 4, 5)));
uint64_t read_number(int dir, const char *path, const char *key);
int trusted(int fd, const char *name);
int open_trusted(const char *path, int flags);
pid_t spawn(uint64_t flags, int cgroup, int *pidfd);

/* frames.c */
extern int report_fd;
void frame_send(void *frame, size_t size, int fd);
size_t frame_receive(int socket, void *frame, size_t size, int fds[PROTOCOL_FDS], size_t *fd_count);
void frame_refuse(uint64_t run, int status, const char *reason);

/* policy.c and request.c: each returns NULL, or why not. */
const char *policy_parse(FILE *file, uint64_t host_memory_kb, struct policy *policy);
bool is_plain_path(const char *path);
const char *request_refusal(struct plan *plan, struct policy *policy);
const char *descriptors_refusal(const struct plan *plan, uid_t caller);

/* lease.c */
void lease_take(struct lane *lane);
bool lease_reserve(const struct lane *lane, const uint64_t first[LIMIT_COUNT], const uint64_t second[LIMIT_COUNT]);

/* cgroup.c: a lane's two slots each have one cgroup, made afresh for every run. */
struct cgroup {
	int version, memory, cpu, tasks[3]; /* folders; on v1, the files to join it by */
};
void cgroup_find_parents(struct lane *lane);
struct cgroup cgroup_create(const struct lane *lane, int slot, const uint64_t limits[LIMIT_COUNT]);
uint64_t cgroup_cpu_us(const struct cgroup *cgroup);
bool cgroup_hit_memory_limit(const struct cgroup *cgroup, uint64_t memory_kb);
bool cgroup_remove(const struct lane *lane, int slot);

/* mounts.c and scratch.c */
void mounts_build_template(struct lane *lane);
int mounts_enter(const struct lane *lane, const struct plan *plan, int *proc);
void scratch_walk(int parent, const char *name, uid_t give_to, int depth);

/* keeper.c, init.c and program.c */
[[noreturn]] void keeper_main(struct lane *lane, int caller_pidfd);
[[noreturn]] void init_main(const struct lane *lane, const struct plan *plan, int slot);
[[noreturn]] void program_main(const struct lane *lane, const struct plan *plan, int *tasks, int scratch, int gate);
void drop_privilege(uid_t uid);
