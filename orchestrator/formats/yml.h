/*
 * YAML that others wrote, as a tree that knows its lines. A getter that meets a fault notes it in the file and
 * gives its fallback, so a reader takes all that it needs and then calls yml_check() once.
 */
#pragma once

#include <glib.h>

#define YML_MAX_BYTES 1048576
#define YML_MAX_DEPTH 32
#define YML_MAX_VALUES 100000 /* with every alias counted as a copy */

typedef struct YmlFile YmlFile;

typedef enum { YML_NULL, YML_TEXT, YML_LIST, YML_MAP } YmlKind;

typedef struct {
	YmlKind kind;
	const char *key;  /* NULL in a list, and at the top */
	const char *text; /* of a scalar, as written: getters decide what is a number */
	GPtrArray *items; /* Yml, of a list or a map, in the file's order */
	guint line;
	YmlFile *file;
} Yml;

/* One document, whose top is a map; an empty file is an empty map. Errors are ERROR_PROBLEM: "FILE:LINE: cause". */
YmlFile *yml_load(const char *path, GError **error);
YmlFile *yml_parse(const char *text, const char *path, GError **error);
YmlFile *yml_parse_map_or_list(const char *text, const char *path, GError **error);
void yml_file_free(YmlFile *file);
const Yml *yml_top(const YmlFile *file);
/* FALSE if faults were noted: an error with the first few, one on each line. */
gboolean yml_check(const YmlFile *file, GError **error);

/* Notes "FILE:LINE: KEY: text", and returns FALSE. */
gboolean yml_fail(const Yml *value, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* In all that follow, a value may be NULL, for one that is absent. */

/* NULL if the key is absent or has no value. Asking something other than a map is a fault. */
const Yml *yml_get(const Yml *map, const char *key);
/* Whether it is a map. Unless `keys` is NULL, a key that is not among its words is a fault. */
gboolean yml_is_map(const Yml *value, const char *keys);
/* How many items a list or a map has. A scalar counts as a list of itself. */
guint yml_count(const Yml *value);
const Yml *yml_item(const Yml *value, guint index);

const char *yml_text(const Yml *value, const char *fallback);
gboolean yml_flag(const Yml *value, gboolean fallback); /* true, yes, on; false, no, off */
double yml_number(const Yml *value, double least, double most, double fallback);
gint64 yml_integer(const Yml *value, gint64 least, gint64 most, gint64 fallback);
/* The index of its text among `choices`, which are parted by spaces. */
int yml_choice(const Yml *value, const char *choices, int fallback);
/* A list of scalars, or one scalar split at white space. Never NULL. */
GStrv yml_words(const Yml *value);

/* Any text as a scalar on one line, for writing YAML. */
char *yml_quote(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(YmlFile, yml_file_free)
