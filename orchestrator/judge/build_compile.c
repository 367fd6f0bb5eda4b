/* One run of a compiler, or of an author's compile.sh, and what it leaves. */
#include "formats/walk.h"
#include "judge/build_detail.h"
#include "judge/stopwatch.h"
#include "judge/toolchain.h"
#include "model/bytes.h"
#include "model/error.h"

#include <fcntl.h>

#define COMPILE_SECONDS 30
#define COMPILE_MEMORY_KB ((gint64)2048 * 1024)
#define COMPILE_SCRATCH_KB ((gint64)1024 * 1024)
#define COMPILE_STACK_KB ((gint64)128 * 1024)
#define COMPILE_TASKS 1024
/* A compiler is held to its CPU time, so that a busy host cannot fail it. The wall clock only guards. */
#define WALL_FACTOR 3
/* Fewer than a test gets, since a source can make a compiler wait, and each try is long. */
#define COMPILE_RETRIES 2
/* A command travels to the cage in one frame. */
#define NAMED_SOURCES_MAX 900
#define NAMED_SOURCES_MAX_BYTES ((gsize)24 * 1024)
#define MARKED_MAX_BYTES ((gsize)16 * 1024 * 1024)

static gint64 first_set(gint64 problem, gint64 language, gint64 usual, guint64 ceiling)
{
	return problem > 0 ? problem : (gint64)MIN((guint64)(language > 0 ? language : usual), ceiling);
}

gboolean build_choose_limits(Build *build, const Rules *rules, const Limits *limits, GError **error)
{
	g_autoptr(Lane) lane = lane_take(error);

	if (lane == NULL)
		return FALSE;

	build->detail->offer = *lane_offer(lane);

	const guint64 *ceilings = build->detail->offer.ceilings;
	const Limits *own = &build->language->compile_limits;
	Limits *chosen = &build->detail->limits;
	double most_s = (double)MIN(ceilings[LIMIT_CPU_MS], ceilings[LIMIT_WALL_MS]) / 1000;

	if (limits != NULL)
		*chosen = *limits;
	if (rules->compile_time_s > 0)
		chosen->time_s = rules->compile_time_s;
	if (chosen->time_s <= 0)
		chosen->time_s = MIN(own->time_s > 0 ? own->time_s : COMPILE_SECONDS, most_s);
	if (chosen->wall_s <= 0)
		chosen->wall_s = MAX(chosen->time_s, MIN(WALL_FACTOR * chosen->time_s, most_s));
	chosen->memory_kb = first_set(chosen->memory_cap_kb > 0 ? chosen->memory_cap_kb : chosen->memory_kb,
	                              own->memory_kb, COMPILE_MEMORY_KB, ceilings[LIMIT_MEMORY_KB]);
	chosen->scratch_kb =
		first_set(chosen->scratch_kb, own->scratch_kb, COMPILE_SCRATCH_KB, ceilings[LIMIT_SCRATCH_KB]);
	chosen->output_kb =
		first_set(chosen->output_kb, own->output_kb, chosen->scratch_kb, ceilings[LIMIT_FILE_KB]);
	chosen->stack_kb = first_set(chosen->stack_kb, own->stack_kb, COMPILE_STACK_KB, ceilings[LIMIT_STACK_KB]);
	chosen->tasks = first_set(chosen->tasks, own->tasks, COMPILE_TASKS, ceilings[LIMIT_TASKS]);
	return TRUE;
}

void build_limit_spec(const Limits *limits, Spec *spec)
{
	spec->profile = PROFILE_COMPILE;
	spec->merge_errors = TRUE;
	spec->read_back = TRUE;
	spec->limits[LIMIT_CPU_MS] = (guint64)(1000 * limits->time_s);
	spec->limits[LIMIT_WALL_MS] = (guint64)(1000 * limits->wall_s);
	spec->limits[LIMIT_MEMORY_KB] = limits->memory_kb;
	spec->limits[LIMIT_SCRATCH_KB] = limits->scratch_kb;
	spec->limits[LIMIT_FILE_KB] = limits->output_kb;
	spec->limits[LIMIT_STACK_KB] = limits->stack_kb;
	spec->limits[LIMIT_TASKS] = limits->tasks;
	spec->limits[LIMIT_OPEN_FILES] = limits->open_files;
}

static void log_append(Build *build, const void *bytes, gsize size)
{
	GByteArray *log = g_bytes_unref_to_array(build->log);

	build->log = g_byte_array_free_to_bytes(g_byte_array_append(log, bytes, size));
}

void build_note(Build *build, const char *format, ...)
{
	gsize size;
	const char *log = g_bytes_get_data(build->log, &size);
	g_autoptr(GString) line = g_string_new(size > 0 && log[size - 1] != '\n' ? "\ncagejudge: " : "cagejudge: ");
	va_list arguments;

	va_start(arguments, format);
	g_string_append_vprintf(line, format, arguments);
	va_end(arguments);
	g_string_append_c(line, '\n');
	log_append(build, line->str, line->len);
}

