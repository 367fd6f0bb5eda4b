/* Taking more tasks, memory and time than a limit gives, by a fixed amount. */
#include "probe.h"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <time.h>

#define HOGS 4

static void *await_end_of_input(void *unused)
{
	char byte;

	while (read(STDIN_FILENO, &byte, 1) > 0)
		continue;
	return unused;
}

/* multiply processes|threads COUNT: only the first process makes any. */
void probe_multiply(char **arguments)
{
	for (long i = 0; i < amount(arguments[1], 64); i++) {
		pthread_t thread;

		if (is(arguments[0], "threads")) {
			pthread_create(&thread, NULL, await_end_of_input, NULL);
		} else if (fork_bounded() == 0) {
			await_end_of_input(NULL);
			_exit(0);
		}
	}
	stand_by();
}

static void touch(long bytes)
{
	volatile char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		exit(1);
	for (long i = 0; i < bytes; i += 4 * KIB)
		memory[i] = 1;
}

/* Each holds its share while it waits for the next. */
static void touch_in_processes(long bytes)
{
	int status;

	for (int i = 0; i < HOGS; i++) {
		touch(bytes / HOGS);
		if (fork_bounded() != 0)
			exit(wait(&status) < 0 || status != 0);
	}
}

static void fill_memory_file(long bytes)
{
	static char block[64 * KIB];
	int fd = open(".", O_TMPFILE | O_WRONLY, 0600);

	for (; bytes > 0; bytes -= sizeof block)
		if (write(fd, block, sizeof block) < 0)
			exit(1);
}

/* hog alone|processes|file|waiting MIB */
void probe_hog(char **arguments)
{
	long bytes = amount(arguments[1], 8 * KIB) * MIB;

	if (is(arguments[0], "processes"))
		touch_in_processes(bytes);
	else if (is(arguments[0], "file"))
		fill_memory_file(bytes);
	else
		touch(bytes);
	if (is(arguments[0], "waiting"))
		stand_by();
	puts("done");
}

static void spin(long ms)
{
	for (clock_t end = clock() + ms * (CLOCKS_PER_SEC / 1000); clock() < end;)
		for (volatile int i = 0; i < 20000; i++)
			continue;
}

/* With SIGCHLD ignored, no child's time is added to its parent's. */
static void spin_in_children(long ms)
{
	const int children = 10;

	signal(SIGCHLD, SIG_IGN);
	for (int i = 0; i < children; i++) {
		if (fork_bounded() == 0) {
			spin(ms / children);
			_exit(0);
		}
		wait(NULL);
	}
}

/* linger spinning|sleeping|deaf|children MS */
void probe_linger(char **arguments)
{
	long ms = amount(arguments[1], 60000);
	sigset_t all;

	sigfillset(&all);
	if (is(arguments[0], "deaf"))
		sigprocmask(SIG_BLOCK, &all, NULL);
	puts("ready");
	if (is(arguments[0], "sleeping"))
		usleep(ms * 1000);
	else if (is(arguments[0], "children"))
		spin_in_children(ms);
	else
		spin(ms);
	puts("done");
}

/* detach: leaves a child, in a session of its own, that beats until nobody listens. */
void probe_detach(char **arguments [[maybe_unused]])
{
	int beaten[2];
	char byte;

	if (pipe(beaten) < 0)
		return;
	if (fork_bounded() != 0)
		exit(read(beaten[0], &byte, 1) != 1);
	setsid();
	for (int i = 0; i < 1000 && puts("beat") >= 0; i++) {
		put(beaten[1], "", 1);
		usleep(20000);
	}
}

/* widen: asks for every CPU. */
void probe_widen(char **arguments [[maybe_unused]])
{
	cpu_set_t all;

	memset(&all, 0xff, sizeof all);
	sched_setaffinity(0, sizeof all, &all);
	stand_by();
}

/* work MILLIONS: the same steps every time, over a table as large as a core's cache. */
void probe_work(char **arguments)
{
	static volatile unsigned table[256 * KIB];
	unsigned state = 1;

	for (long steps = amount(arguments[0], 10000) * 1000000; steps > 0; steps--) {
		state = state * 1664525 + 1013904223;
		table[(state >> 8) % COUNT(table)] += state;
	}
}
