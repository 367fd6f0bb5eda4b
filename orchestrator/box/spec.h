/* The description of one caged run. */
#pragma once

#include "box/lane.h"
#include "model/data.h"

typedef struct {
	GPtrArray *arguments;
	GStrv environment; /* starts as the fixed one; change it with spec_setenv() */
	const char *cwd;   /* "/tmp" at first */
	const char *root;  /* NULL for the host's system folders */
	enum profile profile;
	/* Zero takes a default that fits the policy. LIMIT_FILE_KB also caps standard output. */
	guint64 limits[LIMIT_COUNT];
	int streams[3];        /* a descriptor to pass as it is, or -1 to let the box handle the stream */
	gboolean merge_errors; /* standard output joins standard error */
	gboolean read_back;    /* files that the run leaves will be read */
	gboolean repeats;      /* the same run is likely to follow, so the lane prepares it early */
	GPtrArray *placements;
} Spec;

typedef enum {
	PLACE_SHARE,         /* a host folder, read-only: mounted if the cage allows it, else copied */
	PLACE_BIND,          /* a folder that the policy names, at its own path */
	PLACE_WRITABLE,      /* an empty writable folder; /tmp and /var/tmp always are */
	PLACE_COPY,          /* a read-only copy of a file or folder, beneath a writable folder */
	PLACE_COPY_PROGRAM,  /* the same, of a file, made executable */
	PLACE_COPY_WRITABLE, /* a copy that the run may change; absent data gives an empty file */
	PLACE_LINK,          /* a symbolic link whose text is the path, unless something has that name */
} PlaceKind;

typedef struct {
	PlaceKind kind;
	Data data;
	char *target;
} Placement;

Spec *spec_new(void);
void spec_free(Spec *spec);
void spec_add_argument(Spec *spec, const char *argument);
/* NULL adds none. */
void spec_add_arguments(Spec *spec, const char *const *arguments);
/* Takes NAME=value. */
void spec_setenv(Spec *spec, const char *assignment);
/* NULL sets none. */
void spec_setenv_all(Spec *spec, GStrv assignments);
/* `target` is an absolute path in the cage; `host_path` is NULL where the kind needs none. */
void spec_place(Spec *spec, PlaceKind kind, const char *host_path, const char *target);
void spec_place_data(Spec *spec, PlaceKind kind, const Data *data, const char *target);
void spec_place_text(Spec *spec, PlaceKind kind, const char *text, const char *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spec, spec_free)
