/* Running the probe, caged or bare. Where it never says that it started, the check is inconclusive. */
#pragma once

#include "box/box.h"
#include "check.h"
#include "config.h"
#include "model/bytes.h"

#define PROBE_PROGRAM LIBEXEC_DIR "/probe"
#define MIB ((guint64)1024) /* in the unit of the limits */

typedef struct {
	char *mark;        /* among the arguments of each of its processes */
	int input, output; /* our ends of its pipes */
	int its_ends[2];   /* until it is launched */
	GString *said;     /* its standard output so far */
	gboolean hung_up;  /* nobody holds its output any more */
	char *refusal;     /* why the cage would not run it, or NULL */
	Lane *lane;
	Box *box;
	pid_t bare_pid;
	char *bare_folder;             /* where a bare one works */
	Usage usage;                   /* of a caged one, once it has finished */
	int status;                    /* a wait status, of a bare or a raw one */
	gint64 started_us, elapsed_us; /* on the suite's clock */
} Run;

/* The probe with these arguments, under small limits. */
Spec *probe(const char *verb, ...) G_GNUC_NULL_TERMINATED;
char *decimal(gint64 number);

/* From start to finish. */
Run *run_caged(Spec *spec);
Run *run_bare(const Spec *spec);
/* The same, but a refusal is an answer. */
Run *try_caged(Spec *spec);
/* With the box's own streams, as a submission has them. The box stays open. */
Box *run_boxed(const Spec *spec, const Data *input);

/* Each returns once the probe has said "ready". */
Run *start_caged(Spec *spec);
Run *start_bare(const Spec *spec);
/* Closes its input, waits for its first process, and reads what is there by then. */
Run *finish(Run *run);

/* The steps of those. */
Run *run_new(const Spec *spec);
Run *launch_caged(Run *run, Spec *spec);
Run *launch_bare(Run *run, const Spec *spec);
void close_its_ends(Run *run);
/* Reads until it has said the text, or hung up, or the time is over. NULL waits for the hang-up. */
gboolean await_text(Run *run, const char *text, int timeout_ms);
void require_text(Run *run, const char *text);

gboolean said(const Run *run, const char *text);
/* A host path that leads to what a run left at `path`, for looking at it without the box's care. */
char *scratch_path(Run *run, const char *path);