gboolean build_ran_out_of_memory(const Build *build, GBytes *errors)
{
	return build->language != NULL && build->language->out_of_memory != NULL &&
	       bytes_hold(errors, build->language->out_of_memory);
}

static void explain_failure(Build *build)
{
	const Limits *limits = &build->detail->limits;
	Ending ending = build->usage.ending;
	g_autofree char *cause = usage_describe(&build->usage);

	if (ending == ENDED_BY_CPU || ending == ENDED_BY_WALL)
		build_note(build, "compiling took more than the time limit of %g s", limits->time_s);
	else if (ending == ENDED_BY_MEMORY)
		build_note(build, "compiling took more than the memory limit of %" G_GINT64_FORMAT " MiB",
		           limits->memory_kb / 1024);
	/* A compiler's driver outlives the child that met these limits, and only words tell of them. */
	else if (ending == ENDED_BY_OUTPUT || bytes_hold(build->log, "File size limit exceeded") ||
	         bytes_hold(build->log, "No space left on device"))
		build_note(build, "compiling wrote more than the file size limit of %" G_GINT64_FORMAT " MiB",
		           MIN(limits->output_kb, limits->scratch_kb) / 1024);
	else if (ending != ENDED_BY_EXIT || g_bytes_get_size(build->log) == 0)
		build_note(build, "compiling was ended by %s", cause);
}

static gboolean has_markers(const Build *build, const char *name)
{
	g_autofree char *path = g_build_filename(build->folder, name, NULL);
	g_autoptr(GBytes) bytes = data_read(&(Data){ .path = path }, MARKED_MAX_BYTES, NULL);

	for (GStrv marker = build->language->program_markers; *marker != NULL; marker++) {
		g_autofree char *text = g_strcompress(*marker);

		if (!bytes_hold(bytes, text))
			return FALSE;
	}
	return TRUE;
}

static const char *first_match(const Build *build, GStrv globs, const GPtrArray *files, gboolean marked)
{
	for (GStrv glob = globs; *glob != NULL; glob++)
		for (guint i = 0; i < files->len; i++)
			if (g_pattern_match_simple(g_str_has_prefix(*glob, "./") ? *glob + 2 : *glob,
			                           files->pdata[i]) &&
			    (!marked || has_markers(build, files->pdata[i])))
				return files->pdata[i];
	return NULL;
}

static gboolean find_program(Build *build, GError **error)
{
	const Language *language = build->language;
	g_auto(GStrv) globs = build_expand(build, &language->compile, language->programs, NULL);
	g_autoptr(GPtrArray) files = walk_files(build->folder, error);

	if (files == NULL)
		return FALSE;

	const char *name = language->program_markers != NULL ? first_match(build, globs, files, TRUE) : NULL;

	build->program = g_strdup(name != NULL ? name : first_match(build, globs, files, FALSE));
	return build->program != NULL || fail_with(error, ERROR_CONTENT, "the compiler made no program");
}

static gboolean keep_one_file(Build *build, const Box *box, GError **error)
{
	const Language *language = build->language;
	auto_fd int fd = box_open_file(box, language->programs[0], error);
	g_autofree char *path = g_build_filename(build->folder, "built-program", NULL);
	struct stat status;

	if (fd < 0) {
		g_prefix_error(error, "the build made no program: ");
		return FALSE;
	}
	if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
		return fail_with(error, ERROR_CONTENT, "the build made no program: %s is a folder",
		                 language->programs[0]);
	build->program = g_path_get_basename(path);
	folder_remove(path);
	return box_copy_out(box, language->programs[0], path, error);
}

static const char *compile_folder(const Build *build)
{
	const char *own = build->detail->compile_script == NULL ? build->language->compile.folder : NULL;

	return own != NULL ? own : COMPILE_FOLDER;
}

static gboolean collect(Build *build, const Box *box, GError **error)
{
	if (build->language->program_mount != NULL)
		return keep_one_file(build, box, error);
	if (build->language->programs != NULL)
		return folder_replace(build->folder, box, compile_folder(build), error) &&
		       find_program(build, error);
	/* It was only a check of syntax. */
	build->program = g_strdup(build->detail->entry);
	return TRUE;
}

static GBytes *read_start(const Box *box, const char *path)
{
	GBytes *bytes = box_read_file(box, path, BOX_ERRORS_MAX, NULL);

	return bytes != NULL ? bytes : g_bytes_new(NULL, 0);
}

