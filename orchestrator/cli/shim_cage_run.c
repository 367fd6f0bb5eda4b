#include "box/box.h"
#include "box/files.h"
#include "cli/command.h"
#include "cli/mojtools.h"
#include "cli/streams.h"
#include "formats/moj_logs.h"
#include "formats/moj_number.h"
#include "judge/build.h"
#include "judge/schedule.h"

#include <fcntl.h>
#include <getopt.h>
#include <math.h>

#define RW_DIR "/tmp/rwdir"
#define DEFAULT_MEMORY_MB 2048
#define DEFAULT_FILE_KB 256000
#define DEFAULT_STACK_KB 131072
#define DEFAULT_TASKS 1024
#define DEFAULT_FILES 65536
#define LARGEST_LIMIT 1e15

enum { MISSING_FILE = 1, BAD_ARGUMENT, BAD_OPTION, BAD_ROOT, TIMED_OUT = 124, CAGE_FAILED };

static const char help[] =
	"Usage: cage-run.sh -r SCRIPT -T SECONDS -s FILE -t FILE -B FILE {-w DIR | -d DIR -i FILE -o FILE}\n"
	"  -r, --run-script-file FILE  what runs, as /tmp/script\n"
	"  -T, --time-limit SECONDS    when it is killed\n"
	"  -d, --directory DIR         /tmp/dir, read-only\n"
	"  -w, --rw-dir DIR            /tmp/rwdir, copied in and out\n"
	"  -i, --input-file FILE       /tmp/in\n"
	"  -o, --output-file FILE      /tmp/out\n"
	"  -s, --stderr-log-file FILE  /tmp/stderrlog\n"
	"  -t, --time-log-file FILE    receives the measurements\n"
	"  -B, --bwrap-time-file FILE  receives them too\n"
	"  -b, --bind PATH             shown read-only at the same path\n"
	"  -R, --cage-root DIR         the root (default: $CAGE_ROOT, or the host's)\n"
	"  -M, --memlimit MIB          the memory cap\n"
	"  -C, --cpus LIST             the CPUs to run on\n"
	"  -S, --shield-cpu LIST, -U, --shield-user NAME  ignored\n"
	"See cagejudge-cage-run(1).\n";

static const struct option long_options[] = {
	{ "run-script-file", required_argument, NULL, 'r' },
	{ "time-limit", required_argument, NULL, 'T' },
	{ "directory", required_argument, NULL, 'd' },
	{ "rw-dir", required_argument, NULL, 'w' },
	{ "input-file", required_argument, NULL, 'i' },
	{ "output-file", required_argument, NULL, 'o' },
	{ "stderr-log-file", required_argument, NULL, 's' },
	{ "time-log-file", required_argument, NULL, 't' },
	{ "bwrap-time-file", required_argument, NULL, 'B' },
	{ "bind", required_argument, NULL, 'b' },
	{ "cage-root", required_argument, NULL, 'R' },
	{ "memlimit", required_argument, NULL, 'M' },
	{ "cpus", required_argument, NULL, 'C' },
	{ "shield-cpu", required_argument, NULL, 'S' },
	{ "shield-user", required_argument, NULL, 'U' },
	{ "help", no_argument, NULL, 'h' },
	{ NULL, 0, NULL, 0 },
};

typedef struct {
	const char *of[128]; /* by the option's letter */
	GPtrArray *binds;
} Options;

static int refuse(int code, const char *what, const char *why)
{
	cli_fail_usage("%s: %s", what, why);
	return code;
}

static int parse(Options *options, int argc, char **argv)
{
	int letter;

	options->of['R'] = shim_variable("CAGE_ROOT", NULL);
	while ((letter = getopt_long_only(argc, argv, "hr:T:d:w:i:o:s:t:B:b:R:M:C:S:U:", long_options, NULL)) !=
	       -1) {
		if (letter == '?')
			return BAD_ARGUMENT;
		if (letter == 'b')
			g_ptr_array_add(options->binds, optarg);
		options->of[letter] = letter == 'h' ? "" : *optarg != '\0' ? optarg : NULL;
	}
	return optind < argc ? refuse(BAD_ARGUMENT, argv[optind], "unexpected argument") : 0;
}

