#include "probe.h"

#include <sys/resource.h>
#include <sys/utsname.h>

#define LONGEST_LIFE_S 120

long amount(const char *text, long most)
{
	long number = text != NULL ? strtol(text, NULL, 10) : 0;

	return number < most ? number : most;
}

bool is(const char *text, const char *word)
{
	return strcmp(text, word) == 0;
}

static void bound_life(void)
{
	signal(SIGALRM, SIG_DFL);
	alarm(LONGEST_LIFE_S);
}

pid_t fork_bounded(void)
{
	pid_t pid = fork();

	if (pid == 0)
		bound_life();
	return pid;
}

void stand_by(void)
{
	char byte;

	puts("ready");
	while (TEMP_FAILURE_RETRY(read(STDIN_FILENO, &byte, 1)) > 0)
		continue;
}

/* A write that fails is no news: the suite looks at what arrived. */
void put(int fd, const void *bytes, size_t size)
{
	ssize_t ignored = write(fd, bytes, size);

	(void)ignored;
}

void print_file(const char *path)
{
	char text[1024];
	int fd = open(path, O_RDONLY | O_NONBLOCK);
	ssize_t size = fd >= 0 ? read(fd, text, sizeof text) : 0;

	for (ssize_t i = 0; i < size; i++)
		putchar(text[i] != '\0' ? text[i] : ' ');
	putchar('\n');
	close(fd);
}

static void probe_nothing(char **arguments [[maybe_unused]])
{
}

static void probe_wait(char **arguments [[maybe_unused]])
{
	stand_by();
}

/* All that a process inherits. */
static void probe_state(char **arguments [[maybe_unused]])
{
	FILE *slack = fopen("/proc/self/timerslack_ns", "r");
	char text[32];
	struct utsname host;
	sigset_t blocked;

	if (slack != NULL && fgets(text, sizeof text, slack) != NULL)
		printf("slack %s", text);
	if (slack != NULL)
		(void)fclose(slack);
	uname(&host);
	printf("host %s\numask %o\npriority %d\n", host.nodename, umask(0), getpriority(PRIO_PROCESS, 0));
	sigprocmask(SIG_BLOCK, NULL, &blocked);
	for (int number = 1; number < NSIG; number++) {
		struct sigaction action;

		if (sigaction(number, NULL, &action) == 0 &&
		    (action.sa_handler != SIG_DFL || sigismember(&blocked, number)))
			printf("signal %d\n", number);
	}
	for (int resource = 0; resource < RLIMIT_RTTIME; resource++) {
		struct rlimit limit;

		if (getrlimit(resource, &limit) == 0)
			printf("limit %d %llu\n", resource, (unsigned long long)limit.rlim_cur);
	}
	for (int fd = 0; fd < 256; fd++)
		if (fcntl(fd, F_GETFD) >= 0)
			printf("%s %d\n", fd <= STDERR_FILENO ? "stream" : "stray", fd);
	for (char **variable = environ; *variable != NULL; variable++)
		puts(*variable);
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		Verb *run;
		int arguments;
	} verbs[] = {
		{ "nothing", probe_nothing, 0 }, { "wait", probe_wait, 0 },         { "state", probe_state, 0 },
		{ "read", probe_read, 1 },       { "scribble", probe_scribble, 0 }, { "fill", probe_fill, 3 },
		{ "plant", probe_plant, 1 },     { "copy", probe_copy, 0 },         { "hold", probe_hold, 1 },
		{ "flood", probe_flood, 2 },     { "forge", probe_forge, 1 },       { "connect", probe_connect, 4 },
		{ "pry", probe_pry, 1 },         { "canary", probe_canary, 0 },     { "store", probe_store, 2 },
		{ "fetch", probe_fetch, 1 },     { "multiply", probe_multiply, 2 }, { "hog", probe_hog, 2 },
		{ "linger", probe_linger, 2 },   { "detach", probe_detach, 0 },     { "widen", probe_widen, 0 },
		{ "work", probe_work, 1 },       { "calls", probe_calls, 0 },       { "foreign", probe_foreign, 1 },
		{ "crash", probe_crash, 0 },
	};

	setvbuf(stdout, NULL, _IOLBF, 0);
	bound_life();
	for (size_t i = 0; i < COUNT(verbs); i++)
		if (argc >= 3 + verbs[i].arguments && is(argv[2], verbs[i].name)) {
			puts("started");
			verbs[i].run(argv + 3);
			return 0;
		}
	fputs("probe is started by `cagejudge stress`\n", stderr);
	return 2;
}