/* The rest of the first line that starts with BIN=. Chatter of any length may come before it. */
static char *announced_program(const Box *box)
{
	g_autoptr(GBytes) output = box_read_file(box, SCRIPT_OUTPUT, MARKED_MAX_BYTES, NULL);
	g_autoptr(GRegex) regex = g_regex_new("^BIN=([^\\r\\n]*)", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	gsize size = 0;
	const char *text = output != NULL ? g_bytes_get_data(output, &size) : NULL;

	if (size == 0 || !g_regex_match_full(regex, text, (gssize)size, 0, 0, &match, NULL))
		return NULL;
	return g_strstrip(g_match_info_fetch(match, 1));
}

static gboolean collect_script(Build *build, const Box *box, GError **error)
{
	build->program = announced_program(box);
	if (build->program == NULL || *build->program == '\0')
		return fail_with(error, ERROR_CONTENT, "compile.sh named no program in a BIN= line");
	return folder_replace(build->folder, box, COMPILE_FOLDER, error);
}

static Spec *compile_spec(const Build *build)
{
	const char *script = build->detail->compile_script;
	Spec *spec = build_step_spec(build, &build->language->compile, script, &build->detail->limits);

	build_limit_spec(&build->detail->limits, spec);
	if (build->detail->overlay != NULL && script == NULL) {
		build_place_overlay(build, build->language->overlays, PLACE_COPY_WRITABLE, spec);
		build_place_overlay(build, build->language->writable, PLACE_COPY_WRITABLE, spec);
	} else {
		spec_place(spec, PLACE_COPY_WRITABLE, build->folder, compile_folder(build));
	}
	if (script != NULL) {
		spec_place(spec, PLACE_COPY_WRITABLE, NULL, SCRIPT_OUTPUT);
		spec_place(spec, PLACE_COPY_WRITABLE, NULL, SCRIPT_ERRORS);
	}
	return spec;
}

static void log_append_bytes(Build *build, GBytes *bytes)
{
	log_append(build, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* A compile that was cut off while it waited for a CPU gets more time, as a test does. */
static Box *run_unspoilt(const Build *build, GError **error)
{
	g_autoptr(Spec) spec = compile_spec(build);
	Stopwatch watch = { .limits = build->detail->limits };
	Reading reading;

	watch.limits.clock = build->detail->compile_script != NULL ? TIMED_BY_WALL : TIMED_BY_CPU;
	do {
		g_autoptr(Box) box = NULL;

		stopwatch_start(&watch, &build->detail->offer, spec);
		box = box_run(spec, NULL, error);
		if (box == NULL)
			return NULL;
		reading = stopwatch_stop(&watch, box_usage(box), NULL);
		if (!reading.cut_off || !reading.spoilt)
			return g_steal_pointer(&box);
	} while (watch.retries < COMPILE_RETRIES && stopwatch_retry(&watch, &reading));
	fail_with(error, ERROR_HOST, "the host is too busy: the compiler never got its time on a CPU");
	return NULL;
}

static gboolean compile_once(Build *build, GError **error)
{
	const char *script = build->detail->compile_script;
	g_autoptr(Box) box = run_unspoilt(build, error);

	if (box == NULL)
		return FALSE;
	build->ran = TRUE;
	build->usage = *box_usage(box);
	if (build->usage.ending == ENDED_UNSTARTED)
		return fail_with(error, script != NULL ? ERROR_PROBLEM : ERROR_NO_LANGUAGE,
		                 "%s cannot start in the cage: %s",
		                 script != NULL ? script : build->detail->compile_tool,
		                 g_strerror(build->usage.exit_code));
	if (script != NULL) {
		g_autoptr(GBytes) messages = read_start(box, SCRIPT_ERRORS);

		log_append_bytes(build, messages);
		build->output = read_start(box, SCRIPT_OUTPUT);
	}
	log_append_bytes(build, box_errors(box));
	if (!usage_is_success(&build->usage)) {
		explain_failure(build);
		return TRUE;
	}
	build->ok = script != NULL ? collect_script(build, box, error) : collect(build, box, error);
	return build->ok;
}

static gboolean check_command_size(const Build *build, GError **error)
{
	const GPtrArray *sources = build->detail->sources;
	gsize size = 0;

	if (build->detail->compile_script != NULL ||
	    !g_strv_contains((const char *const *)build->language->compile.command, "{sources}"))
		return TRUE;
	for (guint i = 0; i < sources->len; i++)
		size += strlen(sources->pdata[i]) + sizeof "./";
	return (sources->len <= NAMED_SOURCES_MAX && size <= NAMED_SOURCES_MAX_BYTES) ||
	       fail_with(error, ERROR_CONTENT, "a compiler takes %d sources at most, with 24 KiB of names",
	                 NAMED_SOURCES_MAX);
}

gboolean build_compile(Build *build, GError **error)
{
	if (!check_command_size(build, error) || !compile_once(build, error))
		return FALSE;
	if (build->ok || build->detail->precompiled == NULL ||
	    !(bytes_hold(build->log, "precompiled") || bytes_hold(build->log, "PCH")))
		return TRUE;
	/* Our own files may be at fault, and the log should not speak of them. */
	g_clear_pointer(&build->detail->precompiled, cache_entry_free);
	g_bytes_unref(build->log);
	build->log = g_bytes_new(NULL, 0);
	return compile_once(build, error);
}