static int check(const char *const *of)
{
	double number;

	for (const char *letter = "ir"; *letter != '\0'; letter++)
		if (of[(int)*letter] != NULL && !g_file_test(of[(int)*letter], G_FILE_TEST_EXISTS))
			return refuse(MISSING_FILE, of[(int)*letter], "no such file");
	if (of['r'] != NULL && access(of['r'], X_OK) != 0)
		return refuse(BAD_ARGUMENT, of['r'], "not executable");
	for (const char *letter = of['w'] != NULL ? "rTstB" : "rTstBdio"; *letter != '\0'; letter++)
		if (of[(int)*letter] == NULL)
			return refuse(BAD_OPTION, (char[]){ '-', *letter, '\0' },
			              "this option is required; see --help");
	for (const char *letter = "wd"; *letter != '\0'; letter++)
		if (of[(int)*letter] != NULL && !g_file_test(of[(int)*letter], G_FILE_TEST_IS_DIR))
			return refuse(BAD_OPTION, of[(int)*letter], "not a folder");
	for (const char *letter = "TM"; *letter != '\0'; letter++)
		if (of[(int)*letter] != NULL && (!moj_decimal(of[(int)*letter], &number) || number <= 0))
			return refuse(BAD_OPTION, of[(int)*letter], "not a number above zero");
	if ((of['S'] == NULL) != (of['U'] == NULL))
		return refuse(BAD_OPTION, "-S and -U", "give both or neither");
	if (of['R'] != NULL && !g_file_test(of['R'], G_FILE_TEST_IS_DIR))
		return refuse(BAD_ROOT, of['R'], "the root is not a folder");
	return 0;
}

/* What was asked for, times `scale`; or else the usual limit, as far as the policy allows. */
static void set_limit(Spec *spec, const Lane *lane, enum limit limit, const char *asked, double scale,
                      guint64 usual)
{
	double number;

	if (asked != NULL && moj_decimal(asked, &number) && number > 0)
		spec->limits[limit] = (guint64)MIN(ceil(number * scale), LARGEST_LIMIT);
	else
		spec->limits[limit] = MIN(usual, lane_offer(lane)->ceilings[limit]);
}

static void set_limits(Spec *spec, const Lane *lane, const char *const *of)
{
	set_limit(spec, lane, LIMIT_WALL_MS, of['T'], 1000, 0);
	set_limit(spec, lane, LIMIT_CPU_MS, g_getenv("MOJ_CAGE_CPUSEC"), 1000, 0);
	set_limit(spec, lane, LIMIT_MEMORY_KB, of['M'], 1024, (guint64)DEFAULT_MEMORY_MB * 1024);
	set_limit(spec, lane, LIMIT_FILE_KB, g_getenv("MOJ_CAGE_FSIZE"), 1, DEFAULT_FILE_KB);
	set_limit(spec, lane, LIMIT_SCRATCH_KB, NULL, 1, 2 * spec->limits[LIMIT_FILE_KB]);
	set_limit(spec, lane, LIMIT_SCRATCH_FILES, NULL, 1, DEFAULT_FILES);
	set_limit(spec, lane, LIMIT_STACK_KB, NULL, 1, DEFAULT_STACK_KB);
	set_limit(spec, lane, LIMIT_TASKS, NULL, 1, DEFAULT_TASKS);
}

static void place_bind(Spec *spec, const struct hello *offer, const char *given)
{
	g_autofree char *path = g_canonicalize_filename(given, NULL);
	g_autofree char *in_root = spec->root != NULL ? g_build_filename(spec->root, path, NULL) : NULL;

	if (in_root != NULL ? g_file_test(in_root, G_FILE_TEST_EXISTS)
	                    : folders_enclosing(&offer->system, path) >= 0)
		return;
	spec_place(spec, folders_enclosing(&offer->binds, path) >= 0 ? PLACE_BIND : PLACE_SHARE, path, path);
}

