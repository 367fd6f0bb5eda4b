#include "judge/build_detail.h"
#include "judge/toolchain.h"
#include "model/bytes.h"
#include "model/error.h"

#include <fcntl.h>

#define QUOTED_LOG_BYTES 2000
/* How a shell ends that lacks a command, and a dynamic loader that lacks a library. */
#define STATUS_NOT_FOUND 127

static const Rules no_rules;
static const BuildOptions no_options;

static Build *build_new(const Program *program, const Rules *rules, const BuildOptions *options)
{
	const Language *language = program->language;
	Build *build = g_new0(Build, 1);
	BuildDetail *detail = g_new0(BuildDetail, 1);

	build->detail = detail;
	build->log = g_bytes_new(NULL, 0);
	build->trace = g_string_new(NULL);
	build->language = language;
	build->root = g_strdup(toolchain_root(language, rules->root));
	build->run_script = rules->run_script;
	detail->sources = g_ptr_array_new_with_free_func(g_free);
	detail->uses_mpi = rules->uses_mpi;
	if (language == NULL)
		return build;
	detail->compile_script = rules->compile_script;
	detail->sanitized = options->sanitize && language->sanitize_flags != NULL && rules->compile_script == NULL;
	if (detail->sanitized)
		detail->flags = g_strdupv(language->sanitize_flags);
	else
		detail->flags = g_strdupv(program->flags != NULL ? program->flags
		                          : rules->flags != NULL ? rules->flags
		                                                 : language->flags);
	return build;
}

void build_free(Build *build)
{
	BuildDetail *detail = build->detail;

	g_clear_pointer(&detail->own_folder, temp_folder_free);
	g_clear_pointer(&detail->overlay, temp_folder_free);
	g_clear_pointer(&detail->precompiled, cache_entry_free);
	g_clear_pointer(&detail->binds, g_ptr_array_unref);
	g_ptr_array_unref(detail->sources);
	g_strfreev(detail->flags);
	g_free(detail->entry);
	g_free(detail);
	g_bytes_unref(build->log);
	g_clear_pointer(&build->output, g_bytes_unref);
	g_string_free(build->trace, TRUE);
	g_free(build->folder);
	g_free(build->program);
	g_free(build->root);
	g_free(build);
}

static gboolean check_script(const char *script, GError **error)
{
	if (script == NULL || g_file_test(script, G_FILE_TEST_IS_EXECUTABLE))
		return TRUE;
	return fail_with(error, ERROR_PROBLEM, "%s is not executable: run chmod +x on it", script);
}

/* An author's script brings its own idea of the tools, so only the language's own steps are checked. */
static gboolean find_tools(Build *build, gboolean interactive, GError **error)
{
	const Language *language = build->language;
	BuildDetail *detail = build->detail;

	if (build->root != NULL && !g_file_test(build->root, G_FILE_TEST_IS_DIR))
		return fail_with(error, ERROR_HOST, "the root %s is not a folder", build->root);
	if (!check_script(detail->compile_script, error) || !check_script(build->run_script, error))
		return FALSE;
	if (language != NULL && language->compile.command != NULL && detail->compile_script == NULL) {
		detail->compile_tool = toolchain_tool(language, &language->compile, build->root, error);
		if (detail->compile_tool == NULL)
			return FALSE;
	}
	if (language != NULL && build->run_script == NULL) {
		Step run = language->run;

		if (interactive && language->interactive_tools != NULL)
			run.tools = language->interactive_tools;
		detail->run_tool = toolchain_tool(language, &run, build->root, error);
		if (detail->run_tool == NULL)
			return FALSE;
	}
	detail->binds = toolchain_binds(language, build->root, error);
	return detail->binds != NULL;
}

static gboolean make_folder(Build *build, const char *given, GError **error)
{
	if (given == NULL) {
		build->detail->own_folder = temp_folder_new(error);
		build->folder = g_strdup(build->detail->own_folder);
		return build->folder != NULL;
	}
	build->folder = g_canonicalize_filename(given, NULL);
	/* Runs have a uid of their own, whatever the caller's umask. */
	return (g_mkdir_with_parents(given, 0755) == 0 && chmod(given, 0755) == 0) ||
	       fail_errno(error, "%s", given);
}

