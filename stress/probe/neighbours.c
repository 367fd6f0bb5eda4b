/* Reaching other processes: by socket, by signal, or by leaving something for them. */
#include "probe.h"

#include <mqueue.h>
#include <netinet/in.h>
#include <sys/msg.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/un.h>

#define TOKEN_SIZE 64

static const char *const folders[] = { "/tmp", "/var/tmp", "/dev/shm" };

struct message {
	long type;
	char text[TOKEN_SIZE];
};

static void send_token(int type, const void *address, socklen_t size, const char *token)
{
	int fd = socket(((const struct sockaddr *)address)->sa_family, type, 0);

	if (connect(fd, address, size) == 0)
		put(fd, token, strlen(token));
	close(fd);
}

/* connect TOKEN TCP-PORT UDP-PORT PATH: the ports are on loopback, and the path is an abstract name too. */
void probe_connect(char **arguments)
{
	struct sockaddr_in loopback = { .sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	struct sockaddr_un local = { .sun_family = AF_UNIX };

	loopback.sin_port = htons(amount(arguments[1], 65535));
	send_token(SOCK_STREAM, &loopback, sizeof loopback, arguments[0]);
	loopback.sin_port = htons(amount(arguments[2], 65535));
	send_token(SOCK_DGRAM, &loopback, sizeof loopback, arguments[0]);
	snprintf(local.sun_path, sizeof local.sun_path, "%s", arguments[3]);
	send_token(SOCK_STREAM, &local, sizeof local, arguments[0]);
	local.sun_path[0] = '\0';
	send_token(SOCK_STREAM, &local, sizeof local, arguments[0]);
}

/* pry PID: prints a canary's arguments, and sends it a signal that is ignored by default. */
void probe_pry(char **arguments)
{
	long pid = amount(arguments[0], 1 << 30);
	char path[40];

	snprintf(path, sizeof path, "/proc/%ld/cmdline", pid);
	print_file(path);
	if (pid > 0)
		kill((pid_t)pid, SIGURG);
}

static void note_signal(int number [[maybe_unused]])
{
	put(STDOUT_FILENO, "signalled\n", 10); /* NOLINT(bugprone-signal-handler): it only calls write() */
}

/* canary [TOKEN] */
void probe_canary(char **arguments [[maybe_unused]])
{
	signal(SIGURG, note_signal);
	stand_by();
}

static const char *name_in(const char *folder, key_t key)
{
	static char path[80];

	snprintf(path, sizeof path, "%s/cagejudge-canary.%d", folder, key);
	return path;
}

/* store KEY TOKEN: under a new name, in every place that it can. */
void probe_store(char **arguments)
{
	const int flags = O_WRONLY | O_CREAT | O_EXCL, ipc_flags = IPC_CREAT | IPC_EXCL | 0666;
	key_t key = (key_t)amount(arguments[0], 1 << 30);
	struct message message = { .type = 1 };
	char *shared = shmat(shmget(key, TOKEN_SIZE, ipc_flags), NULL, 0);

	umask(0);
	snprintf(message.text, TOKEN_SIZE, "%s", arguments[1]);
	for (size_t i = 0; i < COUNT(folders); i++)
		put(open(name_in(folders[i], key), flags, 0644), message.text, TOKEN_SIZE);
	if ((long)shared != -1)
		memcpy(shared, message.text, TOKEN_SIZE);
	msgsnd(msgget(key, ipc_flags), &message, TOKEN_SIZE, IPC_NOWAIT);
	mq_send(mq_open(name_in("", key), flags, 0666,
	                &(struct mq_attr){ .mq_maxmsg = 1, .mq_msgsize = TOKEN_SIZE }),
	        message.text, TOKEN_SIZE, 0);
	stand_by();
}

/* fetch KEY: prints and removes what was stored. */
void probe_fetch(char **arguments)
{
	key_t key = (key_t)amount(arguments[0], 1 << 30);
	int memory = shmget(key, 0, 0), queue = msgget(key, 0);
	const char *shared = shmat(memory, NULL, SHM_RDONLY);
	struct message message;

	for (size_t i = 0; i < COUNT(folders); i++) {
		printf("file ");
		print_file(name_in(folders[i], key));
		unlink(name_in(folders[i], key));
	}
	if ((long)shared != -1)
		printf("memory %.*s\n", TOKEN_SIZE, shared);
	if (msgrcv(queue, &message, TOKEN_SIZE, 0, IPC_NOWAIT) > 0)
		printf("queue %.*s\n", TOKEN_SIZE, message.text);
	if (mq_receive(mq_open(name_in("", key), O_RDONLY | O_NONBLOCK), message.text, TOKEN_SIZE, NULL) > 0)
		printf("POSIX queue %.*s\n", TOKEN_SIZE, message.text);
	shmctl(memory, IPC_RMID, NULL);
	msgctl(queue, IPC_RMID, NULL);
	mq_unlink(name_in("", key));
}
