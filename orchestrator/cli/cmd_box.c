#include "box/box.h"
#include "box/files.h"
#include "cli/command.h"
#include "cli/streams.h"
#include "cli/terminal.h"
#include "report/json.h"
#include "report/words.h"

#include <math.h>

#define UNSET (-G_MAXDOUBLE)
#define LARGEST_LIMIT 1e15

typedef struct {
	double limits[LIMIT_COUNT];
	char *root, *cwd, *profile;
	GStrv shares, binds, writables, copies, results, variables;
	int repeat;
	gboolean quiet;
} Options;

static const struct {
	const char *name, *unit, *about;
	double scale; /* from the option's unit to the cage's */
} limit_options[LIMIT_COUNT] = {
	[LIMIT_CPU_MS] = { "time", "SECONDS", "CPU time of all its processes", 1000 },
	[LIMIT_WALL_MS] = { "wall", "SECONDS", "Time on the clock", 1000 },
	[LIMIT_MEMORY_KB] = { "memory", "MIB", "Memory of all its processes and files", 1024 },
	[LIMIT_STACK_KB] = { "stack", "MIB", "Stack size", 1024 },
	[LIMIT_ADDRESS_KB] = { "address-space", "MIB", "Address space of each process", 1024 },
	[LIMIT_FILE_KB] = { "output", "MIB", "Size of standard output, and of each file", 1024 },
	[LIMIT_SCRATCH_KB] = { "scratch", "MIB", "Size of all its files together", 1024 },
	[LIMIT_SCRATCH_FILES] = { "files", "N", "Number of files and folders it may make", 1 },
	[LIMIT_TASKS] = { "tasks", "N", "Processes and threads at once", 1 },
	[LIMIT_OPEN_FILES] = { "open-files", "N", "Open files of each process", 1 },
};