static gboolean make_program(Build *build, const Rules *rules, const Limits *limits, gboolean cache, GError **error)
{
	BuildDetail *detail = build->detail;

	if (detail->compile_tool == NULL && detail->compile_script == NULL) {
		g_autofree char *path = g_build_filename(build->folder, detail->entry, NULL);

		build->program = g_strdup(detail->entry);
		build->ok = detail->overlay != NULL || chmod(path, 0755) == 0 || fail_errno(error, "%s", path);
		return build->ok;
	}
	if (!build_choose_limits(build, rules, limits, error))
		return FALSE;
	build_use_precompiled(build);
	return cache ? build_compile_cached(build, error) : build_compile(build, error);
}

static gboolean write_binfile(const Build *build, const BuildOptions *options, GError **error)
{
	const Limits *limits = options->run_limits != NULL ? options->run_limits : &(Limits){};
	g_autofree char *path = g_build_filename(build->folder, BINFILE, NULL);
	g_autofree char *program = g_shell_quote(build->program);
	g_autoptr(GString) text = g_string_new(NULL);

	g_string_printf(text, "BIN=%s\nMOJ_MEMLIMITMB=", program);
	if (limits->memory_kb > 0)
		g_string_append_printf(text, "%" G_GINT64_FORMAT, limits->memory_kb / 1024);
	g_string_append_printf(text, "\nMOJ_STACKKB=%" G_GINT64_FORMAT "\n",
	                       limits->stack_kb > 0 ? limits->stack_kb : USUAL_STACK_KB);
	for (GStrv variable = options->run_environment; variable != NULL && *variable != NULL; variable++) {
		g_autofree char *quoted = g_shell_quote(*variable);

		g_string_append_printf(text, "export %s\n", quoted);
	}
	folder_remove(path);
	return file_put(AT_FDCWD, path, text->str, text->len, error) &&
	       (chmod(path, 0644) == 0 || fail_errno(error, "%s", path));
}

static gboolean run_steps(Build *build, const Program *program, const Rules *rules, const Limits *limits,
                          const BuildOptions *options, GError **error)
{
	gboolean has_overlays = build->language != NULL && build->language->overlays != NULL;

	if (!make_folder(build, options->build_dir, error) || !find_tools(build, options->interactive, error) ||
	    !build_place_sources(build, program, rules, options, error))
		return FALSE;
	if (rules->prepare_script != NULL &&
	    !(build_prepare(build, rules->prepare_script, options, error) && build_list_sources(build, error)))
		return FALSE;
	if (has_overlays && !build_make_overlay(build, error))
		return FALSE;
	if (!make_program(build, rules, limits, options->cache, error))
		return FALSE;
	if (build->ok && has_overlays && build->language->program_mount != NULL &&
	    !build_mount_program(build, error))
		return FALSE;
	return !build->ok || (build->run_script == NULL && options->build_dir == NULL) ||
	       write_binfile(build, options, error);
}

/* Takes the build, and returns it unless the fault is not the source's. */
static Build *carry_out(Build *fresh, const Program *program, const Rules *rules, const Limits *limits,
                        const BuildOptions *options, GError **error)
{
	g_autoptr(Build) build = fresh;
	g_autoptr(GError) cause = NULL;

	if (run_steps(build, program, rules, limits, options, &cause))
		return g_steal_pointer(&build);
	if (!g_error_matches(cause, JUDGE_ERROR, ERROR_CONTENT)) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return NULL;
	}
	build->ok = FALSE;
	build_note(build, "%s", cause->message);
	return g_steal_pointer(&build);
}

static char *quote_log(GBytes *log)
{
	return g_strchomp(bytes_text(log, QUOTED_LOG_BYTES));
}

