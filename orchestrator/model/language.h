/* How sources become a command that runs; see cagejudge-lang(5) for the fields and the {placeholders}. */
#pragma once

#include "model/data.h"
#include "model/limits.h"

typedef struct {
	GStrv command;     /* NULL where the step does not exist */
	GStrv environment; /* NAME=value, over the fixed environment */
	GStrv tools;       /* {tool} is the first of these that the root has */
	GStrv precompiled; /* {precompiled}, where the language's precompiled files are at hand */
	char *folder;      /* where the program's files are, in the cage; NULL for the usual place */
	char *cwd;         /* NULL means that folder */
} Step;

typedef struct {
	char *id, *name;
	char *home; /* the folder of lang.ini, or NULL */
	GStrv aliases;
	GStrv extensions;         /* with the dot */
	gboolean force_extension; /* a lone source is built under the first extension */
	gboolean plain_text;      /* its tools choke on a byte-order mark or on CRLF */
	char *name_pattern;       /* captures the name that a lone source must have */
	GStrv needs;              /* paths that the root must have */
	char *packages;           /* Debian's, for the message that says what to install */
	Step version;
	char *root;          /* a root that belongs to the language, such as an image */
	GStrv overlays;      /* folders of the root that are copied to take the program, at Step.folder */
	GStrv binds;         /* toolchain folders, mounted where the policy names them */
	char *supply;        /* a file that the admin supplies, under this name beside the source */
	GStrv supply_from;   /* where on the host it may be */
	char *entry;         /* the main source's fixed name, or NULL */
	char *entry_pattern; /* finds the main source among several */

	Step compile;
	Limits compile_limits;
	GStrv flags, sanitize_flags; /* {flags}, in an ordinary and in a sanitized build */
	GStrv writable;              /* more folders that a build may write, filled from the root */
	GStrv programs;              /* {program} is the first of these globs that the build leaves */
	GStrv program_markers;       /* ...by preference, one that holds all of these */
	char *program_mount;         /* if set, `programs` is the path of the one file kept, which runs from here */

	Step precompile;       /* makes what speeds up every submission, such as a precompiled header */
	char *precompile_when; /* if set, it serves only sources that match this */

	Step run;
	GStrv sanitize_environment;
	GStrv interactive_tools;                 /* if set, these replace the run's tools against a MOJ referee */
	char *out_of_memory;                     /* on standard error when the runtime's own heap cap is reached */
	guint drop_first_lines, drop_last_lines; /* a simulator's banner */
	gboolean drop_carriage_returns;
} Language;

/* Something to build and run: a submission, a labelled solution, a checker, a referee, a generator. */
typedef struct {
	Data source;              /* a file, a folder or inline text */
	char *name;               /* of a lone file, as its author called it */
	gboolean needs_extension; /* that name must end as its language's do, as MOJ has it */
	char *entry;              /* the main file of a folder, if its author named one */
	const Language *language; /* NULL for a file that is executed as it is */
	GStrv flags;              /* if set, these replace the language's {flags} */
	GPtrArray *included;      /* NamedData, copied over the source before the build; may be NULL */
} Program;

Language *language_new(const char *id);
void language_free(Language *language);
/* The extension of the language that `name` ends in, or NULL. */
const char *language_extension_of(const Language *language, const char *name);

Program *program_new(const char *path, const Language *language);
void program_free(Program *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Language, language_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)