static Spec *describe(const Options *options, const Lane *lane)
{
	const char *const *of = options->of;
	Spec *spec = spec_new();

	/* env runs a script that has no #! line too. */
	spec_add_arguments(spec, (const char *const[]){ "env", SCRIPT_PATH, NULL });
	spec->root = of['R'];
	spec->cwd = "/";
	spec->profile = PROFILE_COMPILE;
	spec->read_back = TRUE;
	set_limits(spec, lane, of);
	spec_place(spec, PLACE_COPY_PROGRAM, of['r'], SCRIPT_PATH);
	spec_place(spec, PLACE_COPY_WRITABLE, NULL, SCRIPT_ERRORS);
	if (of['o'] != NULL)
		spec_place(spec, PLACE_COPY_WRITABLE, NULL, SCRIPT_OUTPUT);
	if (of['i'] != NULL)
		spec_place(spec, PLACE_COPY, g_str_equal(of['i'], "/dev/null") ? NULL : of['i'], SCRIPT_INPUT);
	if (of['d'] != NULL)
		spec_place(spec, PLACE_SHARE, of['d'], "/tmp/dir");
	if (of['w'] != NULL) {
		spec_place(spec, PLACE_WRITABLE, NULL, RW_DIR);
		spec_place(spec, PLACE_COPY_WRITABLE, of['w'], RW_DIR);
	}
	for (guint i = 0; i < options->binds->len; i++)
		place_bind(spec, lane_offer(lane), options->binds->pdata[i]);
	return spec;
}

static gboolean save_file(const Box *box, const char *inside, const char *path, GError **error)
{
	auto_fd int to = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	auto_fd int from = to >= 0 ? box_open_file(box, inside, NULL) : -1;

	if (to < 0)
		return fail_errno(error, "cannot write %s", path);
	return from < 0 || file_copy(from, to, error);
}

/* The folder comes first, since the other files may lie in it, where the script could forge them. */
static gboolean save_results(const Box *box, const char *const *of, GError **error)
{
	g_autofree char *times = moj_time_log(box_usage(box), box_usage(box)->wall_us);

	return (of['w'] == NULL || box_copy_out(box, RW_DIR, of['w'], error)) &&
	       (of['o'] == NULL || save_file(box, SCRIPT_OUTPUT, of['o'], error)) &&
	       save_file(box, SCRIPT_ERRORS, of['s'], error) &&
	       file_put(AT_FDCWD, of['t'], times, strlen(times), error) &&
	       file_put(AT_FDCWD, of['B'], times, strlen(times), error);
}

static void pin(const char *list)
{
	cpu_set_t cpus;

	if (list != NULL && (!cpu_list_parse(list, &cpus) || sched_setaffinity(0, sizeof cpus, &cpus) != 0))
		cli_warn("cannot run on the CPUs '%s', so any will do", list);
}

static int run_script(const Options *options)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Lane) lane = lane_take(&error);
	g_autoptr(Spec) spec = lane != NULL ? describe(options, lane) : NULL;
	Data input = spec != NULL ? streams_choose_input(spec) : (Data){};
	g_autoptr(Box) box = spec != NULL ? box_open(lane, spec, &error) : NULL;

	if (box == NULL || !box_start(box, &input, isatty(STDOUT_FILENO) ? -1 : STDOUT_FILENO, &error) ||
	    !box_wait(box, -1, &error))
		return shim_fail(error, CAGE_FAILED);
	streams_pass_on(box_output(box), stdout);
	streams_pass_on(box_errors(box), stderr);
	if (!save_results(box, options->of, &error))
		return shim_fail(error, CAGE_FAILED);
	return box_usage(box)->ending == ENDED_BY_WALL ? TIMED_OUT : usage_status(box_usage(box));
}

static int run(int argc, char **argv)
{
	g_autoptr(GPtrArray) binds = g_ptr_array_new();
	Options options = { .binds = binds };
	int code = parse(&options, argc, argv);

	if (options.of['h'] != NULL) {
		fputs(help, stdout);
		return 0;
	}
	if (code == 0)
		code = check(options.of);
	if (code != 0)
		return code;
	pin(options.of['C']);
	return run_script(&options);
}

const Command shim_cage_run = { .name = "cage-run.sh", .run = run };
