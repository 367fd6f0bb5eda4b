/* ICPC (Kattis) problem packages, legacy and 2025-09; see cagejudge-icpc(5). */
#pragma once

#include "formats/load.h"
#include "formats/moj_settings.h"
#include "formats/yml.h"

#define ICPC_ACCEPTS 42

typedef enum {
	SPECIMEN_VALID_INPUT,
	SPECIMEN_INVALID_INPUT, /* some input validator must reject it */
	SPECIMEN_VALID_OUTPUT,
	SPECIMEN_INVALID_OUTPUT,
} SpecimenKind;

/* Data on which the package's validators are tried. The input is valid unless the kind says otherwise. */
typedef struct {
	SpecimenKind kind;
	char *name;
	Data input, answer, output;
	GPtrArray *arguments; /* a GStrv for each input validator */
	char *files;          /* a folder for the validator to work in, or NULL */
	const Checker *checker;
	gboolean is_junk; /* made up here, so a validator that takes it may be right */
} Specimen;

typedef struct {
	gboolean legacy, interactive, multi_pass, custom, scored_by_validator;
	double time_limit_s; /* 0 unless the package states it */
	guint passes;
} IcpcKind;

/* A package with what only its authors' tools need. */
typedef struct {
	Problem *problem;
	IcpcKind kind;
	YmlFile *settings;           /* problem.yaml */
	GPtrArray *input_validators; /* Program */
	GPtrArray *specimens;
} IcpcPackage;

/* A folder with problem.yaml or data/secret, or an archive. */
gboolean icpc_recognise(const char *path);
Problem *icpc_load(const char *path, const LoadOptions *options, GError **error);
IcpcPackage *icpc_package_load(const char *path, const LoadOptions *options, GError **error);
void icpc_package_free(IcpcPackage *package);

Specimen *specimen_add(GPtrArray **specimens, SpecimenKind kind, const char *name, const char *input);

/* Whether a glob of submissions.yaml matches a path or a folder above it. NULL matches all. */
gboolean icpc_glob_matches(const char *glob, const char *path);
/* The statement for the first of `languages` that has one, else any; NULL if there is none. */
char *icpc_statement(const char *package, const char *const *languages);
/* A statement's text as pandoc can read it, without the format's own commands. */
char *icpc_statement_read(const char *path, GError **error);

/* Paths: an interaction if there is one, else the other two. */
typedef struct {
	char *input, *output, *interaction;
} IcpcExample;

/* What the statement of a loaded package shows. */
GPtrArray *icpc_examples(const Problem *problem);

/* Gives a MOJ package that was imported the validator and the included files that it kept in scripts/. */
gboolean icpc_bridge_load(Problem *problem, MojSettings *conf, Test *pattern, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IcpcPackage, icpc_package_free)