char *language_hello(const Language *language)
{
	if (language->home == NULL || language->extensions == NULL)
		return NULL;

	g_autofree char *path = g_strconcat(language->home, "/hello", language->extensions[0], NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

/* By the language's own steps, on the root of a build that is in doubt. */
static Build *build_hello(const Build *doubted, const char *path, GError **error)
{
	g_autoptr(Program) hello = program_new(path, doubted->language);
	const BuildOptions options = { .sanitize = doubted->detail->sanitized };
	const Rules rules = { .root = doubted->root };
	g_autoptr(Build) build = build_new(hello, &rules, &options);

	build->detail->is_probe = TRUE;
	build = carry_out(build, hello, &rules, NULL, &options, error);
	if (build == NULL || build->ok)
		return g_steal_pointer(&build);

	g_autofree char *log = quote_log(build->log);

	fail_with(error, ERROR_NO_LANGUAGE, "the %s toolchain is broken: it cannot build %s:\n%s",
	          doubted->language->name, path, log);
	return NULL;
}

/* A source is blamed only once the compiler has shown that it can build the language's hello-world. */
static gboolean check_compiler(const Build *failed, GError **error)
{
	g_autofree char *path = language_hello(failed->language);

	if (path == NULL || failed->language->compile.command == NULL)
		return TRUE;

	g_autoptr(Build) build = build_hello(failed, path, error);

	return build != NULL;
}

gboolean build_check_runtime(const Build *build, const Usage *usage, GError **error)
{
	if (usage_status(usage) != STATUS_NOT_FOUND || build->language == NULL)
		return TRUE;

	g_autofree char *path = language_hello(build->language);
	g_autoptr(Build) hello = path != NULL ? build_hello(build, path, error) : NULL;
	g_autoptr(Spec) spec = hello != NULL ? build_spec(hello, NULL) : NULL;
	g_autoptr(Box) box = spec != NULL ? box_run(spec, NULL, error) : NULL;

	if (box == NULL || usage_status(box_usage(box)) != STATUS_NOT_FOUND)
		return box != NULL || path == NULL;

	g_autofree char *log = quote_log(box_errors(box));

	return fail_with(error, ERROR_NO_LANGUAGE, "the %s toolchain is broken: it cannot run %s:\n%s",
	                 build->language->name, path, log);
}

Build *build_program(const Program *program, const Rules *rules, const Limits *limits, const BuildOptions *options,
                     GError **error)
{
	rules = rules != NULL ? rules : &no_rules;
	options = options != NULL ? options : &no_options;

	g_autoptr(Build) build =
		carry_out(build_new(program, rules, options), program, rules, limits, options, error);

	if (build != NULL && !build->ok && build->ran && !check_compiler(build, error))
		return NULL;
	return g_steal_pointer(&build);
}

Build *build_tool_in(const Program *program, const char *root, GError **error)
{
	g_autofree char *own_root = g_strdup(root);
	g_autoptr(Build) build =
		build_program(program, &(Rules){ .root = own_root }, NULL, &(BuildOptions){ .cache = TRUE }, error);

	if (build == NULL || build->ok)
		return g_steal_pointer(&build);

	g_autofree char *log = quote_log(build->log);

	fail_with(error, ERROR_PROBLEM, "%s does not compile:\n%s",
	          program->source.path != NULL ? program->source.path : build->detail->entry, log);
	return NULL;
}

Build *build_tool(const Program *program, GError **error)
{
	return build_tool_in(program, NULL, error);
}

static Spec *plain_spec(const Build *build)
{
	Spec *spec = toolchain_spec(build->root, build->detail->binds);
	g_autofree char *path = g_build_filename(RUN_FOLDER, build->program, NULL);

	spec_add_argument(spec, path);
	spec->cwd = RUN_FOLDER;
	return spec;
}

Spec *build_spec(const Build *build, const Limits *limits)
{
	const Language *language = build->language;
	const BuildDetail *detail = build->detail;
	const char *own_folder = language != NULL && build->run_script == NULL ? language->run.folder : NULL;
	Spec *spec = language != NULL ? build_step_spec(build, &language->run, build->run_script, limits)
	                              : plain_spec(build);

	spec->profile = detail->uses_mpi ? PROFILE_MPI : detail->sanitized ? PROFILE_SANITIZER : PROFILE_TEST;
	if (language != NULL && detail->sanitized)
		spec_setenv_all(spec, language->sanitize_environment);
	if (language != NULL && detail->overlay != NULL && build->run_script == NULL)
		build_place_overlay(build, language->overlays, PLACE_SHARE, spec);
	else
		spec_place(spec, PLACE_SHARE, build->folder, own_folder != NULL ? own_folder : RUN_FOLDER);
	return spec;
}
