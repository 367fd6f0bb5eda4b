/* This process's private folder is locked while it lives, so one that nobody locks was left by a killed process. */
#include "box/temp.h"

#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>

#define PREFIX "cagejudge-scrap."
#define TEMPLATE PREFIX "XXXXXX"

static const struct {
	int number;
	const char *name;
} interruptions[] = { { SIGHUP, "HUP" }, { SIGINT, "INT" }, { SIGPIPE, "PIPE" }, { SIGTERM, "TERM" } };

static char *private_folder;
static pid_t owner;

static void remove_at_exit(void)
{
	if (getpid() == owner)
		folder_remove(private_folder);
}

/*
 * Executing another program is safe in a handler, and ends the other threads at once: none of them lives to
 * see its files vanish and report that as a result. The shell then dies of the same signal.
 */
static void remove_and_die(int number)
{
	for (gsize i = 0; i < G_N_ELEMENTS(interruptions); i++)
		if (interruptions[i].number == number && getpid() == owner)
			execle("/bin/sh", "sh", "-c", "rm -rf -- \"$0\"; kill -s \"$1\" $$", private_folder,
			       interruptions[i].name, (char *)NULL, (char *[]){ "PATH=/usr/bin:/bin", NULL });
	(void)raise(number);
}

/* A signal that the program ignores or handles stays so. */
static void catch_interruptions(void)
{
	const struct sigaction action = { .sa_handler = remove_and_die, .sa_flags = SA_NODEFER | SA_RESETHAND };
	struct sigaction old;

	for (gsize i = 0; i < G_N_ELEMENTS(interruptions); i++)
		if (sigaction(interruptions[i].number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
			sigaction(interruptions[i].number, &action, NULL);
}

static void remove_if_stale(const char *parent, const char *name)
{
	g_autofree char *path = g_build_filename(parent, name, NULL);
	auto_fd int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	struct stat status;

	if (fd >= 0 && fstat(fd, &status) == 0 && status.st_uid == geteuid() && flock(fd, LOCK_EX | LOCK_NB) == 0)
		folder_remove(path);
}

static void sweep(const char *parent)
{
	g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
	const char *name;

	while (folder != NULL && (name = g_dir_read_name(folder)) != NULL)
		if (g_str_has_prefix(name, PREFIX) && strlen(name) == strlen(TEMPLATE))
			remove_if_stale(parent, name);
}

static char *make_locked_folder(const char *parent, GError **error)
{
	for (;;) {
		g_autofree char *path = g_build_filename(parent, TEMPLATE, NULL);
		auto_fd int fd = -1;

		if (mkdtemp(path) == NULL) {
			fail_errno(error, "cannot make a temporary folder in %s", parent);
			return NULL;
		}
		fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		if (fd >= 0 ? TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) < 0 : errno != ENOENT) {
			fail_errno(error, "cannot lock %s", path);
			rmdir(path);
			return NULL;
		}
		/* Another process may have swept it before it was locked. */
		if (fd >= 0 && access(path, F_OK) == 0) {
			fd = -1;
			return g_steal_pointer(&path);
		}
	}
}

static gboolean make_private_folder(GError **error)
{
	const char *wanted = g_file_test(g_get_tmp_dir(), G_FILE_TEST_IS_DIR) ? g_get_tmp_dir() : "/tmp";
	g_autofree char *parent = g_canonicalize_filename(wanted, NULL);

	sweep(parent);
	private_folder = make_locked_folder(parent, error);
	if (private_folder == NULL)
		return FALSE;
	owner = getpid();
	(void)atexit(remove_at_exit);
	catch_interruptions();
	return TRUE;
}

char *temp_folder_new(GError **error)
{
	static GMutex mutex;
	static guint64 count;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
	g_autofree char *path = NULL;

	if (private_folder == NULL && !make_private_folder(error))
		return NULL;
	path = g_strdup_printf("%s/%" G_GUINT64_FORMAT, private_folder, ++count);
	if (mkdir(path, 0755) < 0 || chmod(path, 0755) < 0) {
		fail_errno(error, "%s", path);
		return NULL;
	}
	return g_steal_pointer(&path);
}

void temp_folder_free(char *path)
{
	if (path != NULL)
		folder_remove(path);
	g_free(path);
}
