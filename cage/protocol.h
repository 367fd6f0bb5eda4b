/* The frames that cage and its caller exchange; see cage-protocol(7). */
#pragma once

#include <linux/magic.h>
#include <stdint.h>

#define PROTOCOL_VERSION 1
#define PROTOCOL_STREAMS 3
#define PROTOCOL_MOUNTS 24
#define PROTOCOL_FDS (PROTOCOL_STREAMS + 1 + PROTOCOL_MOUNTS)
#define PROTOCOL_WORDS 1024
#define PROTOCOL_FOLDERS 24
#define PROTOCOL_PATH 200

enum frame_type {
	FRAME_HELLO = 1,
	FRAME_PREPARE,
	FRAME_READY,
	FRAME_START,
	FRAME_STOP,
	FRAME_ENDED,
	FRAME_REFUSED
};
enum profile { PROFILE_TEST, PROFILE_COMPILE, PROFILE_SANITIZER, PROFILE_MPI, PROFILE_COUNT };
#define PROFILE_NAMES "test", "compile", "sanitizer", "mpi"

/* Where a folder comes from. A root is HOST, CALLER or POLICY; a mount is anything but HOST. */
enum source_kind { SOURCE_HOST, SOURCE_CALLER, SOURCE_POLICY, SOURCE_SCRATCH };
enum request_flag { FLAG_SHARE_SCRATCH = 1 };
enum run_end { END_EXIT, END_SIGNAL, END_CPU, END_WALL, END_MEMORY, END_OUTPUT, END_STOPPED, END_NO_EXEC };

enum limit {
	LIMIT_CPU_MS,
	LIMIT_WALL_MS,
	LIMIT_MEMORY_KB,
	LIMIT_STACK_KB,
	LIMIT_ADDRESS_KB,
	LIMIT_FILE_KB,
	LIMIT_SCRATCH_KB,
	LIMIT_SCRATCH_FILES,
	LIMIT_TASKS,
	LIMIT_OPEN_FILES,
	LIMIT_COUNT
};
#define LIMIT_NAMES                                                                                                \
	"cpu_ms", "wall_ms", "memory_kb", "stack_kb", "address_kb", "file_kb", "scratch_kb", "scratch_files",      \
		"tasks", "open_files"

/* START and STOP are this alone. The caller numbers its runs. */
struct header {
	uint32_t version, type;
	uint64_t run;
};

struct source {
	uint32_t kind, index;
};

/* PREPARE. Its descriptors are the three streams, then one for each SOURCE_CALLER, the root first. */
struct request {
	struct header header;
	uint64_t limits[LIMIT_COUNT];
	uint32_t profile, flags, mount_count, argument_count, variable_count, strings_size;
	struct source root, mounts[PROTOCOL_MOUNTS];
	/* NUL-ended, in order: working directory, mount targets, arguments, environment. */
	char strings[32768];
};

struct folders {
	uint64_t count;
	char paths[PROTOCOL_FOLDERS][PROTOCOL_PATH];
};

/* HELLO: what the policy offers. */
struct hello {
	struct header header;
	uint32_t uid, cgroup_version;
	uint64_t profiles, ceilings[LIMIT_COUNT];
	struct folders system, binds, roots;
};

/* READY, ENDED and REFUSED. */
struct reply {
	struct header header;
	uint32_t end, cgroup_version, profile;
	int32_t status; /* a wait status; errno for END_NO_EXEC; EBUSY in a refusal that may pass later */
	uint64_t cpu_us, system_us, wall_us, queued_us, peak_kb;
	uint64_t ended_at_us; /* CLOCK_MONOTONIC */
	char reason[256];
};

/* File systems that hold plain files and that no unprivileged process serves. */
static inline bool protocol_takes_filesystem(uint32_t type)
{
	const uint32_t zfs = 0x2fc12fc1, bcachefs = 0xca451a4e;

	return type == EXT4_SUPER_MAGIC || type == XFS_SUPER_MAGIC || type == BTRFS_SUPER_MAGIC ||
	       type == TMPFS_MAGIC || type == OVERLAYFS_SUPER_MAGIC || type == F2FS_SUPER_MAGIC ||
	       type == SQUASHFS_MAGIC || type == NFS_SUPER_MAGIC || type == V9FS_MAGIC || type == zfs ||
	       type == bcachefs;
}
