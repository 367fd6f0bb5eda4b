/* What the parts of the build step share. */
#pragma once

#include "box/box.h"
#include "box/temp.h"
#include "judge/build.h"
#include "judge/cache.h"

#define COMPILE_FOLDER "/tmp/rwdir"
#define RUN_FOLDER "/tmp/dir"
#define PRECOMPILED_FOLDER "/tmp/precompiled"
#define BINFILE "binfile.sh"
/* What a runtime is told where the problem sets no limit. */
#define USUAL_HEAP_MB 500
#define USUAL_STACK_KB 131072

typedef struct BuildDetail {
	TempFolder *own_folder;
	TempFolder *overlay; /* mirrors the root, for a language with overlays */
	char *entry;         /* the main source, in the folder */
	GPtrArray *sources;  /* every file with one of the language's extensions */
	GStrv flags;
	const char *compile_script;
	const char *compile_tool, *run_tool;
	GPtrArray *binds;
	Limits limits;      /* for compiling, with no zeros left where a default exists */
	struct hello offer; /* set with those limits */
	gboolean sanitized, uses_mpi;
	gboolean is_probe; /* it only shows that the compiler works */
	CacheEntry *precompiled;
} BuildDetail;

/*
 * The parts below return FALSE with ERROR_CONTENT where the submission is refused, which
 * build_program() turns into a Compilation Error.
 */

/* Fills the folder with the program's files, and chooses the entry. */
gboolean build_place_sources(Build *build, const Program *program, const Rules *rules, const BuildOptions *options,
                             GError **error);
gboolean build_list_sources(Build *build, GError **error);
/* Whether a file of the folder matches a pattern of lang.ini. */
gboolean build_file_matches(const Build *build, const char *name, const char *pattern);
/* Replaces the folder's files by what a run left at `path`. If that fails, they stay. */
gboolean folder_replace(const char *folder, const Box *box, const char *path, GError **error);

/* Sources the author's prep.sh, and grants the binds that it asks for. */
gboolean build_prepare(Build *build, const char *script, const BuildOptions *options, GError **error);

/* Copies the language's overlays from the root, and adds the sources; later, the program. */
gboolean build_make_overlay(Build *build, GError **error);
gboolean build_mount_program(const Build *build, GError **error);
void build_place_overlay(const Build *build, GStrv folders, PlaceKind kind, Spec *spec);

/* Replaces the {placeholders} in words. `limits` may be NULL. */
GStrv build_expand(const Build *build, const Step *step, GStrv words, const Limits *limits);
/* A run of the step, without the program's files. Its command is `script` if that is set. */
Spec *build_step_spec(const Build *build, const Step *step, const char *script, const Limits *limits);

/* Works out BuildDetail.limits from the problem's, the language's and the judge's. */
gboolean build_choose_limits(Build *build, const Rules *rules, const Limits *limits, GError **error);
void build_limit_spec(const Limits *limits, Spec *spec);
/* Runs the compiler or the author's script, and sets `ok`, `program`, `log` and `usage`. */
gboolean build_compile(Build *build, GError **error);
/* The same, unless the cache has the result. */
gboolean build_compile_cached(Build *build, GError **error);
/* Adds a line of the judge's own to the log. */
void build_note(Build *build, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets BuildDetail.precompiled if the language's precompiled files can serve this build. */
void build_use_precompiled(Build *build);
/* A key for what `step` makes under this build's toolchain and flags, given these files. */
char *build_key(const Build *build, const Step *step, const char *folder, GError **error);
