/* What export and import are made of. */
#pragma once

#include "author/draft.h"
#include "author/kattis.h"
#include "formats/icpc.h"
#include "formats/json_parse.h"
#include "formats/moj_times.h"

#define SIDECAR ".kattis.json"

typedef struct {
	const char *id;
	char *repo;
	Problem *problem;
	MojSettings *conf;
	MojTimes *times;
	cJSON *sidecar;
	const char *language; /* of the statement */
	Draft *draft;
} Export;

typedef struct {
	const IcpcPackage *package;
	const Problem *problem;
	cJSON *sidecar;
	gboolean shares;
	Draft *draft;
} Import;

/* kattis.c */

/* Never NULL. */
cJSON *sidecar_read(const char *package);
/* Sets a member, whose key is copied, and takes the value. */
void sidecar_set(cJSON *sidecar, const char *key, cJSON *value);
char *sidecar_text(const cJSON *sidecar);
/* With "_" for all that ICPC does not allow in a name. */
char *kattis_plain_name(const char *name);
/* The same for a solution's file, which also gets its language's extension if it lacks that. */
char *kattis_source_name(const Program *program, const char *name);
/* FOLDER/NAME followed by `extension`, with a number before the name if the draft has that already. */
char *kattis_free_name(const Draft *draft, const char *folder, const char *name, const char *extension);
/* A lone source goes into the folder with its headers; a folder becomes it. */
void kattis_copy_program(Draft *draft, const Program *program, const char *folder);
/* The code that is added to submissions, as FOLDER/LANGUAGE. */
void kattis_copy_included(Draft *draft, const Problem *problem, const char *folder);
/* The pictures that lie beside a statement, or beneath its folder. */
void kattis_copy_pictures(Draft *draft, const char *package, const char *statement, const char *folder);

/* kattis_original.c: the parts of a MOJ package that travel, hidden, in its export. */

/* The last step of an export. Takes `names`, which gives each ICPC test's MOJ name. */
void original_save(const Export *export, cJSON *names);
/* Those names, or NULL if there is no original, or it no longer tells how the package is judged. */
const cJSON *original_find(const Import *import);
void original_restore(const Import *import);

/* export_settings.c */

/* It has no draft yet. */
Export *export_open(const char *package, const char *id, GError **error);
void export_free(Export *export);
char *export_settings(const Export *export);
/* The largest that any labelled solution gets, rounded up; 0 if there is none yet. */
double export_time_limit(const Problem *problem);

/* export_validator.c */

/* Returns the output validator's arguments. */
GStrv export_validators(const Export *export);

/* export_tests.c */

/* Returns the names for original_save(). */
cJSON *export_tests(const Export *export, GStrv validator_arguments);

/* import_settings.c, import_tests.c */

void import_settings(const Import *import);
void import_tests(const Import *import);
void import_named_tests(const Import *import, const cJSON *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Export, export_free)
