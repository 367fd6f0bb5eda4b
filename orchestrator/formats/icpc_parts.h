/* What the parts of the ICPC loader share. Every path is absolute. */
#pragma once

#include "formats/icpc.h"

#define ICPC_MAX_SCORE 1e15
#define ICPC_ONLY_SECRET_SCORES "only secret and the folders right beneath it are scored; move it there"

typedef struct {
	IcpcPackage *package; /* NULL for the bridge */
	Problem *problem;
	const char *top; /* where validators and included files are */
	IcpcKind kind;
	gboolean scoring, writes_files;
	gboolean has_graders; /* groups are scored the legacy way */
	Limits limits, validator_limits;
	GStrv validator_flags;
	GHashTable *constants; /* name to text; NULL if there are none */
	GPtrArray *validators; /* paths of the output validators */
	GHashTable *checkers;  /* by arguments and use of scores */
} IcpcLoad;

/* The settings of a folder under data/, or of one test. */
typedef struct Scope {
	const struct Scope *parent;
	const Yml *top; /* NULL where there is no file */
} Scope;

void icpc_load_clear(IcpcLoad *load);

/* icpc_files.c */

/* The path, if something is there. */
char *icpc_find(const char *folder, const char *name);
gboolean icpc_is_folder(const char *path);
/* The names that the format allows, in byte order; none if the folder is missing. */
GPtrArray *icpc_list(const IcpcLoad *load, const char *folder, GError **error);
/* The folder of a package: itself, or where its archive is unpacked. That lasts as long as the process. */
char *icpc_unpacked(const char *path, GError **error);
/* A file or folder, or else a copy that has the constants replaced. That lasts as long as the process. */
char *icpc_filled(const IcpcLoad *load, const char *path, GError **error);
/* Reads YAML, with the constants replaced. */
YmlFile *icpc_read_yml(const IcpcLoad *load, const char *path, GError **error);

/* icpc_programs.c */

/* By the format's code, such as "python3". NULL if this host has no such language. */
const Language *icpc_language(const char *code);
/* Its language is NULL if none is known. */
Program *icpc_program(const IcpcLoad *load, const char *path, GError **error);
/* The paths of the programs in a folder. A file of no known language is passed over, with a warning. */
GPtrArray *icpc_list_tools(const IcpcLoad *load, const char *folder, GError **error);
/* A validator or a grader, which may also be a script or a folder with `build` and `run`. */
Program *icpc_tool(const IcpcLoad *load, const char *path, GError **error);
gboolean icpc_find_validators(IcpcLoad *load, GError **error);
/* Sets the test's checker, referee and passes. */
gboolean icpc_set_checker(IcpcLoad *load, Test *test, GStrv arguments, ScoreUse scores, GError **error);
gboolean icpc_load_included(IcpcLoad *load, GError **error);

/* icpc_scoring.c */

/* A setting from the nearest scope that has it. */
const Yml *scope_get(const Scope *scope, const char *key);
/* What a group's tests need before they are added; and the rest, once all of its members are in. */
void icpc_open_group(const IcpcLoad *load, Group *group, const Scope *scope);
gboolean icpc_close_group(const IcpcLoad *load, Group *group, const Scope *scope, GError **error);
void icpc_refuse_scoring_keys(const Yml *top, const char *why);
ScoreUse icpc_score_use(const IcpcLoad *load, const Group *group);

/* The steps of loading, in order. */
gboolean icpc_load_settings(IcpcLoad *load, GError **error);
gboolean icpc_load_statement(IcpcLoad *load, GError **error);
gboolean icpc_load_input_validators(IcpcLoad *load, GError **error);
gboolean icpc_load_tests(IcpcLoad *load, GError **error);
gboolean icpc_load_solutions(IcpcLoad *load, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IcpcLoad, icpc_load_clear)
