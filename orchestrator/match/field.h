/* All who take part in a match or a tournament. */
#pragma once

#include "match/entrant.h"

typedef struct {
	Entrant *referee;    /* may be NULL */
	GPtrArray *bots;     /* one for each path; NULL until they are loaded */
	GPtrArray *distinct; /* the same, each once */
} Field;

/* `languages` is NULL, or has one for all bots, or one for each. */
gboolean field_load_bots(Field *field, GStrv paths, GStrv languages, GError **error);
/* Builds each program once, and the bots side by side. A referee that does not compile is ERROR_PROBLEM. */
gboolean field_build(const Field *field, GError **error);
void field_clear(Field *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Field, field_clear)
