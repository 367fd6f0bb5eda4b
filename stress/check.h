/*
 * One promise, one check. A check runs in a process of its own, which ends with its outcome: it may change its
 * own state at will, it stops at the first thing that is wrong, and it frees nothing.
 */
#pragma once

#include "cli/findings.h"

typedef struct {
	const char *id, *title;
	void (*check)(void);
	const char *remedy;    /* NULL where only a fault in the installed programs can break it */
	const char *elsewhere; /* what of it needs root or a second account, and is left to the project's tests */
} Promise;

extern const Promise caller_promises[], lifetime_promises[], mount_promises[], reach_promises[], limit_promises[],
	result_promises[], judge_promises[], fairness_promises[];

typedef struct {
	char *root;     /* NULL for the host's */
	int memory_mib; /* the limit that the memory check tries to pass */
	int pace;       /* 1, or more on a host that is slow to start a process; times are multiplied by it */
} Settings;

extern Settings settings;

/* Runs the check, and waits for it. */
const Finding *check_run(const Promise *promise, GPtrArray *findings);

[[noreturn]] void conclude(Status status, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define pass(...) conclude(STATUS_PASS, __VA_ARGS__)
/* The promise is broken unless this holds. */
#define expect(condition, ...) ((condition) ? (void)0 : conclude(STATUS_FAIL, __VA_ARGS__))
/* The check shows nothing unless this holds: the first for its control, the second for its set-up. */
#define control(condition, ...) require(condition, "the control did not fire: " __VA_ARGS__)
#define require(condition, ...) ((condition) ? (void)0 : conclude(STATUS_INCONCLUSIVE, __VA_ARGS__))
/* Returns the result of a system call, and requires that it succeeded. */
int must(long result, const char *what);
void require_no(const GError *error);

/* How long to wait for what must happen soon. */
int patience_ms(void);