static void options_clear(Options *options)
{
	g_free(options->root);
	g_free(options->cwd);
	g_free(options->profile);
	g_strfreev(options->shares);
	g_strfreev(options->binds);
	g_strfreev(options->writables);
	g_strfreev(options->copies);
	g_strfreev(options->results);
	g_strfreev(options->variables);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static GStrv parse(Options *options, int argc, char **argv)
{
	const GOptionArg path = G_OPTION_ARG_FILENAME, paths = G_OPTION_ARG_FILENAME_ARRAY;
	GOptionEntry entries[] = {
		[LIMIT_COUNT] = { "root", 0, 0, path, &options->root, "Root folder, in place of the host's",
		                  "DIR" },
		{ "dir", 0, 0, paths, &options->shares, "Show a folder, read-only, at /tmp/NAME or AT",
		  "DIR[:AT]" },
		{ "bind", 0, 0, paths, &options->binds, "Show a folder that the policy names", "DIR" },
		{ "writable", 0, 0, paths, &options->writables, "Make an empty writable folder", "AT" },
		{ "copy", 0, 0, paths, &options->copies, "Give it a copy that it may change", "PATH[:AT]" },
		{ "copy-out", 0, 0, paths, &options->results, "Afterwards, copy what it left at AT", "PATH[:AT]" },
		{ "cwd", 0, 0, path, &options->cwd, "Working folder (default: /tmp)", "AT" },
		{ "env", 0, 0, paths, &options->variables, "Set a variable", "NAME=VALUE" },
		{ "profile", 0, 0, path, &options->profile, "System calls: test, compile, sanitizer or mpi",
		  "NAME" },
		{ "repeat", 0, 0, G_OPTION_ARG_INT, &options->repeat, "Run N times, and print the rate", "N" },
		{ "quiet", 'q', 0, G_OPTION_ARG_NONE, &options->quiet, "Leave out the closing line", NULL },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "box",
		.operands = "[--] COMMAND [ARGUMENT...]",
		.least = 1,
		.most = ANY_NUMBER,
		.about = "Runs one command in a cage, and says how it ended and what it used.",
		.example = "cagejudge box --time 1 --memory 64 --copy a.out -- ./a.out <input.txt",
		.options = entries,
		.json = TRUE,
		.options_first = TRUE,
	};

	for (guint i = 0; i < LIMIT_COUNT; i++) {
		options->limits[i] = UNSET;
		entries[i] = (GOptionEntry){ limit_options[i].name,
			                     0,
			                     0,
			                     G_OPTION_ARG_DOUBLE,
			                     &options->limits[i],
			                     limit_options[i].about,
			                     limit_options[i].unit };
	}
	return cli_parse(&syntax, argc, argv);
}

static gboolean set_limits(Spec *spec, const Options *options, GError **error)
{
	for (guint i = 0; i < LIMIT_COUNT; i++) {
		double value = options->limits[i] * limit_options[i].scale;

		if (options->limits[i] == UNSET)
			continue;
		if (!(value > 0))
			return fail_with(error, ERROR_USAGE, "--%s must be above zero", limit_options[i].name);
		spec->limits[i] = (guint64)CLAMP(round(value), 1, LARGEST_LIMIT);
	}
	return TRUE;
}

static gboolean set_profile(Spec *spec, const char *name, GError **error)
{
	static const char *const names[] = { PROFILE_NAMES };

	for (spec->profile = 0; spec->profile < PROFILE_COUNT; spec->profile++)
		if (name == NULL || g_str_equal(name, names[spec->profile]))
			return TRUE;
	return fail_with(error, ERROR_USAGE, "--profile takes test, compile, sanitizer or mpi, not '%s'", name);
}

/* Splits PATH[:AT]. Returns the host's path. */
static char *split_pair(const char *pair, char **inside)
{
	const char *colon = g_strrstr(pair, ":/");
	char *host = colon != NULL ? g_strndup(pair, colon - pair) : g_strdup(pair);
	g_autofree char *whole = g_canonicalize_filename(host, NULL);

	*inside = colon != NULL ? g_strdup(colon + 1) : g_strconcat("/tmp", strrchr(whole, '/'), NULL);
	return host;
}

static gboolean place_pairs(Spec *spec, PlaceKind kind, GStrv pairs, GError **error)
{
	for (; pairs != NULL && *pairs != NULL; pairs++) {
		g_autofree char *inside = NULL;
		g_autofree char *host = split_pair(*pairs, &inside);

		if (!g_file_test(host, G_FILE_TEST_EXISTS))
			return fail_with(error, ERROR_USAGE, "%s: no such file or folder", host);
		spec_place(spec, kind, host, inside);
	}
	return TRUE;
}

static void place_paths(Spec *spec, PlaceKind kind, GStrv paths)
{
	for (; paths != NULL && *paths != NULL; paths++)
		spec_place(spec, kind, NULL, *paths);
}

static gboolean describe_run(Spec *spec, const Options *options, GError **error)
{
	if (options->repeat < 1)
		return fail_with(error, ERROR_USAGE, "--repeat must be above zero");
	for (GStrv variable = options->variables; variable != NULL && *variable != NULL; variable++) {
		if (**variable == '=' || strchr(*variable, '=') == NULL)
			return fail_with(error, ERROR_USAGE, "--env takes NAME=VALUE, not '%s'", *variable);
		spec_setenv(spec, *variable);
	}
	spec->root = options->root;
	spec->cwd = options->cwd != NULL ? options->cwd : spec->cwd;
	spec->read_back = options->results != NULL;
	spec->repeats = options->repeat > 1;
	place_paths(spec, PLACE_WRITABLE, options->writables);
	place_paths(spec, PLACE_BIND, options->binds);
	return set_limits(spec, options, error) && set_profile(spec, options->profile, error) &&
	       place_pairs(spec, PLACE_SHARE, options->shares, error) &&
	       place_pairs(spec, PLACE_COPY_WRITABLE, options->copies, error);
}

/* Only the last run's output is passed on, and a run that fails is the last. */
static Box *run_repeatedly(Lane *lane, Spec *spec, int most, int *runs, GError **error)
{
	int output_fd = spec->repeats || cli_wants_json() || isatty(STDOUT_FILENO) ? -1 : STDOUT_FILENO;
	Data input = streams_choose_input(spec);

	for (*runs = 1;; ++*runs) {
		g_autoptr(Box) box = box_open(lane, spec, error);

		if (box == NULL || !box_start(box, &input, output_fd, error) || !box_wait(box, -1, error))
			return NULL;
		if (*runs == most || !usage_is_success(box_usage(box)))
			return g_steal_pointer(&box);
	}
}

static gboolean copy_results(const Box *box, GStrv pairs, GError **error)
{
	for (; pairs != NULL && *pairs != NULL; pairs++) {
		g_autofree char *inside = NULL;
		g_autofree char *host = split_pair(*pairs, &inside);

		if (!box_copy_out(box, inside, host, error))
			return FALSE;
	}
	return TRUE;
}

static cJSON *stream_json(GBytes *bytes)
{
	return json_string(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static void print_json(Box *box, int runs, gint64 elapsed_us)
{
	static const char *const endings[] = {
		[ENDED_BY_EXIT] = "exit",      [ENDED_BY_SIGNAL] = "signal",    [ENDED_BY_CPU] = "cpu",
		[ENDED_BY_WALL] = "wall",      [ENDED_BY_MEMORY] = "memory",    [ENDED_BY_OUTPUT] = "output",
		[ENDED_BY_CALLER] = "stopped", [ENDED_UNSTARTED] = "unstarted",
	};
	const Usage *usage = box_usage(box);
	cJSON *object = cJSON_CreateObject();

	json_add_text(object, "ending", endings[usage->ending]);
	json_add_number(object, "exit_code", usage->exit_code);
	json_add_number(object, "signal", usage->signal);
	json_add_number(object, "cpu_ms", (double)usage->cpu_us / 1000);
	json_add_number(object, "wall_ms", (double)usage->wall_us / 1000);
	json_add_number(object, "memory_kb", (double)usage->memory_kb);
	json_add(object, "stdout", stream_json(box_output(box)));
	json_add(object, "stderr", stream_json(box_errors(box)));
	json_add_number(object, "runs", runs);
	json_add_number(object, "ms_per_run", round((double)elapsed_us / runs) / 1000);
	cli_print_json(object);
}

static void print_summary(const Usage *usage, int runs, gint64 elapsed_us)
{
	g_autofree char *cause = usage_describe(usage);

	terminal_print(stderr, usage_is_success(usage) ? INK_GREEN : INK_RED, "Ended by %s", cause);
	terminal_print(stderr, INK_PLAIN, ": CPU %s, wall %s, memory %s\n", words_time(usage->cpu_us).text,
	               words_time(usage->wall_us).text, words_size(usage->memory_kb * 1024).text);
	if (runs > 1)
		terminal_print(stderr, INK_PLAIN, "%d runs: %.3f ms per run, %.0f runs per second\n", runs,
		               (double)elapsed_us / runs / 1000, 1e6 * runs / (double)elapsed_us);
}

static int run_and_report(Lane *lane, Spec *spec, const Options *options)
{
	g_autoptr(GError) error = NULL;
	int runs;
	gint64 start_us = g_get_monotonic_time();
	g_autoptr(Box) box = run_repeatedly(lane, spec, options->repeat, &runs, &error);
	gint64 elapsed_us = g_get_monotonic_time() - start_us;
	gboolean succeeded = box != NULL && usage_is_success(box_usage(box));

	/* A run that failed may well have left nothing, and how it ended is the better news. */
	if (box == NULL || (!copy_results(box, options->results, &error) && succeeded))
		return cli_fail(error);
	if (cli_wants_json()) {
		print_json(box, runs, elapsed_us);
	} else {
		streams_pass_on(box_output(box), stdout);
		streams_pass_on(box_errors(box), stderr);
		if (!options->quiet)
			print_summary(box_usage(box), runs, elapsed_us);
	}
	if (error != NULL)
		cli_warn("%s", error->message);
	return succeeded ? EXIT_WELL : EXIT_REJECTED;
}

static int run(int argc, char **argv)
{
	g_auto(Options) options = { .repeat = 1 };
	g_auto(GStrv) command = parse(&options, argc, argv);
	g_autoptr(Spec) spec = spec_new();
	g_autoptr(GError) error = NULL;
	g_autoptr(Lane) lane = NULL;

	spec_add_arguments(spec, (const char *const *)command);
	if (!describe_run(spec, &options, &error) || (lane = lane_take(&error)) == NULL)
		return cli_fail(error);
	return run_and_report(lane, spec, &options);
}

const Command cmd_box = { .name = "box", .summary = "Run one command in a cage", .run = run };
