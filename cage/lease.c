/* The ledger that all lanes share. A lane locks one row, which gives it its uid and holds what it has reserved. */
#include "cage.h"

#define LEASE_DIR "/run/cagejudge"

typedef uint64_t row[LIMIT_COUNT];

static row reserved;

static struct flock row_lock(size_t index)
{
	return (struct flock){ .l_type = F_WRLCK, .l_start = (off_t)(index * sizeof(row)), .l_len = sizeof(row) };
}

static void write_row(const struct lane *lane, const row amounts)
{
	off_t offset = row_lock(lane->uid - lane->policy.first_uid).l_start;

	if (must(pwrite(lane->leases, amounts, sizeof(row), offset), "write the ledger") != sizeof(row))
		die("cannot write all of the ledger");
}

void lease_take(struct lane *lane)
{
	char name[32];

	if (mkdir(LEASE_DIR, 0755) < 0 && errno != EEXIST)
		must(-1, "make " LEASE_DIR);
	int dir = open_trusted(LEASE_DIR, O_PATH);
	snprintf(name, sizeof name, "leases-%u", (unsigned)lane->policy.first_uid);
	lane->leases = trusted(openat(dir, name, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600), name);
	close(dir);
	for (size_t i = 0; i < lane->policy.lanes; i++) {
		struct flock lock = row_lock(i);

		lane->uid = (uid_t)(lane->policy.first_uid + i);
		/* A dead holder may have left cgroups. While they cannot be removed, the uid is still in use. */
		if (fcntl(lane->leases, F_SETLK, &lock) == 0 && cgroup_remove(lane, 0) && cgroup_remove(lane, 1)) {
			write_row(lane, reserved);
			return;
		}
		if (errno != EAGAIN && errno != EACCES && errno != EBUSY)
			must(-1, "lock a lease or clear its cgroups");
	}
	frame_refuse(0, EBUSY, "every lane that the policy allows is taken");
	exit(1);
}

static bool is_within_totals(const struct lane *lane, const row mine)
{
	static row rows[MAX_LANES];
	size_t count = must(pread(lane->leases, rows, sizeof rows, 0), "read the ledger") / sizeof(row);
	row sums;

	memcpy(sums, mine, sizeof sums);
	for (size_t i = 0; i < count; i++) {
		struct flock lock = row_lock(i);

		/* Our own row, and one whose holder died, show as unlocked. */
		if (rows[i][LIMIT_TASKS] == 0 || must(fcntl(lane->leases, F_GETLK, &lock), "test a lease") != 0)
			continue;
		for (size_t limit = 0; lock.l_type != F_UNLCK && limit < LIMIT_COUNT; limit++)
			sums[limit] += rows[i][limit];
	}
	for (size_t limit = 0; limit < LIMIT_COUNT; limit++)
		if (lane->policy.totals[limit] != 0 && sums[limit] > lane->policy.totals[limit])
			return false;
	return true;
}

/* Reserves the larger of two runs' limits. Writing before reading means that of two rivals, one sees the other. */
bool lease_reserve(const struct lane *lane, const uint64_t first[LIMIT_COUNT], const uint64_t second[LIMIT_COUNT])
{
	bool grows = false;
	row wanted;

	for (size_t i = 0; i < LIMIT_COUNT; i++) {
		wanted[i] = MAX(first[i], second[i]);
		grows = grows || wanted[i] > reserved[i];
	}
	write_row(lane, wanted);
	if (grows && !is_within_totals(lane, wanted)) {
		write_row(lane, reserved);
		return false;
	}
	memcpy(reserved, wanted, sizeof reserved);
	return true;
}
