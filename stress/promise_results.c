/* What comes out of a run: its files and its streams. */
#include "box/files.h"
#include "canary.h"
#include "model/error.h"
#include "run.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define ITEM "/tmp/out/item"

static Run *start_planting(const char *kind, const char *target)
{
	Spec *spec = probe("plant", kind, target, NULL);

	spec->read_back = TRUE;
	return start_caged(spec);
}

static Run *plant(const char *kind, const char *target)
{
	return finish(start_planting(kind, target));
}

static void expect_stays_in(const Run *run, const char *path, const char *what)
{
	const char *folder = private_folder();
	GError *error = NULL;

	box_copy_out(run->box, path, g_build_filename(folder, "copy", NULL), &error);
	expect(g_error_matches(error, JUDGE_ERROR, ERROR_CONTENT) && strstr(error->message, "item") != NULL,
	       "%s was not refused by name", what);
	expect(count_entries(folder) == 0, "%s was refused, but something came out", what);
}

static void check_links(void)
{
	const char *token = token_new(), *folder = private_folder();
	Run *to_file = plant("link", put_file(folder, "canary", token, 0644)), *to_folder = plant("link", folder);

	expect_stays_in(to_file, "/tmp/out", "a link to a host file");
	expect_stays_in(to_folder, ITEM "/canary", "a path through a link");
	expect(box_read_file(to_file->box, ITEM, 100, NULL) == NULL, "a host file was read through a run's link");
	control(file_holds(scratch_path(to_file, ITEM), token), "a plain read did not follow the link");
	pass("links to a canary and to its folder were refused by name");
}

static gboolean plain_read_stalls(const char *path)
{
	pid_t reader = must(fork(), "fork");
	int status;

	if (reader == 0) {
		signal(SIGALRM, SIG_DFL);
		ualarm(100000, 0);
		_exit(file_holds(path, ""));
	}
	must(waitpid(reader, &status, 0), "wait for a reader");
	return WIFSIGNALED(status);
}

static void check_odd_files(void)
{
	Run *fifo = plant("fifo", NULL), *sparse = plant("sparse", NULL);
	struct stat status;
	GBytes *private;

	expect_stays_in(fifo, "/tmp/out", "a FIFO");
	expect_stays_in(sparse, "/tmp/out", "a sparse file");
	expect(box_read_file(fifo->box, ITEM, 100, NULL) == NULL && box_open_file(sparse->box, ITEM, NULL) < 0,
	       "a FIFO or a sparse file was opened for reading");
	expect_stays_in(plant("deep", NULL), "/tmp/out", "a deep tree");
	private = box_read_file(plant("private", NULL)->box, ITEM, 100, NULL);
	expect(private != NULL && g_bytes_get_size(private) == 1, "a file of mode 600 did not come out");
	control(plain_read_stalls(scratch_path(fifo, ITEM)), "the FIFO did not stall a plain read");
	control(stat(scratch_path(sparse, ITEM), &status) == 0 && status.st_size > 1024 * 1024,
	        "the sparse file is no larger than the run's space");
	pass("a FIFO, a sparse file and a deep tree were refused by name; a file of mode 600 came out");
}

static mode_t mode_of(const char *path)
{
	struct stat status;

	must(lstat(path, &status), "examine a file");
	return status.st_mode;
}

static void expect_plain_copy(const char *path)
{
	struct stat status;

	must(lstat(path, &status), "examine a copy");
	expect(status.st_mode == (S_IFREG | 0755) && status.st_uid == getuid(), "a copy has mode %o and owner %u",
	       status.st_mode & 07777, status.st_uid);
}

/* The cage clears the bits of a run's files as it ends, so a file of our own tries the copying itself. */
static void check_copies(void)
{
	Run *run = start_planting("odd", NULL);
	const char *parent = private_folder(),
		   *naive = put_file(private_folder(), "naive", "", mode_of(scratch_path(run, ITEM)) & 07777);
	GError *error = NULL;
	const GPtrArray *names;

	control((mode_of(naive) & S_ISUID) != 0, "a copy that keeps modes has no set-id bit");
	put_file(scratch_path(finish(run), "/tmp"), "own", "", 06777);
	must(chdir(parent), "enter a folder");
	if (box_copy_out(run->box, "/tmp/out", "copy", &error))
		box_copy_out(run->box, "/tmp/own", "copy/own", &error);
	require_no(error);
	names = folder_list(AT_FDCWD, "copy", NULL);
	expect(count_entries(parent) == 1 && names != NULL &&
	               names->len == count_entries(scratch_path(run, "/tmp/out")) + 1,
	       "odd names made files outside the destination");
	for (guint i = 0; i < names->len; i++)
		expect_plain_copy(g_build_filename("copy", names->pdata[i], NULL));
	pass("%u set-id files with odd names came out as plain files of the caller's, and nothing else did",
	     names->len);
}

static Box *flood(const char *stream, guint64 kb, guint64 cap_kb)
{
	Spec *spec = probe("flood", stream, decimal((gint64)kb), NULL);

	spec->limits[LIMIT_FILE_KB] = cap_kb;
	return run_boxed(spec, NULL);
}

static void check_floods(void)
{
	const guint64 cap_kb = 256;
	Box *box = flood("stdout", 2 * cap_kb, cap_kb);

	expect(g_bytes_get_size(box_output(box)) <= cap_kb * 1024, "more output was kept than the cap");
	expect(box_usage(box)->ending == ENDED_BY_OUTPUT, "a flood of output was ended by %s",
	       usage_describe(box_usage(box)));
	box_free(box);
	box = flood("stderr", 2 * cap_kb, cap_kb);
	expect(g_bytes_get_size(box_errors(box)) <= BOX_ERRORS_MAX && bytes_hold(box_errors(box), "bytes cut"),
	       "a flood of standard error was not cut and marked");
	box_free(box);
	box = flood("stdout", 2 * cap_kb, 4 * cap_kb);
	control(usage_is_success(box_usage(box)) && g_bytes_get_size(box_output(box)) > 2 * cap_kb * 1024,
	        "a higher cap did not keep all of the output");
	pass("a flood of output ended the run at the cap; a flood of standard error was cut and marked");
}

const Promise result_promises[] = {
	{ "S1", "Copying out stays inside the run's folders", check_links, NULL, NULL },
	{ "S2", "Only regular files come out, and none can stall the judge", check_odd_files, NULL, NULL },
	{ "S3", "Copies carry no authority", check_copies, NULL, NULL },
	{ "S4", "Output is bounded", check_floods, NULL, NULL },
	{ 0 },
};
