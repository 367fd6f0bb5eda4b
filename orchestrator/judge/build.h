/* The build step: sources in, something that a cage can run out. Any thread may call these. */
#pragma once

#include "box/spec.h"
#include "model/result.h"

/* Where an author's run.sh is, and the files that it expects. The caller places the last three. */
#define SCRIPT_PATH "/tmp/script"
#define SCRIPT_INPUT "/tmp/in"
#define SCRIPT_OUTPUT "/tmp/out"
#define SCRIPT_ERRORS "/tmp/stderrlog"

typedef struct {
	const char *build_dir; /* an empty folder that receives source and program; NULL for a temporary one */
	gboolean sanitize;
	gboolean interactive;  /* it will play against a MOJ referee */
	gboolean cache;        /* for an author's programs; never for a stranger's submission */
	gint64 source_kb;      /* a larger source does not compile; 0 for the judge's own limit */
	const char *package;   /* the problem's folder, which prep.sh sees; may be NULL */
	const char *variables; /* bash that declares what prep.sh may read; may be NULL */
	/* For binfile.sh, which tells an author's run.sh about the runs. Each may be NULL. */
	const Limits *run_limits;
	GStrv run_environment;
} BuildOptions;

typedef struct {
	gboolean ok;    /* FALSE is a Compilation Error, which `log` explains */
	gboolean ran;   /* a compiler or a script ran, or its result was cached */
	Usage usage;    /* of that run */
	GBytes *log;    /* bounded; never NULL */
	GBytes *output; /* what a compile script wrote to /tmp/out, or NULL */
	GString *trace; /* what prep.sh logged; never NULL */
	char *folder;   /* on the host: the sources, and what was made of them */
	char *program;  /* the name in `folder` of what runs */

	const Language *language; /* NULL for a file that is executed as it is */
	char *root;               /* NULL for the host's */
	const char *run_script; /* the author's run.sh, or NULL. It uses SCRIPT_INPUT and the like, not streams. */
	struct BuildDetail *detail;
} Build;

/*
 * NULL is a fault of the judge or the problem, such as a missing toolchain (ERROR_NO_LANGUAGE); a source
 * that is refused gives a Build that is not ok. `rules`, `limits` and `options` may each be NULL, and
 * `rules` must outlive the result. The caller must hold no lane that the build has to wait for.
 */
Build *build_program(const Program *program, const Rules *rules, const Limits *limits, const BuildOptions *options,
                     GError **error);
/* For an author's checker, referee or generator: cached, and one that does not compile is ERROR_PROBLEM. */
Build *build_tool(const Program *program, GError **error);
/* The same on a root (NULL is the host's), for a host that has no compilers of its own. */
Build *build_tool_in(const Program *program, const char *root, GError **error);
void build_free(Build *build);

/*
 * What runs it: root, profile, binds, environment, the folder shared read-only, working folder and command.
 * `limits` only fills placeholders, such as a heap size; the caller sets Spec.limits, and may append
 * arguments and placements.
 */
Spec *build_spec(const Build *build, const Limits *limits);
/* Whether the standard error of a failed run says that the runtime's own heap cap was reached. */
gboolean build_ran_out_of_memory(const Build *build, GBytes *errors);
/*
 * For a run that failed. If it looks as if a command or a library is missing, the language's hello-world is
 * tried, and FALSE says that it fares no better.
 */
gboolean build_check_runtime(const Build *build, const Usage *usage, GError **error);
/* The path of the language's hello-world, which prints "Hello, world!", or NULL. */
char *language_hello(const Language *language);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)
