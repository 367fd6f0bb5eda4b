/* A bot or a referee: its source, and what was built of it. */
#pragma once

#include "judge/build.h"

typedef struct {
	char *name;
	Program *program;
	char *hash;   /* of its source and language */
	Build *build; /* a bot's may be not ok */
} Entrant;

/* `language` is NULL to go by the extension. It is named after its file. An unknown language is ERROR_USAGE. */
Entrant *entrant_load(const char *path, const char *language, GError **error);
void entrant_free(Entrant *entrant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entrant, entrant_free)
