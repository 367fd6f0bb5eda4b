/* A package's stored time limits, and what its conf makes of them. */
#pragma once

#include "formats/load.h"
#include "formats/moj_settings.h"

#define MOJ_MAX_SECONDS 86400

typedef enum { MOJ_METHOD_MOJ, MOJ_METHOD_KATTIS, MOJ_METHOD_COUNT } MojMethod;

typedef struct {
	MojSettings *conf;                    /* the caller's */
	MojSettings *table;                   /* the tl file */
	GHashTable *stored[MOJ_METHOD_COUNT]; /* language id, or "default", to a double; may be empty */
	MojMethod wanted, method;             /* asked for; in use */
	gboolean unified, calibrating;
} MojTimes;

/* Reads MOJ_TLFILE, tl.HOST or tl. `options` may be NULL. */
MojTimes *moj_times_load(const char *package, MojSettings *conf, const LoadOptions *options, GError **error);
void moj_times_free(MojTimes *times);

/* Whether there is a limit at all. */
gboolean moj_times_exist(const MojTimes *times);
/* Sets time_s, grace_s and other_time_s for a language's id, or for "default". */
gboolean moj_times_apply(const MojTimes *times, const char *language, Rules *rules, GError **error);
gboolean moj_times_calibration(const MojTimes *times, Calibration *calibration, GError **error);

const char *moj_method_name(MojMethod method);
MojMethod moj_other_method(MojMethod method);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MojTimes, moj_times_free)
