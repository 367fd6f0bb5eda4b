#include "run.h"

#include "box/files.h"
#include "box/sandbox.h"
#include "box/tree.h"
#include "canary.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

/* A copy of our own can be mounted in any root, whatever binds the policy has. */
static const char *probe_folder(void)
{
	static char *folder;
	GError *error = NULL;

	if (folder == NULL) {
		folder = private_folder();
		tree_copy_in(&(Data){ .path = PROBE_PROGRAM }, AT_FDCWD, g_build_filename(folder, "probe", NULL),
		             FALSE, &error);
		require_no(error);
	}
	return folder;
}

Spec *probe(const char *verb, ...)
{
	Spec *spec = spec_new();
	va_list arguments;

	spec_add_arguments(spec, (const char *[]){ "/tmp/suite/probe", token_new(), NULL });
	va_start(arguments, verb);
	for (const char *word = verb; word != NULL; word = va_arg(arguments, const char *))
		spec_add_argument(spec, word);
	va_end(arguments);
	spec_place(spec, PLACE_SHARE, probe_folder(), "/tmp/suite");
	spec->root = settings.root;
	spec->limits[LIMIT_MEMORY_KB] = 32 * MIB;
	spec->limits[LIMIT_SCRATCH_KB] = 1 * MIB;
	spec->limits[LIMIT_TASKS] = 8;
	return spec;
}

char *decimal(gint64 number)
{
	return g_strdup_printf("%" G_GINT64_FORMAT, number);
}

Run *run_new(const Spec *spec)
{
	Run *run = g_new0(Run, 1);
	int input[2], output[2];

	must(pipe2(input, O_CLOEXEC), "make a pipe");
	must(pipe2(output, O_CLOEXEC), "make a pipe");
	*run = (Run){ .mark = spec->arguments->pdata[1],
		      .input = input[1],
		      .output = output[0],
		      .its_ends = { input[0], output[1] },
		      .said = g_string_new(NULL) };
	return run;
}

void close_its_ends(Run *run)
{
	close_fd(&run->its_ends[0]);
	close_fd(&run->its_ends[1]);
}

static Run *try_to_launch(Run *run, Spec *spec)
{
	GError *error = NULL;

	run->lane = lane_take(&error);
	require_no(error);
	memcpy(spec->streams, run->its_ends, sizeof run->its_ends);
	run->box = box_open(run->lane, spec, &error);
	spec->streams[0] = spec->streams[1] = -1;
	close_its_ends(run);
	run->started_us = g_get_monotonic_time();
	if (run->box == NULL || !box_start(run->box, NULL, -1, &error))
		run->refusal = error->message;
	return run;
}

Run *launch_caged(Run *run, Spec *spec)
{
	try_to_launch(run, spec);
	require(run->refusal == NULL, "%s", run->refusal);
	return run;
}

Run *launch_bare(Run *run, const Spec *spec)
{
	char **words = g_new0(char *, spec->arguments->len + 1);
	posix_spawn_file_actions_t actions;

	memcpy(words, spec->arguments->pdata, spec->arguments->len * sizeof *words);
	run->bare_folder = private_folder();
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addchdir_np(&actions, run->bare_folder);
	posix_spawn_file_actions_adddup2(&actions, run->its_ends[0], STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, run->its_ends[1], STDOUT_FILENO);
	run->started_us = g_get_monotonic_time();
	errno = posix_spawn(&run->bare_pid, PROBE_PROGRAM, &actions, NULL, words, environ);
	must(-errno, "start " PROBE_PROGRAM);
	close_its_ends(run);
	return run;
}

gboolean said(const Run *run, const char *text)
{
	return memmem(run->said->str, run->said->len, text, strlen(text)) != NULL;
}

gboolean await_text(Run *run, const char *text, int timeout_ms)
{
	gint64 deadline_ms = g_get_monotonic_time() / 1000 + timeout_ms;

	while (!run->hung_up && (text == NULL || !said(run, text))) {
		int left_ms = (int)MAX(deadline_ms - g_get_monotonic_time() / 1000, 0), size;
		char chunk[4096];

		if (must(poll(&(struct pollfd){ run->output, POLLIN, 0 }, 1, left_ms), "wait for the probe") == 0)
			break;
		size = must(read(run->output, chunk, sizeof chunk), "hear the probe");
		g_string_append_len(run->said, chunk, size);
		run->hung_up = size == 0;
	}
	return text != NULL ? said(run, text) : run->hung_up;
}

void require_text(Run *run, const char *text)
{
	require(await_text(run, text, patience_ms()), "the probe never said '%s'%s%s", text,
	        run->refusal != NULL ? ": " : "", run->refusal != NULL ? run->refusal : "");
}

static Run *collect(Run *run)
{
	GError *error = NULL;

	close_fd(&run->input);
	if (run->bare_pid != 0)
		must(waitpid(run->bare_pid, &run->status, 0), "wait for the probe");
	else if (run->refusal == NULL && !box_wait(run->box, -1, &error))
		run->refusal = error->message;
	else if (run->refusal == NULL)
		run->usage = *box_usage(run->box);
	run->elapsed_us = g_get_monotonic_time() - run->started_us;
	await_text(run, NULL, 0);
	return run;
}

/* A run whose files are to be read keeps its lane. */
static Run *release(Run *run)
{
	if (run->box == NULL || lane_cage(run->lane)->current->scratch < 0) {
		g_clear_pointer(&run->box, box_free);
		g_clear_pointer(&run->lane, lane_release);
	}
	return run;
}

Run *finish(Run *run)
{
	release(collect(run));
	require(run->refusal == NULL, "%s", run->refusal);
	require(said(run, "started"), "the probe did not start; it was ended by %s", usage_describe(&run->usage));
	return run;
}

Run *try_caged(Spec *spec)
{
	return release(collect(try_to_launch(run_new(spec), spec)));
}

Run *run_caged(Spec *spec)
{
	return finish(launch_caged(run_new(spec), spec));
}

Run *run_bare(const Spec *spec)
{
	return finish(launch_bare(run_new(spec), spec));
}

Run *start_caged(Spec *spec)
{
	Run *run = launch_caged(run_new(spec), spec);

	require_text(run, "ready");
	return run;
}

Run *start_bare(const Spec *spec)
{
	Run *run = launch_bare(run_new(spec), spec);

	require_text(run, "ready");
	return run;
}

Box *run_boxed(const Spec *spec, const Data *input)
{
	GError *error = NULL;
	Box *box = box_run(spec, input, &error);

	require_no(error);
	require(bytes_hold(box_output(box), "started"), "the probe did not start; it was ended by %s",
	        usage_describe(box_usage(box)));
	return box;
}

char *scratch_path(Run *run, const char *path)
{
	return g_strdup_printf("/proc/self/fd/%d%s", lane_cage(run->lane)->current->scratch, path);
}
