/* The values that a package's conf or tl file assigns; see cagejudge-package(5). */
#pragma once

#include <glib.h>

typedef struct {
	char *path;
	GHashTable *values;  /* "NAME" or "NAME[key]" to its text */
	GPtrArray *warnings; /* text: what bash complained of, and values that were passed over */
} MojSettings;

/*
 * A missing file assigns nothing. One that uses real shell is run by bash in a cage, where it sees `package`, and
 * `language` as $LANGUAGE; either may be NULL.
 */
MojSettings *moj_settings_load(const char *path, const char *package, const char *language, GError **error);
/* The package's conf. */
MojSettings *moj_conf_load(const char *package, const char *language, GError **error);
/* NULL if the text is more than plain assignments. `path` is for messages. */
MojSettings *moj_settings_parse(const char *path, const char *text);
MojSettings *moj_settings_new(const char *path);
void moj_settings_free(MojSettings *settings);

/* By a name such as "TLMOD[%s.sum]". An empty value is NULL too, as it is to mojtools. */
const char *moj_setting(const MojSettings *settings, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The subscripts of an array, in byte order. */
GStrv moj_setting_keys(const MojSettings *settings, const char *array);

/* For each of these, a value that is unset gives the fallback, and one that is unfit also adds a warning. */
gboolean moj_setting_flag(MojSettings *settings, const char *name, gboolean fallback);
double moj_setting_number(MojSettings *settings, const char *name, double least, double most, double fallback);
void moj_settings_warn(MojSettings *settings, const char *name, const char *why);

/* Sets ERROR_PROBLEM with the file, the name and the value, and returns FALSE. */
gboolean moj_settings_refuse(const MojSettings *settings, const char *name, const char *why, GError **error);

/* Bash that declares every value. */
char *moj_settings_to_bash(const MojSettings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MojSettings, moj_settings_free)
