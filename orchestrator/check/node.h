/* Reads settings out of JSON. A fault is noted with its path and reading goes on, so all are told at once. */
#pragma once

#include <cJSON.h>
#include <glib.h>

typedef struct {
	GPtrArray *faults, *warnings; /* text, such as `cases[3].group: no group "x"`; the first few only */
	guint fault_count, warning_count;
} Remarks;

/* A place in a document. It points to its parent, and must not outlive that. */
typedef struct Node {
	const cJSON *json; /* NULL if it is absent or null */
	const struct Node *parent;
	const char *key; /* NULL in an array, and at the top */
	guint index;
	Remarks *remarks;
} Node;

Remarks remarks_new(void);
void remarks_clear(Remarks *remarks);
/* FALSE if there are faults: an ERROR_PROBLEM with one on each line, behind `source` if that is not NULL. */
gboolean remarks_check(const Remarks *remarks, const char *source, GError **error);

Node node_top(const cJSON *json, Remarks *remarks);
Node node_get(const Node *object, const char *key);
/* for (Node item = node_first(&array); item.json != NULL; node_advance(&item)) */
Node node_first(const Node *array);
void node_advance(Node *item);

/* Returns FALSE. */
gboolean node_fail(const Node *node, const char *format, ...) G_GNUC_PRINTF(2, 3);
void node_warn(const Node *node, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Notes a fault if it is absent. */
gboolean node_require(const Node *node);
/*
 * Whether it is an object; another value is a fault. Unless `keys` is NULL, a key that is not among its words is a
 * warning.
 */
gboolean node_is_object(const Node *node, const char *keys);

/* Each reads a member. It gives the fallback if that is absent, and also after noting a fault. */
const char *node_text(const Node *object, const char *key, const char *fallback);
gboolean node_flag(const Node *object, const char *key, gboolean fallback);
double node_amount(const Node *object, const char *key, double most, double fallback); /* 0 or more */
gint64 node_integer(const Node *object, const char *key, gint64 least, gint64 most, gint64 fallback);
/* The index of its text among `choices`, split at spaces. */
int node_choice(const Node *object, const char *key, const char *choices, int fallback);
/* The node's own text, or else NULL; another value is a fault. */
const char *node_as_text(const Node *node);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Remarks, remarks_clear)
